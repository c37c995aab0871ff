//===- Schedule.cpp - The order of a nest's statements --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Model/Schedule.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace weft;

std::optional<unsigned> ScheduleLoop::findDim(unsigned Statement) const {
  const Member *Found = partition_point(
      Members, [&](const Member &M) { return M.Statement < Statement; });
  if (Found == Members.end() || Found->Statement != Statement)
    return std::nullopt;
  return Found->Dim;
}

unsigned ScheduleLoop::getDim(unsigned Statement) const {
  if (std::optional<unsigned> Dim = findDim(Statement))
    return *Dim;
  llvm_unreachable("the statement is not in the loop");
}

ScheduleNode ScheduleNode::leaf(unsigned Statement) {
  ScheduleNode Node;
  Node.Loop.Members.push_back({Statement, 0});
  return Node;
}

bool ScheduleNode::isInnermost() const {
  return !isLeaf() && all_of(Body, std::mem_fn(&ScheduleNode::isLeaf));
}

bool ScheduleNode::holdsBlock() const {
  return Loop.StartsBlock ||
         any_of(Body, std::mem_fn(&ScheduleNode::holdsBlock));
}

LoopPath weft::extend(LoopPathRef Path, const ScheduleLoop &Inner) {
  LoopPath Longer(Path);
  Longer.push_back(&Inner);
  return Longer;
}

Schedule weft::getSourceSchedule(const Nest &N) {
  Schedule Root;
  ArrayRef<unsigned> Open;
  for (unsigned Id = 0; Id < N.Statements.size(); ++Id) {
    ArrayRef<unsigned> Loops = N.Statements[Id].Loops;
    unsigned Shared = getCommonDepth(Open, Loops);
    Schedule *Body = &Root;
    for (unsigned Dim = 0; Dim < Loops.size(); ++Dim) {
      if (Dim >= Shared)
        Body->emplace_back();
      Body->back().Loop.Members.push_back({Id, Dim});
      Body = &Body->back().Body;
    }
    Body->push_back(ScheduleNode::leaf(Id));
    Open = Loops;
  }
  return Root;
}

isl::map weft::getScheduleMap(const Nest &N, unsigned Id, LoopPathRef Path) {
  unsigned Depth = N.Statements[Id].getDepth(), Both = Depth + Path.size();
  isl::set Pairs = N.getUniverse(Both);
  for (auto [Position, Loop] : enumerate(Path)) {
    int64_t Size = std::max(Loop->TileSize, 1U);
    Polynomial Within = Polynomial::dim(Loop->getDim(Id)) -
                        Polynomial::dim(Depth + Position) * Size;
    for (const Polynomial &Gap : {Within, Size - 1 - Within})
      Pairs = Pairs.intersect(getNonNegativeSet(N.toAff(Gap, Both)));
  }
  return isl::map::from_range(Pairs).move_dims(isl::dim::in, 0, isl::dim::out,
                                               0, Depth);
}

isl::set weft::getSchedulePoints(const Nest &N, unsigned Id, LoopPathRef Path) {
  return N.Statements[Id].Domain.apply(getScheduleMap(N, Id, Path));
}

isl::map weft::equateLoops(isl::map Pairs, LoopPathRef Path, unsigned A,
                           unsigned B) {
  for (const ScheduleLoop *Loop : Path)
    if (!Loop->isTile())
      Pairs = Pairs.equate(isl::dim::in, Loop->getDim(A), isl::dim::out,
                           Loop->getDim(B));
  return Pairs;
}

void weft::walk(ArrayRef<ScheduleNode> Nodes,
                function_ref<void(const ScheduleNode &, LoopPathRef)> Visit,
                LoopPathRef Outer) {
  for (const ScheduleNode &Node : Nodes) {
    Visit(Node, Outer);
    if (!Node.isLeaf())
      walk(Node.Body, Visit, extend(Outer, Node.Loop));
  }
}

std::vector<LoopPath> weft::getPaths(const Schedule &Order, unsigned Count) {
  std::vector<LoopPath> Paths(Count);
  walk(Order, [&](const ScheduleNode &Node, LoopPathRef Path) {
    if (Node.isLeaf())
      Paths[Node.getStatement()] = LoopPath(Path);
  });
  return Paths;
}

Schedule weft::wrap(LoopPathRef Path, Schedule Body) {
  for (const ScheduleLoop *Loop : reverse(Path)) {
    ScheduleNode Node{*Loop, std::move(Body)};
    erase_if(Node.Loop.Members, [&](const ScheduleLoop::Member &M) {
      return none_of(Node.Body, [&](const ScheduleNode &Child) {
        return Child.contains(M.Statement);
      });
    });
    Body.clear();
    Body.push_back(std::move(Node));
  }
  return Body;
}
