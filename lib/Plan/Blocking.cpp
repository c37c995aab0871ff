//===- Blocking.cpp - Chooses tiles in registers --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A block is tried wherever the heaviest statement has a recurrence. Any one
/// or two of the indices that move its target become the lanes and the rows,
/// and the others the sweeps:
///
///     i/tall { k/length { j/width { i/height { k { i { j { S } } } } } } }
///
//===----------------------------------------------------------------------===//

#include "Search.h"
#include "weft/Support/Limits.h"
#include "weft/Transform/Steps.h"
#include "llvm/Support/SaveAndRestore.h"
#include <cmath>

using namespace llvm;
using namespace weft;

/// Rows, and vectors in a row. More of either wastes too much at the edges.
constexpr unsigned Heights[] = {2, 3, 4, 6, 8, 12};
constexpr unsigned VectorCounts[] = {1, 2, 3, 4, 8};

/// How many steps of the sweep a tile without a panel may take at a time: few
/// enough that each is a stream of its own, or that their pages stay mapped.
constexpr unsigned Lengths[] = {0, 8, 48, 256};
constexpr unsigned MaxPanelLength = 256;

/// The operations in a kernel's loop.
constexpr unsigned MaxUnrolled = 600;

bool Search::hasSum(unsigned Lead) const {
  const Statement &S = N.Statements[Lead];
  return S.Target.getDimMask() + 1 != 1U << S.getDepth();
}

/// The loop over the index \p Dim of \p Lead, and one more index of each other
/// statement, which are taken off the chains of \p Group.
std::optional<ScheduleLoop> Search::takeLoop(LoopPathRef Path, Schedule &Group,
                                             unsigned Lead, unsigned Dim) {
  // The order inside a block is part of that step.
  SaveAndRestore Free(IsInBlock, true);
  ScheduleLoop Loop{{{Lead, Dim}}};
  if (!complete(Path, Group, Loop, {}))
    return std::nullopt;
  for (ScheduleNode &Chain : Group)
    Chain = removeLoop(Chain, Loop.getDim(Chain.getStatement()));
  return Loop;
}

namespace {

/// The loops of a block, which is built from them in any size.
struct Skeleton {
  std::optional<ScheduleLoop> Rows, Lanes;
  SmallVector<ScheduleLoop, 2> Sweeps;
  Schedule Leaves;

  struct Sizes {
    unsigned Height = 2, Width = 2, Length = 0, Tall = 0;
  };

  ScheduleNode build(const Sizes &Of) const {
    Schedule Body = Leaves;
    auto Wrap = [&](ScheduleLoop Loop) {
      Body = {ScheduleNode{std::move(Loop), std::move(Body)}};
    };
    auto WrapTile = [&](const std::optional<ScheduleLoop> &Loop,
                        unsigned Size) {
      if (Loop && Size)
        Wrap({Loop->Members, Size});
    };
    if (Lanes)
      Wrap(*Lanes);
    if (Rows)
      Wrap(*Rows);
    for (const ScheduleLoop &Loop : reverse(Sweeps))
      Wrap(Loop);
    WrapTile(Rows, Of.Height);
    Body.front().Loop.StartsBlock = true;
    WrapTile(Lanes, Of.Width);
    WrapTile(Sweeps.front(), Of.Length);
    WrapTile(Rows, Of.Tall);
    return std::move(Body.front());
  }
};

} // namespace

static BlockLoops findBlock(const ScheduleNode &Node, LoopPathRef Path) {
  return Node.Loop.StartsBlock
             ? BlockLoops(Node, Path)
             : findBlock(Node.Body.front(), extend(Path, Node.Loop));
}

/// The stack that a panel may take.
static uint64_t getPanelRoom(const Dependences &Deps) {
  constexpr uint64_t Slack = 1024;
  const Nest &N = Deps.getNest();
  for (auto [Id, A] : enumerate(N.Arrays))
    if (A.Kind == Array::Scalar && A.Rank &&
        any_of(Deps.getUsers(Id), [&, Rank = A.Rank](unsigned User) {
          return N.Statements[User].getDepth() > Rank;
        }))
      return limits::StackBytes / 2 - Slack;
  return limits::StackBytes - 2 * Slack;
}

