//===- Traffic.cpp - Predicted cycles lost to misses ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// For each level of memory, a loop keeps what it reuses if the data of one of
/// its iterations fits. The outermost such loops fetch their footprint once for
/// each time they run.
///
//===----------------------------------------------------------------------===//

#include "Traffic.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"
#include <cmath>

using namespace llvm;
using namespace weft;

/// Stores leave in order, so their misses overlap less than those of loads.
constexpr double ScatteredWrite = 1.5;

constexpr double TrackedStreams = 12;

/// A stride that is a greater multiple of another is a dimension of its own.
constexpr double MaxSlant = 12;

SmallVector<double, 4>
weft::getByteStrides(const Nest &N, const Access &Element, unsigned Depth) {
  SmallVector<double, 4> Strides;
  for (unsigned Dim = 0; Dim < Depth; ++Dim)
    Strides.push_back(
        std::abs(N.getStride(Element, Dim).evaluate([&](Variable V) -> double {
          return N.Parameters[V.Index].Estimate;
        })));
  return Strides;
}

SmallVector<double, 4> weft::getRanges(const StatementSize &Size,
                                       unsigned Statement, LoopPathRef Path) {
  SmallVector<double, 4> Ranges = Size.Trips;
  for (const ScheduleLoop *Loop : Path) {
    double &Range = Ranges[Loop->getDim(Statement)];
    Range = std::min<double>(Range, Loop->isTile() ? Loop->TileSize : 1);
  }
  return Ranges;
}

TrafficModel::TrafficModel(const Dependences &Deps, const Machine &Target,
                           ArrayRef<StatementSize> Sizes)
    : Target(Target), Sizes(Sizes), References(Sizes.size()) {
  const Nest &N = Deps.getNest();
  std::map<Polynomial, unsigned> Offsets;
  for (auto [Id, S] : enumerate(N.Statements))
    for (const auto &[Element, IsWrite] : Deps.getAccesses(Id)) {
      if (!N.isMemory(Element))
        continue;
      Reference &R = References[Id].emplace_back();
      R.Array = Element.Array;
      R.Bytes = Element.Bytes;
      R.IsWrite = IsWrite;
      R.Strides = getByteStrides(N, Element, S.getDepth());
      for (unsigned Dim = 0; Dim < S.getDepth(); ++Dim)
        if (R.Strides[Dim] > 0)
          R.Dims.push_back(Dim);
      stable_sort(R.Dims, [&](unsigned A, unsigned B) {
        return R.Strides[A] < R.Strides[B];
      });
      for (Polynomial Rest : Element.Subscripts) {
        Reference::Subscript &Subscript = R.Subscripts.emplace_back();
        for (unsigned Dim = 0; Dim < S.getDepth(); ++Dim) {
          Subscript.Coefficients.push_back(
              Rest.getDimCoefficient(Dim).getConstant());
          Rest = Rest.substituteDim(Dim, 0);
        }
        Subscript.Constant = Rest.getConstant();
        Subscript.Offset =
            Offsets.try_emplace(Rest - Subscript.Constant, Offsets.size())
                .first->second;
      }
    }
  for (std::vector<Reference> &All : References)
    for (Reference &R : All)
      setHalo(R, All);
}

void TrafficModel::setHalo(Reference &R, ArrayRef<Reference> All) {
  // Further apart, two references are separate streams.
  constexpr double MaxHalo = 8;
  R.Halo.assign(R.Strides.size(), 0);
  for (const Reference &Other : All)
    if (Other.Array == R.Array && Other.Strides == R.Strides)
      for (auto [Own, Its] : zip(R.Subscripts, Other.Subscripts))
        for (unsigned Dim : R.Dims)
          if (double Gap = std::abs(double(Own.Constant) - Its.Constant);
              Own.Coefficients[Dim] && Gap <= MaxHalo)
            R.Halo[Dim] = std::max(R.Halo[Dim], Gap);
}

double TrafficModel::getSpread(unsigned Statement, unsigned Dim) const {
  double Bytes = 0;
  for (const Reference &R : References[Statement])
    Bytes += std::min(R.Strides[Dim], Target.Levels[0].LineBytes);
  return Bytes;
}

/// Equal for references that cover about the same part of an array in one
/// iteration of \p Path. A collision only misjudges a cost.
uint64_t TrafficModel::getRegionKey(const Reference &R, unsigned Statement,
                                    LoopPathRef Path) {
  uint64_t Key = R.Array;
  auto Mix = [&](uint64_t Value) { Key = Key * 1000003 + Value; };
  for (const Reference::Subscript &Subscript : R.Subscripts) {
    size_t Moving = Subscript.Coefficients.size() -
                    count(Subscript.Coefficients, int64_t(0));
    for (const ScheduleLoop *Loop : Path) {
      int64_t Coefficient = Subscript.Coefficients[Loop->getDim(Statement)];
      Mix(Coefficient);
      Moving -= Coefficient && !Loop->isTile();
    }
    Mix(Subscript.Offset);
    // Neighbouring rows are different data until a loop sweeps over them.
    if (!Moving && &Subscript != &R.Subscripts.back())
      Mix(Subscript.Constant);
  }
  return Key >> 1;
}

