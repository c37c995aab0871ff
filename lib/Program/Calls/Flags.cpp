//===- Flags.cpp - Guessing the outcome of tests --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Flags.h"
#include "weft/Support/Compat.h"
#include "weft/Support/SourceNames.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/IR/ProfDataUtils.h"
#include <numeric>

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace weft;

/// How many operations may lie between a flag and a branch.
constexpr unsigned MaxDepth = 5;
/// How many uses of a flag, or of its address, are looked at.
constexpr unsigned MaxUses = 64;
/// The share of the runs that makes a target the expected one.
constexpr double ExpectedShare = 0.8;

static bool isOnlyTested(const Value &V, unsigned Depth = 0) {
  if (V.getType()->isIntegerTy(1) || Depth == MaxDepth)
    return true;
  return !V.hasNUsesOrMore(MaxUses) && all_of(V.users(), [&](const User *U) {
    if (isa<ICmpInst>(U))
      return isa<Constant>(U->getOperand(1));
    if (isa<CastInst, PHINode, FreezeInst>(U) ||
        match(U, m_And(m_Value(), m_Constant())) ||
        match(U, m_Or(m_Value(), m_Value())))
      return isOnlyTested(*U, Depth + 1);
    return isa<SwitchInst>(U);
  });
}

bool weft::isFlag(const Value &V) {
  if (!isa<LoadInst, CallBase>(V) || isa<IntrinsicInst>(V) ||
      !V.getType()->isIntegerTy() || !isOnlyTested(V))
    return false;
  const auto *Load = dyn_cast<LoadInst>(&V);
  if (!Load)
    return true;
  const Value *Address = Load->getPointerOperand();
  if (isa<ConstantData>(Address))
    return false;
  // A size that a loop reloads is first read only to be compared with zero.
  return Address->hasNUsesOrMore(MaxUses) ||
         all_of(Address->users(), [&](const User *U) {
           const auto *Other = dyn_cast<LoadInst>(U);
           return !Other || Other->getFunction() != Load->getFunction() ||
                  isOnlyTested(*Other);
         });
}

static Constant *getDefault(Instruction &Flag, bool &IsGlobal) {
  Value *Address = getLoadStorePointerOperand(&Flag);
  const DataLayout &DL = Flag.getDataLayout();
  APInt Offset(Address ? DL.getIndexTypeSizeInBits(Address->getType()) : 1, 0);
  auto *Global = dyn_cast_or_null<GlobalVariable>(
      Address ? Address->stripAndAccumulateConstantOffsets(DL, Offset, true)
              : nullptr);
  IsGlobal &= Global != nullptr;
  if (Global && Global->hasInitializer())
    return ConstantFoldLoadFromConst(Global->getInitializer(), Flag.getType(),
                                     Offset, DL);
  return Constant::getNullValue(Flag.getType());
}

/// With \p IsGlobal, flags have their defaults.
static Constant *fold(Value *V, KnownArguments Arguments, bool *IsGlobal,
                      unsigned Depth = 0) {
  if (auto *Known = dyn_cast<ConstantInt>(V))
    return Known;
  if (auto *Parameter = dyn_cast<Argument>(V))
    return Arguments.empty() ? nullptr : Arguments[Parameter->getArgNo()];
  auto *I = dyn_cast<Instruction>(V);
  if (!I || Depth == MaxDepth)
    return nullptr;
  if (IsGlobal && isFlag(*I))
    return getDefault(*I, *IsGlobal);
  // A flag is read again after a call, and a phi merges the two reads.
  if (auto *Phi = dyn_cast<PHINode>(I); Phi && IsGlobal) {
    auto *Read = find_if(Phi->incoming_values(), IsaPred<LoadInst>);
    return Read == Phi->op_end() ? nullptr
                                 : fold(*Read, Arguments, IsGlobal, Depth + 1);
  }
  // One flag may settle a test that LLVM has joined with that of a size.
  if (Value *A = nullptr, *B = nullptr;
      match(I, m_LogicalOp(m_Value(A), m_Value(B))))
    for (Value *Part : {A, B})
      if (Constant *Known = fold(Part, Arguments, IsGlobal, Depth + 1);
          Known && Known->isOneValue() == match(I, m_LogicalOr()))
        return Known;
  if (!isa<CastInst, BinaryOperator, ICmpInst, SelectInst, FreezeInst>(I))
    return nullptr;
  SmallVector<Constant *, 3> Operands;
  for (Value *Operand : I->operands())
    if (!Operands.emplace_back(fold(Operand, Arguments, IsGlobal, Depth + 1)))
      return nullptr;
  return ConstantFoldInstOperands(I, Operands, I->getDataLayout());
}

