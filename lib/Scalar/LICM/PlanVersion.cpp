//===- PlanVersion.cpp - Whether and how to version a loop ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// An innermost loop gets a version with its steady loads and its accumulators
/// in registers if
///  1. it can be copied, and holds no ordered access or call with effects;
///  2. a guard can make the steady loads without a fault;
///  3. its iterations can be bounded from invariant and steady values;
///  4. the first iteration is certain to store to each accumulator; and
///  5. each store that may hit a steady load, and each access that may hit an
///     accumulator, has a footprint that the guard can test.
///
/// The guard computes footprints from the very values that it is to protect.
/// That is sound by induction: until a store hits one of them the loop stays
/// within the footprints, and within the footprints no store hits one.
//
//===----------------------------------------------------------------------===//

#include "Report.h"
#include "Shape.h"
#include "Version.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace weft;
using namespace weft::licm;

/// Instructions in a loop where a few accesses less can still matter.
constexpr unsigned MaxSize = 160;
constexpr unsigned MaxForcedSize = 400;
/// Before rotation much is reloaded that will leave the loop without a check,
/// so only the smallest loops are copied that early.
constexpr unsigned MaxUnrotatedSize = 24;
/// Overlap tests in one guard.
constexpr unsigned MaxTests = 16;
/// Iterations that repay a guard and the entry of a vector loop, and the more
/// that each overlap test needs.
constexpr unsigned MinTrips = 16;
constexpr unsigned TripsPerTest = 2;
/// Times that loads may be excluded and the rest planned again.
constexpr unsigned MaxRounds = 4;
/// Bytes between fields that one test covers together.
constexpr int64_t MaxGap = 256;
/// Elements in a step beyond which vector code gathers and may be slower.
constexpr int64_t MaxInterleave = 4;
/// A load that changes nothing else is worth a copy of the loop if it is one of
/// this many accesses.
constexpr unsigned AccessesPerLoad = 16;

static bool isPlain(const Instruction &I) {
  if (isa<LoadInst, StoreInst, MemIntrinsic>(I))
    return !I.isVolatile() && !I.isAtomic();
  return isa<AssumeInst, NoAliasScopeDeclInst>(I) ||
         !(I.mayReadOrWriteMemory() || I.mayHaveSideEffects() ||
           isa<AllocaInst>(I));
}

/// Whether \p V might be fixed, judged by its first few operands alone.
static bool mayBeFixed(const Value *V, const Loop &L, unsigned Depth = 3) {
  if (L.isLoopInvariant(V))
    return true;
  const auto *I = cast<Instruction>(V);
  if (isa<PHINode>(I))
    return any_of(I->operands(), IsaPred<LoadInst>);
  return Depth == 0 || all_of(I->operands(), [&](const Value *Operand) {
           return mayBeFixed(Operand, L, Depth - 1);
         });
}

static bool isTestedFirst(const Loop &L) {
  BasicBlock *Header = L.getHeader();
  return Header != L.getLoopLatch() && L.isLoopExiting(Header) &&
         !L.isLoopExiting(L.getLoopLatch()) &&
         none_of(*Header,
                 [](const Instruction &I) { return I.mayWriteToMemory(); });
}

static unsigned getMaxSize(const Loop &L, const LICMOptions &Options) {
  if (Options.Force)
    return MaxForcedSize;
  return isTestedFirst(L) ? MaxUnrotatedSize : MaxSize;
}

bool licm::isVersionCandidate(const Loop &L, const LICMOptions &Options) {
  BasicBlock *Entry = L.getLoopPredecessor();
  if (!Entry || !L.getLoopLatch() ||
      !isa<BranchInst, SwitchInst>(Entry->getTerminator()) ||
      !canCopy(L, getMaxSize(L, Options)) ||
      hasLICMVersioningTransformation(&L) & TM_Disable)
    return false;
  bool Writes = false, HasFixedAddress = false;
  for (const BasicBlock *Block : L.blocks())
    for (const Instruction &I : *Block) {
      if (!isPlain(I))
        return false;
      Writes |= isa<StoreInst, MemIntrinsic>(I);
      if (const Value *Pointer = getLoadStorePointerOperand(&I))
        HasFixedAddress = HasFixedAddress || mayBeFixed(Pointer, L);
    }
  return Writes && HasFixedAddress;
}

