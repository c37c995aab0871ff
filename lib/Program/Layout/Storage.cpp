//===- Storage.cpp - Blocks that hold columns -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Storage.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace weft::layout;

/// From this length on, the capacity is an odd multiple of the step. Columns
/// then start alike within a vector, but not in the same set of a cache, as
/// they would with a power of two.
constexpr uint64_t LeastPadded = 1024;
constexpr uint64_t PaddingStep = 16;

/// No machine has so many bytes. Such a size, which may come from an overflow,
/// is passed on as it is, so that the call fails as before.
constexpr uint64_t ImpossibleSize = uint64_t(1) << 62;

/// Bounds the work on an initializer that is not zero.
constexpr uint64_t MostInitialBytes = 1 << 20;

uint64_t weft::layout::getCapacity(uint64_t Length) {
  return Length < LeastPadded ? Length
                              : alignTo(Length, PaddingStep) | PaddingStep;
}

/// The same at run time, for a size in bytes.
static Value *emitCapacity(IRBuilder<> &B, Value *Size, int64_t ElementSize) {
  Value *Length = B.CreateUDiv(B.CreateAdd(Size, B.getInt64(ElementSize - 1)),
                               B.getInt64(ElementSize));
  Value *Padded =
      B.CreateOr(B.CreateAnd(B.CreateAdd(Length, B.getInt64(PaddingStep - 1)),
                             -PaddingStep),
                 PaddingStep);
  return B.CreateSelect(B.CreateICmpULT(Length, B.getInt64(LeastPadded)),
                        Length, Padded, "soa.capacity");
}

/// Returns the capacity.
static Value *resize(const Family &F, const SizeArguments &Arguments) {
  IRBuilder<> B(cast<Instruction>(Arguments.Size->getUser()));
  Value *Size = Arguments.Size->get();
  if (std::optional<uint64_t> Bytes = Arguments.getConstant()) {
    Size = B.getInt64(*Bytes);
  } else if (Arguments.Count) {
    Value *Product = B.CreateBinaryIntrinsic(Intrinsic::umul_with_overflow,
                                             Size, Arguments.Count->get());
    Size = B.CreateSelect(B.CreateExtractValue(Product, 1), B.getInt64(-1),
                          B.CreateExtractValue(Product, 0));
  }
  Value *Capacity = emitCapacity(B, Size, F.ElementSize);
  Value *Grown = B.CreateAdd(B.CreateMul(Capacity, B.getInt64(F.ElementSize)),
                             B.getInt64(getHeaderSize(F)));
  if (Arguments.Multiple) {
    uint64_t Step =
        cast<ConstantInt>(Arguments.Multiple->get())->getZExtValue();
    Grown = B.CreateAnd(B.CreateAdd(Grown, B.getInt64(Step - 1)), -Step);
  }
  Arguments.Size->set(
      B.CreateSelect(B.CreateICmpULT(Size, B.getInt64(ImpossibleSize)), Grown,
                     Size, "soa.size"));
  if (Arguments.Count)
    Arguments.Count->set(B.getInt64(1));
  return Capacity;
}

static void writeHeader(CallBase &Call, Value *Capacity, MDNode *Tag) {
  Instruction *Next = Call.getNextNode();
  if (auto *Invoke = dyn_cast<InvokeInst>(&Call))
    Next = &*SplitEdge(Call.getParent(), Invoke->getNormalDest())
                 ->getFirstInsertionPt();
  IRBuilder<> B(Next);
  if (!Call.hasRetAttr(Attribute::NonNull))
    B.SetInsertPoint(SplitBlockAndInsertIfThen(B.CreateIsNotNull(&Call), Next,
                                               /*Unreachable=*/false));
  B.SetCurrentDebugLocation(Call.getDebugLoc());
  B.CreateAlignedStore(Capacity, &Call, Align(Word))
      ->setMetadata(LLVMContext::MD_tbaa, Tag);
}

DenseMap<Value *, Value *> weft::layout::resizeBlocks(const Family &F,
                                                      MDNode *Tag) {
  DenseMap<Value *, Value *> Capacities;
  for (const auto &[Call, Arguments] : F.Allocations) {
    Capacities[Call] = resize(F, Arguments);
    if (!F.Length)
      writeHeader(*Call, Capacities[Call], Tag);
  }
  for (Use *Size : F.ReleasedSizes)
    resize(F, {Size});
  return Capacities;
}

