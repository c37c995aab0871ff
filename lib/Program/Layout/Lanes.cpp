//===- Lanes.cpp - The parts of a value that can hold a pointer -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lanes.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace weft::layout;

/// Structs that travel in registers and vectors of pointers have no more.
constexpr unsigned MostLanes = 8;

static bool isWord(Type *T) {
  return T->isIntegerTy(Word * 8) ||
         (T->isPointerTy() && T->getPointerAddressSpace() == 0);
}

static int64_t getSize(Type *T, const DataLayout &DL) {
  return T->isScalableTy()
             ? MaxOffset
             : std::min<uint64_t>(DL.getTypeStoreSize(T), MaxOffset);
}

/// The type and offset of part \p Index of a struct, an array or a vector.
static std::pair<Type *, int64_t> getPart(Type *T, uint64_t Index,
                                          const DataLayout &DL) {
  Type *Part = GetElementPtrInst::getTypeAtIndex(T, Index);
  if (auto *Struct = dyn_cast<StructType>(T))
    return {Part, DL.getStructLayout(Struct)->getElementOffset(Index)};
  return {Part, Index * DL.getTypeAllocSize(Part)};
}

static bool addLanes(Type *T, int64_t Offset, const DataLayout &DL,
                     SmallVectorImpl<Lane> &Lanes) {
  uint64_t Parts = 0;
  if (T->isStructTy())
    Parts = T->getStructNumElements();
  else if (T->isArrayTy())
    Parts = T->getArrayNumElements();
  else if (T->isVectorTy() && isWord(T->getScalarType()))
    Parts = cast<FixedVectorType>(T)->getNumElements();
  else
    Lanes.push_back({Offset, getSize(T, DL), isWord(T)});
  if (Parts > MostLanes)
    return false;
  for (uint64_t Index = 0; Index < Parts; ++Index)
    if (auto [Part, At] = getPart(T, Index, DL);
        !addLanes(Part, Offset + At, DL, Lanes))
      return false;
  return Lanes.size() <= MostLanes;
}

SmallVector<Lane, 2> weft::layout::getLanes(Type *T, const DataLayout &DL) {
  SmallVector<Lane, 2> Lanes;
  if (T->isSized() && (T->isScalableTy() || !addLanes(T, 0, DL, Lanes)))
    return {{0, getSize(T, DL), false}};
  return Lanes;
}

std::optional<int64_t> weft::layout::getPartOffset(Instruction &I,
                                                   const DataLayout &DL) {
  Type *T = I.getOperand(0)->getType();
  if (none_of(getLanes(T, DL), [](const Lane &L) { return L.IsWord; }))
    return std::nullopt;
  if (T->isVectorTy()) {
    auto *Index = dyn_cast<ConstantInt>(I.getOperand(I.getNumOperands() - 1));
    if (!Index || Index->uge(cast<FixedVectorType>(T)->getNumElements()))
      return std::nullopt;
    return Index->getZExtValue() * Word;
  }
  int64_t Offset = 0;
  for (unsigned Index : isa<InsertValueInst>(I)
                            ? cast<InsertValueInst>(I).getIndices()
                            : cast<ExtractValueInst>(I).getIndices()) {
    auto [Part, At] = getPart(T, Index, DL);
    T = Part;
    Offset += At;
  }
  return Offset;
}

Content weft::layout::getContent(const Instruction &Access) {
  const MDNode *Tag = Access.getMetadata(LLVMContext::MD_tbaa);
  const auto *Type = Tag && Tag->getNumOperands() > 1
                         ? dyn_cast<MDNode>(Tag->getOperand(1))
                         : nullptr;
  const auto *Name = Type ? dyn_cast<MDString>(Type->getOperand(0)) : nullptr;
  if (!Name)
    return Content::Any;
  StringRef Text = Name->getString();
  if (Text == "any pointer" || Text.starts_with("p1 ") ||
      Text.starts_with("p2 "))
    return Content::Pointer;
  constexpr StringLiteral Numbers[] = {"short",     "int",   "long",
                                       "long long", "float", "double"};
  return is_contained(Numbers, Text) ? Content::Number : Content::Any;
}