std::optional<ScheduleNode> Search::makeBlock(LoopPathRef Path, Schedule Group,
                                              unsigned Lead,
                                              std::optional<unsigned> Row,
                                              std::optional<unsigned> Lane) {
  const Machine &Target = Costs.getTarget();
  Skeleton Block;
  SmallVector<unsigned> Dims;
  for (const ScheduleNode &Chain : Group)
    if (Chain.getStatement() == Lead)
      for (const ScheduleLoop *Loop : getBand(Chain))
        Dims.push_back(Loop->getDim(Lead));
  for (auto [Dim, Loop] :
       {std::pair(Row, &Block.Rows), std::pair(Lane, &Block.Lanes)}) {
    if (!Dim)
      continue;
    *Loop = takeLoop(Path, Group, Lead, *Dim);
    if (!*Loop)
      return std::nullopt;
  }
  Block.Sweeps.reserve(Dims.size());
  LoopPath Inside(Path);
  for (unsigned Dim : Dims) {
    if (Dim == Row || Dim == Lane)
      continue;
    std::optional<ScheduleLoop> Sweep = takeLoop(Inside, Group, Lead, Dim);
    if (!Sweep)
      return std::nullopt;
    Inside.push_back(&Block.Sweeps.emplace_back(std::move(*Sweep)));
  }
  if (Row) {
    Block.Rows->Role = ScheduleLoop::Rows;
    Inside.push_back(&*Block.Rows);
  }
  if (Lane) {
    Block.Lanes->Role = ScheduleLoop::Vector;
    Inside.push_back(&*Block.Lanes);
  }
  for (Schedule &Tied : findGroups(Inside, std::move(Group))) {
    if (Tied.size() > 1 && isAllowed(Step::Distribute))
      return std::nullopt;
    append_range(Block.Leaves, Tied);
  }

  ScheduleNode Sketch = Block.build({});
  const std::vector<Kernel> *Kernels =
      Costs.getKernels(findBlock(Sketch, Path));
  if (!Kernels || !fitsStack(Path, Sketch))
    return std::nullopt;
  unsigned LaneBytes = 1, Operations = 1;
  uint64_t PackedBytes = 0;
  for (const Kernel &K : *Kernels) {
    LaneBytes = std::max(LaneBytes, K.LaneBytes);
    uint64_t Own = 0;
    for (auto [Id, Value] : K.Packed)
      Own += getBytes(N[Value]);
    PackedBytes = std::max(PackedBytes, Own);
    for (unsigned Id : K.Statements)
      for (ExprId Node : N.getUsualExprs(N.Statements[Id]))
        Operations += N[Node].Kind == Expr::Apply;
  }
  unsigned Lanes = Lane ? Target.VectorBytes / LaneBytes : 1;
  if (Lane && Lanes < 2)
    return std::nullopt;
  if (Lane)
    Block.Lanes->Lanes = Lanes;

  // The registers settle the tile's sides, and the caches those around it.
  auto GetLength = [&](unsigned Width, unsigned Unrolled) -> unsigned {
    // Values that find no register take stack too.
    uint64_t Spilled =
        Unrolled - std::min(Unrolled, 2 * Target.VectorRegisters);
    uint64_t Room = getPanelRoom(Deps);
    Room -= std::min(Room / 2, Spilled * Target.VectorBytes);
    Room = std::min<uint64_t>(Room, Target.CacheBytes[0] * 0.75);
    uint64_t Fits = PackedBytes ? Room / PackedBytes / Width / 8 * 8 : 0;
    return Options.Force && Fits ? 7 : std::min<uint64_t>(Fits, MaxPanelLength);
  };
  Skeleton::Sizes Best;
  double BestCost = HUGE_VAL;
  for (unsigned Height : Row ? ArrayRef(Heights).drop_back(Lane.has_value())
                             : ArrayRef(VectorCounts).take_front())
    for (unsigned Vectors :
         Lane ? ArrayRef(VectorCounts) : ArrayRef(VectorCounts).take_front()) {
      unsigned Unrolled = Height * Vectors * Operations;
      Skeleton::Sizes Own{Height, Vectors * Lanes,
                          GetLength(Vectors * Lanes, Unrolled)};
      if (Unrolled > MaxUnrolled || (PackedBytes && !Own.Length))
        continue;
      ScheduleNode Node = Block.build(Own);
      charge(1);
      // Of two equally fast tiles, the smaller wastes less.
      double Cost = Costs.estimateBlock(findBlock(Node, Path)) *
                    (1 + 0.002 * (Height + 2) * Vectors);
      if (Cost < BestCost) {
        Best = Own;
        BestCost = Cost;
      }
    }
  if (BestCost == HUGE_VAL)
    return std::nullopt;

  SmallVector<Skeleton::Sizes> Choices = {Best};
  if (PackedBytes && none_of(Path, std::mem_fn(&ScheduleLoop::isTile))) {
    const MemoryLevel &L2 = Target.Levels[1];
    double Rows =
        0.8 * L2.Lines * L2.LineBytes / (Best.Length + Best.Width) / LaneBytes;
    Choices.emplace_back(Best).Tall =
        Best.Height *
        (Options.Force ? 3 : std::max(1U, unsigned(Rows) / Best.Height));
    if (Options.Force)
      Choices.erase(Choices.begin());
  } else if (!PackedBytes && Lane && Block.Sweeps.size() == 1) {
    for (unsigned Length : drop_begin(Lengths))
      Choices.emplace_back(Best).Length = Length;
  }
  std::optional<ScheduleNode> Result;
  BestCost = HUGE_VAL;
  for (const Skeleton::Sizes &Own : Choices) {
    ScheduleNode Node = Block.build(Own);
    if (double Cost = weigh(Path, {Node}).getTotal();
        Cost < 0.97 * BestCost && fitsStack(Path, Node)) {
      Result = std::move(Node);
      BestCost = Cost;
    }
  }
  return Result;
}

