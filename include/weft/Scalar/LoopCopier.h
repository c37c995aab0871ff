//===- LoopCopier.h - What unrolling and peeling share --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_SCALAR_LOOPCOPIER_H
#define WEFT_SCALAR_LOOPCOPIER_H

#include "weft/Scalar/DelicateLoops.h"
#include "weft/Support/ColdLoops.h"
#include "weft/Support/GrowthBudget.h"
#include "weft/Support/Refusal.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/PassManager.h"
#include <optional>

namespace llvm {
class AssumptionCache;
class DominatorTree;
class Loop;
class LoopInfo;
class ScalarEvolution;
class TargetTransformInfo;
} // namespace llvm

namespace weft {

/// One function while a pass copies loop bodies in it: the analyses, which stay
/// valid until finish(), and the budgets.
class LoopCopier {
public:
  LoopCopier(llvm::Function &F, llvm::FunctionAnalysisManager &AM);

  /// What forbids copies of the body of \p L, inner loops included. The loop
  /// need not be in any normal form.
  std::optional<Refusal> checkCopyable(llvm::Loop &L) const;

  /// Whether \p L is cold or compiled for size.
  bool shouldStaySmall(const llvm::Loop &L) const { return Cold.contains(L); }

  /// In about as many machine instructions.
  uint64_t getSize(const llvm::Instruction &I) const;
  uint64_t getSize(const llvm::Loop &L) const;

  /// Whether only the latch leaves \p L, after a number of iterations that can
  /// be computed in front of the loop; if not, why.
  std::optional<Refusal> checkCounted(const llvm::Loop &L) const;

  /// Gives the nest around \p L preheaders, dedicated exits and LCSSA phis. If
  /// that changes anything, it returns true and earlier plans are void.
  bool normalize(llvm::Loop &L);

  /// Normalizes all loops and moves their exit tests to the bottom, as the
  /// passes before the vectorizer would have done.
  void normalizeAndRotateAll();

  /// Records a rewrite that added \p Size instructions.
  void noteGrowth(uint64_t Size);

  /// Whether \p Size more instructions fit into the function's budget, which is
  /// larger for copies that the user has \p Requested.
  bool canGrow(uint64_t Size, bool Requested) const;

  /// Whether Weft has changed as many loops of the function as it may.
  bool hasChangedEnough() const { return Loops.isSpent(); }

  /// Removes the code that the rewrites made dead. The analyses die with it.
  llvm::PreservedAnalyses finish();

  llvm::Function &F;
  llvm::LoopInfo &LI;
  llvm::DominatorTree &DT;
  llvm::ScalarEvolution &SE;
  llvm::AssumptionCache &AC;
  const llvm::TargetTransformInfo &TTI;
  DelicateLoops Delicate;

  /// Instructions that estimates may still simulate in this function.
  uint64_t StepsLeft = 200'000;

private:
  ColdLoops Cold;
  GrowthBudget Loops;
  uint64_t Growth = 0;
  bool Normalized = false;
  bool Rewritten = false;
};

/// Why the user wants Weft not to decide about \p L.
std::optional<Refusal> checkPragmas(const llvm::Loop &L);

} // namespace weft

#endif // WEFT_SCALAR_LOOPCOPIER_H
