//===- Ordering.cpp - Chooses the loop of each level ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Search.h"
#include "weft/Support/Limits.h"
#include "weft/Transform/Steps.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/bit.h"
#include <cmath>

using namespace llvm;
using namespace weft;

/// A choice that comes later, and so is further from the source, must be this
/// much cheaper to win.
constexpr double Inertia = 0.93;
/// Every order of this many innermost loops is tried.
constexpr unsigned SearchedDepth = 3;
/// This many of the orders are judged with their tiles.
constexpr unsigned Finalists = 6;
void Search::charge(size_t Statements) const {
  constexpr uint64_t OperationsPerStatement = 25;
  N.getIsl().charge(OperationsPerStatement * Statements);
}

bool Search::sharedInSource(LoopPathRef Path, unsigned A, unsigned B) const {
  size_t Depth =
      Path.size() - count_if(Path, std::mem_fn(&ScheduleLoop::isTile));
  return getCommonDepth(N.Statements[A].Loops, N.Statements[B].Loops) > Depth;
}

SmallVector<unsigned>
Search::getUnboundedScalars(LoopPathRef Path, const Schedule &Chains) const {
  SmallVector<unsigned> Scalars;
  for (const ScheduleNode &Chain : Chains) {
    unsigned Id = N.Statements[Chain.getStatement()].Target.Array;
    if (N.Arrays[Id].Kind == Array::Scalar && !is_contained(Scalars, Id) &&
        !getStorage(Deps, Id, Path).isBounded())
      Scalars.push_back(Id);
  }
  return Scalars;
}

/// Splits \p Chains into the smallest groups that can run one after the other,
/// in an order in which they can, and as close to the source's as possible.
std::vector<Schedule> Search::findGroups(LoopPathRef Path, Schedule Chains) {
  size_t Count = Chains.size();
  charge(Count);
  SmallVector<unsigned> Unbounded = getUnboundedScalars(Path, Chains);
  auto AreBound = [&](unsigned A, unsigned B) {
    return (!isAllowed(Step::Distribute) && sharedInSource(Path, A, B)) ||
           any_of(Unbounded, [&](unsigned Scalar) {
             return is_contained(Deps.getUsers(Scalar), A) &&
                    is_contained(Deps.getUsers(Scalar), B);
           });
  };
  // Needs[B][A]: chain B cannot start before chain A does.
  std::vector<BitVector> Needs(Count, BitVector(Count));
  for (size_t A = 0; A < Count; ++A)
    for (size_t B = 0; B < Count; ++B)
      Needs[B][A] =
          A == B ||
          AreBound(Chains[A].getStatement(), Chains[B].getStatement()) ||
          Deps.findOrdering(Path, Chains[A], Chains[B]);
  for (size_t Via = 0; Via < Count; ++Via)
    for (BitVector &Row : Needs)
      if (Row[Via])
        Row |= Needs[Via];

  std::vector<Schedule> Groups;
  for (BitVector Left(Count, true); Left.any();) {
    auto IsReady = [&](unsigned B) {
      return all_of(Needs[B].set_bits(),
                    [&](unsigned A) { return !Left[A] || Needs[A][B]; });
    };
    BitVector Members = Needs[*find_if(Left.set_bits(), IsReady)];
    Members &= Left;
    Left.reset(Members);
    Groups.emplace_back();
    for (unsigned Member : Members.set_bits())
      Groups.back().push_back(std::move(Chains[Member]));
  }
  return Groups;
}

/// The indices that may get the outermost loop of \p Chain, in source order.
SmallVector<unsigned> Search::getOuterChoices(const ScheduleNode &Chain) const {
  SmallVector<unsigned> Dims;
  for (const ScheduleLoop *Loop : getBand(Chain))
    if (Dims.empty() || IsInBlock || isAllowed(Step::Interchange))
      Dims.push_back(Loop->Members.front().Dim);
  return Dims;
}

bool Search::canShareLoop(LoopPathRef Path, const ScheduleLoop &Loop,
                          ArrayRef<unsigned> Unbounded) const {
  for (auto [A, DimA] : Loop.Members) {
    for (unsigned Scalar : Unbounded)
      if (is_contained(Deps.getUsers(Scalar), A) &&
          (DimA >= N.Arrays[Scalar].Rank ||
           any_of(Deps.getUsers(Scalar), [&, Dim = DimA](unsigned User) {
             return Loop.findDim(User).value_or(Dim) != Dim;
           })))
        return false;
    if (isAllowed(Step::Fuse) && isAllowed(Step::Distribute))
      continue;
    for (auto [B, DimB] : Loop.Members) {
      bool IsSameLoop =
          N.Statements[A].Loops[DimA] == N.Statements[B].Loops[DimB];
      if (sharedInSource(Path, A, B)
              ? !IsSameLoop && !isAllowed(Step::Distribute)
              : !isAllowed(Step::Fuse))
        return false;
    }
  }
  return !Deps.findReversed(Path, Loop);
}

