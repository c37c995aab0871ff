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

static bool hasWeftMark(const Loop *L) {
  const MDNode *ID = L->getLoopID();
  return ID && any_of(drop_begin(ID->operands()), [](const MDOperand &Hint) {
           const auto *Node = dyn_cast_or_null<MDNode>(Hint.get());
           const auto *Name =
               Node && Node->getNumOperands()
                   ? dyn_cast_or_null<MDString>(Node->getOperand(0))
                   : nullptr;
           return Name && Name->getString().starts_with("weft.");
         });
}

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
  if (any_of(Loops, hasWeftMark))
    for (Loop *L : Loops)
      if (isRemainder(*L))
        addMark(*L, OriginalMark);
  // No analysis reads the mark.
  return PreservedAnalyses::all();
}
