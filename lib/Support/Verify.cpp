//===- Verify.cpp - Checks that LLVM makes only with assertions -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Support/Verify.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace weft;

static cl::opt<bool>
    Verify("weft-verify", cl::Hidden,
           cl::desc("Check the IR and its analyses after each rewrite"));

bool weft::shouldVerify() { return Verify; }

static bool matchesFreshLoops(const Function &F, const LoopInfo &LI) {
  DominatorTree DT(const_cast<Function &>(F));
  LoopInfo Fresh(DT);
  if (LI.getLoopsInPreorder().size() != Fresh.getLoopsInPreorder().size())
    return false;
  return all_of(F, [&](const BasicBlock &Block) {
    const Loop *Kept = LI.getLoopFor(&Block), *Found = Fresh.getLoopFor(&Block);
    for (; Kept && Found;
         Kept = Kept->getParentLoop(), Found = Found->getParentLoop())
      if (Kept->getHeader() != Found->getHeader() ||
          Kept->getNumBlocks() != Found->getNumBlocks() ||
          !Kept->contains(&Block))
        return false;
    return !Kept && !Found;
  });
}

const char *weft::findFault(const Function &F, const DominatorTree *DT,
                            const LoopInfo *LI) {
  if (verifyFunction(F, &errs()))
    return "the IR";
  if (DT && !DT->verify(DominatorTree::VerificationLevel::Fast))
    return "the dominator tree";
  if (LI && !matchesFreshLoops(F, *LI))
    return "the loop info";
  return nullptr;
}

[[noreturn]] static void stop(const char *Fault, const Function &F) {
  report_fatal_error(Twine("Weft broke ") + Fault + " of '" + F.getName() +
                     "'");
}

void weft::verify(const Function &F, const DominatorTree *DT,
                  const LoopInfo *LI) {
  if (const char *Fault = Verify ? findFault(F, DT, LI) : nullptr)
    stop(Fault, F);
}

void weft::verifyClosed(const Loop &L, const DominatorTree &DT,
                        const LoopInfo &LI) {
  const Function &F = *L.getHeader()->getParent();
  verify(F, &DT, &LI);
  if (Verify && !L.isRecursivelyLCSSAForm(DT, LI))
    stop("the LCSSA form", F);
}