/// Gives each statement of \p Group that \p Loop lacks an index in it.
bool Search::complete(LoopPathRef Path, const Schedule &Group,
                      ScheduleLoop &Loop, ArrayRef<unsigned> Unbounded) {
  charge(1);
  if (isOverBudget() || !canShareLoop(Path, Loop, Unbounded))
    return false;
  auto Next = find_if(Group, [&](const ScheduleNode &Chain) {
    return !Loop.findDim(Chain.getStatement());
  });
  if (Next == Group.end())
    return true;

  // Try first the source loop that the others have chosen, or in a block the
  // index that moves the same subscript.
  unsigned Id = Next->getStatement();
  SmallVector<unsigned> Dims = getOuterChoices(*Next);
  std::stable_partition(Dims.begin(), Dims.end(), [&](unsigned Dim) {
    return any_of(Loop.Members, [&](const ScheduleLoop::Member &M) {
      const Statement &Own = N.Statements[Id],
                      &Other = N.Statements[M.Statement];
      if (!IsInBlock || Own.Target.Array != Other.Target.Array)
        return Other.Loops[M.Dim] == Own.Loops[Dim];
      return all_of(zip(Own.Target.Subscripts, Other.Target.Subscripts),
                    [&](const auto &Pair) {
                      return std::get<0>(Pair).getDimCoefficient(Dim) ==
                             std::get<1>(Pair).getDimCoefficient(M.Dim);
                    });
    });
  });
  for (unsigned Dim : Dims) {
    ScheduleLoop Wider = fuse({Loop, {}}, {{{{Id, Dim}}}, {}}).Loop;
    if (complete(Path, Group, Wider, Unbounded)) {
      Loop = std::move(Wider);
      return true;
    }
  }
  return false;
}

/// Adds the ways to run \p Group inside \p Loop.
void Search::addCandidates(Schedule &Candidates, LoopPathRef Path,
                           const ScheduleLoop &Loop, Schedule Group) {
  if (!Loop.isTile())
    for (ScheduleNode &Chain : Group)
      Chain = removeLoop(Chain, Loop.getDim(Chain.getStatement()));
  LoopPath Inside = extend(Path, Loop);
  // While the statements stay together, which inner order is best depends on
  // tiles further out, so all of them are kept.
  if (!Group.front().isLeaf() && findGroups(Inside, Group).size() == 1) {
    for (ScheduleNode &Inner : getCandidates(Inside, Group))
      Candidates.push_back({Loop, {std::move(Inner)}});
  } else if (std::optional<Schedule> Body = arrange(Inside, std::move(Group))) {
    Candidates.push_back({Loop, std::move(*Body)});
  }
}

/// Loops that run all of \p Group, the closest to the source first.
Schedule Search::getCandidates(LoopPathRef Path, const Schedule &Group) {
  const ScheduleNode &Lead =
      *max_element(Group, [&](const ScheduleNode &A, const ScheduleNode &B) {
        return Costs.getSize(A.getStatement()).Instances <
               Costs.getSize(B.getStatement()).Instances;
      });
  unsigned Id = Lead.getStatement();
  SmallVector<unsigned> Dims = getOuterChoices(Lead);
  if (Dims.size() > SearchedDepth) {
    // Keep the source's loop, and the one that would be worst inside.
    unsigned Widest = *max_element(Dims, [&](unsigned A, unsigned B) {
      return Costs.getTraffic().getSpread(Id, A) <
             Costs.getTraffic().getSpread(Id, B);
    });
    erase_if(Dims, [&, First = Dims[0]](unsigned Dim) {
      return Dim != First && Dim != Widest;
    });
  }

  SmallVector<unsigned> Unbounded = getUnboundedScalars(Path, Group);
  SmallVector<ScheduleLoop, 4> Loops;
  for (unsigned Dim : Dims)
    if (ScheduleLoop Loop{{{Id, Dim}}}; complete(Path, Group, Loop, Unbounded))
      Loops.push_back(std::move(Loop));
  Schedule Candidates;
  for (const ScheduleLoop &Loop : Loops)
    addCandidates(Candidates, Path, Loop, Group);

  addBlocks(Candidates, Path, Group, Id);
  addStrips(Candidates, Path, Group, Loops, Unbounded);
  if (Path.empty())
    addTimeTiles(Candidates, Group, Id, Loops);
  return Candidates;
}

