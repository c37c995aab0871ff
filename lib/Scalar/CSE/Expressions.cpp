//===- Expressions.cpp - When two instructions compute the same -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Operands that may be exchanged are sorted by address. Expressions are only
/// ever tested for equality, so that order cannot reach the output.
///
//===----------------------------------------------------------------------===//

#include "Expressions.h"
#include "weft/Support/Compat.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace weft;
using namespace weft::cse;

/// Address computations folded into one sum; enough for a[i][j].field[k].
constexpr unsigned MaxAddressDepth = 4;

static uint64_t toWord(const void *Item) {
  return reinterpret_cast<uintptr_t>(Item);
}

static Purity getCallPurity(const CallInst &Call) {
  if (Call.getType()->isVoidTy() || Call.getType()->isTokenTy())
    return Purity::None;
  MemoryEffects Effects = Call.getMemoryEffects();
  bool OnlyErrno = compat::onlyWritesErrno(Call);
  if (!Effects.onlyReadsMemory() && !OnlyErrno)
    return Purity::None;
  auto *Asm = dyn_cast<InlineAsm>(Call.getCalledOperand());
  // A coroutine may resume on another thread, where even a call that reads no
  // memory has another result.
  if (Call.isConvergent() || Call.isStrictFP() || Call.cannotMerge() ||
      Call.isMustTailCall() || Call.hasOperandBundles() ||
      Call.returnDoesNotAlias() || Call.canReturnTwice() ||
      (Asm && Asm->hasSideEffects()) ||
      Call.getFunction()->isPresplitCoroutine())
    return Purity::None;
  if (OnlyErrno)
    return Purity::SetsErrno;
  return Effects.doesNotAccessMemory() ? Purity::Pure : Purity::Reads;
}

Purity weft::cse::getPurity(const Instruction &I) {
  if (isa<GetElementPtrInst, BinaryOperator, CastInst, CmpInst, UnaryOperator,
          SelectInst, FreezeInst, ExtractElementInst, InsertElementInst,
          ShuffleVectorInst, ExtractValueInst, InsertValueInst>(I))
    return Purity::Pure;
  if (auto *Load = dyn_cast<LoadInst>(&I))
    return Load->isSimple() ? Purity::Reads : Purity::None;
  auto *Call = dyn_cast<CallInst>(&I);
  return Call ? getCallPurity(*Call) : Purity::None;
}

/// \p V, if it adds a sum of indices times fixed strides to one pointer.
static const GetElementPtrInst *asLinearAddress(const Value *V) {
  auto *Address = dyn_cast<GetElementPtrInst>(V);
  if (!Address || !Address->getType()->isPointerTy() ||
      Address->getSourceElementType()->isScalableTy())
    return nullptr;
  return Address;
}

void ExpressionBuilder::start(unsigned Opcode, const Type *Ty) {
  Words.clear();
  Words.push_back(Opcode);
  add(Ty);
}

void ExpressionBuilder::add(const void *Item) { Words.push_back(toWord(Item)); }

Expression ExpressionBuilder::finish() const {
  // Multiplying by 2^64 over the golden ratio carries each bit to the top half.
  uint64_t Hash = 0;
  for (uint64_t Word : Words)
    Hash = (rotl(Hash, 23) ^ Word) * 0x9e3779b97f4a7c15;
  return {Words, static_cast<unsigned>(Hash >> 32)};
}

void ExpressionBuilder::addComparison(const CmpInst &Compare, bool Invert) {
  CmpInst::Predicate Test =
      Invert ? Compare.getInversePredicate() : Compare.getPredicate();
  uint64_t Left = toWord(Compare.getOperand(0));
  uint64_t Right = toWord(Compare.getOperand(1));
  CmpInst::Predicate Swapped = CmpInst::getSwappedPredicate(Test);
  if (std::tie(Swapped, Right) < std::tie(Test, Left))
    Words.append({Swapped, Right, Left});
  else
    Words.append({Test, Left, Right});
}

/// "c ? a : b" is "!c ? b : a", however the negation is written.
void ExpressionBuilder::addSelect(const Instruction &Select) {
  using namespace PatternMatch;
  Value *Condition = Select.getOperand(0);
  uint64_t Then = toWord(Select.getOperand(1));
  uint64_t Else = toWord(Select.getOperand(2));
  if (Value *Negated; match(Condition, m_NotForbidPoison(m_Value(Negated)))) {
    Condition = Negated;
    std::swap(Then, Else);
  }
  auto *Compare = dyn_cast<CmpInst>(Condition);
  if (!Compare || Compare->getRawSubclassOptionalData()) {
    Words.append({toWord(Condition), Then, Else});
    return;
  }
  addComparison(*Compare, Else < Then);
  Words.append({std::min(Then, Else), std::max(Then, Else)});
}

void ExpressionBuilder::addPhi(const Instruction &I) {
  auto &Phi = cast<PHINode>(I);
  SmallVector<std::pair<uint64_t, uint64_t>, 8> Inputs;
  for (const Use &Input : Phi.incoming_values())
    Inputs.emplace_back(toWord(Phi.getIncomingBlock(Input)),
                        toWord(Input.get()));
  sort(Inputs);
  add(Phi.getParent());
  for (auto [Block, Input] : Inputs)
    Words.push_back(Input);
}

