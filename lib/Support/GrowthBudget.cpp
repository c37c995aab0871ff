//===- GrowthBudget.cpp - How many loops a function may gain --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Support/GrowthBudget.h"
#include "weft/Support/Limits.h"
#include "weft/Support/LoopMarks.h"
#include "llvm/Analysis/LoopInfo.h"

using namespace llvm;
using namespace weft;

GrowthBudget::GrowthBudget(const LoopInfo &LI) {
  for (const Loop *L : LI.getLoopsInPreorder())
    ++(hasWeftMark(*L) ? Changed : Others);
}

bool GrowthBudget::isSpent() const {
  // Several of LLVM's passes walk the whole function for each loop.
  return Changed * std::max(Others, limits::CrowdedFunction) >=
         limits::ChangedLoops * limits::CrowdedFunction;
}
