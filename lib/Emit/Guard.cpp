//===- Guard.cpp - The test in front of a fast version --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Puts the tests in stages. Those that turn small sizes away come first, and
/// each read of memory waits for the tests that show that the source makes it.
///
//===----------------------------------------------------------------------===//

#include "GuardBuilder.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace weft;

unsigned GuardBuilder::getWave(const Formula &F) const {
  unsigned Wave = F.Kind == Formula::Parameter ? N.Parameters[F.Value].Wave
                  : F.Kind == Formula::Address ? N.Arrays[F.Value].Wave
                                               : 0;
  for (const Formula &Operand : F.Operands)
    Wave = std::max(Wave, getWave(Operand));
  return Wave;
}

void GuardBuilder::addStage(Guard &Result, unsigned Preloads) {
  auto Ready = std::stable_partition(
      Tests.begin(), Tests.end(),
      [&](const Formula &Test) { return getWave(Test) > Preloads; });
  if (Ready != Tests.end())
    Result.Stages.push_back(
        {Preloads, Formula::make(Formula::And, {Ready, Tests.end()})});
  Tests.erase(Ready, Tests.end());
}

/// Whether all that the source does before it first reads \p Read can be tested
/// with the preloads before that one.
bool GuardBuilder::canPreload(const Preload &Read, unsigned Position) const {
  auto IsTested = [&](const std::pair<unsigned, unsigned> &Table) {
    return N.Parameters[Table.first].Wave > Position ||
           Table.second <= Position;
  };
  return all_of(Read.StoredBefore,
                [&](unsigned Id) {
                  return ArrayWaves.count(Id) &&
                         ArrayWaves.at(Id) <= Position &&
                         all_of(TableWaves, IsTested);
                }) &&
         all_of(Read.Ranges,
                [&](unsigned Range) { return RangeWaves[Range] <= Position; });
}

/// What \p Set says of the parameters that are known after \p Preloads.
static isl::set projectOnKnown(const Nest &N, isl::set Set, unsigned Preloads) {
  Set = Set.align_params(N.getSpace(0));
  for (auto [Position, P] : enumerate(N.Parameters))
    if (P.Wave > Preloads)
      Set = Set.eliminate(isl::dim::param, Position, 1);
  return Set.coalesce();
}

/// The number of iterations that \p Worth describes, or \p Most if that is
/// less.
static Formula getWork(GuardBuilder &Builder, const Threshold &Worth,
                       int64_t Most) {
  int64_t MostExtent = int64_t(SafeMagnitude) / std::max<int64_t>(Most, 1);
  auto Cap = [](const Formula &Value, int64_t Limit) {
    // Where the sizes pass, no extent is negative.
    Formula Capped = Formula::make(Formula::Min, {Value, Limit});
    Capped.Magnitude = Limit;
    return Capped;
  };
  Formula Work = Worth.Extents.empty() ? Most : 1;
  for (const isl::pw_aff &Extent : Worth.Extents)
    Work =
        Cap(Work * Cap(Builder.toFormula(Extent), std::min(Most, MostExtent)),
            Most);
  return Work;
}

std::variant<Guard, NoGuard>
weft::makeGuard(const Nest &N, const Threshold &Worth, unsigned AddressBits) {
  Guard Result;
  isl::set Context = N.Context;
  for (const auto &[Id, Rows] : getRows(N))
    Context = Context.intersect(Rows.params()).coalesce();
  Result.Context = Context.intersect(Worth.Sizes).coalesce();
  if (isEmpty(Result.Context))
    return NoGuard{Reason::TooFewIterations};

  GuardBuilder Builder(N, Result.Context);
  isl::set Universe = N.getUniverse(0).params();
  SmallVector<Formula, 2> Cheap = {
      Builder.toTest(Worth.Sizes, Universe),
      atMost(Worth.Work, getWork(Builder, Worth, Worth.Work))};
  Builder.testLimits();
  for (const RangeAssumption &Range : N.Ranges)
    Builder.testRange(Range);
  std::optional<NoGuard> Refused = Builder.testArrays(Result, AddressBits);

  // Scanning a row costs about as much as this many iterations.
  constexpr int64_t WorkPerRow = 12, WorkPerStep = 4;
  Formula Work = getWork(Builder, Worth, int64_t(1) << 40), Rows;
  for (const RowScan &Scan : Result.Scans)
    Rows = Rows + (Scan.Last - Scan.First + 1) * WorkPerRow;
  if (!Result.Scans.empty())
    Builder.Tests.push_back(atMost(Rows, Work));
  Result.ScanSteps =
      Formula::make(Formula::FloorDiv, {Work, WorkPerStep}) + Rows;

  isl::set Tested = Universe;
  for (unsigned Position = 0; !Refused; ++Position) {
    while (!Cheap.empty() && Builder.getWave(Cheap.front()) <= Position) {
      Result.Stages.push_back({Position, Cheap.front()});
      if (Cheap.size() == 2)
        Tested = Tested.intersect(Worth.Sizes);
      Cheap.erase(Cheap.begin());
    }
    bool IsLast = Position == N.Preloads.size();
    if (!IsLast && !N.Preloads[Position].Runs)
      continue;
    isl::set Known = projectOnKnown(N, Result.Context, Position);
    if (!isSubset(Tested, Known))
      Builder.Tests.push_back(Builder.toTest(
          Known, IsLast ? Tested : projectOnKnown(N, Tested, Position)));
    if (!IsLast && (!isSubset(Known, *N.Preloads[Position].Runs) ||
                    !Builder.canPreload(N.Preloads[Position], Position) ||
                    (!isSubset(Tested, Known) &&
                     Builder.getWave(Builder.Tests.back()) > Position)))
      Refused = NoGuard{Reason::ReloadedUnderCondition};
    Tested = Known;
    Builder.addStage(Result, Position);
    if (IsLast)
      break;
  }
  if (Builder.HasFailed || N.getIsl().hasFailed())
    return NoGuard{Reason::OverBudget};
  if (Refused)
    return *Refused;
  return Result;
}
