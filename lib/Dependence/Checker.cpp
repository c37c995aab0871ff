//===- Checker.cpp - The only judge of order ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Dependence/Checker.h"
#include "weft/Dependence/Threads.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace weft;

/// Whether \p Path has one loop for each index of the statement, after any
/// loops over its tiles.
static bool coversIndices(const Nest &N, unsigned Id, LoopPathRef Path) {
  unsigned Depth = N.Statements[Id].getDepth(), Points = 0;
  for (const ScheduleLoop *Loop : Path) {
    std::optional<unsigned> Dim = Loop->findDim(Id);
    if (!Dim || *Dim >= Depth || Points >> *Dim & 1)
      return false;
    if (!Loop->isTile())
      Points |= 1U << *Dim;
  }
  return Points + 1 == 1U << Depth;
}

/// Whether the loops of \p Path have the roles that their places allow: in a
/// block, a tile of rows, the sweeps, and then the rows and the lanes, each
/// within its smallest tile.
static bool hasValidRoles(unsigned Id, LoopPathRef Path) {
  auto IsPlain = [](const ScheduleLoop *Loop) {
    return !Loop->StartsBlock && (Loop->Role == ScheduleLoop::Plain ||
                                  Loop->Role == ScheduleLoop::Stream);
  };
  LoopPathRef Outer = Path.take_while(IsPlain);
  LoopPathRef Block = Path.drop_front(Outer.size());
  if (Block.empty())
    return true;
  const ScheduleLoop &Start = *Block.front();
  size_t Size = Block.size();
  if (const ScheduleLoop &Lanes = *Block.back();
      Lanes.Role == ScheduleLoop::Vector) {
    unsigned Width = 0;
    for (const ScheduleLoop *Loop : Outer)
      if (Loop->getDim(Id) == Lanes.getDim(Id))
        Width = Loop->TileSize;
    if (Width == 0 || Width % Lanes.Lanes != 0)
      return false;
    Block = Block.drop_back();
  }
  if (Block.size() > 1 && Block.back()->Role == ScheduleLoop::Rows) {
    if (Start.getDim(Id) != Block.back()->getDim(Id))
      return false;
    Block = Block.drop_front().drop_back();
  }
  // The sweeps are what is left.
  return Start.StartsBlock && !Block.empty() && Block.size() < Size &&
         all_of(
             Block,
             [&](const ScheduleLoop *Loop) {
               return Loop->Role == ScheduleLoop::Plain && !Loop->isTile() &&
                      (Loop == &Start || !Loop->StartsBlock);
             });
}

static bool isWellFormed(const Nest &N, const Schedule &Order) {
  std::vector<unsigned> Runs(N.Statements.size());
  bool IsValid = true;
  walk(Order, [&](const ScheduleNode &Node, LoopPathRef Path) {
    size_t Inside = Node.isLeaf() ? 1 : 0;
    for (const ScheduleNode &Child : Node.Body)
      Inside += Child.Loop.Members.size();
    IsValid &= Node.Loop.Members.size() == Inside;
    // A block is one chain of loops.
    if (Node.Loop.StartsBlock ||
        any_of(Path, std::mem_fn(&ScheduleLoop::StartsBlock)))
      IsValid &= Node.Body.size() <= 1 || Node.isInnermost();
    if (!IsValid || !Node.isLeaf())
      return;
    unsigned Id = Node.getStatement();
    IsValid = Id < Runs.size() && Runs[Id]++ == 0 &&
              coversIndices(N, Id, Path) && hasValidRoles(Id, Path);
  });
  return IsValid && !is_contained(Runs, 0);
}

static const Dependence *findBroken(const Dependences &Deps,
                                    const Schedule &Nodes, LoopPathRef Path) {
  for (auto [Position, Node] : enumerate(Nodes)) {
    for (const ScheduleNode &Later : drop_begin(Nodes, Position + 1))
      if (const Dependence *Broken = Deps.findOrdering(Path, Later, Node))
        return Broken;
    if (Node.isLeaf())
      continue;
    if (const Dependence *Broken = Deps.findReversed(Path, Node.Loop))
      return Broken;
    if (const Dependence *Broken =
            findBroken(Deps, Node.Body, extend(Path, Node.Loop)))
      return Broken;
  }
  return nullptr;
}

std::variant<CheckedSchedule, Violation>
CheckedSchedule::check(const Dependences &Deps, Schedule Order) {
  const Nest &N = Deps.getNest();
  if (!isWellFormed(N, Order))
    return Violation{Violation::Malformed};
  if (const Dependence *Broken = findBroken(Deps, Order, {}))
    return Violation{Violation::Order, Broken->Array, Broken};
  bool IsShareable = true;
  walk(Order, [&](const ScheduleNode &Node, LoopPathRef Path) {
    IsShareable &= !Node.Loop.isShared() || canShare(Deps, Node, Path);
  });
  // After an isl error some dependences may be missing.
  if (!IsShareable || N.getIsl().hasFailed())
    return Violation{Violation::Malformed};
  std::vector<ScalarStorage> Storage = weft::getStorage(Deps, Order);
  if (std::optional<unsigned> Scalar = findOversized(N, Storage))
    return Violation{Violation::Room, *Scalar};
  return CheckedSchedule(Deps, std::move(Order), std::move(Storage));
}
