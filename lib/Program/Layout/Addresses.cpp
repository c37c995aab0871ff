//===- Addresses.cpp - The parts of an address ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Addresses.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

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

/// LLVM writes some subscripts as a number of bytes.
static Term takeFactor(Value *Index, int64_t Scale) {
  using namespace PatternMatch;
  Value *Rest = nullptr;
  const APInt *N = nullptr;
  std::optional<int64_t> Product;
  if (match(Index, m_NSWMul(m_Value(Rest), m_APInt(N))))
    Product = multiply(*N, Scale);
  else if (match(Index, m_NSWShl(m_Value(Rest), m_APInt(N))) && N->ult(32))
    Product = multiply(APInt::getOneBitSet(64, N->getZExtValue()), Scale);
  return Product ? Term{Rest, *Product} : Term{Index, Scale};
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
    Sum.Terms.push_back(takeFactor(It.getOperand(), *Bytes));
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
