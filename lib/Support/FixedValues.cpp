//===- FixedValues.cpp - Values that unrolling makes constant -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Support/FixedValues.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/IntrinsicInst.h"
#include <cmath>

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

double weft::getMostIterations(const Loop &L, ScalarEvolution &SE) {
  double Inner = 1;
  for (const Loop *Child : L)
    Inner = std::max(Inner, getMostIterations(*Child, SE));
  unsigned Trips = SE.getSmallConstantMaxTripCount(&L);
  return Trips ? Trips * Inner : HUGE_VAL;
}

bool weft::mayBeUnrolled(const Loop &L, ScalarEvolution &SE) {
  // LLVM unrolls no more, even once they are in vectors. A bound on the count
  // may be enough for it.
  constexpr double MostIterations = 1024;
  return getMostIterations(L, SE) <= MostIterations;
}
