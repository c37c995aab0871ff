//===- DivisionPlan.cpp - How to replace a loop's divisions ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Rows are best, since they turn gathers into plain vector loads. Counters
/// need the least arithmetic but keep a loop scalar. A multiplier serves any
/// dividend. The costs assume a fast divider, of about six cycles a division,
/// so that they err towards the original on a slow one.
///
//===----------------------------------------------------------------------===//

#include "DivisionPlan.h"
#include "weft/Scalar/EarlyRounding.h"
#include "weft/Support/LoopMarks.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;
using namespace weft;
using namespace weft::ivsr;

/// Iterations that repay a multiplier. It takes more if the loop stays scalar,
/// and at 64 bits, where the preparation divides twice.
static constexpr unsigned MinTrips = 16;
static constexpr unsigned MinSlowTrips = 32;
/// A shorter row would spend most of its time outside the vector loop.
static constexpr unsigned MinRow = 16;
/// The same where the competitor is the back end's multiplier for a constant.
static constexpr unsigned MinConstantRow = 64;
static constexpr unsigned MinConstantTrips = 2 * MinConstantRow;
/// Instructions that a scalar loop runs in the shadow of one division.
static constexpr unsigned HiddenWork = 16;
/// Each group keeps up to four registers busy.
static constexpr unsigned MaxGroups = 8;
/// Instructions to visit when following the uses of one division.
static constexpr unsigned MaxWalk = 64;

static bool isOpaqueCall(const Instruction &I) {
  return isa<CallBase>(I) && (!isa<IntrinsicInst>(I) || isa<MemIntrinsic>(I));
}

/// Whether the target multiplies, divides and counts zeros in line at this
/// width. The cost model does not tell, so targets are listed.
static bool isNative(const Function &F, const Type *Ty) {
  Triple Target(F.getParent()->getTargetTriple());
  unsigned Width = Ty->getIntegerBitWidth();
  return (Target.isX86() || Target.isAArch64() || Target.isPPC64() ||
          Target.isSystemZ()) &&
         Width >= 8 && isPowerOf2_32(Width) &&
         F.getDataLayout().fitsInLegalInteger(Width);
}

bool ivsr::isCandidateDivision(const Instruction &I) {
  if (!I.isIntDivRem() || !I.getType()->isIntegerTy())
    return false;
  const auto *Fixed = dyn_cast<ConstantInt>(I.getOperand(1));
  return Fixed ? Fixed->getValue().sge(MinConstantRow)
               : !isa<Constant>(I.getOperand(1));
}

std::optional<Refusal> ivsr::screenGrowth(const Context &C, const Loop &L) {
  if (C.isForSize(L))
    return Refusal(Reason::OptimizingForSize);
  if (!canEnter(L))
    return Refusal(Reason::NoPlaceBeforeLoop);
  if (hasMark(L, VectorizedMark) && C.Options.Pipeline)
    return Refusal(Reason::AlreadyVectorized);
  return C.Options.Pipeline ? C.Delicate.check(L) : std::nullopt;
}

/// Whether \p Test holds for something in \p L that depends on \p From in
/// registers; nothing if that takes too long to find out.
static std::optional<bool>
reaches(const Instruction *From, const Loop &L,
        function_ref<bool(const Instruction *)> Test) {
  SmallSetVector<const Instruction *, 16> Seen;
  Seen.insert(From);
  bool Found = false;
  for (unsigned Next = 0; Next != Seen.size(); ++Next) {
    if (Next == MaxWalk)
      return std::nullopt;
    for (const User *U : Seen[Next]->users())
      if (const auto *I = cast<Instruction>(U); L.contains(I)) {
        Found |= Test(I);
        Seen.insert(I);
      }
  }
  return Found;
}

static bool isSameValue(const Value *A, const Value *B) {
  const auto *First = dyn_cast<CastInst>(A), *Second = dyn_cast<CastInst>(B);
  return A == B || (First && Second && First->isIdenticalTo(Second));
}

