//===- LICM.h - Loop-invariant code motion --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_SCALAR_LICM_H
#define WEFT_SCALAR_LICM_H

#include "llvm/IR/PassManager.h"
#include <cstdint>

namespace weft {

constexpr const char *LICMPassName = "weft-licm";

struct LICMOptions {
  /// Do only what -O3 leaves undone: version loops where that clearly gains,
  /// and touch nothing else.
  bool Pipeline = false;
  /// Ignore profit and size thresholds, but never legality.
  bool Force = false;
  /// The two steps that copy a loop.
  bool Unswitch = true;
  bool Version = true;
};

enum class LICMChange : uint8_t { Nothing, Instructions, ControlFlow };

/// Keeps the dominator tree and the loop information of \p F current.
LICMChange moveInvariantCode(llvm::Function &F,
                             llvm::FunctionAnalysisManager &AM,
                             const LICMOptions &Options);

} // namespace weft

#endif // WEFT_SCALAR_LICM_H
