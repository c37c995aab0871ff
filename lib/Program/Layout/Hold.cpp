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
#include "weft/Program/Sweeps.h"
#include "weft/Scalar/EarlyRounding.h"
#include "weft/Support/LoopMarks.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/InstIterator.h"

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

/// Whether constant arguments would make \p V a constant.
static bool isOfArguments(const Value *V, unsigned Depth = 4) {
  if (isa<Argument, Constant>(V))
    return true;
  const auto *I = dyn_cast<Instruction>(V);
  return I && Depth && !isa<LoadInst, PHINode>(I) &&
         all_of(I->operands(), [&](const Value *Part) {
           return isOfArguments(Part, Depth - 1);
         });
}

/// A held function is smaller, so the link may inline it and fold what the
/// machine would have rounded otherwise. It may also vectorize it otherwise.
static bool mayRoundOtherwise(Function &F, FunctionAnalysisManager &AM) {
  auto MayFold = [](Instruction &I) {
    return mayRoundEarly(I, [](const Value *V) { return isOfArguments(V); });
  };
  return (!F.hasFnAttribute(Attribute::NoInline) &&
          any_of(instructions(F), MayFold)) ||
         any_of(AM.getResult<LoopAnalysis>(F).getLoopsInPreorder(),
                [&](Loop *L) {
                  return checkFusedSum(*L, AM.getResult<TargetIRAnalysis>(F))
                      .has_value();
                });
}

bool weft::holdLoops(Function &F, FunctionAnalysisManager &AM) {
  if (F.size() < 2)
    return false;
  LoopInfo &LI = AM.getResult<LoopAnalysis>(F);
  if (none_of(LI, walksStructs) || mayRoundOtherwise(F, AM))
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
