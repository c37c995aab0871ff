//===- Align.cpp - Shifting and skewing -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// An index x becomes x + f * t + c, where t is the index of the loop around,
/// and c a constant for each source loop. Every dependence bounds a difference
/// of two constants from below, so the least ones are longest paths.
///
//===----------------------------------------------------------------------===//

#include "weft/Transform/Reindex.h"

using namespace llvm;
using namespace weft;

/// Beyond these, the edges of a tile or fused loop outweigh its inside.
constexpr int64_t MaxFactor = 12;
constexpr int64_t MaxShift = 32;

/// The least value over \p D of the sink's x + Factor * t less the source's,
/// where x is at \p Dim and t before it, and all further out are equal. It is
/// the greatest integer if there are no such pairs.
static std::optional<int64_t> getLeastGap(const Nest &N, const Dependence &D,
                                          unsigned Dim, int64_t Factor,
                                          bool OnlyAcrossRows = false) {
  unsigned SourceDepth = N.Statements[D.Source].getDepth();
  isl::map Pairs = equateOuter(D.Pairs.get(), Dim ? Dim - 1 : 0);
  if (OnlyAcrossRows)
    Pairs = Pairs.order_lt(isl::dim::in, Dim - 1, isl::dim::out, Dim - 1);
  if (isEmpty(Pairs))
    return INT32_MAX;
  auto GetGap = [&](unsigned At) {
    return Polynomial::dim(SourceDepth + At) - Polynomial::dim(At);
  };
  return getMinimum(
      isl::manage(isl_set_flatten(Pairs.wrap().release())),
      N.toAff(Dim ? GetGap(Dim) + GetGap(Dim - 1) * Factor : GetGap(Dim),
              SourceDepth + N.Statements[D.Sink].getDepth()));
}

/// How much further the sink of \p D should lie behind. A load of what single
/// loops have stored a few iterations before would keep them from being
/// vectorized.
static int64_t getSlack(const Nest &N, const Dependence &D, int64_t LeastGap) {
  if (!D.IsFlow || N.Statements[D.Source].getDepth() != 1 ||
      N.Statements[D.Sink].getDepth() != 1)
    return 0;
  isl::set Gaps = isl::manage(isl_map_deltas(D.Pairs.get().copy()));
  return toInteger(Gaps.dim_max_val(0)) == LeastGap ? 0 : FarDistance;
}

/// For each source loop at \p Dim, the least constant that leaves no dependence
/// running backward, if there are such constants.
static std::optional<std::map<unsigned, int64_t>>
findShifts(const Dependences &Deps, unsigned Dim, int64_t Factor) {
  const Nest &N = Deps.getNest();
  struct Bound {
    unsigned From, To;
    int64_t Least;
  };
  std::vector<Bound> Bounds;
  std::map<unsigned, int64_t> Shifts;
  for (auto [Id, S] : enumerate(N.Statements)) {
    if (S.getDepth() <= Dim)
      continue;
    Shifts[S.Loops[Dim]] = 0;
    for (const Dependence &D : Deps.from(Id)) {
      const Statement &Sink = N.Statements[D.Sink];
      if (Sink.getDepth() <= Dim || (Dim == 0 && Sink.Loops[0] == S.Loops[0]))
        continue;
      // Loops that cannot fuse need not keep others from it.
      if (std::optional<int64_t> Gap = getLeastGap(N, D, Dim, Factor);
          Gap && *Gap >= -MaxShift)
        Bounds.push_back(
            {S.Loops[Dim], Sink.Loops[Dim], getSlack(N, D, *Gap) - *Gap});
      else if (Dim)
        return std::nullopt;
    }
  }
  // A neighbour that lags needlessly is brought forward, to take its values in
  // the iteration that makes them.
  for (const Bound &B : Bounds)
    if (Dim == 0 && B.Least >= -MaxShift)
      Shifts[B.To] = INT32_MIN;
  for (size_t Round = 0; Round <= Shifts.size(); ++Round) {
    bool Changed = false;
    for (const Bound &B : Bounds)
      if (int64_t Needed = Shifts[B.From] + B.Least; Needed > Shifts[B.To]) {
        Shifts[B.To] = Needed;
        Changed = true;
      }
    if (!Changed)
      return Shifts;
  }
  return std::nullopt;
}

