//===- Recurrences.cpp - Takes work off the chain between iterations ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
///     s = max(max(s + a[i], b[i]), 0)    =>    s = max(s + a[i], max(b[i], 0))
///
/// LLVM prefers the first form, with the constant outermost, so the inner
/// maximum is hidden from it. The code generator sees through that within a
/// block, so it gets the constant from the block before the loop.
///
//===----------------------------------------------------------------------===//

#include "Recurrences.h"
#include "CodeBuilder.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace weft;

constexpr size_t MaxOperands = 8;

/// Which extremum of integers \p V is, if any, and of what.
static Intrinsic::ID matchExtremum(Value *V, Value *&A, Value *&B) {
  if (auto *Call = dyn_cast<MinMaxIntrinsic>(V)) {
    A = Call->getLHS();
    B = Call->getRHS();
    return Call->getIntrinsicID();
  }
  SelectPatternFlavor Flavor = matchSelectPattern(V, A, B).Flavor;
  switch (V->getType()->isIntegerTy() ? Flavor : SPF_UNKNOWN) {
  case SPF_SMIN:
    return Intrinsic::smin;
  case SPF_SMAX:
    return Intrinsic::smax;
  case SPF_UMIN:
    return Intrinsic::umin;
  case SPF_UMAX:
    return Intrinsic::umax;
  default:
    return Intrinsic::not_intrinsic;
  }
}

static void shorten(PHINode &Carried) {
  BasicBlock *Body = Carried.getParent();
  auto *Result = dyn_cast<Instruction>(Carried.getIncomingValueForBlock(Body));
  Value *A = nullptr, *B = nullptr;
  Intrinsic::ID Kind =
      Result ? matchExtremum(Result, A, B) : Intrinsic::not_intrinsic;
  if (!Kind)
    return;
  SmallPtrSet<Value *, 8> Waiting = {&Carried};
  for (Instruction &I : make_range(Body->getFirstNonPHIIt(), Body->end()))
    if (any_of(I.operands(),
               [&](Value *Operand) { return Waiting.contains(Operand); }))
      Waiting.insert(&I);

  SmallVector<Value *> Ready;
  Value *Chain = Result;
  while (Ready.size() < MaxOperands && matchExtremum(Chain, A, B) == Kind &&
         Waiting.contains(A) != Waiting.contains(B)) {
    Chain = Waiting.contains(A) ? A : B;
    Ready.push_back(Waiting.contains(A) ? B : A);
  }
  if (Ready.size() < 2)
    return;
  IRBuilder<> IR(Carried.getIncomingBlock(Carried.getIncomingBlock(0) == Body)
                     ->getTerminator());
  for (Value *&Operand : Ready)
    if (isa<Constant>(Operand))
      Operand = hide(IR, Operand);
  IR.SetInsertPoint(Result);
  Value *Others = Ready.pop_back_val();
  for (Value *Next : Ready)
    Others = IR.CreateBinaryIntrinsic(Kind, Others, Next);
  Others = hide(IR, Others);
  Result->replaceAllUsesWith(IR.CreateBinaryIntrinsic(Kind, Chain, Others));
}

void weft::shortenRecurrences(BranchInst &Latch) {
  if (Latch.getSuccessor(0) == Latch.getParent())
    for (PHINode &Carried : Latch.getParent()->phis())
      shorten(Carried);
}
