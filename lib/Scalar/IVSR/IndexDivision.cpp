//===- IndexDivision.cpp - Dividing the loop's own index ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "DivisionPlan.h"
#include "weft/Scalar/Divider.h"
#include "llvm/Analysis/InstSimplifyFolder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace weft;
using namespace weft::ivsr;

static void replaceMembers(Context &C, const DivisionGroup &Group,
                           Value *Quotient, Value *Remainder) {
  for (BinaryOperator *Member : Group.Members)
    C.replace(*Member, isRemainder(Member) ? Remainder : Quotient);
  C.Unused.append({Quotient, Remainder});
}

static PHINode *addPhi(BasicBlock *Block, Value *Initial, BasicBlock *From,
                       const Twine &Name) {
  PHINode *Phi =
      PHINode::Create(Initial->getType(), 2, Name, Block->getFirstNonPHIIt());
  Phi->addIncoming(Initial, From);
  return Phi;
}

Value *ivsr::emitRowGuard(IRBuilderBase &B, const DivisionPlan &Plan,
                          Value *Start, Value *Length, Value *Count) {
  bool IsSigned = Plan.Groups.front().IsSigned;
  Type *Ty = Start->getType();
  unsigned Width = Ty->getIntegerBitWidth();
  Value *Largest = B.getInt(IsSigned ? APInt::getSignedMaxValue(Width)
                                     : APInt::getMaxValue(Width));
  Value *IsLong = B.CreateICmp(IsSigned ? CmpInst::ICMP_SGE : CmpInst::ICMP_UGE,
                               Length, ConstantInt::get(Ty, Plan.MinRow));
  Value *Guard = B.CreateAnd(IsLong, B.CreateICmpULE(Start, Largest));
  Type *Wide =
      B.getIntNTy(std::max(Width, Count->getType()->getIntegerBitWidth()));
  Value *Room = B.CreateZExt(B.CreateSub(Largest, Start), Wide);
  return B.CreateAnd(Guard, B.CreateICmpULE(B.CreateZExt(Count, Wide), Room));
}

/// Records a loop of \p Head, \p L and \p Tail in the place of \p L.
static void addOuterLoop(LoopInfo &LI, Loop &L, BasicBlock *Head,
                         BasicBlock *Tail) {
  Loop *Outer = LI.AllocateLoop();
  if (Loop *Parent = L.getParentLoop())
    Parent->replaceChildLoopWith(&L, Outer);
  else
    LI.changeTopLevelLoop(&L, Outer);
  Outer->addChildLoop(&L);
  Outer->addBasicBlockToLoop(Head, LI);
  for (BasicBlock *Block : L.blocks())
    Outer->addBlockEntry(Block);
  Outer->addBasicBlockToLoop(Tail, LI);
}

// The body runs as often and in the same order as before:
//
//   row = start / length; first = start % length; left = count;
//   for (;; row++, first = 0, left -= steps + 1) {
//     steps = min(length - 1 - first, left);
//     for (column = first; column != first + steps + 1; column++) body;
//     if (steps == left) break;
//   }
void ivsr::splitIntoRows(Context &C, Loop &L, const DivisionGroup &Group,
                         Value *Start, Value *Length, Value *Count) {
  BasicBlock *Before = L.getLoopPreheader(), *Header = L.getHeader();
  BasicBlock *Latch = L.getLoopLatch(), *Exit = L.getExitBlock();
  auto *Back = cast<BranchInst>(Latch->getTerminator());
  LLVMContext &Ctx = C.F.getContext();
  auto *Head = BasicBlock::Create(Ctx, "row", &C.F, Header);
  auto *Tail = BasicBlock::Create(Ctx, "row.end", &C.F, Latch->getNextNode());
  C.SE.forgetTopmostLoop(&L);

  for (PHINode &Phi : Header->phis()) {
    int Entry = Phi.getBasicBlockIndex(Before);
    PHINode *Carried = addPhi(Head, Phi.getIncomingValue(Entry), Before,
                              Phi.getName() + ".row");
    Carried->addIncoming(Phi.getIncomingValueForBlock(Latch), Tail);
    Phi.setIncomingValue(Entry, Carried);
    Phi.setIncomingBlock(Entry, Head);
  }
  Before->getTerminator()->setSuccessor(0, Head);
  Exit->replacePhiUsesWith(Latch, Tail);

  IRBuilder<InstSimplifyFolder> B(Ctx, InstSimplifyFolder(C.F.getDataLayout()));
  B.SetInsertPoint(Before->getTerminator());
  Type *Ty = Start->getType();
  Value *Zero = ConstantInt::get(Ty, 0), *One = ConstantInt::get(Ty, 1);
  PHINode *Row = addPhi(Head, B.CreateUDiv(Start, Length), Before, "row.index");
  PHINode *First =
      addPhi(Head, B.CreateURem(Start, Length), Before, "row.first");
  PHINode *Left =
      addPhi(Head, B.CreateZExtOrTrunc(Count, Ty), Before, "row.left");
  Value *LastColumn = B.CreateSub(Length, One);

  // The phis are not complete yet, so nothing may be concluded from them.
  IRBuilder<> Plain(Head);
  Plain.SetCurrentDebugLocation(Back->getDebugLoc());
  Value *Steps = Plain.CreateBinaryIntrinsic(
      Intrinsic::umin, Plain.CreateSub(LastColumn, First), Left);
  Value *Columns = Plain.CreateAdd(Steps, One);
  Value *End = Plain.CreateAdd(First, Columns, "row.limit");
  Plain.CreateBr(Header);

  Plain.SetInsertPoint(Tail);
  Row->addIncoming(Plain.CreateAdd(Row, One), Tail);
  First->addIncoming(Zero, Tail);
  Left->addIncoming(Plain.CreateSub(Left, Columns), Tail);
  Plain.CreateCondBr(Plain.CreateICmpEQ(Steps, Left), Exit, Head);

  Plain.SetInsertPoint(Back);
  PHINode *Column = addPhi(Header, First, Head, "column");
  Value *Next = Plain.CreateAdd(Column, One, "column.next", /*HasNUW=*/true,
                                /*HasNSW=*/Group.IsSigned);
  Column->addIncoming(Next, Latch);
  C.Unused.emplace_back(Back->getCondition());
  Back->setCondition(Plain.CreateICmpEQ(Next, End));
  Back->setSuccessor(0, Tail);
  Back->setSuccessor(1, Header);
  // The weights counted the iterations of all rows together.
  Back->setMetadata(LLVMContext::MD_prof, nullptr);

  addOuterLoop(C.LI, L, Head, Tail);
  C.DT.recalculate(C.F);
  C.SE.forgetBlockAndLoopDispositions();
  replaceMembers(C, Group, Row, Column);
}

