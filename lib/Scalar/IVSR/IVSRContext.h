//===- IVSRContext.h - What the steps of weft-ivsr share ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_SCALAR_IVSR_IVSRCONTEXT_H
#define WEFT_LIB_SCALAR_IVSR_IVSRCONTEXT_H

#include "weft/Scalar/DelicateLoops.h"
#include "weft/Scalar/IVSR.h"
#include "weft/Support/ColdLoops.h"
#include "weft/Support/GrowthBudget.h"
#include "weft/Support/Refusal.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"

namespace weft::ivsr {

/// One function, with its analyses. Every step keeps the dominator tree, the
/// loops and the scalar evolution current.
class Context {
public:
  Context(llvm::Function &F, llvm::FunctionAnalysisManager &AM,
          const IVSROptions &Options);

  /// Whether a rewrite must be sure to gain at every trip count.
  bool isCautious() const { return Options.Pipeline && !Options.Force; }
  bool isForSize(const llvm::Loop &L) const { return Cold.contains(L); }
  bool runsEveryIteration(const llvm::Instruction &I,
                          const llvm::Loop &L) const;

  /// Whether \p S can be computed before \p L, cheaply and without trapping.
  bool canExpand(const llvm::SCEV *S, llvm::Loop &L) const;
  /// The number of back edges that \p L takes, if it can be expanded.
  const llvm::SCEV *getCount(llvm::Loop &L) const;
  /// Why \p L cannot be put behind a guard, beside a copy of itself.
  std::optional<Refusal> screenCopy(const llvm::Loop &L) const;

  /// Asks mayRewrite, once for all that is done to \p L.
  bool mayChange(const llvm::Loop &L);
  /// The end of the preheader, which is made if need be. Needs canEnter(L).
  llvm::Instruction *enter(llvm::Loop &L);
  llvm::Value *expand(const llvm::SCEV *S, llvm::Loop &L);
  /// Moves \p V, which isHoistable, out of \p L, and freezes it if need be.
  llvm::Value *hoist(llvm::Value *V, llvm::Loop &L);
  /// Lets \p L run only if \p Guard holds, and returns the copy that runs
  /// otherwise. \p L gets a new, empty preheader.
  llvm::Loop &addGuard(llvm::Loop &L, llvm::Value *Guard);
  /// Erases \p Old. Its operands stay until sweep().
  void replace(llvm::Instruction &Old, llvm::Value *New);
  /// Erases those of the values in Unused that are dead, and what they used.
  void sweep();

  void reportApplied(llvm::StringRef Name, const llvm::Instruction &At,
                     const llvm::Twine &Message) const;
  void reportMissed(llvm::StringRef Opening, const llvm::Instruction &At,
                    const Refusal &Refused) const;

  llvm::Function &F;
  const IVSROptions &Options;
  llvm::LoopInfo &LI;
  llvm::DominatorTree &DT;
  llvm::ScalarEvolution &SE;
  const llvm::TargetTransformInfo &TTI;
  DelicateLoops Delicate;
  llvm::OptimizationRemarkEmitter &Remarks;
  llvm::SmallVector<llvm::WeakVH> Unused;
  bool Changed = false;
  bool ChangedFlow = false;

private:
  llvm::AssumptionCache &AC;
  ColdLoops Cold;
  GrowthBudget Growth;
  llvm::DenseMap<const llvm::Loop *, bool> Permitted;
};

/// Whether \p L has a preheader or can be given one.
bool canEnter(const llvm::Loop &L);

/// Whether \p V is defined outside \p L, or is a little arithmetic on such
/// values that cannot trap.
bool isHoistable(const llvm::Value *V, const llvm::Loop &L, unsigned Depth = 3);

/// The instructions of \p L that are in no inner loop.
llvm::SmallVector<llvm::Instruction *, 32>
getOwnInstructions(const llvm::Loop &L, const llvm::LoopInfo &LI);

} // namespace weft::ivsr

#endif // WEFT_LIB_SCALAR_IVSR_IVSRCONTEXT_H