void Search::addBlocks(Schedule &Candidates, LoopPathRef Path,
                       const Schedule &Group, unsigned Lead) {
  SmallVector<unsigned> Dims;
  for (const ScheduleNode &Chain : Group) {
    if (getBand(Chain).size() != getBand(Group.front()).size())
      return;
    if (Chain.getStatement() == Lead)
      for (const ScheduleLoop *Loop : getBand(Chain))
        Dims.push_back(Loop->getDim(Lead));
  }
  if (!isAllowed(Step::Jam) || Dims.size() < 2)
    return;

  // The indices along which some value of the group feeds the next.
  unsigned Recurring = 0, Moving = ~0U;
  for (const ScheduleNode &Chain : Group)
    for (const Dependence &D : Deps.from(Chain.getStatement())) {
      const InstancePairs *Tied =
          D.IsFlow && D.Sink == Lead ? D.getTied(Path) : nullptr;
      if (Tied &&
          N.Statements[D.Source].getDepth() == N.Statements[Lead].getDepth())
        for (unsigned Dim : Dims)
          Recurring |= unsigned(Tied->mayRunForward(Dim, Dim)) << Dim;
    }
  // A sum stays in its register only while nothing moves it.
  for (const ScheduleNode &Chain : Group)
    if (const Statement &Own = N.Statements[Chain.getStatement()];
        Own.Loops == N.Statements[Lead].Loops)
      Moving &= Own.Target.getDimMask();
  auto Free = to_vector(
      make_filter_range(Dims, [&](unsigned Dim) { return Moving >> Dim & 1; }));
  bool HasSums = Free.size() < Dims.size();
  if (!HasSums && !Recurring)
    return;

  // Of two that cost about the same the first wins, so it should be the one
  // whose lanes are neighbours in the target.
  const Statement &S = N.Statements[Lead];
  SmallVector<double, 4> Strides = getByteStrides(N, S.Target, S.getDepth());
  std::reverse(Free.begin(), Free.end());
  stable_sort(Free,
              [&](unsigned A, unsigned B) { return Strides[A] < Strides[B]; });
  SmallVector<std::optional<unsigned>> Choices = {std::nullopt};
  append_range(Choices, Free);
  for (std::optional<unsigned> Lane : Choices)
    for (std::optional<unsigned> Row : Choices) {
      size_t Taken = Lane.has_value() + Row.has_value();
      if (Lane == Row || (Lane && !Costs.getTarget().VectorBytes) ||
          Taken + !HasSums != Free.size() || isOverBudget())
        continue;
      if (std::optional<ScheduleNode> Node =
              makeBlock(Path, Group, Lead, Row, Lane))
        Candidates.push_back(std::move(*Node));
    }
}
