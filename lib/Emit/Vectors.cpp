//===- Vectors.cpp - Statements on vectors of instances -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Vectors.h"
#include "weft/Dependence/Block.h"
#include "weft/Support/Compat.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/Module.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;
using namespace weft;

VectorType *VectorEmitter::widen(Type *Ty) const {
  return FixedVectorType::get(Ty, Lanes);
}

Value *VectorEmitter::splat(Value *V) {
  Value *One = Code.settle(
      IR.CreateInsertElement(widen(V->getType()), V, IR.getInt64(0)));
  return Code.settle(IR.CreateShuffleVector(One, SmallVector<int>(Lanes, 0)));
}

Constant *VectorEmitter::getSteps(Type *Ty) const {
  SmallVector<Constant *> Steps;
  for (unsigned Lane = 0; Lane < Lanes; ++Lane)
    Steps.push_back(ConstantInt::get(
        Ty, APInt(64, Lane).zextOrTrunc(Ty->getIntegerBitWidth())));
  return ConstantVector::get(Steps);
}

/// Each lane's number times \p Step.
Value *VectorEmitter::getMultiples(Value *Step) {
  Type *Ty = Step->getType();
  if (!Ty->isIntegerTy(64))
    return Code.settle(IR.CreateMul(getSteps(Ty), splat(Step)));
  // LLVM 22 crashes on a product of eight 64-bit lanes if the processor has
  // AVX-512 but prefers 256 bits, so this adds up the bits of the number.
  Constant *Zero = Constant::getNullValue(widen(Ty));
  Value *Sum = Zero;
  for (unsigned Bit = 0; 1U << Bit < Lanes; ++Bit) {
    SmallVector<int> Picks;
    for (unsigned Lane = 0; Lane < Lanes; ++Lane)
      Picks.push_back(Lane >> Bit & 1 ? 0 : Lanes);
    Value *Scaled = splat(Code.settle(IR.CreateShl(Step, Bit)));
    Value *Part = Code.settle(IR.CreateShuffleVector(Scaled, Zero, Picks));
    Sum = Code.settle(IR.CreateAdd(Sum, Part));
  }
  return Sum;
}

Value *VectorEmitter::intersect(Value *Mask, Value *Other) {
  return Mask && Other ? Code.settle(IR.CreateLogicalAnd(Mask, Other))
         : Mask        ? Mask
                       : Other;
}

Value *VectorEmitter::getMask(Value *Base, Value *Low, Value *High) {
  // Both ends lie within one tile, so their distances fit in few bits.
  auto Compare = [&](CmpInst::Predicate Relation, Value *End) {
    Value *Gap = Code.settle(IR.CreateSub(End, Base));
    Gap = Code.settle(IR.CreateTrunc(Gap, IR.getInt32Ty()));
    return Code.settle(
        IR.CreateICmp(Relation, getSteps(IR.getInt32Ty()), splat(Gap)));
  };
  Value *Above = Low ? Compare(CmpInst::ICMP_SGE, Low) : nullptr;
  return intersect(Above, Compare(CmpInst::ICMP_SLE, High));
}

/// How many elements apart the lanes lie, or zero if that is not a small
/// number.
unsigned VectorEmitter::getSpacing(const Access &Element, unsigned Dim) const {
  if (N.changesRow(Element, Dim))
    return 0;
  Polynomial Stride = Bodies.getStride(Element, Dim);
  int64_t Spacing = Stride.getConstant() / Element.Bytes;
  return Stride == Spacing * Element.Bytes && Spacing > 0 &&
                 Spacing <= MaxSpacing
             ? Spacing
             : 0;
}

bool VectorEmitter::isDense(const Access &Element, unsigned Dim) const {
  return getSpacing(Element, Dim) != 0;
}

