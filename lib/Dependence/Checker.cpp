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

static bool isWellFormed(const Nest &N, const Schedule &Order) {
  std::vector<unsigned> Runs(N.Statements.size());
  bool IsValid = true;
  walk(Order, [&](const ScheduleNode &Node, LoopPathRef Path) {
    size_t Inside = Node.isLeaf() ? 1 : 0;
    for (const ScheduleNode &Child : Node.Body)
      Inside += Child.Loop.Members.size();
    IsValid &= Node.Loop.Members.size() == Inside;
    if (!IsValid || !Node.isLeaf())
      return;
    unsigned Id = Node.getStatement();
    IsValid = Id < Runs.size() && Runs[Id]++ == 0 && coversIndices(N, Id, Path);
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
