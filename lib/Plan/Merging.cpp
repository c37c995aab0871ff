//===- Merging.cpp - Joins loops that gain by it --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Search.h"
#include "weft/Transform/Steps.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace weft;

/// Loops that the source has together stay so unless that costs this much more,
/// and those that it has apart must get this much cheaper.
constexpr double KeepTogether = 1.08;
constexpr double BringTogether = 0.95;
/// How many earlier loops a loop is tried against.
constexpr size_t Window = 8;

std::optional<ScheduleNode> Search::tryFusing(LoopPathRef Path,
                                              const ScheduleNode &First,
                                              const ScheduleNode &Second) {
  if (First.isLeaf() || First.Loop.TileSize != Second.Loop.TileSize)
    return std::nullopt;
  bool AnyShared = false, AllShared = true;
  for (const ScheduleLoop::Member &A : First.Loop.Members)
    for (const ScheduleLoop::Member &B : Second.Loop.Members) {
      bool IsShared = sharedInSource(Path, A.Statement, B.Statement);
      AnyShared |= IsShared;
      AllShared &= IsShared;
    }
  if (AllShared ? isForced(Step::Distribute) : !isAllowed(Step::Fuse))
    return std::nullopt;

  ScheduleNode Fused = fuse(First, Second);
  if (Deps.findReversed(Path, Fused.Loop))
    return std::nullopt;
  Fused.Body =
      merge(extend(Path, Fused.Loop), std::move(Fused.Body), First.Body.size());
  if (!AnyShared && isForced(Step::Fuse))
    return Fused;
  double Margin = AnyShared ? KeepTogether : BringTogether;
  if (weighTiled(Path, {Fused}) <= Margin * weighTiled(Path, {First, Second}))
    return Fused;
  return std::nullopt;
}

/// Fuses \p Last with one of \p Nodes, all of which run before it.
bool Search::mergeIntoEarlier(LoopPathRef Path, Schedule &Nodes,
                              ScheduleNode &Last) {
  for (size_t Back = 1; Back <= std::min(Window, Nodes.size()); ++Back) {
    // Of the nodes in between, those that wait for Partner go behind the fused
    // loop, and the others in front of it.
    auto Partner = Nodes.end() - Back;
    Schedule Before, Behind;
    auto WaitsFor = [&](ArrayRef<ScheduleNode> Earlier,
                        const ScheduleNode &Node) {
      return any_of(Earlier, [&](const ScheduleNode &Other) {
        return Deps.findOrdering(Path, Other, Node);
      });
    };
    for (const ScheduleNode &Node : make_range(Partner + 1, Nodes.end()))
      (WaitsFor(*Partner, Node) || WaitsFor(Behind, Node) ? Behind : Before)
          .push_back(Node);
    if (WaitsFor(Behind, Last))
      continue;
    std::optional<ScheduleNode> Fused = tryFusing(Path, *Partner, Last);
    if (!Fused)
      continue;
    Nodes.erase(Partner, Nodes.end());
    append_range(Nodes, Before);
    Nodes.push_back(std::move(*Fused));
    append_range(Nodes, Behind);
    return true;
  }
  return false;
}

/// The first \p Settled nodes have been tried against each other already.
Schedule Search::merge(LoopPathRef Path, Schedule Nodes, size_t Settled) {
  Schedule Merged;
  for (auto [Position, Node] : enumerate(Nodes))
    if (Position < Settled || Node.isLeaf() || isOverBudget() ||
        !mergeIntoEarlier(Path, Merged, Node))
      Merged.push_back(std::move(Node));
  return Merged;
}