/// A loop without inner loops can still hold an irreducible cycle.
static bool hasInnerCycle(const Effects &Summary) {
  SmallPtrSet<BasicBlock *, 8> Seen;
  for (BasicBlock *Block : drop_begin(Summary.getBlocks())) {
    Seen.insert(Block);
    if (any_of(successors(Block),
               [&](BasicBlock *Next) { return Seen.contains(Next); }))
      return true;
  }
  return false;
}

namespace {

/// One side of an instruction that accesses memory.
struct Access {
  Instruction *I;
  MemoryLocation Location;
  bool IsWrite;
  std::optional<Footprint> Bytes = {};
};

class Planner {
public:
  Planner(Loop &L, ScalarEvolution &SE, const LICMOptions &Options,
          const Context &C)
      : L(L), SE(SE), Options(Options), C(C), IsTestedFirst(isTestedFirst(L)),
        Summary(L, C, IsTestedFirst), AA(C.AA) {}

  std::optional<VersionPlan> run();

private:
  void collectAccesses();
  std::optional<int64_t> getDistance(const Footprint &From,
                                     const Footprint &To) const;
  bool absorb(Footprint &Into, const Footprint &Other) const;
  void addTest(OverlapTest Test, VersionPlan &Plan) const;
  Instruction *protect(const Access &Kept, ArrayRef<Instruction *> Own,
                       VersionPlan &Plan);
  bool protectLoads(VersionPlan &Plan);
  void protectCells(VersionPlan &Plan);
  bool steersLoop(Instruction &Load) const;
  bool suitsVectors() const;
  bool shouldVersion(const VersionPlan &Plan) const;

  Loop &L;
  ScalarEvolution &SE;
  const LICMOptions &Options;
  const Context &C;
  bool IsTestedFirst;
  Effects Summary;
  BatchAAResults AA;
  SmallVector<Access, 8> Accesses;
  SmallPtrSet<Instruction *, 8> Excluded;
  /// The first load that steers the loop and cannot be protected, and from
  /// what.
  std::pair<Instruction *, Instruction *> Blocked = {};
};

} // namespace

void Planner::collectAccesses() {
  for (Instruction *I : Summary.getAccesses()) {
    if (auto *Copy = dyn_cast<MemTransferInst>(I))
      Accesses.push_back({I, MemoryLocation::getForSource(Copy), false});
    if (auto *Fill = dyn_cast<MemIntrinsic>(I))
      Accesses.push_back({I, MemoryLocation::getForDest(Fill), true});
    else
      Accesses.push_back({I, MemoryLocation::get(I), isa<StoreInst>(I)});
  }
}

/// The constant number of bytes by which \p To is ahead in every iteration.
std::optional<int64_t> Planner::getDistance(const Footprint &From,
                                            const Footprint &To) const {
  if (From.Address.Step != To.Address.Step)
    return std::nullopt;
  std::optional<APInt> Distance =
      SE.computeConstantDifference(To.Address.Start, From.Address.Start);
  if (!Distance || !Distance->isSignedIntN(32))
    return std::nullopt;
  return Distance->getSExtValue();
}

/// Widens \p Into to cover \p Other, if the two are close neighbours.
bool Planner::absorb(Footprint &Into, const Footprint &Other) const {
  std::optional<int64_t> Distance = getDistance(Into, Other);
  if (!Distance || std::abs(*Distance) > MaxGap)
    return false;
  if (*Distance < 0)
    Into.Address.Start = Other.Address.Start;
  Into.Size = std::max(Into.Size, *Distance + Other.Size) -
              std::min<int64_t>(*Distance, 0);
  append_range(Into.Widenings, Other.Widenings);
  return true;
}