void ivsr::replaceByCounters(Context &C, Loop &L, const DivisionGroup &Group) {
  // A poison start or step makes poison only where the index was poison.
  Value *Start = C.expand(Group.Index->getStart(), L);
  Value *Step = C.expand(Group.Index->getStepRecurrence(C.SE), L);
  Value *Divisor = C.hoist(Group.Divisor, L);
  BasicBlock *Before = L.getLoopPreheader(), *Latch = L.getLoopLatch();
  IRBuilder<InstSimplifyFolder> B(C.F.getContext(),
                                  InstSimplifyFolder(C.F.getDataLayout()));
  B.SetInsertPoint(Before->getTerminator());
  Type *Ty = Start->getType();
  Value *Zero = ConstantInt::get(Ty, 0), *One = ConstantInt::get(Ty, 1);
  Value *Length = emitSafeMagnitude(B, Divisor, Group.IsSigned);
  // The quotient of a negative divisor counts down.
  Value *Unit =
      Group.IsSigned
          ? B.CreateOr(B.CreateAShr(Divisor, Ty->getIntegerBitWidth() - 1), One)
          : One;
  // A step of one may be left whole: with a length of one it always carries.
  Value *Rows = Step == One ? Zero : B.CreateUDiv(Step, Length);
  Value *Columns = Step == One ? One : B.CreateURem(Step, Length);
  Value *Advance = B.CreateMul(Rows, Unit);
  Value *AdvanceWithCarry = B.CreateAdd(Advance, Unit);
  Value *Limit = B.CreateSub(Length, Columns);
  PHINode *Quotient =
      addPhi(L.getHeader(), B.CreateMul(B.CreateUDiv(Start, Length), Unit),
             Before, "quotient");
  PHINode *Remainder =
      addPhi(L.getHeader(), B.CreateURem(Start, Length), Before, "remainder");

  IRBuilder<> Plain(Latch->getTerminator());
  Plain.SetCurrentDebugLocation(Group.Members.front()->getDebugLoc());
  Value *Carries = Plain.CreateICmpUGE(Remainder, Limit, "carry");
  Value *NextQuotient = Plain.CreateAdd(
      Quotient, Plain.CreateSelect(Carries, AdvanceWithCarry, Advance));
  Value *Wrapped = Step == One ? Zero : Plain.CreateSub(Remainder, Limit);
  Value *NextRemainder =
      Plain.CreateSelect(Carries, Wrapped, Plain.CreateAdd(Remainder, Columns));
  for (BasicBlock *From : predecessors(L.getHeader()))
    if (From == Latch) {
      Quotient->addIncoming(NextQuotient, Latch);
      Remainder->addIncoming(NextRemainder, Latch);
    }
  replaceMembers(C, Group, Quotient, Remainder);
}
