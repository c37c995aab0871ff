//===- FixedValues.cpp - Values that unrolling makes constant -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Support/FixedValues.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

/// Values looked at; if none of them varies, the rest are taken not to.
constexpr size_t MaxVisited = 256;

/// Whether constant operands make \p I a constant.
static bool canFold(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  if (!Call)
    return !isa<AllocaInst>(I);
  const Function *Callee = Call->getCalledFunction();
  return Callee && canConstantFoldCallTo(Call, Callee);
}

bool weft::isFixed(const Value &V,
                   function_ref<bool(const PHINode &)> MayUnroll) {
  SmallSetVector<const Value *, 16> Parts;
  Parts.insert(&V);
  for (size_t Next = 0; Next < std::min(Parts.size(), MaxVisited); ++Next) {
    const Value *Part = Parts[Next];
    if (isa<Constant>(Part)) {
      const auto *Global = dyn_cast<GlobalVariable>(getUnderlyingObject(Part));
      if (Global && !Global->isConstant())
        return false;
      continue;
    }
    const auto *I = dyn_cast<Instruction>(Part);
    if (!I || !canFold(*I) ||
        (isa<PHINode>(I) && !MayUnroll(*cast<PHINode>(I))))
      return false;
    // A test that picks an index is often decided by an earlier one.
    bool PicksIndex = isa<SelectInst>(I) && I->getType()->isIntegerTy(64);
    for (const Value *Operand : drop_begin(I->operands(), PicksIndex))
      Parts.insert(Operand);
  }
  return true;
}
