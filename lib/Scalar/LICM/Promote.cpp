//===- Promote.cpp - Keeping a memory cell in a register ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The loads of a cell become a register if
///  1. its address is invariant, and its accesses are plain and of one type;
///  2. nothing else in the loop may write it; and
///  3. it can be read before the loop without a fault.
///
/// Its stores also become one store at each exit if
///  4. nothing else in the loop may read it;
///  5. every path to an exit has stored to it, so that no store is invented;
///  6. no call can leave the loop unseen, or the cell dies with the function.
//
//===----------------------------------------------------------------------===//

#include "Motion.h"
#include "Report.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

using namespace llvm;
using namespace weft;
using namespace weft::licm;

namespace {

struct Promotion {
  Cell Promoted;
  /// Whether the first value is read before the loop.
  bool ReadsEarly = false;
  bool SinksStores = false;
  /// What holds for the new accesses.
  AAMDNodes Tags = AAMDNodes();
  /// Why the stores stay, and the instruction in the way if there is one.
  Reason Why = Reason::ConditionalStore;
  Instruction *Obstacle = nullptr;
};

class Rewriter : public LoadAndStorePromoter {
public:
  Rewriter(const Promotion &Plan, ArrayRef<const Instruction *> Accesses,
           SSAUpdater &Values, const Loop &L)
      : LoadAndStorePromoter(Accesses, Values, "promoted"), Plan(Plan), L(L) {}

  bool shouldDelete(Instruction *I) const override {
    return Plan.SinksStores || !isa<StoreInst>(I);
  }
  void doExtraRewritesBeforeFinalDeletion() override;

private:
  const Promotion &Plan;
  const Loop &L;
};

} // namespace

static Type *getType(const Cell &Of) {
  return getLoadStoreType(Of.Accesses.front());
}

/// What holds as soon as any one of the accesses runs.
static Align getAlignment(const Cell &Of) {
  Align Least = getLoadStoreAlignment(Of.Accesses.front());
  for (Instruction *I : Of.Accesses)
    Least = std::min(Least, getLoadStoreAlignment(I));
  return Least;
}

static AAMDNodes getCommonTags(const Cell &Of) {
  AAMDNodes Tags = Of.Accesses.front()->getAAMetadata();
  for (Instruction *I : drop_begin(Of.Accesses))
    Tags = Tags.merge(I->getAAMetadata());
  return Tags;
}

void Rewriter::doExtraRewritesBeforeFinalDeletion() {
  if (!Plan.SinksStores)
    return;
  SmallVector<const Instruction *, 4> Stores;
  copy_if(Plan.Promoted.Accesses, std::back_inserter(Stores),
          IsaPred<StoreInst>);
  DebugLoc Where = Stores.front()->getDebugLoc();
  for (const Instruction *Store : drop_begin(Stores))
    Where = DILocation::getMergedLocation(Where, Store->getDebugLoc());
  SmallVector<BasicBlock *, 4> Exits;
  L.getUniqueExitBlocks(Exits);
  for (BasicBlock *Exit : Exits) {
    Value *Last = SSA.GetValueInMiddleOfBlock(Exit);
    auto *Store =
        new StoreInst(Last, Plan.Promoted.Pointer, /*isVolatile=*/false,
                      getAlignment(Plan.Promoted), Exit->getFirstInsertionPt());
    Store->setDebugLoc(Where);
    Store->setAAMetadata(Plan.Tags);
    Store->mergeDIAssignID(Stores);
  }
}

static void rewrite(const Promotion &Plan, Loop &L, const Context &C) {
  const Cell &Promoted = Plan.Promoted;
  reportPromoted(**find_if(Promoted.Accesses, IsaPred<StoreInst>),
                 Plan.SinksStores, C);
  BasicBlock *Preheader = L.getLoopPreheader();
  LoadInst *First = nullptr;
  if (Plan.ReadsEarly) {
    First = new LoadInst(getType(Promoted), Promoted.Pointer, "promoted.first",
                         /*isVolatile=*/false, getAlignment(Promoted),
                         Preheader->getTerminator()->getIterator());
    First->setDebugLoc(DebugLoc());
    First->setAAMetadata(Plan.Tags);
  }
  SSAUpdater Values;
  SmallVector<const Instruction *, 4> Accesses(Promoted.Accesses.begin(),
                                               Promoted.Accesses.end());
  Rewriter Rewrite(Plan, Accesses, Values, L);
  Values.AddAvailableValue(Preheader,
                           First ? static_cast<Value *>(First)
                                 : PoisonValue::get(getType(Promoted)));
  Rewrite.run(Promoted.Accesses);
  if (First && First->use_empty())
    First->eraseFromParent();
}

bool licm::isPlainAccess(const Instruction &I) {
  return isa<LoadInst, StoreInst>(I) && !I.isVolatile() && !I.isAtomic() &&
         !I.hasMetadata(LLVMContext::MD_nontemporal) &&
         !getLoadStorePointerOperand(&I)->isSwiftError();
}

/// The cells that \p L writes.
static SmallVector<Cell, 4> findCells(const Loop &L, const Effects &Summary,
                                      const Context &C) {
  MapVector<std::pair<Place, Type *>, Cell> Found;
  for (Instruction *I : Summary.getAccesses()) {
    Value *Pointer = getLoadStorePointerOperand(I);
    if (!isPlainAccess(*I) || !L.isLoopInvariant(Pointer))
      continue;
    Cell &Same = Found[{getPlace(Pointer, C.DL), getLoadStoreType(I)}];
    if (!Same.Pointer)
      Same.Pointer = Pointer;
    Same.Accesses.push_back(I);
  }
  SmallVector<Cell, 4> Cells;
  for (Cell &Each : make_second_range(Found))
    if (any_of(Each.Accesses, IsaPred<StoreInst>))
      Cells.push_back(std::move(Each));
  return Cells;
}

