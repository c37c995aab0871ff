//===- Strips.cpp - Tiles that are chosen before the order inside them ----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Search.h"
#include "weft/Support/Limits.h"
#include "weft/Transform/Steps.h"
#include <cmath>

using namespace llvm;
using namespace weft;

/// Strips for expanded scalars: long enough to stream, and short enough that a
/// strip of every row may stay in cache. The second is a multiple of every
/// height of a block.
constexpr unsigned StripSizes[] = {512, 48};

/// The second side of a buffer that a block sums into.
constexpr unsigned SecondStripBytes = 256;

/// Under -weft-force, so that small tests cross the edges of strips.
constexpr unsigned ForcedStripSize = 8;

/// A loop over strips can give scalars a buffer, which frees their users.
void Search::addStrips(Schedule &Candidates, LoopPathRef Path,
                       const Schedule &Group, ArrayRef<ScheduleLoop> Loops,
                       ArrayRef<unsigned> Unbounded) {
  if (Unbounded.empty() || !isAllowed(Step::Distribute))
    return;
  auto Tiles =
      to_vector(make_filter_range(Path, std::mem_fn(&ScheduleLoop::isTile)));
  uint64_t Bytes = 0;
  for (auto [Scalar, A] : enumerate(N.Arrays))
    if (A.Kind == Array::Scalar && A.Rank && !Deps.getUsers(Scalar).empty())
      Bytes += A.Unit;
  uint64_t Room = limits::StackBytes / 2;

  SmallVector<unsigned, 2> Sizes;
  if (Tiles.empty()) {
    for (unsigned Size : StripSizes)
      Sizes.push_back(std::min<unsigned>(Size, bit_floor(Room / Bytes)));
  } else if (Tiles.size() == 1 && Tiles[0] == Path.back() &&
             Tiles[0]->TileSize <= StripSizes[1] && isAllowed(Step::Jam) &&
             any_of(Group, [&](const ScheduleNode &Chain) {
               return hasSum(Chain.getStatement());
             })) {
    // Only the scalars that live across a loop will need their buffer.
    uint64_t Held = 0;
    for (unsigned Scalar : Unbounded)
      if (any_of(Deps.getUsers(Scalar), [&](unsigned User) {
            return N.Statements[User].getDepth() > N.Arrays[Scalar].Rank;
          }))
        Held += N.Arrays[Scalar].Unit;
    if (Held)
      Sizes.push_back(bit_floor(SecondStripBytes / Held));
  }

  size_t Plain = Candidates.size();
  for (ScheduleLoop Loop : Loops) {
    unsigned Id = Loop.Members.front().Statement;
    if (!Tiles.empty() && Tiles[0]->getDim(Id) == Loop.getDim(Id))
      continue;
    for (unsigned Size : Sizes) {
      Size = Options.Force ? std::min(Size, ForcedStripSize) : Size;
      if (Size >= 2 && std::exchange(Loop.TileSize, Size) != Size)
        addCandidates(Candidates, Path, Loop, Group);
    }
  }
  // Strips that buffer nothing are tiles, which are chosen later.
  auto IsNeedless = [&](const ScheduleNode &Node) {
    std::vector<ScalarStorage> Storage = getStorage(Deps, wrap(Path, {Node}));
    return !fitsStack(Path, Node) || (!Tiles.empty() && !Node.holdsBlock()) ||
           all_of(Unbounded, [&](unsigned Scalar) {
             return Storage[Scalar].isRegister();
           });
  };
  Candidates.erase(
      std::remove_if(Candidates.begin() + Plain, Candidates.end(), IsNeedless),
      Candidates.end());
}

int64_t Search::getSlant(const Statement &S) {
  return S.Moved && S.Moved->Indices.size() >= 2
             ? -S.Moved->Indices[1].getDimCoefficient(0).getConstant()
             : 0;
}

/// For a nest that is skewed in time: several steps over a few rows at once, as
/// many as stay in the second level of cache, or else in the third.
void Search::addTimeTiles(Schedule &Candidates, const Schedule &Group,
                          unsigned Lead, ArrayRef<ScheduleLoop> Loops) {
  const Statement &S = N.Statements[Lead];
  auto Find = [&](unsigned Dim) {
    return find_if(Loops, [&](const ScheduleLoop &Loop) {
      return all_of(Loop.Members, [&](const ScheduleLoop::Member &M) {
        return M.Dim == Dim;
      });
    });
  };
  int64_t Slant = getSlant(S);
  if (Slant <= 0 || !isAllowed(Step::Tile) || Find(0) == Loops.end() ||
      Find(1) == Loops.end())
    return;

  std::map<unsigned, double> Strides;
  for (const ScheduleNode &Chain : Group)
    for (const AccessUse &Use : Deps.getAccesses(Chain.getStatement()))
      if (N.isMemory(Use.Element)) {
        double &Stride = Strides[Use.Element.Array];
        Stride = std::max(Stride, getByteStrides(N, Use.Element, 2)[1]);
      }
  double RowBytes = 1;
  for (auto [Array, Stride] : Strides)
    RowBytes += Stride;

  constexpr double MostSteps = 16, LeastSteps = 3;
  for (const MemoryLevel &Level :
       ArrayRef(Costs.getTarget().Levels).slice(1, 2)) {
    double Rows = Level.Lines * Level.LineBytes / RowBytes;
    double Steps = std::min(MostSteps, std::floor(0.7 * Rows / Slant));
    if (Steps < LeastSteps && !Options.Force)
      continue;
    ScheduleLoop Time = *Find(0), Space = *Find(1);
    Time.TileSize = Options.Force ? 3 : Steps;
    Space.TileSize =
        Options.Force ? 5 : std::max(2.0, 0.8 * (Rows - Steps * Slant));
    Schedule Inside;
    addCandidates(Inside, &Time, Space, Group);
    if (Options.Force && !Inside.empty())
      Candidates.clear();
    for (ScheduleNode &Node : Inside)
      Candidates.push_back({Time, {std::move(Node)}});
    return;
  }
}
