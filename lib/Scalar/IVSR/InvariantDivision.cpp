//===- InvariantDivision.cpp - Carrying out a division plan ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "DivisionPlan.h"
#include "IVSRSteps.h"
#include "weft/Scalar/Divider.h"
#include "weft/Support/LoopMarks.h"
#include "weft/Support/SourceNames.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;
using namespace weft;
using namespace weft::ivsr;

/// Vector bits from which four products of half words beat one scalar product.
static constexpr unsigned MinVectorBitsForHalves = 256;

static std::string describeDivisor(Value *Divisor) {
  while (isa<CastInst, FreezeInst>(Divisor))
    Divisor = cast<Instruction>(Divisor)->getOperand(0);
  std::string Name = getVariableName(Divisor);
  return Name.empty() ? "a fixed value" : "'" + Name + "'";
}

static void report(const Context &C, const DivisionPlan &Plan) {
  if (!C.Remarks.enabled())
    return;
  for (const auto &[Division, Refused] : Plan.Refused)
    C.reportMissed("division not replaced", *Division, Refused);
  std::string Condition =
      Plan.MinTrips == 1
          ? ""
          : "; used from " + std::to_string(Plan.MinTrips) + " iterations";
  for (const DivisionGroup &G : Plan.Groups) {
    const Instruction &At = *G.Members.front();
    std::string Name = describeDivisor(G.Divisor);
    StringRef By = Name;
    if (G.Method == DivisionGroup::Rows)
      C.reportApplied(
          "rows", At,
          "split the loop into rows and columns instead of "
          "dividing its index by " +
              By + Condition +
              (Plan.MinRow == 1
                   ? ""
                   : " and " + std::to_string(Plan.MinRow) + " columns"));
    else if (G.Method == DivisionGroup::Counters)
      C.reportApplied("counters", At,
                      "replaced the division of the index by " + By +
                          " with counters");
    else
      C.reportApplied("multiplier", At,
                      "replaced the division by " + By +
                          " with a multiplication prepared before the loop" +
                          Condition);
  }
}

static Divider::Form getForm(const Context &C, const DivisionGroup &G,
                             bool Vectorizes) {
  unsigned Width = G.Divisor->getType()->getIntegerBitWidth();
  bool FitsTwice = C.F.getDataLayout().fitsInLegalInteger(2 * Width);
  bool UsesHalves =
      Width == 64 && Vectorizes &&
      C.TTI.getRegisterBitWidth(TargetTransformInfo::RGK_FixedWidthVector)
              .getFixedValue() >= MinVectorBitsForHalves;
  return {G.IsSigned, FitsTwice, !UsesHalves};
}

static void replaceByMultiplier(Context &C, Loop &L, const DivisionGroup &G,
                                const Divider &By) {
  // Each dividend, with the quotient that was last made for it.
  struct Computed {
    Value *Frozen;
    Value *Quotient;
  };
  SmallDenseMap<Value *, Computed> Known;
  for (BinaryOperator *Member : G.Members) {
    IRBuilder<> B(Member);
    Value *Dividend = Member->getOperand(0);
    Computed &Last = Known[Dividend];
    if (!Last.Quotient || !C.DT.dominates(Last.Quotient, Member)) {
      Last.Frozen = isGuaranteedNotToBeUndef(Dividend)
                        ? Dividend
                        : B.CreateFreeze(Dividend);
      Last.Quotient = By.emitQuotient(B, Last.Frozen);
    }
    Value *New = isRemainder(Member)
                     ? By.emitRemainder(B, Last.Frozen, Last.Quotient)
                     : Last.Quotient;
    Known.erase(Member);
    C.replace(*Member, New);
    // What depends only on the row is computed once for each.
    L.makeLoopInvariant(New, C.Changed, nullptr, nullptr, &C.SE);
  }
}

/// Emits the guard, the copy and the rows, as far as the plan has them.
/// Returns the copy. \p Prepare runs behind the guard but before the loop over
/// the rows exists, so that what it puts before \p L runs only once.
static Loop *applyGuard(Context &C, Loop &L, const DivisionPlan &Plan,
                        function_ref<void()> Prepare) {
  if (!Plan.Count) {
    Prepare();
    return nullptr;
  }
  const DivisionGroup &First = Plan.Groups.front();
  Value *Count = C.hoist(C.expand(Plan.Count, L), L);
  IRBuilder<> B(C.enter(L));
  Value *Wide = Count->getType()->getIntegerBitWidth() < 8
                    ? B.CreateZExt(Count, B.getInt8Ty())
                    : Count;
  Value *Guard = B.CreateICmpUGE(
      Wide, ConstantInt::get(Wide->getType(), Plan.MinTrips - 1), "ivsr.long");
  Value *Start = nullptr, *Length = nullptr;
  if (Plan.hasRows()) {
    Start = C.hoist(C.expand(First.Index->getStart(), L), L);
    Length = C.hoist(First.Divisor, L);
    Guard = B.CreateAnd(emitRowGuard(B, Plan, Start, Length, Count), Guard);
  }
  bool IsCertain = Guard == B.getTrue();
  Loop *Copy = IsCertain && !Plan.hasRows() ? nullptr : &C.addGuard(L, Guard);
  Prepare();
  if (Plan.hasRows())
    splitIntoRows(C, L, First, Start, Length, Count);
  return Copy;
}

/// Returns the loop that runs when the guard fails, if there is a guard.
static Loop *apply(Context &C, Loop &L, const DivisionPlan &Plan) {
  SmallVector<std::pair<const DivisionGroup *, Divider>> Dividers;
  Loop *Copy = applyGuard(C, L, Plan, [&] {
    for (const DivisionGroup &G : Plan.Groups)
      if (G.Method == DivisionGroup::Multiplier) {
        Value *Divisor = C.hoist(G.Divisor, *G.Host);
        IRBuilder<> B(C.enter(*G.Host));
        Dividers.emplace_back(
            &G, Divider(B, Divisor, getForm(C, G, Plan.Vectorizes)));
      } else if (G.Method == DivisionGroup::Counters) {
        replaceByCounters(C, L, G);
      }
  });
  for (const auto &[G, By] : Dividers)
    replaceByMultiplier(C, L, *G, By);
  C.sweep();
  return Copy;
}

void ivsr::reduceDivisions(Context &C, Loop &L) {
  DivisionPlan Plan = planDivisions(C, L, /*AllowRows=*/true);
  if (!Plan.Groups.empty() && !C.mayChange(L))
    return;
  report(C, Plan);
  if (Plan.Groups.empty())
    return;
  Loop *Copy = apply(C, L, Plan);
  // Short rows and negative indices still gain by a multiplier.
  if (Plan.hasRows())
    if (Plan = planDivisions(C, *Copy, /*AllowRows=*/false);
        !Plan.Groups.empty()) {
      Loop &Second = *Copy;
      Copy = apply(C, Second, Plan);
      if (C.Options.Pipeline)
        addMark(Second, ReducedMark);
    }
  if (Copy)
    addMark(*Copy, OriginalMark);
}
