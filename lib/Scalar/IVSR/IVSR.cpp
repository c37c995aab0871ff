//===- IVSR.cpp - Induction variables and divisions -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "DivisionPlan.h"
#include "IVSRSteps.h"
#include "weft/Support/LoopMarks.h"

using namespace llvm;
using namespace weft;
using namespace weft::ivsr;

/// The filter that spares most functions every analysis.
static bool divides(const BasicBlock *Block) {
  return any_of(*Block, [](const Instruction &I) {
    return isCandidateDivision(I) || (I.getOpcode() == Instruction::FDiv &&
                                      !isa<Constant>(I.getOperand(1)));
  });
}

PreservedAnalyses weft::reduceStrength(Function &F, FunctionAnalysisManager &AM,
                                       const IVSROptions &Options) {
  if (F.size() < 2 ||
      (Options.Pipeline && none_of(make_pointer_range(F), divides)))
    return PreservedAnalyses::all();
  SmallVector<Loop *, 4> Loops =
      AM.getResult<LoopAnalysis>(F).getLoopsInReverseSiblingPreorder();
  if (Options.Pipeline)
    erase_if(Loops,
             [](const Loop *L) { return none_of(L->blocks(), divides); });
  if (Loops.empty())
    return PreservedAnalyses::all();

  Context C(F, AM, Options);
  // Inner loops first: what they put before themselves is work for outer ones.
  for (Loop *L : reverse(Loops)) {
    if (hasMark(*L, OriginalMark) || hasMark(*L, ReducedMark) ||
        (!Options.Pipeline && !C.mayChange(*L)))
      continue;
    bool ChangedBefore = std::exchange(C.Changed, false);
    reduceDivisions(C, *L);
    reduceFloatDivisions(C, *L);
    if (!Options.Pipeline)
      reduceInductions(C, *L);
    else if (C.Changed)
      addMark(*L, ReducedMark);
    C.Changed |= ChangedBefore;
  }

  if (!C.Changed)
    return PreservedAnalyses::all();
  PreservedAnalyses Kept;
  Kept.preserve<DominatorTreeAnalysis>();
  Kept.preserve<LoopAnalysis>();
  if (!C.ChangedFlow)
    Kept.preserveSet<CFGAnalyses>();
  return Kept;
}
