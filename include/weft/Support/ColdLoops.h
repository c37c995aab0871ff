//===- ColdLoops.h - Loops whose code must not grow -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_SUPPORT_COLDLOOPS_H
#define WEFT_SUPPORT_COLDLOOPS_H

#include "llvm/IR/PassManager.h"
#include "llvm/IR/ValueMap.h"

namespace llvm {
class Loop;
} // namespace llvm

namespace weft {

/// Whether all of \p F is compiled for size or declared cold.
bool isColdFunction(const llvm::Function &F);

class ColdLoops {
public:
  /// Reads the profile now, because no rewrite keeps it up to date.
  ColdLoops(llvm::Function &F, llvm::FunctionAnalysisManager &AM);

  /// Whether \p L is compiled for size, or cold with every loop inside it.
  bool contains(const llvm::Loop &L) const;

private:
  bool IsAllCold;
  /// By header. The map forgets a block that is erased.
  llvm::ValueMap<const llvm::BasicBlock *, bool> IsCold;
};

} // namespace weft

#endif // WEFT_SUPPORT_COLDLOOPS_H
