//===- LateDecisions.cpp - What one late constant decides -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LateConstants.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace weft;

/// For a select or a phi whose side LLVM may come to know.
void LateConstants::addChoice(const Instruction &Choice) {
  if (any_of(Choice.operands(), isLiteral))
    add(&Choice, none_of(Choice.operands(), isNonZeroLiteral));
}

void LateConstants::addJoins(const Instruction &Test, const Loop *Within) {
  auto [Entry, IsNew] = Tests.try_emplace(Within);
  Entry->second.push_back(&Test);
  if (!IsNew)
    return;
  auto Add = [&](const BasicBlock *Block) {
    if (!LI.isLoopHeader(Block))
      for (const PHINode &Phi : Block->phis())
        addChoice(Phi);
  };
  if (Within)
    for_each(Within->blocks(), Add);
  else
    for (const BasicBlock &Block : *Test.getFunction())
      if (!LI.getLoopFor(&Block))
        Add(&Block);
}

/// LLVM may come to know which way the branch \p Test goes.
void LateConstants::addJoins(const Instruction &Test) {
  const BasicBlock *Block = Test.getParent();
  const Loop *L = LI.getLoopFor(Block);
  // It makes no choice to leave by the only exit.
  if (L && L->getExitingBlock() == Block)
    return;
  for (const BasicBlock *Next : successors(Block)) {
    const Loop *Within = L;
    while (Within && !Within->contains(Next))
      Within = Within->getParentLoop();
    addJoins(Test, Within);
  }
}

/// An index that rises from zero or more is none at the end of a long loop.
bool LateConstants::mayBeZero(Value *V) const {
  if (isa<SIToFPInst, UIToFPInst>(V))
    V = cast<CastInst>(V)->getOperand(0);
  const auto *Index = V->getType()->isIntegerTy()
                          ? dyn_cast<SCEVAddRecExpr>(SE.getSCEV(V))
                          : nullptr;
  return !Index || !Tailed.contains(Index->getLoop()) ||
         !SE.isKnownNonNegative(Index) ||
         !SE.isKnownPositive(Index->getStepRecurrence(SE));
}

/// Whether LLVM may know \p V to be finite, since it comes from an integer.
static bool isConverted(const Value *V, unsigned Depth = 3) {
  const auto *I = dyn_cast<Instruction>(V);
  if (!I || !I->getType()->isFPOrFPVectorTy())
    return false;
  return isa<SIToFPInst, UIToFPInst>(I) ||
         (Depth && any_of(I->operands(), [&](const Value *Operand) {
            return isConverted(Operand, Depth - 1);
          }));
}

/// Zero times a finite number is zero, and leaves what is added to it.
void LateConstants::addProduct(const Instruction &Product) {
  auto Vanishes = [&](unsigned Factor) {
    Value *V = Product.getOperand(Factor);
    return contains(V) && mayBeZero(V) &&
           isConverted(Product.getOperand(1 - Factor));
  };
  bool HasAddend = isa<CallBase>(Product);
  if ((Vanishes(0) || Vanishes(1)) &&
      (!HasAddend || contains(Product.getOperand(2)) ||
       isLiteral(Product.getOperand(2))))
    add(&Product, /*IsZero=*/!HasAddend);
}

/// Whether the integer that uses \p U still varies with its other operands,
/// whatever is known of \p U.
bool LateConstants::keepsVarying(const Use &U) const {
  const auto &I = *cast<Instruction>(U.getUser());
  switch (I.getOpcode()) {
  case Instruction::Add:
  case Instruction::Sub:
  case Instruction::Xor:
  case Instruction::Mul:
  case Instruction::SExt:
  case Instruction::ZExt:
  case Instruction::Freeze:
    return true;
  case Instruction::Trunc:
    return I.getType()->getScalarSizeInBits() >= 32;
  case Instruction::Shl:
    if (U.getOperandNo() == 0)
      return false;
    [[fallthrough]];
  case Instruction::LShr:
  case Instruction::AShr:
  case Instruction::UDiv:
  case Instruction::SDiv: {
    // Only a number with a limited range can lose all its bits.
    if (contains(I.getOperand(0)) || !I.getType()->isIntegerTy())
      return false;
    const SCEV *Number = SE.getSCEV(I.getOperand(0));
    return SE.getSignedRange(Number).isFullSet() &&
           SE.getUnsignedRange(Number).isFullSet();
  }
  default:
    return false;
  }
}

/// Adds what may be constant once the bits or the range that \p First passes on
/// are known.
void LateConstants::addPartial(const Use &First) {
  SmallVector<const Use *> Work = {&First};
  while (!Work.empty()) {
    const Use &U = *Work.pop_back_val();
    const auto &I = *cast<Instruction>(U.getUser());
    if (keepsVarying(U)) {
      if (Partial.insert(&I).second)
        append_range(Work, make_pointer_range(I.uses()));
    } else if (isa<SwitchInst>(I) ||
               (I.getType()->isIntOrIntVectorTy() &&
                isa<BinaryOperator, CmpInst, TruncInst, IntrinsicInst>(I))) {
      add(&I);
    }
  }
}

/// Adds what \p U alone may make constant, whatever the other operands are.
void LateConstants::addDecided(const Use &U) {
  const auto &I = *cast<Instruction>(U.getUser());
  if (isa<SelectInst>(I))
    return addChoice(I);
  if (isa<BranchInst>(I))
    return add(&I);
  if (I.getOpcode() == Instruction::FMul ||
      match(&I, m_Intrinsic<Intrinsic::fmuladd>()) ||
      match(&I, m_Intrinsic<Intrinsic::fma>()))
    return addProduct(I);
  if (I.getOpcode() == Instruction::Mul && mayBeZero(U))
    add(&I, /*IsZero=*/true);
  addPartial(U);
}
