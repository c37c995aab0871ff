//===- CodeBuilder.cpp - Builds tidy structured IR ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CodeBuilder.h"
#include "weft/Dependence/Storage.h"
#include "weft/Support/Compat.h"
#include "weft/Support/FixedValues.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;
using namespace weft;

Value *weft::hide(IRBuilder<> &IR, Value *V) {
  Value *Null = ConstantPointerNull::get(IR.getPtrTy());
  return IR.CreateIntrinsic(Intrinsic::annotation,
                            {V->getType(), IR.getPtrTy()},
                            {V, Null, Null, IR.getInt32(0)});
}

CodeBuilder::CodeBuilder(BasicBlock *Block) : IR(Block), Levels(1) {}

BasicBlock *CodeBuilder::addBlock(const Twine &Name) {
  BasicBlock *Current = IR.GetInsertBlock();
  return BasicBlock::Create(IR.getContext(), Name, Current->getParent(),
                            Current->getNextNode());
}

void CodeBuilder::require(Value *Holds, BasicBlock *Else) {
  if (Holds == IR.getTrue())
    return;
  BasicBlock *Next = addBlock("weft.guard");
  IR.CreateCondBr(Holds, Next, Else);
  IR.SetInsertPoint(Next);
}

Value *CodeBuilder::pin(Value *New) {
  Depths[New] = Levels.size() - 1;
  return New;
}

/// The level for \p I: outside every loop that it can leave, and no further.
size_t CodeBuilder::findLevel(const Instruction &I) const {
  size_t Least = 0;
  for (const Value *Operand : I.operands())
    Least = std::max(Least, Depths.lookup(Operand));
  // Each loop runs at least once, so only a branch can keep I from running.
  bool CanSpeculate = compat::isSafeOnAnyOperands(I);
  size_t Best = Levels.size() - 1;
  for (size_t At = Best; At > Least && (Levels[At].IsLoop || CanSpeculate);
       --At)
    if (Levels[At].IsLoop)
      Best = At - 1;
  return Best;
}

Value *CodeBuilder::settle(Value *New) {
  auto *I = dyn_cast<Instruction>(New);
  if (!I || Depths.contains(I) || !I->use_empty() || I->getNextNode() ||
      I->getParent() != IR.GetInsertBlock())
    return New;
  uint64_t Key =
      hash_combine(I->getOpcode(), hash_combine_range(I->value_op_begin(),
                                                      I->value_op_end())) >>
      1;
  for (const Level &Outer : Levels)
    for (Instruction *Old : Outer.Values.lookup(Key))
      if (Old->isIdenticalTo(I)) {
        I->eraseFromParent();
        return Old;
      }
  size_t Depth = findLevel(*I);
  if (Depth + 1 < Levels.size()) {
    Instruction *Parked = Levels[Depth].Parked;
    I->moveBefore(*Parked->getParent(), Parked->getIterator());
    I->updateLocationAfterHoist();
  }
  Levels[Depth].Values[Key].push_back(I);
  Depths[I] = Depth;
  return I;
}

Slot CodeBuilder::addRegister(Type *Ty) {
  BasicBlock &Entry = IR.GetInsertBlock()->getParent()->getEntryBlock();
  AllocaInst *Register = IRBuilder<>(&Entry, Entry.begin()).CreateAlloca(Ty);
  Registers.push_back(Register);
  return {Register, Ty, Register->getAlign(), Register};
}

Slot CodeBuilder::addBuffer(uint64_t Bytes) {
  // An alloca of a known size that ends up in the entry block is held for as
  // long as the function runs.
  AllocaInst *Room = IR.CreateAlloca(
      IR.getInt8Ty(), hide(IR, IR.getInt64(Bytes + BufferAlignment - 1)),
      "weft.buffer");
  // One that asks for more alignment than the stack has costs the function its
  // tail calls, which a recursion may count on.
  Type *Address = Room->getDataLayout().getIndexType(Room->getType());
  Value *Buffer = IR.CreateIntrinsic(
      Intrinsic::ptrmask, {Room->getType(), Address},
      {IR.CreateConstInBoundsGEP1_64(IR.getInt8Ty(), Room, BufferAlignment - 1),
       ConstantInt::getSigned(Address, -int64_t(BufferAlignment))});
  return {pin(Buffer), nullptr, Align(BufferAlignment), Room};
}