namespace {

class Planner {
public:
  Planner(const Context &C, Loop &L)
      : C(C), L(L), Body(getOwnInstructions(L, C.LI)) {}
  DivisionPlan run(bool AllowRows);

private:
  void gather(BinaryOperator &Division);
  const SCEVAddRecExpr *getIndex(Value *Dividend) const;
  bool isUnconditional(const DivisionGroup &G) const;
  bool isMonotonic(Value *Dividend, bool IsSigned) const;
  bool isLikelyToVectorize() const;
  bool hasOpaqueCall() const;
  bool isBoundByDivision() const;
  bool isShort(const Loop &Outermost, unsigned Trips) const;
  bool mayRoundEarly(const DivisionGroup &G) const;
  bool canUseRows(const DivisionGroup &G) const;
  bool shouldUseRows(const DivisionGroup &G) const;
  bool canUseCounters(const DivisionGroup &G) const;
  bool shouldUseCounters(const DivisionGroup &G) const;
  std::optional<Refusal> screenGuardedMultiplier(const DivisionGroup &G) const;
  std::optional<Refusal> choose(DivisionGroup &G);

  const Context &C;
  Loop &L;
  SmallVector<Instruction *, 32> Body;
  SmallVector<DivisionGroup, 2> Found;
  DivisionPlan Plan;
};

} // namespace

const SCEVAddRecExpr *Planner::getIndex(Value *Dividend) const {
  const auto *Index = dyn_cast<SCEVAddRecExpr>(C.SE.getSCEV(Dividend));
  return Index && Index->getLoop() == &L && Index->isAffine() ? Index : nullptr;
}

void Planner::gather(BinaryOperator &Division) {
  Value *Dividend = Division.getOperand(0), *Divisor = Division.getOperand(1);
  if (!isHoistable(Divisor, L)) {
    while (isa<ZExtInst, SExtInst, TruncInst>(Divisor))
      Divisor = cast<CastInst>(Divisor)->getOperand(0);
    const auto *Load = dyn_cast<LoadInst>(Divisor);
    bool IsReloaded =
        Load && Load->isSimple() &&
        L.isLoopInvariant(
            Load->getPointerOperand()->stripInBoundsConstantOffsets());
    if (!C.Options.Pipeline || C.runsEveryIteration(Division, L))
      Plan.Refused.emplace_back(&Division, IsReloaded ? Reason::DivisorReloaded
                                                      : Reason::DivisorVaries);
    return;
  }
  // An invariant quotient is a matter for code motion.
  if (L.isLoopInvariant(Dividend))
    return;
  const SCEVAddRecExpr *Index = getIndex(Dividend);
  if (isa<Constant>(Divisor) && !Index)
    return;
  bool IsSigned = Division.getOpcode() == Instruction::SDiv ||
                  Division.getOpcode() == Instruction::SRem;
  auto *Group = find_if(Found, [&](const DivisionGroup &G) {
    return isSameValue(G.Divisor, Divisor) && G.IsSigned == IsSigned &&
           G.Index == Index;
  });
  if (Group != Found.end())
    Group->Members.push_back(&Division);
  else if (Found.size() < MaxGroups)
    Found.push_back({Divisor, IsSigned, Index, {&Division}});
  else
    Plan.Refused.emplace_back(&Division, Refusal(Reason::TooLarge, "divisors"));
}

bool Planner::isUnconditional(const DivisionGroup &G) const {
  return any_of(G.Members, [&](const Instruction *I) {
    return C.runsEveryIteration(*I, L);
  });
}

/// Whether the index, wherever it is not poison, has risen from zero or more
/// without wrapping.
bool Planner::isMonotonic(Value *Dividend, bool IsSigned) const {
  if (auto *Cut = dyn_cast<TruncInst>(Dividend))
    if ((IsSigned ? Cut->hasNoSignedWrap() : Cut->hasNoUnsignedWrap()) &&
        getIndex(Cut->getOperand(0)))
      Dividend = Cut->getOperand(0);
  const SCEVAddRecExpr *Index = getIndex(Dividend);
  // Extending a recurrence is what makes LLVM try to prove its flags.
  Type *Wide = Index->getType()->getExtendedType();
  C.SE.getZeroExtendExpr(Index, Wide);
  C.SE.getSignExtendExpr(Index, Wide);
  return (!IsSigned && Index->hasNoUnsignedWrap()) ||
         (Index->hasNoSignedWrap() &&
          C.SE.isKnownNonNegative(Index->getStart()) &&
          C.SE.isKnownNonNegative(Index->getStepRecurrence(C.SE)));
}