void Planner::addTest(OverlapTest Test, VersionPlan &Plan) const {
  // Within one object, the other access may lie just between two fields.
  bool IsOneObject = SE.computeConstantDifference(Test.Kept.Address.Start,
                                                  Test.Other.Address.Start)
                         .has_value();
  for (OverlapTest &Old : Plan.Tests) {
    if (getDistance(Old.Kept, Test.Other) == 0 &&
        getDistance(Old.Other, Test.Kept) == 0 &&
        Old.Kept.Size >= Test.Other.Size && Old.Other.Size >= Test.Kept.Size &&
        Test.Other.Widenings.empty() && Test.Kept.Widenings.empty())
      return;
    OverlapTest Joint = Old;
    if (!IsOneObject && absorb(Joint.Kept, Test.Kept) &&
        absorb(Joint.Other, Test.Other)) {
      Old = std::move(Joint);
      return;
    }
  }
  Plan.Tests.push_back(std::move(Test));
}

/// Adds the tests that keep all accesses but \p Own away from \p Kept, or else
/// returns one that cannot be kept away. Reads count only if \p Kept writes.
Instruction *Planner::protect(const Access &Kept, ArrayRef<Instruction *> Own,
                              VersionPlan &Plan) {
  MemoryLocation Location = Kept.Location;
  for (Instruction *I : Own)
    Location.AATags = Location.AATags.merge(I->getAAMetadata());
  Location.AATags = Summary.getLastingTags(Location.AATags);

  SmallVector<const Access *, 4> Rivals;
  for (const Access &Other : Accesses) {
    if (!(Kept.IsWrite || Other.IsWrite) || is_contained(Own, Other.I))
      continue;
    AliasResult Overlap = AA.alias(Location, Other.Location);
    if (Overlap == AliasResult::NoAlias)
      continue;
    if (Overlap != AliasResult::MayAlias || !Kept.Bytes || !Other.Bytes ||
        !Kept.Bytes->Address.Step->isZero())
      return Other.I;
    // A test that is sure to fail would only add dead code.
    std::optional<APInt> Distance = SE.computeConstantDifference(
        Other.Bytes->Address.Start, Kept.Bytes->Address.Start);
    if (Distance && Distance->slt(Kept.Bytes->Size) &&
        Distance->sgt(-Other.Bytes->Size))
      return Other.I;
    Rivals.push_back(&Other);
  }
  for (const Access *Other : Rivals)
    if (Plan.Tests.size() <= MaxTests)
      addTest({*Kept.Bytes, *Other->Bytes}, Plan);
  if (!Rivals.empty())
    Plan.Freed.push_back(Kept.I);
  return nullptr;
}

/// Returns false if it had to exclude a load, which voids the plan.
bool Planner::protectLoads(VersionPlan &Plan) {
  size_t Before = Excluded.size();
  for (const Access &Each : Accesses) {
    if (!Plan.Assumed.Steady.contains(Each.I))
      continue;
    Instruction *Obstacle = protect(Each, {}, Plan);
    if (!Obstacle)
      continue;
    Excluded.insert(Each.I);
    // No advice helps where the loop updates the value on purpose.
    auto IsUpdate = [&](const Access &Other) {
      return Other.IsWrite && AA.isMustAlias(Each.Location, Other.Location);
    };
    if (Options.Pipeline && !Blocked.first && steersLoop(*Each.I) &&
        none_of(Accesses, IsUpdate))
      Blocked = {Each.I, Obstacle};
  }
  return Excluded.size() == Before;
}

void Planner::protectCells(VersionPlan &Plan) {
  SmallPtrSet<Instruction *, 8> Seen;
  for (const Access &Store : Accesses) {
    if (!isa<StoreInst>(Store.I) || !isPlainAccess(*Store.I) ||
        Seen.contains(Store.I) || !Summary.isCertain(*Store.I))
      continue;
    Cell Candidate{getLoadStorePointerOperand(Store.I), {}};
    if (!Plan.Assumed.isFixed(Candidate.Pointer) || !Store.Bytes)
      continue;
    for (const Access &Other : Accesses)
      if (isPlainAccess(*Other.I) && Other.Bytes &&
          Other.Bytes->Widenings.empty() && !Other.Bytes->IsScattered &&
          getLoadStoreType(Other.I) == getLoadStoreType(Store.I) &&
          getDistance(*Store.Bytes, *Other.Bytes) == 0)
        Candidate.Accesses.push_back(Other.I);
    Seen.insert(Candidate.Accesses.begin(), Candidate.Accesses.end());
    // A steady load of the same address would be replaced twice.
    if (is_contained(Candidate.Accesses, Store.I) &&
        none_of(Candidate.Accesses,
                [&](Instruction *I) { return Plan.Assumed.isFixed(I); }) &&
        !protect(Store, Candidate.Accesses, Plan))
      Plan.Cells.push_back(std::move(Candidate));
  }
}

