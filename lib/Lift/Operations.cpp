//===- Operations.cpp - Instructions as operations of the model -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Operations.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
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

Operation weft::classify(const Instruction &I, const TargetLibraryInfo &TLI) {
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
