//===- Variants.cpp - The rewritten nests that are planned for ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Variants.h"
#include "weft/Transform/Forward.h"
#include "weft/Transform/Reindex.h"

using namespace llvm;
using namespace weft;

void weft::forEachVariant(
    const Dependences &Deps, const NestOptions &Options,
    function_ref<void(const std::shared_ptr<Variant> &)> Visit) {
  using Shared = std::shared_ptr<Variant>;
  // A further variant is not worth losing the plan that there is.
  IslContext &Isl = Deps.getNest().getIsl();
  auto Apply =
      [&](const Shared &From, Step Name,
          function_ref<std::optional<Nest>(const Dependences &)> Rewrite) {
        std::optional<Nest> N;
        if (Options.Allowed.contains(Name) && !Isl.isHalfSpent())
          N = Rewrite(From ? From->Deps : Deps);
        StepSet Steps = From ? From->Steps : StepSet();
        Steps.insert(Name);
        return N ? std::make_shared<Variant>(std::move(*N), Steps) : nullptr;
      };
  auto Offer = [&](const Shared &V) {
    if (V)
      Visit(V);
    return V;
  };

  Shared Base = Offer(Apply(nullptr, Step::Fuse, [](const Dependences &Of) {
    return forwardTemporaries(Of.getNest());
  }));
  Offer(Apply(Base, Step::Distribute, splitIndexSets));
  Offer(Apply(Base, Step::Skew, centreWindows));

  Shared Reversed = Apply(Base, Step::Reverse, reverseSweeps);
  if (!Offer(Apply(Reversed ? Reversed : Base, Step::Fuse, shiftForFusion)))
    Offer(Reversed);

  Shared Embedded = Apply(Base, Step::Skew, [](const Dependences &Of) {
    return embedEdges(Of.getNest());
  });
  Shared Wavefront = Offer(Apply(Base, Step::Skew, skewWavefronts));
  if (Wavefront ||
      !Offer(Apply(Embedded ? Embedded : Base, Step::Skew, skewInTime)))
    Offer(Embedded);
}
