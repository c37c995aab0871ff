//===- NestScreen.h - Loops that are not worth a model --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_PASSES_NESTSCREEN_H
#define WEFT_PASSES_NESTSCREEN_H

#include "weft/Scalar/DelicateLoops.h"
#include "weft/Support/ColdLoops.h"
#include "weft/Support/Options.h"
#include "weft/Support/Refusal.h"
#include <optional>

namespace weft {

/// The cheap tests of the nest passes, which come before any use of isl.
class NestScreen {
public:
  NestScreen(llvm::Function &F, llvm::FunctionAnalysisManager &AM,
             const NestOptions &Options);

  /// For code that LLVM has yet to optimize. A guard takes the addresses of
  /// arrays, which may keep it from forwarding a store anywhere in the
  /// function.
  void expectForwarding() {
    if (!Deferred)
      Deferred = Delicate.checkStores();
  }

  /// Why \p L must be no part of a nest.
  std::optional<Refusal> checkLegality(llvm::Loop &L) const;
  /// Why \p L by itself cannot gain.
  std::optional<Reason> checkGain(llvm::Loop &L) const;
  /// Whether \p L may run often enough to pay for a guard.
  bool mayBeLong(const llvm::Loop &L) const;
  /// Whether \p L is a single loop that was unrolled by hand, or the like, and
  /// so gains neither by being cut nor by being fused.
  bool isCrowded(const llvm::Loop &L) const;

private:
  llvm::Function &F;
  llvm::FunctionAnalysisManager &AM;
  const NestOptions &Options;
  ColdLoops Cold;
  DelicateLoops Delicate;
  std::optional<Refusal> Deferred;
};

} // namespace weft

#endif // WEFT_PASSES_NESTSCREEN_H
