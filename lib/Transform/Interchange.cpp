//===- Interchange.cpp - Reorders the loops of a band ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Transform/Steps.h"

using namespace weft;

LoopPath weft::getBand(const ScheduleNode &Node) {
  LoopPath Band;
  for (const ScheduleNode *At = &Node; !At->isLeaf(); At = &At->Body.front()) {
    Band.push_back(&At->Loop);
    if (At->Body.size() > 1)
      break;
  }
  return Band;
}

ScheduleNode weft::interchange(ScheduleNode Node, unsigned Position) {
  ScheduleNode *At = &Node;
  for (unsigned Level = 0; Level < Position; ++Level) {
    At = &At->Body.front();
    std::swap(Node.Loop, At->Loop);
  }
  return Node;
}

ScheduleNode weft::removeLoop(const ScheduleNode &Chain, unsigned Dim) {
  LoopPath Band = getBand(Chain);
  const auto *Own = llvm::find_if(Band, [&](const ScheduleLoop *Loop) {
    return Loop->Members.front().Dim == Dim;
  });
  return std::move(interchange(Chain, Own - Band.begin()).Body.front());
}
