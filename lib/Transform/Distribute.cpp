//===- Distribute.cpp - Splits loops by statement -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Transform/Steps.h"

using namespace weft;

Schedule weft::distribute(const Schedule &Nodes) {
  Schedule Chains;
  walk(Nodes, [&](const ScheduleNode &Node, LoopPathRef Path) {
    if (Node.isLeaf())
      Chains.push_back(std::move(wrap(Path, {Node}).front()));
  });
  return Chains;
}