/// Base + Offset + sum of Index * Stride, in bytes and modulo 2^64.
void ExpressionBuilder::addAddress(const Instruction &I) {
  const DataLayout &DL = I.getDataLayout();
  if (!asLinearAddress(&I) || DL.getIndexTypeSizeInBits(I.getType()) > 64) {
    add(cast<GetElementPtrInst>(I).getSourceElementType());
    addOperation(I);
    return;
  }
  const Value *Base = &I;
  uint64_t Offset = 0;
  SmallVector<std::pair<uint64_t, uint64_t>, 4> Terms;
  for (unsigned Depth = 0; Depth < MaxAddressDepth; ++Depth) {
    const GetElementPtrInst *Link = asLinearAddress(Base);
    if (!Link)
      break;
    for (auto Step = gep_type_begin(Link), End = gep_type_end(Link);
         Step != End; ++Step) {
      auto *Fixed = dyn_cast<ConstantInt>(Step.getOperand());
      if (Fixed && Fixed->isZero())
        continue;
      if (StructType *Struct = Step.getStructTypeOrNull()) {
        Offset += DL.getStructLayout(Struct)->getElementOffset(
            cast<ConstantInt>(Step.getOperand())->getZExtValue());
        continue;
      }
      uint64_t Stride = Step.getSequentialElementStride(DL);
      if (Fixed && Fixed->getBitWidth() <= 64)
        Offset += Stride * static_cast<uint64_t>(Fixed->getSExtValue());
      else
        Terms.emplace_back(toWord(Step.getOperand()), Stride);
    }
    Base = Link->getPointerOperand();
  }
  sort(Terms);
  // The zero stands where the other form has its element type.
  Words.append({0, toWord(Base), Offset});
  for (auto [Index, Stride] : Terms)
    Words.append({Index, Stride});
}

void ExpressionBuilder::addOperation(const Instruction &I) {
  size_t First = Words.size();
  for (const Value *Operand : I.operand_values())
    add(Operand);
  if (I.isCommutative() && Words[First + 1] < Words[First])
    std::swap(Words[First], Words[First + 1]);
  if (auto *Call = dyn_cast<CallInst>(&I))
    Words.append({toWord(Call->getFunctionType()), Call->getCallingConv(),
                  static_cast<uint64_t>(getCallPurity(*Call))});
  else if (auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I))
    append_range(Words, Shuffle->getShuffleMask());
  else if (auto *Extract = dyn_cast<ExtractValueInst>(&I))
    append_range(Words, Extract->indices());
  else if (auto *Insert = dyn_cast<InsertValueInst>(&I))
    append_range(Words, Insert->indices());
}

Expression ExpressionBuilder::describe(const Instruction &I) {
  start(I.getOpcode(), I.getType());
  if (isa<GetElementPtrInst>(I))
    addAddress(I);
  else if (auto *Compare = dyn_cast<CmpInst>(&I))
    addComparison(*Compare, /*Invert=*/false);
  else if (isa<SelectInst>(I))
    addSelect(I);
  else if (isa<PHINode>(I))
    addPhi(I);
  else
    addOperation(I);
  return finish();
}

Expression ExpressionBuilder::describeInverse(const CmpInst &Compare) {
  start(Compare.getOpcode(), Compare.getType());
  addComparison(Compare, /*Invert=*/true);
  return finish();
}

Expression ExpressionBuilder::describeLoad(const Value *Pointer,
                                           const Type *Ty) {
  start(Instruction::Load, Ty);
  add(Pointer);
  return finish();
}

/// Flags such as inbounds speak of each partial sum. They mean the same on two
/// routes to one address if the routes are the same, or if both only go forward
/// from the same pointer.
static bool haveComparableFlags(const GetElementPtrInst &A,
                                const GetElementPtrInst &B) {
  if (A.getPointerOperand() != B.getPointerOperand())
    return false;
  auto IsSmallForwardStep = [](const Value *Index) {
    auto *Fixed = dyn_cast<ConstantInt>(Index);
    return Fixed && !Fixed->isNegative() && Fixed->getValue().isIntN(16);
  };
  return (A.getSourceElementType() == B.getSourceElementType() &&
          equal(A.operand_values(), B.operand_values())) ||
         (all_of(A.indices(), IsSmallForwardStep) &&
          all_of(B.indices(), IsSmallForwardStep));
}

static bool hasSymmetricAttributes(const CallInst &Call) {
  AttributeList Attributes = Call.getAttributes();
  return Attributes.getParamAttrs(0) == Attributes.getParamAttrs(1);
}

bool weft::cse::weakenToMatch(Instruction &Kept, const Instruction &Twin) {
  if (auto *Call = dyn_cast<CallInst>(&Kept)) {
    auto &Other = cast<CallInst>(Twin);
    // Attributes are matched by position, which commuting would confuse.
    if (!equal(Call->operand_values(), Other.operand_values()) &&
        !(hasSymmetricAttributes(*Call) && hasSymmetricAttributes(Other)))
      return false;
    if (!compat::intersectAttributes(*Call, Other))
      return false;
  }
  weakenFlagsAndMetadata(Kept, Twin);
  return true;
}

void weft::cse::weakenFlagsAndMetadata(Instruction &Kept,
                                       const Instruction &Twin) {
  auto *Link = dyn_cast<GetElementPtrInst>(&Kept);
  if (Link && !haveComparableFlags(*Link, cast<GetElementPtrInst>(Twin)) &&
      !programUndefinedIfPoison(Link)) {
    for (unsigned Depth = 0; Link && Depth < MaxAddressDepth; ++Depth) {
      Link->setNoWrapFlags(GEPNoWrapFlags::none());
      Link = dyn_cast<GetElementPtrInst>(Link->getPointerOperand());
    }
  }
  Kept.andIRFlags(&Twin);
  // Claiming that it moves asks for the plain intersection.
  if (Kept.hasMetadataOtherThanDebugLoc())
    combineMetadataForCSE(&Kept, &Twin, /*DoesKMove=*/true);
}
