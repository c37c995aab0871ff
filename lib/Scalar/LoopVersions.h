//===- LoopVersions.h - A copy of a loop behind a test --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_SCALAR_LOOPVERSIONS_H
#define WEFT_LIB_SCALAR_LOOPVERSIONS_H

#include "weft/Support/Refusal.h"
#include "llvm/Transforms/Utils/ValueMapper.h"
#include <optional>

namespace llvm {
class AssumptionCache;
class DominatorTree;
class Loop;
class LoopInfo;
class ScalarEvolution;
} // namespace llvm

namespace weft {

/// Refuses \p L if it has over \p MaxSize instructions, or may not exist twice.
std::optional<Refusal> checkTwoVersions(const llvm::Loop &L, unsigned MaxSize);

/// What addVersion keeps current.
struct VersionAnalyses {
  llvm::DominatorTree &DT;
  llvm::LoopInfo &LI;
  llvm::AssumptionCache &AC;
  llvm::ScalarEvolution *SE = nullptr;
};

/// Gives \p L, which must have a preheader, a copy that runs in its place when
/// \p Condition equals \p When. The old preheader makes the choice, and both
/// loops get new ones.
llvm::Loop &addVersion(llvm::Loop &L, llvm::Value *Condition, bool When,
                       llvm::StringRef Suffix, llvm::ValueToValueMapTy &Copies,
                       const VersionAnalyses &Kept);

} // namespace weft

#endif // WEFT_LIB_SCALAR_LOOPVERSIONS_H
