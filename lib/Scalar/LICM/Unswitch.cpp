//===- Unswitch.cpp - Moving an invariant branch out of a loop ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
///     for (...) if (c) A; else B;   =>   if (c) for (...) A; else for (...) B;
///
/// The loop must be one that can be copied. The condition is frozen, since the
/// loop might never have branched on it.
//
//===----------------------------------------------------------------------===//

#include "Report.h"
#include "Shape.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace weft;
using namespace weft::licm;

/// In a larger loop one well-predicted branch hardly counts.
constexpr unsigned MaxSize = 48;
constexpr unsigned MaxForcedSize = 400;

/// Beside a call, a branch costs nothing and blocks no vectorization.
static bool hasRealCall(const Loop &L) {
  return any_of(L.blocks(), [](const BasicBlock *Block) {
    return any_of(*Block, [](const Instruction &I) {
      return isa<CallBase>(I) && !cast<CallBase>(I).getIntrinsicID();
    });
  });
}

static Value *findInvariantCondition(const Loop &L) {
  for (BasicBlock *Block : L.blocks()) {
    auto *Branch = dyn_cast<BranchInst>(Block->getTerminator());
    if (Branch && Branch->isConditional() &&
        Branch->getSuccessor(0) != Branch->getSuccessor(1) &&
        !isa<Constant>(Branch->getCondition()) &&
        L.isLoopInvariant(Branch->getCondition()))
      return Branch->getCondition();
  }
  return nullptr;
}

/// Leaves branches on constants in both loops, whose blocks go to \p Decided.
static void split(Loop &L, Value *Condition,
                  SmallVectorImpl<BasicBlock *> &Decided, const Context &C) {
  Instruction *End = L.getLoopPreheader()->getTerminator();
  Value *Test = Condition;
  if (!isGuaranteedNotToBeUndefOrPoison(Condition, &C.AC, End, &C.DT))
    Test = IRBuilder<>(End).CreateFreeze(Condition, "unswitch");
  ValueToValueMapTy Copies;
  Loop &Taken = copyUnder(Test, L, ".taken", Copies, C);
  for (Loop *Side : {&Taken, &L})
    for (BasicBlock *Block : Side->blocks()) {
      for (Instruction &I : *Block)
        for (Use &Operand : I.operands())
          if (Operand == Condition)
            Operand.set(ConstantInt::getBool(I.getContext(), Side == &Taken));
      Decided.push_back(Block);
    }
}

SmallVector<WeakVH, 4> licm::unswitch(ArrayRef<Loop *> Loops, bool Force,
                                      const Context &C) {
  SmallVector<BasicBlock *, 16> Decided;
  for (Loop *L : Loops) {
    Value *Condition = findInvariantCondition(*L);
    if (!Condition || !L->getLoopPreheader() ||
        !canCopy(*L, Force ? MaxForcedSize : MaxSize) ||
        (!Force && hasRealCall(*L)))
      continue;
    reportLoop(*L, "unswitched",
               "moved a test that the loop does not change before it, with a "
               "copy of the loop for each outcome",
               C);
    split(*L, Condition, Decided, C);
  }
  SmallVector<WeakVH, 4> Touched(Decided.begin(), Decided.end());
  if (Decided.empty())
    return Touched;

  // Removing edges can dissolve loops at any depth, so the analyses are built
  // again, once for all the loops.
  Function &F = *Decided.front()->getParent();
  for (BasicBlock *Block : Decided)
    ConstantFoldTerminator(Block);
  EliminateUnreachableBlocks(F);
  C.DT.recalculate(F);
  C.LI.releaseMemory();
  C.LI.analyze(C.DT);
  return Touched;
}
