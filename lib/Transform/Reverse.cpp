//===- Reverse.cpp - Turns sweeps round -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Transform/Reindex.h"

using namespace llvm;
using namespace weft;

/// The sign with which \p Loop moves the elements that it writes, if they
/// agree.
static int getDirection(const Nest &N, const ScheduleLoop &Loop) {
  std::set<bool> Rises;
  for (auto [Id, Dim] : Loop.Members)
    if (const Access &Target = N.Statements[Id].Target; N.isMemory(Target))
      for (const Polynomial &Subscript : Target.Subscripts)
        if (int64_t Step = Subscript.getDimCoefficient(Dim).getConstant())
          Rises.insert(Step > 0);
  return Rises.size() != 1 ? 0 : *Rises.begin() ? 1 : -1;
}

std::optional<Nest> weft::reverseSweeps(const Dependences &Deps) {
  const Nest &Source = Deps.getNest();
  Schedule Loops = getSourceSchedule(Source);
  erase_if(Loops, std::mem_fn(&ScheduleNode::isLeaf));
  auto IsBound = [&](const ScheduleNode &Node) {
    return Deps.find(Node.Loop, Node.Loop, [&](const Dependence &D) {
      return !D.IsReorderable && D.isCarriedBy({}, Node.Loop);
    });
  };
  auto Goes = [&](int Direction) {
    return [&, Direction](const ScheduleNode &Node) {
      return getDirection(Source, Node.Loop) == Direction;
    };
  };
  if (none_of(Loops, Goes(1)) || none_of(Loops, Goes(-1)))
    return std::nullopt;
  // A recurrence sets the direction for the rest.
  int Wrong = any_of(Loops,
                     [&](const ScheduleNode &Node) {
                       return Goes(-1)(Node) && IsBound(Node);
                     })
                  ? 1
                  : -1;
  std::optional<Nest> N;
  for (const ScheduleNode &Node : Loops) {
    if (!Goes(Wrong)(Node) || IsBound(Node))
      continue;
    if (!N)
      N = Source;
    for (auto [Id, Dim] : Node.Loop.Members)
      reindex(*N, N->Statements[Id], Dim, Polynomial::dim(Dim) * -1);
  }
  return N;
}
