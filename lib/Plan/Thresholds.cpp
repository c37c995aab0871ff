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

/// Whether the \p Path to statement \p Id ends in a block without rows whose
/// lanes are the source's inner loop. LLVM vectorizes that too, so the block
/// saves only the loads and stores of what it holds.
static bool onlyHolds(const Nest &N, unsigned Id, LoopPathRef Path) {
  const auto *Start = find_if(Path, std::mem_fn(&ScheduleLoop::StartsBlock));
  return Start != Path.end() && !(*Start)->isTile() &&
         Path.back()->getDim(Id) + 1 == N.Statements[Id].getDepth();
}

/// How often \p Loop, which is on the \p Path to statement \p Id and is no loop
/// over tiles, must run for the plan to beat the source. Zero if that does not
/// matter. It is thought to run \p Expected times.
static int64_t getLeastTrips(const Nest &N, unsigned Id, LoopPathRef Path,
                             const ScheduleLoop &Loop, int64_t Expected) {
  // Fewer steps of a sweep do not pay for setting up a block.
  constexpr int64_t LeastSweep = 3;
  // With fewer, the core by itself overlaps the rows that a scalar block would,
  // unless they divide.
  constexpr int64_t LeastScalarSweep = 12;
  const Statement &S = N.Statements[Id];
  auto Has = [&](std::initializer_list<Operation> Ops) {
    return any_of(N.getExprs(S),
                  [&](ExprId Node) { return is_contained(Ops, N[Node].Op); });
  };
  bool IsInnermost = &Loop == Path.back();
  bool WasInnermost = Loop.getDim(Id) + 1 == S.getDepth();
  const auto *Start = find_if(Path, std::mem_fn(&ScheduleLoop::StartsBlock));
  // The same goes for a short loop that moves outwards, if no vectors come of
  // that.
  if (Start == Path.end())
    return IsInnermost != WasInnermost &&
                   (IsInnermost || Has({Operation::Lookup}))
               ? MinimumInnerTrips
               : 0;
  if (find(Path, &Loop) < Start)
    return 0;
  if (Loop.Role == ScheduleLoop::Rows)
    return (*Start)->TileSize;
  auto Repeat = [&](int64_t Trips, int64_t Times) {
    return Trips * std::clamp<int64_t>(Expected / Trips, 1, Times);
  };
  // What is left over of a block runs slower than the source did, and the rest
  // has to make up for it. A triangle leaves a corner of each block over.
  auto IsBox = [&] { return isl_set_is_box(S.Domain.get()) == isl_bool_true; };
  if (!IsInnermost)
    return Path.back()->Role == ScheduleLoop::Rows &&
                   !Has({Operation::Div, Operation::FDiv, Operation::Sqrt,
                         Operation::Call})
               ? Repeat(LeastScalarSweep, IsBox() ? 1 : 4)
               : LeastSweep;
  if ((*Start)->isTile())
    return MinimumInnerTrips;
  if (onlyHolds(N, Id, Path))
    return Repeat(std::max<int64_t>(MinimumInnerTrips, Start[-1]->TileSize), 3);
  bool WasSlow = any_of(N.getExprs(S), [&](ExprId Node) {
    return getInfo(N[Node].Op).Latency >= getInfo(Operation::Mul).Latency;
  });
  return Repeat(MinimumInnerTrips, WasSlow && IsBox() ? 1 : 2);
}

void weft::setThreshold(Plan &Result, ArrayRef<StatementSize> Sizes) {
  // Statements with less than this share of the work do not decide.
  constexpr double MinorShare = 0.05;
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
  int64_t Work = std::clamp(
      MinimumWork * std::max<int64_t>(1, Arrays / UsualArrays) / Busy,
      LeastWork, MinimumWork);
  std::vector<LoopPath> Paths =
      getPaths(Result.Checked.getOrder(), N.Statements.size());
  unsigned Main = Heaviest - Sizes.begin();
  // The source then takes a vector in the time of an iteration.
  if (onlyHolds(N, Main, Paths[Main]))
    Work *= Paths[Main].back()->Lanes;
  requireWork(Result, N, Main, Work);

  for (auto [Id, S] : enumerate(N.Statements)) {
    if (Sizes[Id].Instances < MinorShare * Heaviest->Instances)
      continue;
    for (const ScheduleLoop *Loop : Paths[Id]) {
      unsigned Dim = Loop->getDim(Id);
      auto Expected = int64_t(std::min(Sizes[Id].Trips[Dim], SafeMagnitude));
      if (int64_t Trips =
              Loop->isTile() ? 0
                             : getLeastTrips(N, Id, Paths[Id], *Loop, Expected);
          Trips && Expected >= Trips)
        requireTrips(Result, Id, Dim, Trips);
    }
  }
}