/// Recognizes only the plainest case: straight code on consecutive elements.
bool Planner::isLikelyToVectorize() const {
  return L.getNumBlocks() == 1 && all_of(Body, [&](Instruction *I) {
           if (isa<PHINode>(I))
             return C.SE.isSCEVable(I->getType()) && getIndex(I);
           Value *Address = getLoadStorePointerOperand(I);
           if (!Address)
             return !isOpaqueCall(*I) && !I->mayReadOrWriteMemory();
           const SCEVAddRecExpr *Walk = getIndex(Address);
           return !I->isVolatile() && !I->isAtomic() && Walk &&
                  Walk->getStepRecurrence(C.SE) == C.SE.getElementSize(I);
         });
}

bool Planner::hasOpaqueCall() const {
  return any_of(Body, [&](const Instruction *I) {
    return isOpaqueCall(*I) && C.runsEveryIteration(*I, L);
  });
}

bool Planner::isBoundByDivision() const {
  unsigned Work = 0;
  // A quotient and its remainder are one machine instruction.
  SmallDenseSet<std::pair<Value *, Value *>> Divisions;
  for (const Instruction *I : Body) {
    if (!C.runsEveryIteration(*I, L))
      continue;
    Work += !isa<PHINode, CastInst, GetElementPtrInst>(I);
    if (I->isIntDivRem() && !isa<Constant>(I->getOperand(1)))
      Divisions.insert({I->getOperand(0), I->getOperand(1)});
  }
  return L.isInnermost() && !hasOpaqueCall() &&
         Work <= HiddenWork * Divisions.size();
}

/// Whether the body is known to run fewer than \p Trips times in one run of
/// \p Outermost.
bool Planner::isShort(const Loop &Outermost, unsigned Trips) const {
  if (C.Options.Force)
    return false;
  uint64_t Most = 1;
  for (const Loop *At = &L; At != Outermost.getParentLoop();
       At = At->getParentLoop()) {
    Most *= C.SE.getSmallConstantMaxTripCount(At);
    if (Most == 0 || Most >= Trips)
      return false;
  }
  return true;
}

/// LLVM may unroll a row of a constant width, and so make its columns constant.
bool Planner::mayRoundEarly(const DivisionGroup &G) const {
  if (!isa<Constant>(G.Divisor))
    return false;
  NewConstants Made;
  Made.InCopy.insert(G.Members.begin(), G.Members.end());
  return checkEarlyRounding(L, Made, C.LI, C.DT).has_value();
}

bool Planner::canUseRows(const DivisionGroup &G) const {
  BasicBlock *Latch = L.getLoopLatch();
  return G.Index && G.Index->getStepRecurrence(C.SE)->isOne() &&
         isNative(C.F, G.Divisor->getType()) && Latch &&
         L.getExitingBlock() == Latch &&
         isa<BranchInst>(Latch->getTerminator()) && !hasUserPragma(L) &&
         !C.screenCopy(L) && C.getCount(L) &&
         C.canExpand(G.Index->getStart(), L) && !mayRoundEarly(G);
}

bool Planner::shouldUseRows(const DivisionGroup &G) const {
  if (C.Options.Force)
    return true;
  if (!isUnconditional(G) || hasOpaqueCall() || isShort(L, MinTrips))
    return false;
  return !isa<Constant>(G.Divisor) ||
         (!isShort(L, MinConstantTrips) &&
          any_of(G.Members, [&](const Instruction *I) {
            return reaches(I, L, IsaPred<GetElementPtrInst>).value_or(false);
          }));
}

bool Planner::canUseCounters(const DivisionGroup &G) const {
  return G.Index && L.getLoopLatch() &&
         all_of(G.Members,
                [&](const Instruction *I) {
                  return isMonotonic(I->getOperand(0), G.IsSigned);
                }) &&
         C.canExpand(G.Index->getStart(), L) &&
         C.canExpand(G.Index->getStepRecurrence(C.SE), L);
}

bool Planner::shouldUseCounters(const DivisionGroup &G) const {
  // Counting from zero by one takes no division to set up.
  bool IsFree = G.Index->getStart()->isZero() &&
                G.Index->getStepRecurrence(C.SE)->isOne();
  if (C.isCautious())
    return IsFree && isUnconditional(G) && isBoundByDivision() &&
           !C.SE.hasLoopInvariantBackedgeTakenCount(&L);
  return C.Options.Force ||
         (isUnconditional(G) && (IsFree || !isShort(L, MinTrips)) &&
          !Plan.Vectorizes && !Plan.hasRows());
}

