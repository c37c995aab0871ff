//===- Thresholds.cpp - The sizes from which a plan is used ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Thresholds.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace weft;

isl::pw_aff weft::getExtent(const Nest &N, const Statement &S, unsigned Dim) {
  isl::set Domain = S.Domain.align_params(N.getSpace(0));
  for (auto [Position, P] : enumerate(N.Parameters))
    if (P.Limit == 1)
      Domain = Domain.eliminate(isl::dim::param, Position, 1);
  Domain = isl::manage(isl_set_from_basic_set(
      isl_set_simple_hull(isl_set_remove_divs(Domain.release()))));
  if (isl_set_is_bounded(Domain.get()) != isl_bool_true)
    Domain = S.Domain;
  return addConstant(Domain.dim_max(Dim).sub(Domain.dim_min(Dim)), 1);
}

void weft::requireTrips(Plan &Result, unsigned Id, unsigned Dim,
                        int64_t Trips) {
  const Nest &N = Result.Checked.getNest();
  isl::set &Sizes = Result.Worth.Sizes;
  isl::set Long = getNonNegativeSet(
      addConstant(getExtent(N, N.Statements[Id], Dim), -Trips));
  if (isSubset(Sizes.intersect(N.Context), Long))
    return;
  Sizes = Sizes.intersect(Long);
  Result.LongLoops.emplace_back(N.Statements[Id].Loops[Dim], Trips);
}

void weft::requireWork(Plan &Result, const Nest &N, unsigned Id, int64_t Work,
                       unsigned DimMask) {
  Threshold &Worth = Result.Worth;
  Worth.Work = Work;
  Worth.Extents.clear();
  for (unsigned Dim = 0; Dim < N.Statements[Id].getDepth(); ++Dim)
    if (DimMask >> Dim & 1) {
      Worth.Extents.push_back(getExtent(N, N.Statements[Id], Dim));
      Worth.Sizes = Worth.Sizes.intersect(Worth.Extents.back().domain());
    }
}

static unsigned findHeaviest(ArrayRef<StatementSize> Sizes) {
  return max_element(Sizes,
                     [](const StatementSize &A, const StatementSize &B) {
                       return A.Instances < B.Instances;
                     }) -
         Sizes.begin();
}

void weft::requireData(Plan &Result, const Nest &Source,
                       ArrayRef<StatementSize> Sizes, double Bytes) {
  unsigned Id = findHeaviest(Sizes), DimMask = 0;
  std::map<unsigned, unsigned> ElementBytes;
  for (const Statement &S : Source.Statements)
    for (const AccessUse &Use : Source.getAccesses(S))
      if (Source.isMemory(Use.Element)) {
        ElementBytes[Use.Element.Array] = Use.Element.Bytes;
        DimMask |= &S == &Source.Statements[Id] ? Use.Element.getDimMask() : 0;
      }
  unsigned PerIteration = 0;
  for (auto [Array, Own] : ElementBytes)
    PerIteration += Own;
  if (DimMask && Bytes / PerIteration > Result.Worth.Work)
    requireWork(Result, Source, Id, bit_floor(uint64_t(Bytes / PerIteration)),
                DimMask);
}

void weft::setThreshold(Plan &Result, ArrayRef<StatementSize> Sizes) {
  // Statements with less than this share of the work do not decide.
  constexpr double MinorShare = 0.05;
  // Fewer steps of a sweep do not pay for setting up a block.
  constexpr int64_t LeastSweep = 3;
  const Nest &N = Result.Checked.getNest();
  const StatementSize *Heaviest = &Sizes[findHeaviest(Sizes)];
  // The guard takes longer the more arrays there are, and so does an iteration
  // the more statements it has.
  constexpr int64_t UsualArrays = 4, LeastWork = 64;
  int64_t Arrays = count_if(
      N.Arrays, [](const Array &A) { return A.Kind == Array::Memory; });
  int64_t Busy = count_if(Sizes, [&](const StatementSize &Size) {
    return Size.Instances == Heaviest->Instances;
  });
  requireWork(Result, N, Heaviest - Sizes.begin(),
              std::clamp(MinimumWork *
                             std::max<int64_t>(1, Arrays / UsualArrays) / Busy,
                         LeastWork, MinimumWork));

  std::vector<LoopPath> Paths =
      getPaths(Result.Checked.getOrder(), N.Statements.size());
  for (auto [Id, S] : enumerate(N.Statements)) {
    if (Sizes[Id].Instances < MinorShare * Heaviest->Instances)
      continue;
    bool IsInBlock = false;
    int64_t Height = 0;
    for (const ScheduleLoop *Loop : Paths[Id]) {
      unsigned Dim = Loop->getDim(Id);
      IsInBlock |= Loop->StartsBlock;
      if (Loop->StartsBlock)
        Height = Loop->TileSize;
      bool IsNewInner =
          Loop == Paths[Id].back() && (IsInBlock || Dim + 1 != S.getDepth());
      int64_t Trips = Loop->Role == ScheduleLoop::Rows ? Height
                      : IsNewInner                     ? MinimumInnerTrips
                      : IsInBlock && !Loop->isTile()   ? LeastSweep
                                                       : 0;
      if (Trips && Sizes[Id].Trips[Dim] >= Trips)
        requireTrips(Result, Id, Dim, Trips);
    }
  }
}
