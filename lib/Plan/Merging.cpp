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
/// Strips add a loop, so they must save this much more.
constexpr double StripTogether = 0.85;

/// How many earlier loops a loop is tried against.
constexpr size_t Window = 8;

/// The size of the strips that \p Node asks for, if it is fused with another.
static unsigned getStrip(const ScheduleNode &Node) {
  return Node.holdsBlock() ? Node.Loop.TileSize : 0;
}

/// \p Node as a loop over strips of \p Size that others can join, if it can be
/// one.
static std::optional<ScheduleNode> inStrips(const ScheduleNode &Node,
                                            unsigned Size) {
  if (!Size ||
      (Node.Loop.isTile() ? Node.Loop.TileSize != Size : Node.holdsBlock()))
    return std::nullopt;
  if (Node.Loop.isTile() && !Node.Loop.StartsBlock)
    return Node;
  return ScheduleNode{{Node.Loop.Members, Size}, {Node}};
}

std::optional<ScheduleNode> Search::tryFusing(LoopPathRef Path,
                                              const ScheduleNode &First,
                                              const ScheduleNode &Second) {
  if (First.isLeaf())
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

  double Most = 0;
  auto Gains = [&](const ScheduleNode &Fused, double Margin) {
    if (!Most)
      Most = (AnyShared ? KeepTogether : BringTogether) *
             weighTiled(Path, {First, Second});
    return weighTiled(Path, {Fused}) <= Margin * Most;
  };
  if (First.Loop.TileSize == Second.Loop.TileSize && !First.holdsBlock() &&
      !Second.holdsBlock()) {
    ScheduleNode Fused = fuse(First, Second);
    if (Deps.findReversed(Path, Fused.Loop))
      return std::nullopt;
    Fused.Body = merge(extend(Path, Fused.Loop), std::move(Fused.Body),
                       First.Body.size());
    if ((!AnyShared && isForced(Step::Fuse)) || Gains(Fused, 1))
      return Fused;
  }

  // Fused with a block strip by strip, each side keeps the code that it would
  // have alone.
  unsigned Size = getStrip(First) ? getStrip(First) : getStrip(Second);
  std::optional<ScheduleNode> Early = inStrips(First, Size),
                              Late = inStrips(Second, Size);
  if (!Early || !Late)
    return std::nullopt;
  ScheduleNode Fused = fuse(std::move(*Early), std::move(*Late));
  if (!Deps.findReversed(Path, Fused.Loop) && Gains(Fused, StripTogether) &&
      fitsStack(Path, Fused))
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
