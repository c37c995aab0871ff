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
#include "weft/Scalar/EarlyRounding.h"
#include "weft/Support/Rewrites.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/MemorySSA.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;
using namespace weft;

PreservedAnalyses CSEPass::run(Function &F, FunctionAnalysisManager &AM) {
  if (Pipeline &&
      (F.size() < 2 ||
       none_of(AM.getResult<LoopAnalysis>(F).getLoopsInPreorder(),
               [&](Loop *L) {
                 return hasEqualRecurrences(*L->getHeader()) &&
                        !checkFusedSum(*L, AM.getResult<TargetIRAnalysis>(F));
               })))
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