void CodeBuilder::annotate(Instruction &Access, const Slot &Where) const {
  Access.setAAMetadata(Where.Scopes);
  Access.setMetadata(LLVMContext::MD_access_group, AccessGroup);
}

Value *CodeBuilder::load(const Slot &From) {
  for (const Content &Known : Contents)
    if (Known.Where.Address == From.Address && Known.Where.Ty == From.Ty)
      return Known.Held;
  for (Content &Known : Contents)
    if (Known.Where.Owner == From.Owner)
      Known.Unread = nullptr;
  LoadInst *Load = IR.CreateAlignedLoad(From.Ty, From.Address, From.Alignment);
  annotate(*Load, From);
  Contents.push_back({From, Load, Levels.size(), nullptr});
  return pin(Load);
}

void CodeBuilder::store(const Slot &To, Value *V) {
  erase_if(Contents, [&](const Content &Known) {
    if (Known.Unread && Known.Depth == Levels.size() &&
        Known.Where.Address == To.Address && Known.Where.Ty == To.Ty &&
        Known.Where.Owner == To.Owner)
      Known.Unread->eraseFromParent();
    return Known.Where.Owner == To.Owner;
  });
  StoreInst *Store = IR.CreateAlignedStore(V, To.Address, To.Alignment);
  annotate(*Store, To);
  Contents.push_back({To, V, Levels.size(), Store});
}

void CodeBuilder::forget(const Slot &Where) {
  erase_if(Contents, [&](const Content &Known) {
    return Known.Where.Owner == Where.Owner;
  });
}

Value *CodeBuilder::add(Value *A, int64_t Constant) {
  return Constant ? settle(IR.CreateAdd(A, IR.getInt64(Constant))) : A;
}

Value *CodeBuilder::emitMin(Value *A, Value *B) {
  return settle(IR.CreateBinaryIntrinsic(Intrinsic::smin, A, B));
}

Value *CodeBuilder::emitMax(Value *A, Value *B) {
  return settle(IR.CreateBinaryIntrinsic(Intrinsic::smax, A, B));
}

Value *CodeBuilder::emit(const Polynomial &P, ArrayRef<Value *> Indices) {
  // Adding the outermost terms first lets their sum be hoisted.
  SmallVector<Value *> Terms;
  for (const Polynomial::Term &T : reverse(P.terms())) {
    Value *Product = T.Coefficient != 1 || T.Factors.empty()
                         ? IR.getInt64(T.Coefficient)
                         : nullptr;
    for (Variable V : T.Factors) {
      Value *Factor =
          V.Kind == Variable::Dim ? Indices[V.Index] : Parameters[V.Index];
      Product = Product ? settle(IR.CreateMul(Factor, Product)) : Factor;
    }
    Terms.push_back(Product);
  }
  stable_sort(Terms, [&](const Value *A, const Value *B) {
    return Depths.lookup(A) < Depths.lookup(B);
  });
  Value *Sum = nullptr;
  for (Value *Term : Terms)
    Sum = Sum ? settle(IR.CreateAdd(Term, Sum)) : Term;
  return Sum ? Sum : IR.getInt64(0);
}

bool CodeBuilder::hasWideDivision() const {
  return IR.GetInsertBlock()->getDataLayout().fitsInLegalInteger(64);
}

/// \p A is below 2^63, so a reciprocal of 64 bits is exact (Granlund and
/// Montgomery, "Division by invariant integers using multiplication").
Value *CodeBuilder::emitQuotient(Value *A, int64_t Divisor) {
  if (hasWideDivision())
    return settle(IR.CreateUDiv(A, IR.getInt64(Divisor)));
  unsigned Shift = 63 + Log2_64_Ceil(Divisor);
  APInt Reciprocal = APInt::getOneBitSet(128, Shift).udiv(Divisor) + 1;
  Value *Product = settle(IR.CreateMul(
      settle(IR.CreateZExt(A, IR.getInt128Ty())), IR.getInt(Reciprocal)));
  return settle(
      IR.CreateTrunc(settle(IR.CreateLShr(Product, Shift)), A->getType()));
}