Value *VectorEmitter::getAddresses(const Access &Element,
                                   const InstanceVector &Runs) {
  const Array &A = N.Arrays[Element.Array];
  auto Spread = [&](Value *First, const Polynomial &Stride) {
    Value *Offsets = getMultiples(Code.emit(Stride, {}));
    return Code.settle(IR.CreateGEP(IR.getInt8Ty(), First, Offsets));
  };
  Polynomial RowStep =
      A.Rows ? Element.Subscripts[0].getDimCoefficient(Runs.Dim) : 0;
  if (RowStep.isZero())
    return Spread(Bodies.getSlot(Element, Runs.First).Address,
                  Bodies.getStride(Element, Runs.Dim));

  // Each lane has a row of its own.
  Value *Rows = Code.pin(
      IR.CreateMaskedGather(widen(IR.getPtrTy()),
                            Spread(Bodies.getTableEntry(Element, Runs.First),
                                   RowStep * A.Rows->Stride),
                            Align(1), Runs.Mask));
  Polynomial Offset = N.getOffset(Element);
  return Spread(
      Code.settle(IR.CreateGEP(IR.getInt8Ty(), Rows,
                               Code.emit(Offset, Runs.First.Indices))),
      Offset.getDimCoefficient(Runs.Dim));
}

Value *VectorEmitter::load(const Access &Element, const InstanceVector &Runs) {
  Slot Home = Bodies.getHome(Element);
  Code.forget(Home);
  Type *Ty = widen(Home.Ty);
  auto Finish = [&](Instruction *Load) {
    Load->setAAMetadata(Home.Scopes);
    return Code.pin(Load);
  };
  unsigned Spacing = getSpacing(Element, Runs.Dim);
  Align Alignment = commonAlignment(Home.Alignment, Element.Bytes);
  if (!Spacing)
    return Finish(IR.CreateMaskedGather(Ty, getAddresses(Element, Runs),
                                        Alignment, Runs.Mask,
                                        Constant::getNullValue(Ty)));
  Value *Address = Bodies.getSlot(Element, Runs.First).Address;
  if (Spacing == 1 && !Runs.Mask)
    return Finish(IR.CreateAlignedLoad(Ty, Address, Alignment));

  // What lies between two lanes is not read.
  Value *Mask =
      Runs.Mask ? Runs.Mask : ConstantInt::getTrue(widen(IR.getInt1Ty()));
  if (Spacing > 1) {
    SmallVector<int> Picks(size_t(Lanes) * Spacing, Lanes);
    for (unsigned Lane = 0; Lane < Lanes; ++Lane)
      Picks[size_t(Lane) * Spacing] = Lane;
    Mask = Code.settle(IR.CreateShuffleVector(
        Mask, Constant::getNullValue(Mask->getType()), Picks));
  }
  Type *Wide = FixedVectorType::get(Home.Ty, Lanes * Spacing);
  Value *All = Finish(IR.CreateMaskedLoad(Wide, Address, Alignment, Mask,
                                          Constant::getNullValue(Wide)));
  return Spacing == 1 ? All
                      : Code.settle(IR.CreateShuffleVector(
                            All, createStrideMask(0, Spacing, Lanes)));
}

/// LLVM 22 joins a truncation with a masked store for AVX-512. If only one lane
/// turns out to be on, it then stores the whole of the wider element.
static bool mayStoreTooWide(const Value &V, const Module &M) {
  return Triple(M.getTargetTriple()).isX86() &&
         V.getType()->isIntOrIntVectorTy() &&
         V.getType()->getScalarSizeInBits() < 64;
}

/// Costs no instruction. There is a fence only for floats.
static Value *hideTruncation(IRBuilder<> &IR, Value *V, unsigned Words) {
  Type *Floats = Words == 1 ? IR.getFloatTy()
                            : FixedVectorType::get(IR.getFloatTy(), Words);
  return IR.CreateBitCast(
      IR.CreateArithmeticFence(IR.CreateBitCast(V, Floats), Floats),
      V->getType());
}

Instruction *VectorEmitter::store(const Access &Element,
                                  const InstanceVector &Runs, Value *V) {
  Slot Home = Bodies.getHome(Element);
  Code.forget(Home);
  Align Alignment = commonAlignment(Home.Alignment, Element.Bytes);
  Instruction *Store = nullptr;
  bool ShouldHide =
      Runs.Mask && mayStoreTooWide(*V, *IR.GetInsertBlock()->getModule());
  unsigned Words = Lanes * Element.Bytes / sizeof(float);
  if (getSpacing(Element, Runs.Dim) != 1 || (ShouldHide && !Words))
    Store = IR.CreateMaskedScatter(V, getAddresses(Element, Runs), Alignment,
                                   Runs.Mask);
  else if (Value *Address = Bodies.getSlot(Element, Runs.First).Address;
           Runs.Mask)
    Store = IR.CreateMaskedStore(ShouldHide ? hideTruncation(IR, V, Words) : V,
                                 Address, Alignment, Runs.Mask);
  else
    Store = IR.CreateAlignedStore(V, Address, Alignment);
  Store->setAAMetadata(Home.Scopes);
  return Store;
}

