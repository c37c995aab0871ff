//===- CSE.h - Common subexpression elimination ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_SCALAR_CSE_H
#define WEFT_SCALAR_CSE_H

#include "llvm/Analysis/SimplifyQuery.h"

namespace llvm {
class AAResults;
class BasicBlock;
class Function;
class MemorySSA;
class OptimizationRemarkEmitter;
} // namespace llvm

namespace weft {

constexpr const char *CSEPassName = "weft-cse";

struct CSEAnalyses {
  /// Must hold the dominator tree and the library information.
  llvm::SimplifyQuery Query;
  llvm::AAResults &AA;
  llvm::MemorySSA &MSSA;
  llvm::OptimizationRemarkEmitter &ORE;
};

/// Removes the redundant and the dead instructions of \p F, and returns whether
/// it changed anything. Blocks and edges stay as they are, and MemorySSA is
/// kept current. LCSSA form is not kept.
bool eliminateCommonSubexpressions(llvm::Function &F,
                                   const CSEAnalyses &Analyses);

/// Whether two phis of \p Header are equal by induction, which -O3 does not
/// see.
bool hasEqualRecurrences(llvm::BasicBlock &Header);

} // namespace weft

#endif // WEFT_SCALAR_CSE_H
