//===- Fuse.cpp - Joins two loops -----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Transform/Steps.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace weft;

ScheduleNode weft::fuse(ScheduleNode First, ScheduleNode Second) {
  append_range(First.Loop.Members, Second.Loop.Members);
  sort(First.Loop.Members,
       [](const auto &A, const auto &B) { return A.Statement < B.Statement; });
  move(Second.Body, std::back_inserter(First.Body));
  return First;
}
