//===- ColdLoops.cpp - Loops whose code must not grow ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Support/ColdLoops.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ProfileSummaryInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/SizeOpts.h"

using namespace llvm;
using namespace weft;

bool weft::isColdFunction(const Function &F) {
  return F.hasOptSize() || F.hasFnAttribute(Attribute::Cold);
}

ColdLoops::ColdLoops(Function &F, FunctionAnalysisManager &AM)
    : IsAllCold(isColdFunction(F)) {
  ProfileSummaryInfo *Profile =
      AM.getResult<ModuleAnalysisManagerFunctionProxy>(F)
          .getCachedResult<ProfileSummaryAnalysis>(*F.getParent());
  if (!Profile || !Profile->hasProfileSummary())
    return;
  BlockFrequencyInfo &Frequencies = AM.getResult<BlockFrequencyAnalysis>(F);
  for (const Loop *L : AM.getResult<LoopAnalysis>(F).getLoopsInPreorder())
    IsCold[L->getHeader()] =
        shouldOptimizeForSize(L->getHeader(), Profile, &Frequencies);
}

bool ColdLoops::contains(const Loop &L) const {
  return IsAllCold ||
         (IsCold.lookup(L.getHeader()) &&
          all_of(L, [&](const Loop *Inner) { return contains(*Inner); }));
}