Value *CodeBuilder::emitFloorDiv(Value *A, int64_t Divisor) {
  if (Divisor == 1)
    return A;
  if (isPowerOf2_64(Divisor))
    return settle(IR.CreateAShr(A, Log2_64(Divisor)));
  // For a negative dividend, ~(~a / d) rounds down and cannot overflow.
  Value *Sign = settle(IR.CreateAShr(A, 63));
  Value *Quotient = emitQuotient(settle(IR.CreateXor(A, Sign)), Divisor);
  return settle(IR.CreateXor(Quotient, Sign));
}

Value *CodeBuilder::emitArithmetic(const Formula &F, Value *A, Value *B,
                                   Value **Overflow) {
  unsigned Which = F.Kind - Formula::Add;
  if (F.mayOverflow()) {
    static constexpr Intrinsic::ID Checked[] = {Intrinsic::sadd_with_overflow,
                                                Intrinsic::ssub_with_overflow,
                                                Intrinsic::smul_with_overflow};
    Value *Pair = settle(IR.CreateBinaryIntrinsic(Checked[Which], A, B));
    *Overflow =
        settle(IR.CreateOr(settle(IR.CreateExtractValue(Pair, 1)), *Overflow));
    return settle(IR.CreateExtractValue(Pair, 0));
  }
  static constexpr Instruction::BinaryOps Plain[] = {
      Instruction::Add, Instruction::Sub, Instruction::Mul};
  Value *Result = IR.CreateBinOp(Plain[Which], A, B);
  if (auto *I = dyn_cast<Instruction>(Result); I && !Overflow)
    I->setHasNoSignedWrap();
  return settle(Result);
}

Value *CodeBuilder::emitTest(const Formula &F, Value **Overflow) {
  // isl writes a condition that always holds as a number.
  Value *V = emit(F, Overflow);
  return V->getType()->isIntegerTy(1) ? V : settle(IR.CreateIsNotNull(V));
}

Value *CodeBuilder::emit(const Formula &F, Value **Overflow) {
  bool IsLogical = F.Kind == Formula::And || F.Kind == Formula::Or;
  SmallVector<Value *, 3> Operands;
  for (const Formula &Operand : F.Operands)
    Operands.push_back(IsLogical ||
                               (F.Kind == Formula::Select && Operands.empty())
                           ? emitTest(Operand, Overflow)
                           : emit(Operand, Overflow));
  auto Fold = [&](function_ref<Value *(Value *, Value *)> Combine) {
    Value *Result = Operands.front();
    for (Value *Next : drop_begin(Operands))
      Result = settle(Combine(Result, Next));
    return Result;
  };
  switch (F.Kind) {
  case Formula::Constant:
    return IR.getInt64(F.Value);
  case Formula::Parameter:
    return Parameters[F.Value];
  case Formula::Iterator:
    return Iterators[F.Value];
  case Formula::Address:
    return Addresses[F.Value];
  case Formula::Add:
  case Formula::Sub:
  case Formula::Mul:
    return emitArithmetic(F, Operands[0], Operands[1], Overflow);
  case Formula::FloorDiv:
    return emitFloorDiv(Operands[0], F.Operands[1].Value);
  case Formula::Rem:
    if (hasWideDivision())
      return settle(IR.CreateSRem(Operands[0], Operands[1]));
    // The dividend is not negative, or only a remainder of zero matters.
    return settle(IR.CreateSub(
        Operands[0],
        settle(IR.CreateMul(emitFloorDiv(Operands[0], F.Operands[1].Value),
                            Operands[1]))));
  case Formula::Min:
  case Formula::Max:
    return Fold([&](Value *A, Value *B) {
      return IR.CreateBinaryIntrinsic(
          F.Kind == Formula::Min ? Intrinsic::smin : Intrinsic::smax, A, B);
    });
  case Formula::Select:
    return settle(IR.CreateSelect(Operands[0], Operands[1], Operands[2]));
  case Formula::Equal:
    return settle(IR.CreateICmpEQ(Operands[0], Operands[1]));
  case Formula::AtMost:
    return settle(IR.CreateICmpSLE(Operands[0], Operands[1]));
  case Formula::Below:
    return settle(IR.CreateICmpSLT(Operands[0], Operands[1]));
  case Formula::And:
  case Formula::Or:
    return Fold([&](Value *A, Value *B) {
      // Leave out a side that cannot decide.
      Value *Neutral = IR.getInt1(F.Kind == Formula::And);
      if (A == Neutral || B == Neutral)
        return A == Neutral ? B : A;
      return F.Kind == Formula::And ? IR.CreateAnd(A, B) : IR.CreateOr(A, B);
    });
  }
  llvm_unreachable("every kind is handled");
}

