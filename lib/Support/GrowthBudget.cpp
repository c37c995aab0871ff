//===- GrowthBudget.cpp - How many loops a function may gain --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Support/GrowthBudget.h"
#include "weft/Support/Limits.h"
#include "weft/Support/LoopMarks.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Function.h"

using namespace llvm;
using namespace weft;

/// An attribute, since a new kind of metadata would show in bitcode even under
/// -weft-report-only.
constexpr StringLiteral GrowthMark = "weft-growth";

static uint64_t getRecorded(const Function &F) {
  return std::min<uint64_t>(F.getFnAttributeAsParsedInteger(GrowthMark),
                            limits::ChangedLoops);
}

void GrowthBudget::record(Function &F, uint64_t Loops) {
  F.addFnAttr(GrowthMark, std::to_string(getRecorded(F) + Loops));
}

GrowthBudget::GrowthBudget(const LoopInfo &LI) {
  if (!LI.empty())
    Changed = getRecorded(*(*LI.begin())->getHeader()->getParent());
  for (const Loop *L : LI.getLoopsInPreorder())
    ++(hasWeftMark(*L) ? Changed : Others);
}

bool GrowthBudget::isSpent() const {
  // Several of LLVM's passes walk the whole function for each loop.
  return Changed * std::max(Others, limits::CrowdedFunction) >=
         limits::ChangedLoops * limits::CrowdedFunction;
}
