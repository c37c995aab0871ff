//===- Tiling.cpp - Chooses tiles and their sizes -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Search.h"
#include "weft/Transform/Steps.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace weft;

/// Zero leaves a loop whole.
constexpr unsigned TileSizes[] = {0, 1024, 512, 256, 128, 64, 32, 16, 8};
/// Tiles complicate bounds and cut streams short in ways that the model does
/// not see, so they must save this much.
constexpr double TileGain = 0.85;
constexpr double SkewedTileGain = 0.92;
/// Under -weft-force: small and odd, so that small tests cross many edges.
constexpr unsigned ForcedTileSize = 7;

Cycles Search::weigh(LoopPathRef Path, Schedule Nodes) {
  for (const ScheduleNode &Node : Nodes)
    charge(Node.Loop.Members.size());
  return Costs.estimate(wrap(Path, std::move(Nodes)));
}

double Search::weighTiled(LoopPathRef Path, Schedule Nodes) {
  for (ScheduleNode &Node : Nodes)
    Node = addTiles(Path, std::move(Node));
  return weigh(Path, std::move(Nodes)).getTotal();
}

bool Search::fitsStack(LoopPathRef Path, const ScheduleNode &Node) const {
  return !findOversized(N, getStorage(Deps, wrap(Path, {Node})));
}

/// The positions in the band of \p Node whose tiles may be run from its top.
SmallVector<unsigned> Search::getTileableLoops(LoopPathRef Path,
                                               const ScheduleNode &Node) const {
  SmallVector<unsigned> Positions;
  LoopPath Band = getBand(Node);
  for (auto [Position, Loop] : enumerate(Band)) {
    bool HasTiles = any_of(Loop->Members, [&](const ScheduleLoop::Member &M) {
      return any_of(concat<const ScheduleLoop *const>(Path, LoopPathRef(Band)),
                    [&](const ScheduleLoop *Other) {
                      return Other->isTile() &&
                             Other->getDim(M.Statement) == M.Dim;
                    });
    });
    if (HasTiles || Deps.findReversed(Path, *Loop))
      continue;
    SmallVector<unsigned> Alone(Position + 1);
    Alone.back() = 2;
    if (fitsStack(Path, tile(Node, Alone)))
      Positions.push_back(Position);
  }
  // Tiles of the top loop alone would change nothing.
  if (Positions.size() == 1 && Positions.front() == 0)
    Positions.clear();
  return Positions;
}

/// \p Node with the best tiles around its band, which may be none.
ScheduleNode Search::tileBand(LoopPathRef Path, const ScheduleNode &Node) {
  SmallVector<unsigned> Positions = getTileableLoops(Path, Node);
  if (Positions.empty())
    return Node;
  LoopPath Band = getBand(Node);
  auto GetUniform = [&](unsigned Size) {
    SmallVector<unsigned> Sizes(Band.size());
    for (unsigned Position : Positions)
      Sizes[Position] = Size;
    return Sizes;
  };
  if (Options.TileSize || isForced(Step::Tile)) {
    ScheduleNode Result = tile(
        Node, GetUniform(Options.TileSize ? Options.TileSize : ForcedTileSize));
    return fitsStack(Path, Result) ? Result : Node;
  }

  SmallVector<unsigned> Best = GetUniform(0);
  double BestCost = weigh(Path, {Node}).getTotal();
  std::set<SmallVector<unsigned>> Tried = {Best};
  auto Try = [&](SmallVector<unsigned> Sizes) {
    for (auto [Size, Loop] : zip(Sizes, Band))
      if (all_of(Loop->Members, [&, Size = Size](ScheduleLoop::Member M) {
            return Costs.getSize(M.Statement).Trips[M.Dim] <= Size;
          }))
        Size = 0;
    if (!Tried.insert(Sizes).second || isOverBudget())
      return;
    // Each loop over tiles must earn its place.
    constexpr double PerTileLoop = 0.01;
    ScheduleNode Candidate = tile(Node, Sizes);
    double Cost = weigh(Path, {Candidate}).getTotal() *
                  (1 + PerTileLoop * (Sizes.size() - count(Sizes, 0U)));
    if (Cost < BestCost && fitsStack(Path, Candidate)) {
      Best = std::move(Sizes);
      BestCost = Cost;
    }
  };
  // Square tiles and tiles with a long last side are the starting points.
  for (unsigned Size : TileSizes) {
    SmallVector<unsigned> Sizes = GetUniform(Size);
    Try(Sizes);
    Sizes[Positions.back()] = 256;
    Try(Sizes);
  }
  for (unsigned Position : concat<unsigned>(Positions, Positions))
    for (unsigned Size : TileSizes) {
      SmallVector<unsigned> Sizes = Best;
      Sizes[Position] = Size;
      Try(Sizes);
    }
  return tile(Node, Best);
}

/// \p Node with tiles around its own band or further in, whichever is best.
ScheduleNode Search::addTiles(LoopPathRef Path, ScheduleNode Node) {
  if (Node.isLeaf() || Node.isInnermost() || !isAllowed(Step::Tile) ||
      isOverBudget() || Node.Loop.StartsBlock)
    return Node;
  // A block has brought its own tiles.
  if (Node.holdsBlock()) {
    for (ScheduleNode &Child : Node.Body)
      Child = addTiles(extend(Path, Node.Loop), std::move(Child));
    return Node;
  }
  std::vector<unsigned> Key = {static_cast<unsigned>(Path.size())};
  walk(wrap(Path, {Node}), [&](const ScheduleNode &Part, LoopPathRef Around) {
    append_values(Key, ~0U, Around.size(), Part.Loop.TileSize);
    for (auto [Id, Dim] : Part.Loop.Members)
      append_values(Key, Id, Dim);
  });
  if (auto Known = Tiled.find(Key); Known != Tiled.end())
    return Known->second;

  bool IsAsked = Options.TileSize || isForced(Step::Tile);
  // A skew is dropped without its tiles, and the two are judged together later.
  bool IsSkewed =
      Path.empty() &&
      getSlant(N.Statements[Node.Loop.Members.front().Statement]) > 0;
  double Gain = IsSkewed ? SkewedTileGain : TileGain;
  Cycles Plain = weigh(Path, {Node});
  if (!IsAsked && Plain.Compute > Gain * Plain.getTotal())
    return Tiled[Key] = Node;

  ScheduleNode Around = tileBand(Path, Node);
  for (ScheduleNode &Child : Node.Body)
    Child = addTiles(extend(Path, Node.Loop), std::move(Child));
  bool HasTiles = getBand(Around).size() > getBand(Node).size() ||
                  (Around.Loop.isTile() && !Node.Loop.isTile());
  if (HasTiles && (IsAsked || weigh(Path, {Around}).getTotal() <
                                  std::min(Gain * Plain.getTotal(),
                                           weigh(Path, {Node}).getTotal())))
    Node = std::move(Around);
  return Tiled[Key] = Node;
}