/// Whether an exit test or an address is computed from \p Load.
bool Planner::steersLoop(Instruction &Load) const {
  SmallSetVector<Instruction *, 16> Reached;
  Reached.insert(&Load);
  for (unsigned Next = 0; Next != Reached.size(); ++Next)
    for (User *U : Reached[Next]->users()) {
      auto *I = cast<Instruction>(U);
      if (!L.contains(I))
        continue;
      if (getLoadStorePointerOperand(I) == Reached[Next] ||
          (I->isTerminator() && L.isLoopExiting(I->getParent())))
        return true;
      Reached.insert(I);
    }
  return false;
}

/// Whether the loop walks densely enough for vector code to be a clear gain.
bool Planner::suitsVectors() const {
  return L.getExitingBlock() && all_of(Accesses, [](const Access &Each) {
           if (!Each.Bytes || Each.Bytes->IsScattered || isa<CallBase>(Each.I))
             return false;
           const auto *Step = dyn_cast<SCEVConstant>(Each.Bytes->Address.Step);
           return Step &&
                  Step->getAPInt().abs().ule(MaxInterleave * Each.Bytes->Size);
         });
}

bool Planner::shouldVersion(const VersionPlan &Plan) const {
  if (Options.Force)
    return true;
  unsigned MostTrips = SE.getSmallConstantMaxTripCount(&L);
  if (MostTrips && MostTrips < Plan.MinTrips)
    return false;
  // A sum that goes through memory waits for its own store in each iteration.
  // A store alone, all that -O3 leaves of a single sum, delays nothing.
  auto IsFreed = [&](Instruction *I) { return is_contained(Plan.Freed, I); };
  if (any_of(Plan.Cells, [&](const Cell &Promoted) {
        return any_of(Promoted.Accesses, IsaPred<LoadInst>) &&
               any_of(Promoted.Accesses, IsFreed);
      }))
    return true;
  // The vectorizer tests for a reloaded operand itself, but gives up on a
  // reloaded bound or address.
  if (suitsVectors() && any_of(Plan.Freed, [&](Instruction *I) {
        return isa<LoadInst>(I) && steersLoop(*I);
      }))
    return true;
  return !Options.Pipeline && !IsTestedFirst &&
         Plan.Freed.size() * AccessesPerLoad >= Accesses.size();
}

std::optional<VersionPlan> Planner::run() {
  if (hasInnerCycle(Summary))
    return std::nullopt;
  collectAccesses();
  for (unsigned Round = 0; Round != MaxRounds; ++Round) {
    VersionPlan Plan{Assumptions(L, Summary, Excluded, C)};
    if (none_of(Accesses, [&](const Access &Each) {
          return Plan.Assumed.isFixed(const_cast<Value *>(Each.Location.Ptr));
        }))
      break;
    Footprints Shapes(L, Plan.Assumed, SE, C);
    std::optional<Repeats> Count = Shapes.getRepeats(IsTestedFirst);
    if (!Count)
      break;
    Plan.Count = std::move(*Count);
    Plan.IsTestedFirst = IsTestedFirst;
    for (Access &Each : Accesses)
      Each.Bytes = Shapes.getFootprint(Each.Location);
    if (!protectLoads(Plan))
      continue;
    protectCells(Plan);
    if (!Options.Force)
      Plan.MinTrips =
          std::max<unsigned>(MinTrips, TripsPerTest * Plan.Tests.size());
    if (Plan.Tests.empty() || Plan.Tests.size() > MaxTests ||
        !shouldVersion(Plan))
      break;
    return Plan;
  }
  if (Blocked.first)
    reportReload(*Blocked.first, *Blocked.second, C);
  return std::nullopt;
}

std::optional<VersionPlan> licm::planVersion(Loop &L, ScalarEvolution &SE,
                                             const LICMOptions &Options,
                                             const Context &C) {
  return Planner(L, SE, Options, C).run();
}
