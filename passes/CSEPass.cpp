//===- CSEPass.cpp - The weft-cse pass ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Computes each value once. lib/Scalar/CSE/CSE.cpp has the method and the
/// conditions.
///
//===----------------------------------------------------------------------===//

#include "CSEPass.h"
#include "weft/Scalar/DelicateLoops.h"
#include "weft/Support/Rewrites.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/MemorySSA.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;
using namespace weft;

/// Whether there is anything to merge that -O3 has left, and no rounding that
/// merging could change.
static bool hasWorkLeft(Function &F, FunctionAnalysisManager &AM) {
  if (F.size() < 2)
    return false;
  SmallVector<Loop *, 4> Loops =
      AM.getResult<LoopAnalysis>(F).getLoopsInPreorder();
  erase_if(Loops,
           [](Loop *L) { return !hasEqualRecurrences(*L->getHeader()); });
  if (Loops.empty())
    return false;
  DelicateLoops Delicate(F, AM);
  return !Delicate.checkStores() &&
         any_of(Loops, [&](Loop *L) { return !Delicate.check(*L); });
}

PreservedAnalyses CSEPass::run(Function &F, FunctionAnalysisManager &AM) {
  if (Pipeline && !hasWorkLeft(F, AM))
    return PreservedAnalyses::all();
  if (!mayRewrite(CSEPassName, F, {}))
    return PreservedAnalyses::all();
  CSEAnalyses Analyses{{F.getDataLayout(),
                        &AM.getResult<TargetLibraryAnalysis>(F),
                        &AM.getResult<DominatorTreeAnalysis>(F),
                        &AM.getResult<AssumptionAnalysis>(F)},
                       AM.getResult<AAManager>(F),
                       AM.getResult<MemorySSAAnalysis>(F).getMSSA(),
                       AM.getResult<OptimizationRemarkEmitterAnalysis>(F)};
  if (!eliminateCommonSubexpressions(F, Analyses))
    return PreservedAnalyses::all();
  PreservedAnalyses Preserved;
  Preserved.preserveSet<CFGAnalyses>();
  Preserved.preserve<MemorySSAAnalysis>();
  return Preserved;
}
