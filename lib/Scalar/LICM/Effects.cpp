//===- Effects.cpp - What a loop does, and what it is sure to do ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Effects.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/Analysis/Loads.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace weft;
using namespace weft::licm;

/// Alias queries for each access of a loop: enough for all pairs in a loop of
/// ordinary size, and linear in a huge one.
constexpr unsigned QueriesPerAccess = 48;
/// Instructions searched for an earlier access; a loop's entry test is closer.
constexpr unsigned LookBehind = 48;
/// Constant offsets added up for one address; fields seldom nest deeper.
constexpr unsigned MaxPlaceSteps = 8;

Effects::Effects(Loop &L, const Context &C, bool PassesHeader) : AA(C.AA) {
  LoopBlocksRPO Order(&L);
  Order.perform(&C.LI);
  Blocks.assign(Order.begin(), Order.end());
  for (BasicBlock *Block : Blocks)
    for (Instruction &I : *Block) {
      if (auto *Declaration = dyn_cast<NoAliasScopeDeclInst>(&I)) {
        for (const MDOperand &Scope : Declaration->getScopeList()->operands())
          IterationScopes.insert(Scope.get());
        continue;
      }
      if (isa<CallBase>(I) && (I.mayThrow() || !I.willReturn()))
        HasHiddenExit = true;
      if (!I.mayReadOrWriteMemory() || isa<AssumeInst>(I))
        continue;
      Accesses.push_back(&I);
      if (I.mayWriteToMemory())
        Writers.push_back(&I);
    }
  QueriesLeft = QueriesPerAccess * (Accesses.size() + 1);
  findCertainBlocks(L, PassesHeader, C);
}

/// The successor that \p Block takes in the first iteration of \p L, if known.
static BasicBlock *getFirstSuccessor(BasicBlock &Block, const Loop &L,
                                     const Context &C) {
  auto *Branch = dyn_cast<BranchInst>(Block.getTerminator());
  BasicBlock *Entry = L.getLoopPredecessor();
  if (!Branch || !Branch->isConditional() || !Entry)
    return nullptr;
  Value *Condition = Branch->getCondition();
  if (auto *Compare = dyn_cast<CmpInst>(Condition)) {
    Value *Left =
        Compare->getOperand(0)->DoPHITranslation(L.getHeader(), Entry);
    Value *Right =
        Compare->getOperand(1)->DoPHITranslation(L.getHeader(), Entry);
    if (!L.isLoopInvariant(Left) || !L.isLoopInvariant(Right))
      return nullptr;
    Condition = simplifyCmpInst(Compare->getPredicate(), Left, Right,
                                C.getQuery().getWithoutUndef());
  }
  auto *Known = dyn_cast_or_null<ConstantInt>(Condition);
  return Known ? Branch->getSuccessor(Known->isZero()) : nullptr;
}

/// Follows all paths of the first iteration at once, until one of them may end.
/// A block is certain if no other path is open when its turn comes.
void Effects::findCertainBlocks(Loop &L, bool PassesHeader, const Context &C) {
  SmallPtrSet<BasicBlock *, 8> Open{L.getHeader()}, Seen;
  for (BasicBlock *Block : Blocks) {
    if (!Open.erase(Block))
      continue;
    Seen.insert(Block);
    if (Open.empty())
      CertainBlocks.insert(Block);
    for (Instruction &I : *Block)
      // A loop may wait for ever on a volatile or atomic access.
      if (I.isVolatile() || I.isAtomic() ||
          !isGuaranteedToTransferExecutionToSuccessor(&I)) {
        LastCertain = &I;
        return;
      }
    BasicBlock *Only = getFirstSuccessor(*Block, L, C);
    for (BasicBlock *Next : successors(Block)) {
      if ((Only && Next != Only) ||
          (PassesHeader && Block == L.getHeader() && !L.contains(Next)))
        continue;
      if (Next == L.getHeader() || !L.contains(Next))
        return;
      if (!Seen.contains(Next)) {
        Open.insert(Next);
        continue;
      }
      Loop *Inner = C.LI.getLoopFor(Next);
      if (Inner->getHeader() != Next || !Inner->contains(Block) ||
          !isMustProgress(Inner))
        return;
    }
  }
}

bool Effects::isCertain(const Instruction &I) const {
  return CertainBlocks.contains(I.getParent()) &&
         (!LastCertain || LastCertain->getParent() != I.getParent() ||
          I.comesBefore(LastCertain));
}

AAMDNodes Effects::getLastingTags(AAMDNodes Tags) const {
  if (IterationScopes.empty())
    return Tags;
  for (MDNode **List : {&Tags.Scope, &Tags.NoAlias})
    if (*List && any_of((*List)->operands(), [&](const MDOperand &Scope) {
          return IterationScopes.contains(Scope.get());
        }))
      *List = nullptr;
  return Tags;
}

MemoryLocation Effects::getLastingLocation(const Instruction &I) const {
  MemoryLocation Location = MemoryLocation::get(&I);
  Location.AATags = getLastingTags(Location.AATags);
  return Location;
}

bool Effects::takeQuery() {
  if (isOverBudget())
    return false;
  --QueriesLeft;
  return true;
}

ModRefInfo Effects::getEffect(const Instruction &I,
                              const MemoryLocation &Cell) {
  return takeQuery() ? AA.getModRefInfo(&I, Cell) : ModRefInfo::ModRef;
}