struct TrafficModel::Query {
  const MemoryLevel &Level;
  ArrayRef<LoopPath> Paths;
};

TrafficModel::Extent TrafficModel::getExtent(const Reference &R,
                                             ArrayRef<double> Ranges,
                                             double LineBytes) {
  double Span = R.Bytes, Runs = 1, LastStride = 0, LastRange = 1;
  for (unsigned Dim : R.Dims) {
    double Stride = R.Strides[Dim], Range = Ranges[Dim];
    if (Range > 1)
      Range += R.Halo[Dim];
    if (Stride <= std::max(Span, LineBytes)) {
      Span += (Range - 1) * Stride;
      continue;
    }
    // Two indices of one subscript, as in a[y + k] or a[y - 2 * t], add up.
    if (double Steps = Stride / LastStride;
        LastStride && Steps == std::floor(Steps) && Steps <= LastRange &&
        Steps <= MaxSlant) {
      Runs *= (LastRange + (Range - 1) * Steps) / LastRange;
      LastRange += (Range - 1) * Steps;
      continue;
    }
    Runs *= Range;
    LastStride = Stride;
    LastRange = Range;
  }
  return {Runs, 1 + (Span - R.Bytes) / LineBytes};
}

TrafficModel::Footprint TrafficModel::measure(const Query &Q,
                                              ArrayRef<ScheduleNode> Nodes,
                                              LoopPathRef Path) const {
  const MemoryLevel &Level = Q.Level;
  SmallMapVector<uint64_t, Footprint, 8> Regions;
  for (const ScheduleNode &Node : Nodes)
    for (const ScheduleLoop::Member &M : Node.Loop.Members) {
      unsigned Id = M.Statement;
      SmallVector<double, 4> Ranges = getRanges(Sizes[Id], Id, Path);
      double Visits = Sizes[Id].Instances;
      for (double Range : Ranges)
        Visits /= Range;
      // A prefetcher loses track of a row at the edge of each tile, unless only
      // a few rows are read before the next tile takes it up.
      SmallVector<double, 4> InTile = Ranges;
      auto GoesOn = [&](const ScheduleLoop *Tile, const ScheduleLoop *Next) {
        return Tile->getDim(Id) == Next->getDim(Id) ||
               (Next->StartsBlock && !Next->isTile() &&
                Q.Paths[Id].end()[-2] == Next &&
                getRanges(
                    Sizes[Id], Id,
                    LoopPathRef(Q.Paths[Id]).drop_back(2))[Next->getDim(Id)] <=
                    TrackedStreams);
      };
      for (auto [Loop, Next] :
           zip(Q.Paths[Id], drop_begin(Q.Paths[Id], !Q.Paths[Id].empty())))
        if (double &Range = InTile[Loop->getDim(Id)];
            Loop->isTile() && !GoesOn(Loop, Next))
          Range = std::min<double>(Range, Loop->TileSize);

      for (const Reference &R : References[Id]) {
        Extent Whole = getExtent(R, Ranges, Level.LineBytes);
        double Lines = Whole.Runs * Whole.LinesPerRun;
        double LineCycles = Level.StreamCycles;
        // A block reads through a panel what it cannot read along its lanes.
        if (!Q.Paths[Id].empty() &&
            Q.Paths[Id].back()->Role == ScheduleLoop::Plain &&
            R.Strides[Q.Paths[Id].back()->getDim(Id)] > Level.LineBytes)
          LineCycles = Level.ScatterCycles * (R.IsWrite ? ScatteredWrite : 1);
        LineCycles +=
            Level.RunCycles / getExtent(R, InTile, Level.LineBytes).LinesPerRun;
        Footprint &Region = Regions[getRegionKey(R, Id, Path)];
        Region.Lines = std::max(Region.Lines, Lines);
        Region.Cycles = std::max(Region.Cycles, Visits * Lines * LineCycles);
      }
    }
  Footprint Total;
  for (const auto &[Key, Region] : Regions) {
    Total.Lines += Region.Lines;
    Total.Cycles += Region.Cycles;
  }
  return Total;
}

/// For nodes that together do not fit.
double TrafficModel::estimateMisses(const Query &Q, const Schedule &Nodes,
                                    LoopPathRef Path) const {
  double Cycles = 0;
  for (const ScheduleNode &Node : Nodes) {
    LoopPath Inside = extend(Path, Node.Loop);
    if (Node.isLeaf() || Node.isInnermost() ||
        measure(Q, Node.Body, Inside).Lines <= Q.Level.Lines)
      Cycles += measure(Q, Node, Path).Cycles;
    else
      Cycles += estimateMisses(Q, Node.Body, Inside);
  }
  return Cycles;
}

double TrafficModel::estimate(const Schedule &Order) const {
  std::vector<LoopPath> Paths = getPaths(Order, Sizes.size());
  double Cycles = 0;
  for (const MemoryLevel &Level : Target.Levels)
    if (Query Q{Level, Paths}; measure(Q, Order, {}).Lines > Level.Lines)
      Cycles += estimateMisses(Q, Order, {});
  return Cycles;
}
