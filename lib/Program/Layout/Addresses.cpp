//===- Addresses.cpp - The parts of an address ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Addresses.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include <numeric>

using namespace llvm;
using namespace weft::layout;

/// \p A times \p B, unless that is too large to follow.
static std::optional<int64_t> multiply(const APInt &A, int64_t B) {
  std::optional<int64_t> Narrow = A.trySExtValue();
  int64_t Product = 0;
  if (!Narrow || MulOverflow(*Narrow, B, Product) || Product <= -MaxOffset ||
      Product >= MaxOffset)
    return std::nullopt;
  return Product;
}

namespace {

/// The numbers Rest + k * Step.
struct Progression {
  int64_t Step = 1;
  int64_t Rest = 0;
};

} // namespace

static Progression getProgression(Value *V, unsigned Depth);

static Progression getProgression(BinaryOperator &I, unsigned Depth) {
  Progression A = getProgression(I.getOperand(0), Depth);
  Progression B = getProgression(I.getOperand(1), Depth);
  if (I.getOpcode() == Instruction::Shl && !B.Step && B.Rest >= 0 &&
      B.Rest < 32)
    B.Rest = int64_t(1) << B.Rest;
  else if (I.getOpcode() == Instruction::Shl)
    return {};
  switch (I.getOpcode()) {
  case Instruction::Or:
    if (!cast<PossiblyDisjointInst>(I).isDisjoint())
      return {};
    [[fallthrough]];
  case Instruction::Add:
    return {std::gcd(A.Step, B.Step), A.Rest + B.Rest};
  case Instruction::Sub:
    return {std::gcd(A.Step, B.Step), A.Rest - B.Rest};
  case Instruction::Mul:
  case Instruction::Shl:
    return B.Step ? Progression{}
                  : Progression{A.Step * std::abs(B.Rest), A.Rest * B.Rest};
  default:
    return {};
  }
}

/// If \p I may wrap, only a step that is a power of two survives.
static Progression allowFor(const BinaryOperator &I, Progression P) {
  constexpr int64_t Most = int64_t(1) << 30;
  if (P.Step >= Most || std::abs(P.Rest) >= Most)
    return {};
  if (isa<OverflowingBinaryOperator>(I) && !I.hasNoSignedWrap())
    P.Step = std::gcd(P.Step, Most);
  return P;
}

static Progression getProgression(Value *V, unsigned Depth) {
  if (auto *Fixed = dyn_cast<ConstantInt>(V);
      Fixed && Fixed->getValue().isSignedIntN(30))
    return {0, Fixed->getSExtValue()};
  if (!Depth--)
    return {};
  if (auto *I = dyn_cast<BinaryOperator>(V))
    return allowFor(*I, getProgression(*I, Depth));
  BinaryOperator *Next = nullptr;
  Value *Start = nullptr, *Step = nullptr;
  if (auto *Phi = dyn_cast<PHINode>(V);
      Phi && matchSimpleRecurrence(Phi, Next, Start, Step) &&
      Next->getOpcode() == Instruction::Add) {
    Progression First = getProgression(Start, Depth);
    Progression By = getProgression(Step, Depth);
    return allowFor(
        *Next, {std::gcd(First.Step, std::gcd(By.Step, By.Rest)), First.Rest});
  }
  return {};
}

/// LLVM writes some subscripts, and some moving pointers, as a number of bytes.
static Term getTerm(Value *Index, int64_t Scale) {
  constexpr unsigned MostDepth = 5;
  if (Scale == 1 && Index->getType()->isIntegerTy(Word * 8))
    if (Progression P = getProgression(Index, MostDepth); P.Step > 1)
      return {Index, P.Step, floorMod(P.Rest, P.Step)};
  return {Index, Scale};
}

static bool takeOff(GEPOperator &GEP, const DataLayout &DL, Address &Parts) {
  if (!GEP.getType()->isPointerTy() || GEP.getPointerAddressSpace() ||
      GEP.getSourceElementType()->isScalableTy())
    return false;
  Address Sum = Parts;
  for (auto It = gep_type_begin(GEP); It != gep_type_end(GEP); ++It) {
    auto *Fixed = dyn_cast<ConstantInt>(It.getOperand());
    if (StructType *Struct = It.getStructTypeOrNull()) {
      Sum.Offset +=
          DL.getStructLayout(Struct)->getElementOffset(Fixed->getZExtValue());
      continue;
    }
    std::optional<int64_t> Bytes =
        multiply(Fixed ? Fixed->getValue() : APInt(64, 1),
                 It.getSequentialElementStride(DL));
    if (!Bytes)
      return false;
    if (Fixed) {
      Sum.Offset += *Bytes;
      continue;
    }
    Sum.Terms.push_back(getTerm(It.getOperand(), *Bytes));
    Sum.Offset += Sum.Terms.back().Bias.value_or(0);
    if (auto *Struct = dyn_cast<StructType>(It.getIndexedType());
        Struct && !Parts.Element)
      Sum.Element = Struct;
  }
  Sum.Root = GEP.getPointerOperand();
  Parts = std::move(Sum);
  return true;
}

Address weft::layout::decompose(Value *Pointer, const DataLayout &DL,
                                unsigned Depth) {
  Address Parts{Pointer};
  for (; Depth; --Depth)
    if (auto *GEP = dyn_cast<GEPOperator>(Parts.Root);
        !GEP || !takeOff(*GEP, DL, Parts))
      break;
  return Parts;
}

bool Touch::isByValue() const {
  return isa<CallBase>(getUser()) && !isa<MemIntrinsic>(getUser());
}

bool Touch::isWrite() const {
  return isa<StoreInst>(getUser()) ||
         (isa<MemIntrinsic>(getUser()) && Pointer->getOperandNo() == 0);
}

SmallVector<Touch, 2> weft::layout::getTouches(Instruction &I) {
  SmallVector<Touch, 2> Touches;
  auto Add = [&](unsigned Operand, TypeSize Size) {
    bool IsKnown = !Size.isScalable() && Size.getFixedValue() < MaxOffset;
    if (Size.isNonZero())
      Touches.push_back({&I.getOperandUse(Operand),
                         IsKnown ? int64_t(Size.getFixedValue()) : 0});
  };
  if (isa<LoadInst, StoreInst>(I)) {
    Add(isa<StoreInst>(I),
        I.getDataLayout().getTypeStoreSize(getLoadStoreType(&I)));
  } else if (auto *Bulk = dyn_cast<MemIntrinsic>(&I)) {
    auto *Length = dyn_cast<ConstantInt>(Bulk->getLength());
    TypeSize Size =
        TypeSize::getFixed(Length ? Length->getLimitedValue() : MaxOffset);
    Add(0, Size);
    if (isa<MemTransferInst>(Bulk))
      Add(1, Size);
  } else if (auto *Call = dyn_cast<CallBase>(&I)) {
    for (unsigned Index = 0; Index < Call->arg_size(); ++Index)
      if (Call->isByValArgument(Index))
        Add(Index,
            I.getDataLayout().getTypeAllocSize(Call->getParamByValType(Index)));
  }
  return Touches;
}