std::optional<Nest> weft::shiftForFusion(const Dependences &Deps) {
  std::optional<std::map<unsigned, int64_t>> Shifts = findShifts(Deps, 0, 0);
  if (!Shifts || all_of(*Shifts, [](const auto &S) { return S.second == 0; }))
    return std::nullopt;
  Nest N = Deps.getNest();
  for (Statement &S : N.Statements)
    if (S.getDepth())
      reindex(N, S, 0, Polynomial::dim(0) - (*Shifts)[S.Loops[0]]);
  return N;
}

std::optional<Nest> weft::skewInTime(const Dependences &Deps) {
  const Nest &Source = Deps.getNest();
  // The buffers of a scalar would have to grow with the tile.
  auto Sweeps = [&](const Statement &S) {
    bool IsMemory = Source.isMemory(S.Target);
    return S.getDepth() >= 2 && S.Loops[0] == Source.Statements[0].Loops[0] &&
           (IsMemory ? !(S.Target.getDimMask() & 1)
                     : (S.Target.getDimMask() & 3) == 3);
  };
  if (Source.Statements[0].Loops.empty() ||
      !all_of(Source.Statements, Sweeps) || !findShifts(Deps, 1, MaxFactor))
    return std::nullopt;
  for (int64_t Factor = 0; Factor <= MaxFactor; ++Factor) {
    std::optional<std::map<unsigned, int64_t>> Shifts =
        findShifts(Deps, 1, Factor);
    if (!Shifts)
      continue;
    if (Factor == 0)
      break;
    Nest N = Source;
    for (Statement &S : N.Statements)
      reindex(N, S, 1,
              Polynomial::dim(1) - Polynomial::dim(0) * Factor -
                  (*Shifts)[S.Loops[1]]);
    return N;
  }
  return std::nullopt;
}

/// The least factor that puts each dependence from one row of the innermost
/// loop \p Loop to a later one strictly ahead. Zero if the rows are free, or if
/// the loop has no recurrence of its own.
static int64_t findSlope(const Dependences &Deps, const ScheduleNode &Loop,
                         LoopPathRef Path) {
  const Nest &N = Deps.getNest();
  if (!Deps.find(Loop.Loop, Loop.Loop, [&](const Dependence &D) {
        return D.IsFlow && !D.IsReorderable && D.isCarriedBy(Path, Loop.Loop);
      }))
    return 0;
  // The iterations of a loop that carries nothing overlap as they are.
  for (auto [Depth, Outer] : enumerate(Path))
    if (!Deps.find(Loop.Loop, Loop.Loop,
                   [&, Depth = Depth, Outer = Outer](const Dependence &D) {
                     return D.isCarriedBy(Path.take_front(Depth), *Outer);
                   }))
      return 0;
  for (int64_t Factor = 0; Factor <= MaxFactor / 2; ++Factor)
    if (!Deps.find(Loop.Loop, Loop.Loop, [&](const Dependence &D) {
          return getLeastGap(N, D, Path.size(), Factor, true).value_or(0) < 1;
        }))
      return Factor;
  return 0;
}

std::optional<Nest> weft::skewWavefronts(const Dependences &Deps) {
  std::optional<Nest> N;
  walk(getSourceSchedule(Deps.getNest()), [&](const ScheduleNode &Node,
                                              LoopPathRef Path) {
    int64_t Factor =
        Node.isInnermost() && !Path.empty() ? findSlope(Deps, Node, Path) : 0;
    if (!Factor)
      return;
    if (!N)
      N = Deps.getNest();
    for (auto [Id, Dim] : Node.Loop.Members)
      reindex(*N, N->Statements[Id], Dim,
              Polynomial::dim(Dim) - Polynomial::dim(Dim - 1) * Factor);
  });
  return N;
}