bool CodeBuilder::mayBecomeConstant(const Value &V) const {
  return isFixed(
      V, [&](const PHINode &Phi) { return FixedIndices.contains(&Phi); });
}

void CodeBuilder::emitLevel(bool IsLoop, Instruction *Entry, Body Inside) {
  // A later iteration may find memory changed by an earlier one.
  if (IsLoop)
    Contents.clear();
  Levels.back().Parked = Entry;
  Levels.emplace_back().IsLoop = IsLoop;
  Inside();
  Levels.pop_back();
  erase_if(Contents,
           [&](const Content &Known) { return Known.Depth > Levels.size(); });
}

void CodeBuilder::emitIf(Value *Condition, Body Then, Body Else) {
  if (auto *Known = dyn_cast<ConstantInt>(Condition)) {
    if (Body Taken = Known->isOne() ? Then : Else)
      Taken();
    return;
  }
  BasicBlock *After = addBlock("weft.join");
  BranchInst *Branch = IR.CreateCondBr(Condition, After, After);
  for (auto [Side, Inside] : enumerate(std::array{Then, Else})) {
    if (!Inside)
      continue;
    Branch->setSuccessor(Side, addBlock(Side ? "weft.else" : "weft.then"));
    IR.SetInsertPoint(Branch->getSuccessor(Side));
    emitLevel(false, Branch, Inside);
    IR.CreateBr(After);
  }
  IR.SetInsertPoint(After);
}

BranchInst *CodeBuilder::emitLoop(Value *First, Value *Last, Value *Step,
                                  function_ref<void(Value *)> Inside) {
  DebugLoc Where = IR.getCurrentDebugLocation();
  return emitLoop(First, Last, [&](Value *Index) {
    Inside(Index);
    IR.SetCurrentDebugLocation(Where);
    return IR.CreateNSWAdd(Index, Step);
  });
}

BranchInst *CodeBuilder::emitLoop(Value *First, Value *Last,
                                  function_ref<Value *(Value *)> Inside) {
  BasicBlock *After = addBlock("weft.done"), *Header = addBlock("weft.loop");
  BranchInst *Entry = IR.CreateBr(Header), *Latch = nullptr;
  DebugLoc Where = IR.getCurrentDebugLocation();
  IR.SetInsertPoint(Header);
  emitLevel(true, Entry, [&] {
    PHINode *Index = IR.CreatePHI(IR.getInt64Ty(), 2, "weft.index");
    if (mayBecomeConstant(*First) && mayBecomeConstant(*Last))
      FixedIndices.insert(Index);
    Value *Next = Inside(pin(Index));
    IR.SetCurrentDebugLocation(Where);
    Latch = IR.CreateCondBr(IR.CreateICmpSLE(Next, Last), Header, After);
    Index->addIncoming(First, Entry->getParent());
    Index->addIncoming(Next, Latch->getParent());
  });
  IR.SetInsertPoint(After);
  return Latch;
}
