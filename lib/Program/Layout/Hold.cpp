//===- Hold.cpp - Keeping loops plain until the link ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Under full LTO, LLVM vectorizes and unrolls both when it compiles and when
/// it links. The marks here last only to the end of the first pipeline, so the
/// link does that work whether or not Weft runs in it.
///
//===----------------------------------------------------------------------===//

#include "Sweeps.h"
#include "weft/Program/SoA.h"
#include "weft/Support/LoopMarks.h"
#include "llvm/Analysis/LoopInfo.h"

using namespace llvm;
using namespace weft;
using namespace weft::layout;

/// On a loop, and on a function, beside what LLVM obeys.
constexpr StringLiteral HeldMark = "weft-held";
constexpr StringLiteral NoTransformMark = "llvm.loop.disable_nonforced";

static bool walksStructs(const Loop *L) {
  for (BasicBlock *Block : L->blocks())
    for (Instruction &I : *Block)
      for (const Touch &T : getTouches(I))
        if (guessField(T) && !L->isLoopInvariant(T.Pointer->get()))
          return true;
  return false;
}

bool weft::holdLoops(Function &F, FunctionAnalysisManager &AM) {
  if (F.size() < 2)
    return false;
  LoopInfo &LI = AM.getResult<LoopAnalysis>(F);
  if (none_of(LI, walksStructs))
    return false;
  bool HasPragma = false;
  for (Loop *L : LI.getLoopsInPreorder()) {
    if (hasUserPragma(*L) && !hasMark(*L, FastMark)) {
      HasPragma = true;
      continue;
    }
    addMark(*L, NoTransformMark);
    addMark(*L, HeldMark);
  }
  // Nothing else stops the vectorizer of straight code. It would stop a pragma
  // too.
  if (!HasPragma && !F.hasFnAttribute(Attribute::NoImplicitFloat)) {
    F.addFnAttr(Attribute::NoImplicitFloat);
    F.addFnAttr(HeldMark);
  }
  return true;
}

bool weft::releaseLoops(Function &F) {
  bool HasChanged = F.hasFnAttribute(HeldMark);
  if (HasChanged) {
    F.removeFnAttr(Attribute::NoImplicitFloat);
    F.removeFnAttr(HeldMark);
  }
  // The latches of one loop must keep one identity.
  SmallDenseMap<MDNode *, MDNode *> Released;
  for (BasicBlock &Block : F) {
    Instruction *End = Block.getTerminator();
    MDNode *ID = End->getMetadata(LLVMContext::MD_loop);
    if (!ID || !findOptionMDForLoopID(ID, HeldMark))
      continue;
    MDNode *&Plain = Released[ID];
    if (!Plain)
      Plain = makePostTransformationMetadata(F.getContext(), ID,
                                             {HeldMark, NoTransformMark}, {});
    End->setMetadata(LLVMContext::MD_loop, Plain);
    HasChanged = true;
  }
  return HasChanged;
}