/// Where stores could go: nowhere, unless all exits are the loop's own.
static SmallVector<BasicBlock *, 4> getOwnExits(const Loop &L) {
  SmallVector<BasicBlock *, 4> Exits;
  if (L.hasDedicatedExits())
    L.getUniqueExitBlocks(Exits);
  return Exits;
}

/// Conditions 5 and 6.
static bool canSinkStores(const Cell &Of, ArrayRef<BasicBlock *> Exits,
                          const Effects &Summary, const Context &C) {
  if (Summary.hasHiddenExit() &&
      !isa<AllocaInst>(getUnderlyingObject(Of.Pointer)))
    return false;
  return !Exits.empty() && all_of(Exits, [&](BasicBlock *Exit) {
    return any_of(Of.Accesses, [&](Instruction *I) {
      return isa<StoreInst>(I) &&
             (Summary.isCertain(*I) || C.DT.dominates(I->getParent(), Exit));
    });
  });
}

/// A plan that neither reads early nor sinks stores is a refusal.
static Promotion planPromotion(Cell Candidate, const Loop &L,
                               ArrayRef<BasicBlock *> Exits, Effects &Summary,
                               const Context &C) {
  Promotion Plan{std::move(Candidate)};
  const Cell &Of = Plan.Promoted;
  bool HasLoads = any_of(Of.Accesses, IsaPred<LoadInst>);
  bool CanSink = canSinkStores(Of, Exits, Summary, C);
  if (!HasLoads && !CanSink)
    return Plan;

  MemoryLocation Location = MemoryLocation::get(Of.Accesses.front());
  Location.Ptr = Of.Pointer;
  Location.AATags = Summary.getLastingTags(getCommonTags(Of));
  SmallPtrSet<Instruction *, 8> Own(Of.Accesses.begin(), Of.Accesses.end());
  for (Instruction *Other :
       CanSink ? Summary.getAccesses() : Summary.getWriters()) {
    if (Own.contains(Other))
      continue;
    ModRefInfo Effect = Summary.getEffect(*Other, Location);
    if (isNoModRef(Effect))
      continue;
    CanSink = false;
    Plan.Obstacle = Other;
    Plan.Why = isModSet(Effect) ? Reason::StoreMayAlias : Reason::ReadMayAlias;
    if (isModSet(Effect) || !HasLoads)
      return Plan;
  }

  bool IsCertain = any_of(
      Of.Accesses, [&](Instruction *I) { return Summary.isCertain(*I); });
  if (HasLoads && !IsCertain &&
      !canReadEarly(Of.Pointer, getType(Of), getAlignment(Of),
                    *L.getLoopPreheader(), C)) {
    Plan.Why = Reason::ConditionalAccess;
    Plan.Obstacle = nullptr;
    return Plan;
  }
  Plan.ReadsEarly = HasLoads;
  Plan.SinksStores = CanSink;
  if (IsCertain)
    Plan.Tags = Location.AATags;
  return Plan;
}

static bool hasInvariantStore(const Loop &L) {
  return any_of(L.blocks(), [&](const BasicBlock *Block) {
    return any_of(*Block, [&](const Instruction &I) {
      return isa<StoreInst>(I) &&
             L.isLoopInvariant(getLoadStorePointerOperand(&I));
    });
  });
}

bool licm::promote(Loop &L, const Context &C) {
  if (!hasInvariantStore(L))
    return false;
  Effects Summary(L, C);
  SmallVector<Promotion, 2> Plans;
  SmallVector<BasicBlock *, 4> Exits = getOwnExits(L);
  for (Cell &Candidate : findCells(L, Summary, C)) {
    if (Summary.isOverBudget())
      break;
    Promotion Plan = planPromotion(std::move(Candidate), L, Exits, Summary, C);
    if (Plan.ReadsEarly || Plan.SinksStores)
      Plans.push_back(std::move(Plan));
  }
  for (const Promotion &Plan : Plans)
    rewrite(Plan, L, C);
  return !Plans.empty();
}

void licm::promoteProvenCell(Loop &L, const Cell &Proven, const Context &C) {
  Promotion Plan{Proven};
  Plan.ReadsEarly = Plan.SinksStores = true;
  Plan.Tags.TBAA = getCommonTags(Proven).TBAA;
  rewrite(Plan, L, C);
}

SmallVector<std::pair<Instruction *, Refusal>, 2>
licm::explainStores(Loop &L, Effects &Summary, const Context &C) {
  SmallVector<std::pair<Instruction *, Refusal>, 2> Reasons;
  SmallVector<BasicBlock *, 4> Exits = getOwnExits(L);
  for (Cell &Candidate : findCells(L, Summary, C)) {
    Promotion Plan = planPromotion(std::move(Candidate), L, Exits, Summary, C);
    if (Summary.isOverBudget())
      break;
    if (!Plan.SinksStores)
      Reasons.emplace_back(*find_if(Plan.Promoted.Accesses, IsaPred<StoreInst>),
                           Plan.Obstacle ? blame(*Plan.Obstacle, Plan.Why)
                                         : Refusal(Plan.Why));
  }
  return Reasons;
}