std::optional<Refusal>
Planner::screenGuardedMultiplier(const DivisionGroup &G) const {
  if (!isUnconditional(G))
    return Refusal(Reason::NoGain);
  if (Plan.hasRows())
    return std::nullopt;
  if (std::optional<Refusal> Refused = C.screenCopy(L))
    return Refused;
  if (!C.getCount(L))
    return Refusal(Reason::UnknownTripCount);
  if (!Plan.Vectorizes && !isBoundByDivision())
    return Refusal(Reason::NoGain);
  // The multiplication has the better throughput, but no better latency.
  for (const Instruction *I : G.Members)
    if (reaches(I, L, [&](const Instruction *Use) {
          return Use == I;
        }).value_or(!Plan.Vectorizes))
      return Refusal(Reason::NoGain);
  return std::nullopt;
}

std::optional<Refusal> Planner::choose(DivisionGroup &G) {
  if (!isNative(C.F, G.Divisor->getType()))
    return Refusal(Reason::DivisionNotNative);
  G.Host = &L;
  unsigned Trips = (Plan.Vectorizes || Plan.hasRows()) &&
                           !G.Divisor->getType()->isIntegerTy(64)
                       ? MinTrips
                       : MinSlowTrips;
  if (canUseCounters(G) && shouldUseCounters(G)) {
    G.Method = DivisionGroup::Counters;
  } else if (C.isCautious()) {
    if (std::optional<Refusal> Refused = screenGuardedMultiplier(G))
      return Refused;
  } else {
    // Without a guard, the further out, the less often it is paid for.
    for (Loop *Outer = L.getParentLoop();
         Outer && canEnter(*Outer) && isHoistable(G.Divisor, *Outer);
         Outer = Outer->getParentLoop())
      G.Host = Outer;
  }
  if (G.Method == DivisionGroup::Multiplier && isShort(*G.Host, Trips))
    return Refusal(Reason::TooFewIterations);
  if (C.Options.Pipeline && hasUserPragma(L))
    return Refusal(Reason::UserPragma);
  if (G.Method == DivisionGroup::Multiplier && C.isCautious()) {
    Plan.Count = C.getCount(L);
    Plan.MinTrips = std::max(Plan.MinTrips, Trips);
  }
  return std::nullopt;
}

DivisionPlan Planner::run(bool AllowRows) {
  std::optional<Refusal> Barred = screenGrowth(C, L);
  if (Barred && C.Options.Pipeline)
    return {};
  for (Instruction *I : Body)
    if (isCandidateDivision(*I))
      gather(*cast<BinaryOperator>(I));
  // In the pipeline, advice is given only where following it would pay.
  if (C.Options.Pipeline && !Plan.Refused.empty() && !isBoundByDivision())
    Plan.Refused.clear();
  Plan.Vectorizes = !Found.empty() && isLikelyToVectorize();

  // Of several divisors, the one with a remainder is the length of a row.
  DivisionGroup *Rows = nullptr;
  for (DivisionGroup &G : Found)
    if (AllowRows && !Barred && !(Rows && any_of(Rows->Members, isRemainder)) &&
        canUseRows(G) && shouldUseRows(G))
      Rows = &G;
  if (Rows) {
    Rows->Method = DivisionGroup::Rows;
    Plan.Groups.push_back(*Rows);
    Found.erase(Rows);
    Plan.Count = C.getCount(L);
    if (!C.Options.Force) {
      bool IsFixed = isa<Constant>(Plan.Groups.front().Divisor);
      Plan.MinTrips = IsFixed ? MinConstantTrips : MinTrips;
      Plan.MinRow = IsFixed ? 1 : MinRow;
    }
  }
  for (DivisionGroup &G : Found) {
    // The back end has its own multiplier for a constant.
    if (isa<Constant>(G.Divisor))
      continue;
    if (std::optional<Refusal> Refused = Barred ? Barred : choose(G))
      Plan.Refused.emplace_back(G.Members.front(), *Refused);
    else
      Plan.Groups.push_back(G);
  }
  return std::move(Plan);
}

DivisionPlan ivsr::planDivisions(const Context &C, Loop &L, bool AllowRows) {
  return Planner(C, L).run(AllowRows);
}
