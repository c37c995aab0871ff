//===- Operations.cpp - Instructions as operations of the model -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Operations.h"
#include "weft/Lift/Region.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace weft;

bool weft::isSquareRoot(const CallBase &Call, const TargetLibraryInfo &TLI) {
  LibFunc Callee = NotLibFunc;
  return TLI.getLibFunc(Call, Callee) && TLI.has(Callee) &&
         is_contained({LibFunc_sqrt, LibFunc_sqrtf, LibFunc_sqrtl}, Callee);
}

static Operation classifyCall(const CallBase &Call,
                              const TargetLibraryInfo &TLI) {
  switch (Call.getIntrinsicID()) {
  case Intrinsic::fmuladd:
    return Call.hasAllowReassoc() ? Operation::ReassocFMA : Operation::FMulAdd;
  case Intrinsic::smin:
    return Operation::SMin;
  case Intrinsic::smax:
    return Operation::SMax;
  case Intrinsic::umin:
    return Operation::UMin;
  case Intrinsic::umax:
    return Operation::UMax;
  case Intrinsic::sqrt:
    return Operation::FDiv;
  case Intrinsic::sin:
  case Intrinsic::cos:
  case Intrinsic::tan:
  case Intrinsic::exp:
  case Intrinsic::exp2:
  case Intrinsic::log:
  case Intrinsic::log2:
  case Intrinsic::log10:
  case Intrinsic::pow:
  case Intrinsic::powi:
    return Operation::Call;
  case Intrinsic::not_intrinsic:
    return isSquareRoot(Call, TLI) ? Operation::Sqrt : Operation::Call;
  default:
    return Call.getType()->isFPOrFPVectorTy() ? Operation::Float
                                              : Operation::Simple;
  }
}

static Operation classify(const Instruction &I, const TargetLibraryInfo &TLI) {
  switch (I.getOpcode()) {
  case Instruction::Add:
    return Operation::Add;
  case Instruction::Sub:
    return Operation::Sub;
  case Instruction::Mul:
    return Operation::Mul;
  case Instruction::And:
    return Operation::And;
  case Instruction::Or:
    // LLVM turns an addition of disjoint bits into this.
    return cast<PossiblyDisjointInst>(I).isDisjoint() ? Operation::Simple
                                                      : Operation::Or;
  case Instruction::Xor:
    return Operation::Xor;
  case Instruction::SDiv:
  case Instruction::UDiv:
  case Instruction::SRem:
  case Instruction::URem:
    return isa<Constant>(I.getOperand(1)) ? Operation::Float : Operation::Div;
  case Instruction::PHI:
    return Operation::Choose;
  case Instruction::Load:
    return Operation::Lookup;
  case Instruction::FNeg:
    return Operation::FNeg;
  case Instruction::FAdd:
    return I.hasAllowReassoc() ? Operation::ReassocFAdd : Operation::FAdd;
  case Instruction::FSub:
    return I.hasAllowReassoc() ? Operation::ReassocFSub : Operation::FSub;
  case Instruction::FMul:
    return I.hasAllowReassoc() ? Operation::ReassocFMul : Operation::FMul;
  case Instruction::FDiv:
    return Operation::FDiv;
  case Instruction::FRem:
    return Operation::Call;
  case Instruction::Call:
    return classifyCall(cast<CallBase>(I), TLI);
  default:
    return Operation::Simple;
  }
}

bool weft::isNumber(const Type &Ty) {
  return Ty.isFloatTy() || Ty.isDoubleTy() ||
         (Ty.isIntegerTy() &&
          is_contained({8U, 16U, 32U, 64U}, Ty.getIntegerBitWidth()));
}

static bool isLaneType(const Type *Ty) {
  return isNumber(*Ty) || (Ty->isIntegerTy() && Ty->getIntegerBitWidth() < 64);
}

static bool canWiden(const Instruction &I, Operation Op) {
  const auto *Call = dyn_cast<CallBase>(&I);
  if (!isLaneType(I.getType()) ||
      !all_of(Call ? Call->args() : I.operands(),
              [](const Use &U) { return isLaneType(U->getType()); }))
    return false;
  if (!Call)
    return isa<BinaryOperator, UnaryOperator, CastInst, CmpInst, SelectInst,
               PHINode>(I) &&
           Op != Operation::Div && Op != Operation::Call;
  // Each of these is exact, and has one type for its result and its operands.
  return Op == Operation::Sqrt ||
         is_contained({Intrinsic::fmuladd, Intrinsic::fma, Intrinsic::fabs,
                       Intrinsic::sqrt, Intrinsic::copysign, Intrinsic::abs,
                       Intrinsic::smin, Intrinsic::smax, Intrinsic::umin,
                       Intrinsic::umax, Intrinsic::sadd_sat,
                       Intrinsic::uadd_sat, Intrinsic::ssub_sat,
                       Intrinsic::usub_sat, Intrinsic::ctpop},
                      Call->getIntrinsicID());
}

/// Whether \p Call gives the same on any thread, and in any piece of a loop. A
/// function from -fveclib rounds otherwise than that for the last iterations.
static bool isArithmetic(const CallBase &Call, const TargetLibraryInfo &TLI) {
  const Function *Callee = Call.getCalledFunction();
  if (!Callee || Call.arg_empty() || Call.getType()->isPointerTy() ||
      any_of(Call.args(),
             [](const Use &U) { return U->getType()->isPointerTy(); }) ||
      TLI.isFunctionVectorizable(Callee->getName()) ||
      Call.hasFnAttr("vector-function-abi-variant"))
    return false;
  LibFunc Known = NotLibFunc;
  return Callee->isIntrinsic()
             ? Call.doesNotAccessMemory()
             : isComplexArithmetic(Call) ||
                   (TLI.getLibFunc(Call, Known) && TLI.has(Known) &&
                    Call.getType()->isFloatingPointTy());
}

Expr weft::describe(const Instruction &I, const TargetLibraryInfo &TLI) {
  Expr E;
  E.Kind = Expr::Apply;
  E.Op = classify(I, TLI);
  E.Bytes = I.getDataLayout().getTypeStoreSize(I.getType());
  E.IsNumber = isNumber(*I.getType());
  E.CanSpeculate = isa<PHINode>(I) || isSafeToSpeculativelyExecute(&I);
  E.NeedsOwnThread = isa<CallBase>(I) && !isArithmetic(cast<CallBase>(I), TLI);
  E.CanWiden = canWiden(I, E.Op) && (E.CanSpeculate || E.Op == Operation::Sqrt);
  // What is known of one operand need not hold in the lanes that are not used.
  if (isa<LoadInst>(I) || (I.isIntDivRem() && E.Op == Operation::Div))
    E.CanSpeculate = false;
  return E;
}
