//===- LateConstants.cpp - Values that LLVM may yet find constant ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LateConstants.h"
#include "weft/Support/FixedValues.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace weft;

/// Past so many reloaded pointers on the way to a place, all ways are alike.
constexpr unsigned MaxReloads = 8;

/// Of a write and a load, in one function.
constexpr unsigned MostPairs = 1 << 16;

/// The offset of a fill or a copy, which covers many.
constexpr int64_t AnyOffset = INT64_MAX;
/// That of a load with an index, which may come to meet any store to its array.
constexpr int64_t IndexedOffset = INT64_MIN;

/// The load that \p Object is, or that each input of it is.
static const LoadInst *getReload(const Value *Object) {
  const auto *Phi = dyn_cast<PHINode>(Object);
  if (Phi && Phi->getNumIncomingValues() &&
      all_of(Phi->incoming_values(), IsaPred<LoadInst>))
    Object = Phi->getIncomingValue(0);
  return dyn_cast<LoadInst>(Object);
}

/// What \p Pointer points into, also if a loop moves it along.
static const Value *getArray(const Value *Pointer) {
  SmallVector<const Value *, 2> Objects;
  getUnderlyingObjects(Pointer, Objects);
  return Objects.size() == 1 ? Objects.front() : getUnderlyingObject(Pointer);
}

/// Whether an index of \p Address is read from memory.
static bool hasLoadedIndex(const Value *Address, unsigned Depth = 4) {
  const auto *I = dyn_cast<Instruction>(Address);
  return I && (getReload(I) || (Depth && !isa<PHINode>(I) &&
                                any_of(I->operands(), [&](const Value *Part) {
                                  return hasLoadedIndex(Part, Depth - 1);
                                })));
}

/// Under opt, nothing may have merged equal addresses yet.
const Value *LateConstants::getFirstEqual(const Value *V, unsigned Depth) {
  constexpr unsigned MaxDepth = 32;
  if (!isa<GetElementPtrInst, CastInst, BinaryOperator>(V) || Depth == MaxDepth)
    return V;
  if (const Value *Found = Equals.lookup(V))
    return Found;
  const auto &I = *cast<Instruction>(V);
  SmallVector<const void *, 4> Parts = {I.getOpcodeName(), I.getType()};
  for (const Value *Operand : I.operands())
    Parts.push_back(getFirstEqual(Operand, Depth + 1));
  return Equals[V] = ByOperands.try_emplace(Parts, V).first->second;
}

static const Value *getAddress(const Instruction &Access) {
  const auto *Bulk = dyn_cast<MemIntrinsic>(&Access);
  return Bulk ? Bulk->getDest() : getLoadStorePointerOperand(&Access);
}

/// Two loads of one pointer may turn out to be equal, and so may two indices
/// from there within one loop.
LateConstants::Place LateConstants::getPlace(const Instruction &Access) {
  bool Bulk = isa<MemIntrinsic>(Access);
  const Value *Pointer = getAddress(Access);
  const void *Level = LI.getLoopFor(Access.getParent());
  Place Steps;
  while (Pointer && Steps.size() < MaxReloads) {
    int64_t Offset = 0;
    const Value *Base = GetPointerBaseWithConstantOffset(
        Pointer, Offset, Access.getDataLayout());
    const Value *Object = getArray(Base);
    const LoadInst *Reload = getReload(Object);
    const void *Key = getFirstEqual(Base);
    bool MayMerge =
        Reload ? Level || Base == Object : Level && hasLoadedIndex(Base);
    if (MayMerge)
      Key = Base == Object ? nullptr : Level;
    Steps.emplace_back(Key, Bulk && Steps.empty() ? AnyOffset : Offset);
    Pointer = Reload                       ? Reload->getPointerOperand()
              : MayMerge && Base != Object ? Object
                                           : nullptr;
  }
  return Steps;
}

/// \p Offset in the array that \p Access is to.
LateConstants::Place LateConstants::getWhole(const Instruction &Access,
                                             int64_t Offset) {
  const Value *Object = getArray(getAddress(Access));
  if (!getReload(Object))
    return {{getFirstEqual(Object), Offset}};
  Place Steps = getPlace(Access);
  Steps.front() = {nullptr, Offset};
  return Steps;
}

/// The array that \p Access is to, while the loop around it runs its tail.
LateConstants::Place LateConstants::getInTail(const Instruction &Access) {
  const Loop *L = LI.getLoopFor(Access.getParent());
  while (L && !Tailed.contains(L))
    L = L->getParentLoop();
  if (!L)
    return {};
  Place Steps = getWhole(Access, IndexedOffset);
  Steps.emplace_back(L, 0);
  return Steps;
}

/// Whether the indices of \p Access are constant once short loops are unrolled.
bool LateConstants::hasFixedOffset(const Instruction &Access) const {
  auto IsUnrolled = [&](const PHINode &Phi) {
    return LI.isLoopHeader(Phi.getParent()) &&
           Short.contains(LI.getLoopFor(Phi.getParent()));
  };
  const Value *Object = getArray(getAddress(Access));
  for (const Value *At = getAddress(Access); At != Object;) {
    if (const auto *Walker = dyn_cast<PHINode>(At))
      return IsUnrolled(*Walker);
    const auto *Step = dyn_cast<GEPOperator>(At);
    if (!Step || !all_of(Step->indices(), [&](const Value *Index) {
          return isFixed(*Index, IsUnrolled);
        }))
      return false;
    At = Step->getPointerOperand();
  }
  return true;
}