void VectorEmitter::markWrong(Value *Test) {
  Test = intersect(Current.Mask, Code.pin(IR.CreateFreeze(Test)));
  Wrong = Wrong ? Code.settle(IR.CreateOr(Wrong, Test)) : Test;
}

Value *VectorEmitter::apply(ExprId Id) {
  const Expr &E = N[Id];
  if (E.isChoice()) {
    Value *Test = evaluate(E.Operands[0]);
    if (E.Op == Operation::Choose) {
      Value *Then = evaluate(E.Operands[1]);
      return Code.settle(IR.CreateSelect(Test, Then, evaluate(E.Operands[2])));
    }
    bool IsThenRare = E.Op == Operation::RareThen;
    markWrong(IsThenRare ? Test : Code.settle(IR.CreateNot(Test)));
    return evaluate(E.Operands[IsThenRare ? 2 : 1]);
  }

  auto *Source = cast<Instruction>(Origins.Values[E.Origin]);
  Type *Ty = widen(Source->getType());
  Instruction *Copy = nullptr;
  if (auto *Call = dyn_cast<CallBase>(Source)) {
    SmallVector<Value *, 3> Arguments;
    for (Use &Argument : Call->args()) {
      unsigned Position = Argument.getOperandNo();
      Arguments.push_back(Call->paramHasAttr(Position, Attribute::ImmArg)
                              ? Argument.get()
                              : evaluate(E.Operands[Position]));
    }
    Bodies.keepFromFolding(E, Arguments);
    // The library's root also sets errno, which is left to the scalar code.
    if (E.Op == Operation::Sqrt)
      markWrong(Code.settle(
          IR.CreateFCmpOLT(Arguments[0], Constant::getNullValue(Ty))));
    Copy = IR.CreateCall(compat::getIntrinsic(*Source->getModule(),
                                              E.Op == Operation::Sqrt
                                                  ? Intrinsic::sqrt
                                                  : Call->getIntrinsicID(),
                                              Ty),
                         Arguments);
    Copy->copyIRFlags(Source);
  } else {
    SmallVector<Value *, 3> Operands;
    for (ExprId Operand : E.Operands)
      Operands.push_back(evaluate(Operand));
    Copy = Source->clone();
    for (auto [Position, Operand] : enumerate(Operands))
      Copy->setOperand(Position, Operand);
    Copy->mutateType(Ty);
    Copy->dropUnknownNonDebugMetadata();
    Copy->insertInto(IR.GetInsertBlock(), IR.GetInsertPoint());
  }
  if (is_contained(Reordered, Id))
    Copy->dropPoisonGeneratingFlags();
  return Code.settle(Copy);
}

void VectorEmitter::begin(const InstanceVector &Runs, Shortcut Given) {
  Current = Runs;
  Known = Given;
  Reordered = N.getReductionPath(N.Statements[Runs.First.Statement]);
  Values.clear();
  Bodies.locate(Runs.First.Statement);
}

Value *VectorEmitter::evaluate(ExprId Id) {
  if (Value *Done = Values[Id])
    return Done;
  const Expr &E = N[Id];
  Value *Result = Known ? Known(Id) : nullptr;
  if (Result)
    return Values[Id] = Result;
  if (!(E.DimMask >> Current.Dim & 1)) {
    Result = splat(Bodies.evaluate(Id, Current.First));
  } else if (E.Kind == Expr::Index) {
    Value *First = splat(Bodies.evaluate(Id, Current.First));
    Type *Ty = Origins.Types[E.Origin];
    Value *Step = Code.settle(
        IR.CreateTrunc(Code.emit(E.Value.getDimCoefficient(Current.Dim),
                                 Current.First.Indices),
                       Ty));
    Result = Code.settle(IR.CreateAdd(First, getMultiples(Step)));
  } else {
    Result = E.Kind == Expr::Read ? load(E.From, Current) : apply(Id);
  }
  return Values[Id] = Result;
}
