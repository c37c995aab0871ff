//===- Tile.cpp - Runs a band tile by tile --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Transform/Steps.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace weft;

ScheduleNode weft::tile(ScheduleNode Node, ArrayRef<unsigned> Sizes) {
  SmallVector<ScheduleLoop, 4> Tiles;
  for (auto [Loop, Size] : zip(getBand(Node), Sizes))
    if (Size)
      Tiles.push_back({Loop->Members, Size});
  for (ScheduleLoop &Loop : reverse(Tiles)) {
    ScheduleNode Outer{std::move(Loop), {}};
    Outer.Body.push_back(std::move(Node));
    Node = std::move(Outer);
  }
  return Node;
}