/// The places from which a write may be forwarded to \p Load.
SmallVector<LateConstants::Place, 3>
LateConstants::getSources(const LoadInst &Load) {
  SmallVector<Place, 3> Sources(2, getPlace(Load));
  Sources.back().front().second = AnyOffset;
  const Loop *L = LI.getLoopFor(Load.getParent());
  if (Place Tail = getInTail(Load); !Tail.empty())
    Sources.push_back(std::move(Tail));
  if (!L || L->isLoopInvariant(Load.getPointerOperand())) {
    if (Place Whole = getWhole(Load, AnyOffset); !is_contained(Sources, Whole))
      Sources.push_back(std::move(Whole));
    return Sources;
  }
  Place Array = getWhole(Load, IndexedOffset);
  // LLVM hands what one iteration stores to the next, and peels the first.
  bool IsFilled = Places[Array].Filling.contains(L);
  if (IsFilled)
    Rereading.insert(L);
  if (IsFilled || hasFixedOffset(Load))
    Sources.push_back(std::move(Array));
  return Sources;
}

/// The value that \p Write stores, or the address that it copies from.
static const Value *getWritten(const Instruction &Write) {
  return Write.getOperand(isa<MemIntrinsic>(Write));
}

bool weft::isLiteral(const Value *V) {
  return isa<Constant>(V) && isFixed(*V, [](const PHINode &) { return false; });
}

bool weft::isNonZeroLiteral(const Value *V) {
  return isLiteral(V) && !cast<Constant>(V)->isNullValue();
}

/// Whether \p Write may store a value that passes \p Test. LLVM moves an
/// operation into the sides of a choice.
static bool mayWrite(const Instruction &Write, bool (*Test)(const Value *)) {
  const auto *Choice = dyn_cast<Instruction>(getWritten(Write));
  if (!isa_and_nonnull<PHINode, SelectInst>(Choice))
    return Test(getWritten(Write));
  return any_of(Choice->operands(), Test);
}

static bool writesLiteral(const Instruction &I) {
  return isa<StoreInst, MemIntrinsic>(I) && mayWrite(I, isLiteral);
}

/// The vectorizer takes no other loop. In front of it, weft-unroll removes
/// those that read a constant table.
static bool mayBecomeInnermost(const Loop &L, ScalarEvolution &SE) {
  auto ReadsTable = [](const Instruction &I) {
    const auto *Table =
        isa<LoadInst>(I)
            ? dyn_cast<GlobalVariable>(getUnderlyingObject(I.getOperand(0)))
            : nullptr;
    return Table && Table->isConstant();
  };
  return all_of(L, [&](const Loop *Inner) {
    return mayBeUnrolled(*Inner, SE) &&
           any_of(Inner->blocks(), [&](const BasicBlock *Block) {
             return any_of(*Block, ReadsTable);
           });
  });
}

LateConstants::LateConstants(Function &F, FunctionAnalysisManager &AM)
    : LI(AM.getResult<LoopAnalysis>(F)),
      DT(AM.getResult<DominatorTreeAnalysis>(F)),
      SE(AM.getResult<ScalarEvolutionAnalysis>(F)) {
  for (const Loop *L : LI.getLoopsInPreorder()) {
    addPeeled(*L);
    if (mayBeUnrolled(*L, SE))
      Short.insert(L);
    else if (SE.getSmallConstantTripCount(L) && mayBecomeInnermost(*L, SE))
      Tailed.insert(L);
    else
      continue;
    addIndices(*L);
  }
  if (Known.empty() && none_of(instructions(F), writesLiteral))
    return;
  for (Instruction &I : instructions(F)) {
    if (writesLiteral(I))
      Known.insert(&I);
    if (auto *Store = dyn_cast<StoreInst>(&I))
      addStore(*Store);
  }
  for (const Instruction &I : instructions(F))
    if (const auto *Load = dyn_cast<LoadInst>(&I))
      for (const Place &From : getSources(*Load))
        Places[From].Loads.push_back(Load);
  // The set grows on the way.
  for (size_t At = 0; At < Known.size();) {
    const auto &I = *cast<Instruction>(Known[At++]);
    if (isa<StoreInst, MemIntrinsic>(I))
      forward(I);
    if (isa<BranchInst, SwitchInst>(I))
      addJoins(I);
    for (const Use &U : I.uses())
      if (follows(U))
        add(U.getUser());
      else
        addDecided(U);
  }
}

void LateConstants::add(const Value *V, bool IsZero) {
  Known.insert(V);
  if (!IsZero)
    NotZero.insert(V);
}

bool LateConstants::mayBeInexactFactor(const Value *V) const {
  while (const auto *Cast = dyn_cast<CastInst>(V))
    V = Cast->getOperand(0);
  return NotZero.contains(V);
}

