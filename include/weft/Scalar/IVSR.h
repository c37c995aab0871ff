//===- IVSR.h - Induction variables and divisions -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_SCALAR_IVSR_H
#define WEFT_SCALAR_IVSR_H

#include "llvm/IR/PassManager.h"

namespace weft {

constexpr const char *IVSRPassName = "weft-ivsr";

struct IVSROptions {
  /// Do only what -O3 leaves undone, and only where no run can lose by it.
  bool Pipeline = false;
  /// Ignore profit and size thresholds, but never legality.
  bool Force = false;
};

/// Replaces the multiplications and divisions in the loops of \p F by cheaper
/// operations. Where it finds none, the IR stays exactly as it was.
llvm::PreservedAnalyses reduceStrength(llvm::Function &F,
                                       llvm::FunctionAnalysisManager &AM,
                                       const IVSROptions &Options);

} // namespace weft

#endif // WEFT_SCALAR_IVSR_H
