//===- GrowthBudget.cpp - How many loops a function may gain --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Support/GrowthBudget.h"
#include "weft/Support/Limits.h"
#include "weft/Support/LoopMarks.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Constants.h"

using namespace llvm;
using namespace weft;

constexpr StringLiteral GrowthMark = "weft.growth";

static uint64_t getRecorded(const Function &F) {
  const MDNode *Mark = F.getMetadata(GrowthMark);
  const auto *Loops =
      Mark && Mark->getNumOperands() == 1
          ? mdconst::dyn_extract_or_null<ConstantInt>(Mark->getOperand(0))
          : nullptr;
  return Loops ? Loops->getLimitedValue(limits::ChangedLoops) : 0;
}

void GrowthBudget::record(Function &F, uint64_t Loops) {
  LLVMContext &Context = F.getContext();
  Constant *Total =
      ConstantInt::get(Type::getInt64Ty(Context), getRecorded(F) + Loops);
  F.setMetadata(GrowthMark,
                MDNode::get(Context, ConstantAsMetadata::get(Total)));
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