Constant *weft::evaluate(Value *V, KnownArguments Arguments) {
  return dyn_cast_or_null<ConstantInt>(fold(V, Arguments, nullptr));
}

static BasicBlock *getTarget(Instruction &Branch, KnownArguments Arguments,
                             bool *IsGlobal) {
  auto *Switch = dyn_cast<SwitchInst>(&Branch);
  auto *Outcome = dyn_cast_or_null<ConstantInt>(fold(
      Switch ? Switch->getCondition() : cast<BranchInst>(Branch).getCondition(),
      Arguments, IsGlobal));
  if (!Outcome)
    return nullptr;
  return Switch ? Switch->findCaseValue(Outcome)->getCaseSuccessor()
                : Branch.getSuccessor(Outcome->isZero());
}

BasicBlock *weft::getExpectedTarget(Instruction &Branch,
                                    KnownArguments Arguments) {
  if (BasicBlock *Certain = getTarget(Branch, Arguments, nullptr))
    return Certain;
  SmallVector<uint32_t, 4> Weights;
  if (!extractBranchWeights(Branch, Weights))
    return nullptr;
  const uint32_t *Most = max_element(Weights);
  if (*Most <=
      ExpectedShare * std::accumulate(Weights.begin(), Weights.end(), 0.0))
    return nullptr;
  return Branch.getSuccessor(Most - Weights.begin());
}

DefaultTarget weft::getDefaultTarget(Instruction &Branch,
                                     KnownArguments Arguments) {
  DefaultTarget Target;
  Target.Block = getTarget(Branch, Arguments, &Target.IsGlobal);
  return Target;
}

static StringRef describeRelation(CmpInst::Predicate Relation) {
  if (ICmpInst::isEquality(Relation))
    return Relation == ICmpInst::ICMP_EQ ? " is " : " is not ";
  if (ICmpInst::isLT(Relation) || ICmpInst::isGT(Relation))
    return ICmpInst::isLT(Relation) ? " is below " : " is above ";
  return ICmpInst::isLE(Relation) ? " is at most " : " is at least ";
}

std::string weft::describeFlagTest(Value *Test, bool Outcome, unsigned Depth) {
  if (Value *A = nullptr, *B = nullptr;
      Depth < MaxDepth && match(Test, m_LogicalOp(m_Value(A), m_Value(B)))) {
    std::string Left = describeFlagTest(A, Outcome, Depth + 1),
                Right = describeFlagTest(B, Outcome, Depth + 1);
    if (Left.empty() || Right.empty())
      return Left + Right;
    return Left + (Outcome == match(Test, m_LogicalAnd()) ? ", " : " or ") +
           Right;
  }
  Value *Flag = Test;
  const APInt *Bound = nullptr, *Mask = nullptr;
  compat::MatchedPredicate Matched = ICmpInst::ICMP_NE;
  if (!match(Test, m_ICmp(Matched, m_Value(Flag), m_APInt(Bound))))
    match(Test, m_Trunc(m_Value(Flag)));
  if (Value *Word = nullptr; match(Flag, m_And(m_Value(Word), m_APInt(Mask))))
    Flag = Word;
  if (!isFlag(*Flag))
    return {};

  Value *Address = getLoadStorePointerOperand(Flag);
  std::string Name = describeVariable(
      isa_and_nonnull<GlobalVariable>(Address) ? Address : Flag, "flag",
      cast<Instruction>(Flag));
  if (Mask)
    Name += " & " + toString(*Mask, 10, /*Signed=*/false);
  CmpInst::Predicate Relation = Matched;
  return Name +
         describeRelation(Outcome ? Relation
                                  : CmpInst::getInversePredicate(Relation))
             .str() +
         (Bound ? toString(*Bound, 10, !CmpInst::isUnsigned(Relation)) : "0");
}