Instruction *Effects::findCallClobber(const CallBase &Call) {
  // The query takes its scopes from the call itself.
  if (getLastingTags(Call.getAAMetadata()) != Call.getAAMetadata())
    return Writers.front();
  for (Instruction *Writer : Writers)
    if (Writer->isAtomic() || !takeQuery() ||
        isModSet(AA.getModRefInfo(Writer, &Call)))
      return Writer;
  return nullptr;
}

Instruction *Effects::findClobber(const Instruction &Reader) {
  if (Writers.empty() || Reader.hasMetadata(LLVMContext::MD_invariant_load))
    return nullptr;
  if (const auto *Call = dyn_cast<CallBase>(&Reader))
    return findCallClobber(*Call);
  MemoryLocation Cell = getLastingLocation(Reader);
  auto [Entry, IsNew] = Clobbers.try_emplace(Cell);
  if (!IsNew || !isModSet(AA.getModRefInfoMask(Cell)))
    return Entry->second;
  // What blocks one load tends to block the next.
  if (LastClobber && isModSet(getEffect(*LastClobber, Cell)))
    return Entry->second = LastClobber;
  for (Instruction *Writer : Writers)
    if (Writer != LastClobber && isModSet(getEffect(*Writer, Cell)))
      return Entry->second = LastClobber = Writer;
  return nullptr;
}

/// Whether \p Step stays in its object, and moves by constants in one
/// direction.
static bool isOneWay(const GEPOperator &Step, bool IsBackward) {
  return Step.isInBounds() && !(IsBackward && Step.hasNoUnsignedWrap()) &&
         all_of(Step.indices(), [&](const Value *Index) {
           const auto *Fixed = dyn_cast<ConstantInt>(Index);
           return Fixed &&
                  (Fixed->isZero() || Fixed->isNegative() == IsBackward);
         });
}

Place licm::getPlace(Value *Pointer, const DataLayout &DL) {
  APInt Offset(DL.getIndexTypeSizeInBits(Pointer->getType()), 0);
  for (unsigned Left = MaxPlaceSteps; Left; --Left) {
    auto *Step = dyn_cast<GEPOperator>(Pointer);
    APInt Sum = Offset;
    if (!Step || !Step->accumulateConstantOffset(DL, Sum) ||
        !Sum.isSignedIntN(32) || !isOneWay(*Step, Sum.isNegative()) ||
        (!Offset.isZero() && Offset.isNegative() != Sum.isNegative()))
      break;
    Offset = Sum;
    Pointer = Step->getPointerOperand();
  }
  return {Pointer, Offset.getSExtValue()};
}

/// What \p Access leaves in memory or finds there, or null.
static Value *getContent(Instruction &Access) {
  if (auto *Store = dyn_cast<StoreInst>(&Access))
    return Store->getValueOperand();
  // A load that was speculated may break its promises, and then gives poison.
  bool MayDiffer = Access.hasPoisonGeneratingMetadata() &&
                   !Access.hasMetadata(LLVMContext::MD_noundef);
  return MayDiffer ? nullptr : &Access;
}

EarlierAccess licm::findEarlierAccess(Place Where, Type *Ty, Align Alignment,
                                      BasicBlock &Block) {
  unsigned Left = LookBehind;
  bool IsUnchanged = true;
  for (BasicBlock *At = &Block; At; At = At->getUniquePredecessor())
    for (Instruction &I : reverse(*At)) {
      // Memory may be freed by a call, or by a thread that this one signals.
      if (Left-- == 0 || I.isAtomic() || I.isVolatile() ||
          (isa<CallBase>(I) && I.mayWriteToMemory()))
        return {};
      Value *Pointer = getLoadStorePointerOperand(&I);
      if (Pointer && getLoadStoreType(&I) == Ty &&
          getLoadStoreAlignment(&I) >= Alignment &&
          getPlace(Pointer, Block.getDataLayout()) == Where)
        return {true, IsUnchanged ? getContent(I) : nullptr};
      IsUnchanged &= !I.mayWriteToMemory();
    }
  return {};
}

bool licm::canReadEarly(Value *Pointer, Type *Ty, Align Alignment,
                        BasicBlock &Block, const Context &C) {
  // A sanitizer would report the harmless race or the poisoned byte.
  const Function &F = *Block.getParent();
  if (F.hasFnAttribute(Attribute::SanitizeThread) ||
      F.hasFnAttribute(Attribute::SanitizeAddress) ||
      F.hasFnAttribute(Attribute::SanitizeHWAddress))
    return false;
  return isDereferenceableAndAlignedPointer(Pointer, Ty, Alignment, C.DL,
                                            Block.getTerminator(), &C.AC, &C.DT,
                                            &C.TLI) ||
         findEarlierAccess(getPlace(Pointer, C.DL), Ty, Alignment, Block)
             .Exists;
}

bool licm::isMovable(const Instruction &I) {
  if (isa<PHINode, AllocaInst>(I) || I.isTerminator() || I.isEHPad() ||
      I.isAtomic() || I.mayHaveSideEffects() || I.getType()->isTokenTy() ||
      I.getType()->isVoidTy())
    return false;
  const auto *Call = dyn_cast<CallInst>(&I);
  return !Call || !(Call->isConvergent() || Call->isStrictFP() ||
                    Call->cannotDuplicate() || Call->hasOperandBundles() ||
                    Call->returnDoesNotAlias());
}