void LateConstants::addIndices(const Loop &L) {
  auto IsOwn = [&](const PHINode &Phi) {
    return Phi.getParent() == L.getHeader();
  };
  // A sum of data is constant only as the value that it starts from.
  for (const PHINode &Phi : L.getHeader()->phis())
    if ((Short.contains(&L) && any_of(Phi.operands(), isNonZeroLiteral)) ||
        (any_of(Phi.operands(), isLiteral) && isFixed(Phi, IsOwn)))
      add(&Phi);
}

/// Whether \p Phi, in the header of \p L, is the same from the second iteration
/// on. LLVM then peels the first.
static bool settles(const PHINode &Phi, const Loop &L) {
  return all_of(Phi.incoming_values(),
                [&](const Value *V) { return L.isLoopInvariant(V); });
}

void LateConstants::addPeeled(const Loop &L) {
  for (const PHINode &Phi : L.getHeader()->phis())
    if (any_of(Phi.operands(), isNonZeroLiteral) && settles(Phi, L))
      add(&Phi);
}

void LateConstants::addStore(StoreInst &Store) {
  const Loop *L = LI.getLoopFor(Store.getParent());
  if (!L)
    return;
  if (!L->isLoopInvariant(Store.getValueOperand()))
    Places[getPlace(Store)].Updating.insert(L);
  else if (SE.hasComputableLoopEvolution(SE.getSCEV(Store.getPointerOperand()),
                                         L))
    Places[getWhole(Store, IndexedOffset)].Filling.insert(L);
}

void LateConstants::forward(const Instruction &Write) {
  forward(Write, getPlace(Write));
  const Loop *L = LI.getLoopFor(Write.getParent());
  Place Tail = getInTail(Write);
  if (!Tail.empty())
    forward(Write, Tail);
  bool IsFixed = !Tail.empty() || hasFixedOffset(Write);
  if (IsFixed || Rereading.contains(L))
    forward(Write, getWhole(Write, IndexedOffset));
  if (IsFixed && L && !L->isLoopInvariant(getAddress(Write)))
    forward(Write, getWhole(Write, AnyOffset));
}

void LateConstants::forward(const Instruction &Write, const Place &To) {
  Accesses &Same = Places[To];
  Same.ConstantWrites.push_back(&Write);
  bool IsZero =
      !contains(getWritten(Write)) && !mayWrite(Write, isNonZeroLiteral);
  erase_if(Same.Loads, [&](const LoadInst *Load) {
    // Past the budget, any write may reach any load.
    if (++Pairs > MostPairs) {
      add(Load);
      return true;
    }
    const Loop *L = LI.getLoopFor(Load->getParent());
    bool MayReadAgain =
        L && L->getOutermostLoop()->contains(&Write) &&
        (!To.front().first || To.front().second == IndexedOffset ||
         L->isLoopInvariant(Load->getPointerOperand()));
    // The start of a running value stays in a phi.
    if ((!MayReadAgain && DT.dominates(Load, &Write)) ||
        !isPotentiallyReachable(&Write, Load, nullptr, &DT, &LI) ||
        (L && !L->contains(&Write) && Same.Updating.contains(L) &&
         !Short.contains(L)))
      return false;
    add(Load, IsZero);
    return !IsZero;
  });
}

/// Whether the user of \p U becomes constant with it.
bool LateConstants::follows(const Use &U) const {
  const auto &I = *cast<Instruction>(U.getUser());
  if (isa<StoreInst, MemIntrinsic>(I))
    return getWritten(I) == U;
  if (const auto *Phi = dyn_cast<PHINode>(&I)) {
    const Loop *L = LI.getLoopFor(Phi->getParent());
    return !LI.isLoopHeader(Phi->getParent()) || Short.contains(L) ||
           L->contains(Phi->getIncomingBlock(U)) || settles(*Phi, *L);
  }
  return (isa<SelectInst>(I) && U.getOperandNo() != 0) ||
         all_of(I.operands(),
                [&](const Value *V) { return contains(V) || isLiteral(V); });
}

SmallVector<const Instruction *>
LateConstants::takeTrail(const Instruction &Use) {
  SmallVector<const Instruction *> Trail = {&Use};
  auto Add = [&](const Value *V) {
    if ((contains(V) || Partial.contains(V)) && Taken.insert(V).second)
      Trail.push_back(cast<Instruction>(V));
  };
  for (size_t At = 0; At < Trail.size();) {
    const Instruction &I = *Trail[At++];
    for_each(I.operands(), Add);
    if (isa<PHINode>(I) && !LI.isLoopHeader(I.getParent()))
      for (const Loop *L = LI.getLoopFor(I.getParent());;
           L = L->getParentLoop()) {
        for_each(std::exchange(Tests[L], {}), Add);
        if (!L || L->isOutermost())
          break;
      }
    if (const auto *Load = dyn_cast<LoadInst>(&I))
      for (const Place &From : getSources(*Load))
        for_each(std::exchange(Places[From].ConstantWrites, {}), Add);
  }
  return Trail;
}
