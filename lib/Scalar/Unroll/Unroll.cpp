//===- Unroll.cpp - Carrying out an unrolling -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Scalar/Unroll.h"
#include "FoldEstimate.h"
#include "weft/Support/Compat.h"
#include "weft/Support/Verify.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"
#include "llvm/Transforms/Utils/UnrollLoop.h"

using namespace llvm;
using namespace weft;

using Shape = UnrollPlan::Shape;

/// Gives \p L the hints that the original loop \p ID held ready for it.
static bool followUp(Loop &L, MDNode *ID, StringRef Role) {
  std::optional<MDNode *> Hints =
      makeFollowupLoopID(ID, {LLVMLoopUnrollFollowupAll, Role});
  if (Hints)
    L.setLoopID(*Hints);
  return Hints.has_value();
}

static void copyBody(Loop &L, unsigned Count, bool WithRemainder,
                     LoopCopier &Copier) {
  if (Count == 0 || !L.isLoopSimplifyForm())
    return;
  // Extra accumulators stay off: they would reorder sums.
  UnrollLoopOptions How = compat::makeUnrollOptions();
  How.Count = Count;
  How.Runtime = WithRemainder;
  // If the remainder cannot be built after all, the copies keep their tests.
  How.Force = true;
  How.AllowExpensiveTripCount = true;
  MDNode *ID = L.getLoopID();
  Loop *Remainder = nullptr;
  const Function &F = *L.getHeader()->getParent();
  verifyClosed(*L.getOutermostLoop(), Copier.DT, Copier.LI);
  LoopUnrollResult Result =
      UnrollLoop(&L, How, &Copier.LI, &Copier.SE, &Copier.DT, &Copier.AC,
                 &Copier.TTI, nullptr, /*PreserveLCSSA=*/true, &Remainder);
  verify(F, &Copier.DT, &Copier.LI);
  if (Remainder)
    followUp(*Remainder, ID, LLVMLoopUnrollFollowupRemainder);
  if (Result == LoopUnrollResult::PartiallyUnrolled &&
      !followUp(L, ID, LLVMLoopUnrollFollowupUnrolled))
    L.setLoopAlreadyUnrolled();
}

void weft::unroll(Loop &L, const UnrollPlan &Plan, LoopCopier &Copier) {
  Copier.noteGrowth(Plan.Size);
  if (Plan.Kind != Shape::FullNest) {
    copyBody(L, Plan.Count, Plan.Kind == Shape::WithRemainder, Copier);
    return;
  }
  // Inner loops first, so that no loop is ever cloned. The counts are taken
  // beforehand, as they are the ones that the estimate paid for.
  SmallVector<std::pair<Loop *, unsigned>> Counts;
  for (Loop *Inner : L.getLoopsInPreorder())
    Counts.emplace_back(Inner, getFullUnrollCount(*Inner, Copier.SE));
  for (auto [Inner, Count] : reverse(Counts))
    copyBody(*Inner, Count, /*WithRemainder=*/false, Copier);
}
