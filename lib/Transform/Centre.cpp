//===- Centre.cpp - Counts a window from its centre -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Transform/Reindex.h"

using namespace llvm;
using namespace weft;

/// An outer index of \p S that the index \p Dim stays close to, as that of a
/// window does to its centre.
static std::optional<unsigned> findCentre(const Nest &N, const Statement &S,
                                          unsigned Dim) {
  isl::set Domain = N.fixParameters(S.Domain, N.getEstimates());
  auto GetSpan = [&](const Polynomial &P) {
    isl::aff Function = N.toAff(P, S.getDepth());
    return getMaximum(Domain, Function).value_or(INT32_MAX) -
           getMinimum(Domain, Function).value_or(0);
  };
  for (unsigned Outer = 0; Outer < Dim; ++Outer)
    if (2 * GetSpan(Polynomial::dim(Dim) - Polynomial::dim(Outer)) <
        GetSpan(Polynomial::dim(Dim)))
      return Outer;
  return std::nullopt;
}

std::optional<Nest> weft::centreWindows(const Dependences &Deps) {
  std::optional<Nest> N;
  const Nest &Source = Deps.getNest();
  walk(getSourceSchedule(Source),
       [&](const ScheduleNode &Node, LoopPathRef Path) {
         unsigned Dim = Path.size();
         const Statement &First = Source.Statements[Node.getStatement()];
         std::optional<unsigned> Centre =
             Node.isLeaf() || Dim == 0 || First.Target.getDimMask() >> Dim & 1
                 ? std::nullopt
                 : findCentre(Source, First, Dim);
         if (!Centre)
           return;
         if (!N)
           N = Source;
         for (const ScheduleLoop::Member &M : Node.Loop.Members)
           reindex(*N, N->Statements[M.Statement], Dim,
                   Polynomial::dim(Dim) + Polynomial::dim(*Centre));
       });
  return N;
}
