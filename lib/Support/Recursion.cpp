//===- Recursion.cpp - Functions whose frames pile up ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Support/Recursion.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstrTypes.h"

using namespace llvm;

static bool mayCallBack(const CallBase &Call, const TargetLibraryInfo &TLI) {
  if (Call.hasFnAttr(Attribute::NoCallback) ||
      Call.hasFnAttr(Attribute::NoRecurse))
    return false;
  // A program may replace operator new.
  LibFunc Known;
  return !TLI.getLibFunc(Call, Known) || Known == LibFunc_qsort ||
         !Call.getCalledFunction()->isDeclaration() ||
         Call.getCalledFunction()->getName().starts_with("_Z");
}

bool weft::mayRecurse(Function &F, FunctionAnalysisManager &AM) {
  const TargetLibraryInfo &TLI = AM.getResult<TargetLibraryAnalysis>(F);
  return !F.doesNotRecurse() && any_of(instructions(F), [&](Instruction &I) {
    return isa<CallBase>(I) && mayCallBack(cast<CallBase>(I), TLI);
  });
}

bool weft::mayBeInlined(const Function &F) {
  return !F.hasFnAttribute(Attribute::NoInline) && F.getName() != "main";
}

bool weft::mayPileUp(Function &F, FunctionAnalysisManager &AM,
                     bool IsBeforeInliner) {
  return (IsBeforeInliner && mayBeInlined(F)) || mayRecurse(F, AM);
}
