//===- RemainderMarks.cpp - Marks that LLVM's unroller loses --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "RemainderMarks.h"
#include "weft/Support/LoopMarks.h"
#include "llvm/Analysis/LoopInfo.h"

using namespace llvm;
using namespace weft;

/// The unroller's copy says only that it must not be unrolled. A loop from the
/// source also has a location, or says that it must make progress.
static bool isRemainder(const Loop &L) {
  return hasMark(L, NoUnrollMark) && L.getLoopID()->getNumOperands() == 2;
}

PreservedAnalyses RemainderMarksPass::run(Function &F,
                                          FunctionAnalysisManager &AM) {
  if (F.size() < 2)
    return PreservedAnalyses::all();
  SmallVector<Loop *, 4> Loops =
      AM.getResult<LoopAnalysis>(F).getLoopsInPreorder();
  if (any_of(make_pointee_range(Loops), hasWeftMark))
    for (Loop *L : Loops)
      if (isRemainder(*L))
        addMark(*L, OriginalMark);
  // No analysis reads the mark.
  return PreservedAnalyses::all();
}
