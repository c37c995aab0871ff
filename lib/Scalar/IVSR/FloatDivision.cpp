//===- FloatDivision.cpp - Dividing by a power of two ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// x / 2^k and x * 2^-k are the same real number, so they round alike, also
/// when they overflow or are subnormal. Both factors must be normal numbers,
/// or a processor that flushes subnormal inputs would see a zero.
///
//===----------------------------------------------------------------------===//

#include "DivisionPlan.h"
#include "IVSRSteps.h"
#include "weft/Scalar/Divider.h"
#include "weft/Support/LoopMarks.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace weft;
using namespace weft::ivsr;

/// Iterations that hide the test of the divisor, should it fail.
static constexpr unsigned MinTrips = 16;
/// Instructions in a loop that is copied on the chance of a power of two.
static constexpr unsigned MaxSpeculativeSize = 32;

static bool isKnownPowerOfTwo(const Value *Divisor, const DataLayout &Layout) {
  if (!isa<UIToFPInst, SIToFPInst>(Divisor))
    return false;
  // Every such power of two, and its reciprocal, is a normal float.
  const Value *Whole = cast<CastInst>(Divisor)->getOperand(0);
  return Whole->getType()->getIntegerBitWidth() <= 64 &&
         isKnownToBeAPowerOfTwo(Whole, Layout);
}

/// Counts and scale parameters often are; measured and computed values are not.
static bool mayWellBePowerOfTwo(const Value *Divisor) {
  if (isa<FPExtInst, FPTruncInst>(Divisor))
    Divisor = cast<CastInst>(Divisor)->getOperand(0);
  return isa<UIToFPInst, SIToFPInst, Argument>(Divisor) ||
         match(Divisor, m_Intrinsic<Intrinsic::ldexp>()) ||
         match(Divisor, m_Intrinsic<Intrinsic::exp2>());
}

static bool shouldTest(const Context &C, const Loop &L,
                       const Instruction &Division) {
  if (C.Options.Force)
    return true;
  unsigned Trips = C.SE.getSmallConstantMaxTripCount(&L);
  return mayWellBePowerOfTwo(Division.getOperand(1)) && L.getNumBlocks() <= 3 &&
         C.runsEveryIteration(Division, L) &&
         (Trips == 0 || Trips >= MinTrips) &&
         getOwnInstructions(L, C.LI).size() <= MaxSpeculativeSize;
}

static void multiply(Context &C, Instruction &Division, Value *Reciprocal) {
  // Fused into a sum, the product would no longer overflow or underflow.
  FastMathFlags Flags = Division.getFastMathFlags();
  Flags.setAllowContract(false);
  IRBuilder<> B(&Division);
  B.setFastMathFlags(Flags);
  C.replace(Division,
            B.CreateFMul(Division.getOperand(0), Reciprocal, "scaled"));
}

static void report(const Context &C, const Instruction &Division,
                   StringRef Condition = "") {
  C.reportApplied("reciprocal", Division,
                  "replaced the division by a power of two with a "
                  "multiplication" +
                      Condition);
}

/// \p Divisions share their divisor.
static void reduceInvariant(Context &C, Loop &L,
                            ArrayRef<Instruction *> Divisions, bool &MayGuard) {
  Instruction &First = *Divisions.front();
  bool IsKnown = isKnownPowerOfTwo(First.getOperand(1), C.F.getDataLayout());
  if (!IsKnown && (!MayGuard || !shouldTest(C, L, First) || hasUserPragma(L) ||
                   C.screenCopy(L)))
    return;
  if (!C.mayChange(L))
    return;
  report(C, First, IsKnown ? "" : "; used when the divisor is one such power");
  Value *Divisor = C.hoist(First.getOperand(1), L);
  if (!IsKnown) {
    IRBuilder<> B(C.enter(L));
    addMark(C.addGuard(L, emitHasExactReciprocal(B, Divisor)), OriginalMark);
    MayGuard = false;
  }
  IRBuilder<> B(C.enter(L));
  Value *Reciprocal = emitExactReciprocal(B, Divisor);
  for (Instruction *Division : Divisions)
    multiply(C, *Division, Reciprocal);
}

void ivsr::reduceFloatDivisions(Context &C, Loop &L) {
  if (C.F.hasFnAttribute(Attribute::StrictFP))
    return;
  MapVector<Value *, SmallVector<Instruction *, 2>> ByDivisor;
  for (Instruction *I : getOwnInstructions(L, C.LI)) {
    if (I->getOpcode() != Instruction::FDiv)
      continue;
    Value *Divisor = I->getOperand(1);
    if (const APFloat *Fixed = nullptr; match(Divisor, m_APFloat(Fixed))) {
      APFloat Reciprocal = *Fixed;
      if (!C.Options.Pipeline && Fixed->isNormal() &&
          Fixed->getExactInverse(&Reciprocal)) {
        report(C, *I);
        multiply(C, *I, ConstantFP::get(I->getType(), Reciprocal));
      }
    } else if ((I->getType()->isFloatTy() || I->getType()->isDoubleTy()) &&
               !isa<Constant>(Divisor) && !I->hasAllowReciprocal() &&
               isHoistable(Divisor, L) && !isHoistable(I->getOperand(0), L)) {
      ByDivisor[Divisor].push_back(I);
    }
  }
  if (ByDivisor.empty() || screenGrowth(C, L) ||
      (C.Options.Pipeline && hasUserPragma(L)))
    return;
  bool MayGuard = true;
  for (const auto &Entry : ByDivisor)
    reduceInvariant(C, L, Entry.second, MayGuard);
  C.sweep();
}