ScheduleNode Search::pickBest(LoopPathRef Path, Schedule Candidates) {
  if (Candidates.size() > 1 && Options.Force) {
    // Pass over what only repeats the source, if anything else is legal.
    Schedule Bold;
    if (Options.Goal == StepSet{Step::Jam} &&
        any_of(Candidates, std::mem_fn(&ScheduleNode::holdsBlock)))
      erase_if(Candidates, std::not_fn(&ScheduleNode::holdsBlock));
    copy_if(Candidates, std::back_inserter(Bold),
            [&](const ScheduleNode &Node) {
              StepSet Steps = getSteps(N, wrap(Path, {Node}));
              return any_of(
                  ArrayRef({Step::Interchange, Step::Distribute, Step::Jam}),
                  [&](Step S) { return isForced(S) && Steps.contains(S); });
            });
    if (!Bold.empty())
      Candidates = std::move(Bold);
  }
  if (Candidates.size() == 1)
    return std::move(Candidates.front());

  // Tiles remove misses but not work, so misses count little in the first cut.
  constexpr double MissShare = 0.1;
  SmallVector<double> Rough;
  for (const ScheduleNode &Node : Candidates) {
    Cycles Cost = weigh(Path, {Node});
    Rough.push_back(Cost.Compute + MissShare * Cost.Memory);
  }
  SmallVector<double> Sorted = Rough;
  sort(Sorted);
  double Cut = Sorted[std::min<size_t>(Finalists, Sorted.size()) - 1];

  SmallVector<double> Fine(Candidates.size(), HUGE_VAL);
  for (auto [Position, Node] : enumerate(Candidates))
    if (Rough[Position] <= Cut && Rough[Position] <= 3 * Sorted[0])
      Fine[Position] = weighTiled(Path, {Node});
  size_t Best = 0;
  for (unsigned Place = 0; Place <= (Path.empty() ? Options.RunnerUp : 0);
       ++Place) {
    if (Place)
      Fine[Best] = HUGE_VAL;
    for (auto [Position, Cost] : enumerate(Fine))
      if (Cost < Inertia * Fine[Best])
        Best = Position;
  }
  return std::move(Candidates[Best]);
}

/// Whether the deepest statements of two groups are in one loop of the source.
static bool shareInnermostLoop(const Nest &N, const Schedule &A,
                               const Schedule &B) {
  auto GetDeepest = [&](const Schedule &Group) {
    ArrayRef<unsigned> Deepest;
    for (const ScheduleNode &Chain : Group)
      if (ArrayRef<unsigned> Own = N.Statements[Chain.getStatement()].Loops;
          Own.size() > Deepest.size())
        Deepest = Own;
    return Deepest;
  };
  return GetDeepest(A) == GetDeepest(B);
}

/// The best way to run \p Chains inside \p Path, if there is any.
std::optional<Schedule> Search::arrange(LoopPathRef Path, Schedule Chains) {
  Schedule Nodes;
  Schedule Previous;
  for (Schedule &Group : findGroups(Path, std::move(Chains))) {
    if (Group.size() == 1 && Group.front().isLeaf()) {
      Nodes.push_back(std::move(Group.front()));
      continue;
    }
    Schedule Candidates = getCandidates(Path, Group);
    if (Candidates.empty())
      return std::nullopt;
    ScheduleNode Best = pickBest(Path, std::move(Candidates));

    // Blocks do not fuse, but sums that read the same data can share one.
    if (Best.holdsBlock() && !Nodes.empty() && Nodes.back().holdsBlock() &&
        shareInnermostLoop(N, Previous, Group)) {
      append_range(Previous, Group);
      sort(Previous, [](const ScheduleNode &A, const ScheduleNode &B) {
        return A.getStatement() < B.getStatement();
      });
      Candidates = getCandidates(Path, Previous);
      if (!Candidates.empty()) {
        ScheduleNode Joint = pickBest(Path, std::move(Candidates));
        if (weighTiled(Path, {Joint}) <
            weighTiled(Path, {Nodes.back(), Best})) {
          Nodes.back() = std::move(Joint);
          continue;
        }
      }
    }
    Previous = std::move(Group);
    Nodes.push_back(std::move(Best));
  }
  return merge(Path, std::move(Nodes));
}

std::optional<Schedule> Search::run() {
  std::optional<Schedule> Order = arrange({}, distribute(getSourceSchedule(N)));
  if (Order)
    for (ScheduleNode &Node : *Order)
      Node = addTiles({}, std::move(Node));
  return isOverBudget() ? std::nullopt : Order;
}