/// The word of the initializer at \p Offset: a number, an address, or null if
/// it is neither.
static Constant *readWord(GlobalVariable &Global, uint64_t Offset) {
  return ConstantFoldLoadFromConst(
      Global.getInitializer(), Type::getInt64Ty(Global.getContext()),
      APInt(Word * 8, Offset), Global.getDataLayout());
}

bool weft::layout::canRearrange(GlobalVariable &Global, const Family &F,
                                const Columns &Layout) {
  uint64_t Size =
      Global.getDataLayout().getTypeAllocSize(Global.getValueType());
  if (Global.getInitializer()->isNullValue())
    return Size < MaxOffset;
  if (Size > MostInitialBytes)
    return false;
  for (uint64_t Offset = 0; Offset < Size; Offset += Word) {
    Constant *Whole = readWord(Global, Offset);
    int64_t Within = Offset % F.ElementSize;
    const Column &C = Layout.All[Layout.getIndex(Within)];
    // An address cannot be cut.
    if (!Whole ||
        (!isa<ConstantData>(Whole) && Within + Word > C.Offset + C.Width))
      return false;
  }
  return true;
}

/// Some of the \p Size bytes of the initializer from \p Offset on.
static Constant *readPart(GlobalVariable &Global, uint64_t Offset,
                          int64_t Size) {
  int64_t Skipped = Offset % Word;
  Constant *Whole = readWord(Global, Offset - Skipped);
  if (!isa<ConstantData>(Whole))
    return Whole;
  Size = bit_floor<uint64_t>(std::min(Size, Word - Skipped));
  int64_t Shift =
      Global.getDataLayout().isLittleEndian() ? Skipped : Word - Skipped - Size;
  auto *Number = dyn_cast<ConstantInt>(Whole);
  return ConstantInt::get(
      Global.getContext(),
      Number ? Number->getValue().extractBits(Size * 8, Shift * 8)
             : APInt::getZero(Size * 8));
}

static Constant *rearrange(GlobalVariable &Global, const Family &F,
                           const Columns &Layout) {
  const DataLayout &DL = Global.getDataLayout();
  uint64_t Length =
      divideCeil(DL.getTypeAllocSize(Global.getValueType()), F.ElementSize);
  uint64_t Capacity = getCapacity(Length);
  IRBuilder<> B(Global.getContext());
  auto GetZeros = [&](uint64_t Bytes) {
    return Constant::getNullValue(ArrayType::get(B.getInt8Ty(), Bytes));
  };
  SmallVector<Constant *> Parts;
  if (!F.Length)
    Parts = {B.getInt64(Capacity), GetZeros(getHeaderSize(F) - Word)};
  SmallVector<Column> InOrder = Layout.All;
  sort(InOrder, [](const Column &A, const Column &B) {
    return A.Position < B.Position;
  });
  uint64_t Filled = Global.getInitializer()->isNullValue() ? 0 : Length;
  for (const Column &C : InOrder) {
    for (uint64_t Row = 0; Row < Filled; ++Row)
      for (int64_t Done = 0; Done < C.Width;
           Done += DL.getTypeStoreSize(Parts.back()->getType()))
        Parts.push_back(readPart(Global, Row * F.ElementSize + C.Offset + Done,
                                 C.Width - Done));
    Parts.push_back(GetZeros((Capacity - Filled) * C.Width));
  }
  return ConstantStruct::getAnon(Parts, /*Packed=*/true);
}

void weft::layout::replaceGlobals(const Family &F, const Columns &Layout) {
  for (GlobalVariable *Old : F.Globals) {
    Constant *Initializer = rearrange(*Old, F, Layout);
    // It gets no debug information, which would describe the structs.
    auto *New = new GlobalVariable(*Old->getParent(), Initializer->getType(),
                                   Old->isConstant(), Old->getLinkage(),
                                   Initializer, "", Old);
    New->copyAttributesFrom(Old);
    New->setAlignment(
        std::max(Old->getDataLayout().getPreferredAlign(Old), Align(Word)));
    New->takeName(Old);
    Old->replaceAllUsesWith(New);
    Old->eraseFromParent();
  }
}
