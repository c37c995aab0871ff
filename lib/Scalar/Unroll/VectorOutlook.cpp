//===- VectorOutlook.cpp - Guesses at what the vectorizer will do ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "VectorOutlook.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace weft;

/// Users followed from one value; index arithmetic and reductions are short.
constexpr unsigned MaxFollowed = 64;

/// The widest stride, in elements, that still loads well as interleaved
/// vectors: the channels of a pixel.
constexpr uint64_t MaxDenseStride = 4;

using Followers = SmallSetVector<const Instruction *, 16>;

/// \p From and what is computed from it within one iteration of \p L.
static Followers follow(const Instruction &From, const Loop &L) {
  Followers Found;
  Found.insert(&From);
  for (unsigned Next = 0; Next < Found.size() && Next < MaxFollowed; ++Next)
    for (const User *U : Found[Next]->users()) {
      const auto *I = cast<Instruction>(U);
      if (L.contains(I) &&
          !(isa<PHINode>(I) && I->getParent() == L.getHeader()))
        Found.insert(I);
    }
  return Found;
}

static bool canBeInReduction(const Instruction *I) {
  if (isa<PHINode, SelectInst, CmpInst, CastInst, MinMaxIntrinsic>(I))
    return true;
  if (isa<FPMathOperator>(I))
    return I->hasAllowReassoc();
  return I->isAssociative() || I->getOpcode() == Instruction::Sub;
}

static bool isVectorizable(const Instruction &I) {
  if (I.isVolatile() || I.isAtomic() || I.getType()->isVectorTy())
    return false;
  if (const auto *Intrinsic = dyn_cast<IntrinsicInst>(&I))
    return Intrinsic->isAssumeLikeIntrinsic() ||
           isa<NoAliasScopeDeclInst>(Intrinsic) ||
           isTriviallyVectorizable(Intrinsic->getIntrinsicID());
  return !isa<CallBase>(I);
}

bool weft::isLikelyToVectorize(const Loop &L, ScalarEvolution &SE) {
  const BasicBlock *Latch = L.getLoopLatch();
  if (!Latch || L.getExitingBlock() != Latch ||
      !all_of(L.blocks(), [](const BasicBlock *Block) {
        return all_of(*Block, isVectorizable);
      }))
    return false;
  for (PHINode &Phi : L.getHeader()->phis()) {
    if (SE.isSCEVable(Phi.getType()) && isa<SCEVAddRecExpr>(SE.getSCEV(&Phi)))
      continue;
    Followers Users = follow(Phi, L);
    const auto *Next =
        dyn_cast<Instruction>(Phi.getIncomingValueForBlock(Latch));
    if (Users.contains(Next) && !all_of(Users, canBeInReduction))
      return false;
  }
  return SE.hasLoopInvariantBackedgeTakenCount(&L);
}

bool weft::isInVectorizersWay(const Instruction &I, const Loop &L) {
  Followers Users = follow(I, L);
  return I.isIntDivRem() || any_of(Users, [&](const Instruction *User) {
           if (const Value *Address = getLoadStorePointerOperand(User))
             return Users.contains(dyn_cast<Instruction>(Address));
           return User->isTerminator() && !L.isLoopExiting(User->getParent());
         });
}

/// Nodes in an address, each counted as often as it is used.
constexpr unsigned MaxAddressSize = 256;

/// Whether \p Address, less the steps that it takes in \p Nest, moves by at
/// most \p MaxStep in the enclosing loop.
static bool isDense(const SCEV *Address, uint64_t MaxStep, const Loop &Nest,
                    ScalarEvolution &SE) {
  const Loop *Parent = Nest.getParentLoop();
  auto Recurse = [&](const SCEV *Part) {
    return isDense(Part, MaxStep, Nest, SE);
  };
  if (SE.isLoopInvariant(Address, Parent))
    return true;
  if (Address->getExpressionSize() > MaxAddressSize)
    return false;
  if (const auto *Rec = dyn_cast<SCEVAddRecExpr>(Address)) {
    if (Rec->getLoop() != Parent)
      return Recurse(Rec->getStart());
    const auto *Step = dyn_cast<SCEVConstant>(Rec->getStepRecurrence(SE));
    return Step && Step->getAPInt().abs().ule(MaxStep);
  }
  // A subscript narrower than a pointer: base + size * extend(recurrence).
  if (const auto *Product = dyn_cast<SCEVMulExpr>(Address)) {
    const auto *Scale = dyn_cast<SCEVConstant>(Product->getOperand(0));
    return Scale && Product->getNumOperands() == 2 &&
           isDense(Product->getOperand(1),
                   MaxStep / Scale->getAPInt().abs().getLimitedValue(), Nest,
                   SE);
  }
  return isa<SCEVAddExpr, SCEVCastExpr>(Address) &&
         all_of(Address->operands(), Recurse);
}

bool weft::isWalkedDenselyByParent(const Loop &Nest, ScalarEvolution &SE) {
  for (BasicBlock *Block : Nest.blocks())
    for (Instruction &I : *Block)
      if (Value *Address = getLoadStorePointerOperand(&I)) {
        TypeSize Size =
            SE.getDataLayout().getTypeStoreSize(getLoadStoreType(&I));
        if (!isDense(SE.getSCEV(Address),
                     MaxDenseStride * Size.getKnownMinValue(), Nest, SE))
          return false;
      }
  return true;
}
