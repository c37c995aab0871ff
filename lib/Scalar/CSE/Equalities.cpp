//===- Equalities.cpp - What branches say about values --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Equalities.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace weft::cse;

/// Parts of one condition that are examined, and links of a chain x = y = z
/// that are followed. Both are beyond what people write.
constexpr unsigned MaxConditionParts = 32;
constexpr unsigned MaxChain = 8;
/// Finding one edge among those of a switch or a phi takes linear time.
constexpr unsigned MaxEdges = 256;

Value *Equalities::resolve(Value *V) const {
  for (unsigned Link = 0; Link < MaxChain && !isa<Constant>(V); ++Link) {
    Value *const *Next = Better.find(V);
    if (!Next)
      break;
    V = *Next;
  }
  return V;
}

void Equalities::equate(Value *A, Value *B) {
  A = resolve(A);
  B = resolve(B);
  // Both dominate the current place, so one is defined before the other.
  auto IsBefore = [&](Value *X, Value *Y) {
    if (isa<Constant>(X) || isa<Constant>(Y))
      return isa<Constant>(X);
    if (auto *Later = dyn_cast<Instruction>(Y))
      return DT.dominates(X, Later);
    return isa<Argument>(X) &&
           cast<Argument>(X)->getArgNo() < cast<Argument>(Y)->getArgNo();
  };
  if (IsBefore(A, B))
    std::swap(A, B);
  if (A != B && !isa<Constant>(A) && !isa<UndefValue, ConstantExpr>(B))
    Better.set(A, B);
}

/// Whether whatever compares equal to \p V can be replaced by it. Equal
/// pointers may belong to different objects, -0.0 equals 0.0, and a denormal
/// may be read as zero.
static bool hasOnlyOneForm(const Value *V, const Function &F) {
  if (auto *Null = dyn_cast<ConstantPointerNull>(V))
    return !NullPointerIsDefined(&F, Null->getType()->getPointerAddressSpace());
  if (auto *Number = dyn_cast<ConstantFP>(V))
    return V->getType()->isIEEELikeFPTy() && Number->getValue().isNormal();
  return V->getType()->isIntegerTy();
}

void Equalities::learnOperands(const CmpInst &Compare, bool Truth) {
  CmpInst::Predicate Holds =
      Truth ? Compare.getPredicate() : Compare.getInversePredicate();
  if (Holds != CmpInst::ICMP_EQ && Holds != CmpInst::FCMP_OEQ)
    return;
  Value *Left = Compare.getOperand(0);
  Value *Right = Compare.getOperand(1);
  // Lifetime markers must name their alloca.
  if (isa<AllocaInst>(Left) || isa<AllocaInst>(Right))
    return;
  const Function &F = *Compare.getFunction();
  if (hasOnlyOneForm(Left, F) || hasOnlyOneForm(Right, F))
    equate(Left, Right);
}

void Equalities::learn(Value *Condition, bool Truth) {
  using namespace PatternMatch;
  SmallVector<std::pair<Value *, bool>, 8> Parts = {{Condition, Truth}};
  for (unsigned Next = 0; Next < Parts.size() && Next < MaxConditionParts;
       ++Next) {
    auto [Part, Holds] = Parts[Next];
    if (isa<Constant>(Part))
      continue;
    equate(Part, ConstantInt::getBool(Part->getContext(), Holds));
    Value *A = nullptr;
    Value *B = nullptr;
    if (auto *Compare = dyn_cast<CmpInst>(Part))
      learnOperands(*Compare, Holds);
    else if (Holds ? match(Part, m_LogicalAnd(m_Value(A), m_Value(B)))
                   : match(Part, m_LogicalOr(m_Value(A), m_Value(B))))
      Parts.append({{A, Holds}, {B, Holds}});
    else if (match(Part, m_Not(m_Value(A))))
      Parts.emplace_back(A, !Holds);
  }
}

void Equalities::enter(BasicBlock &Block) {
  BasicBlock *From = Block.getSinglePredecessor();
  if (!From)
    return;
  Instruction *Exit = From->getTerminator();
  if (auto *Branch = dyn_cast<BranchInst>(Exit)) {
    if (Branch->isConditional())
      learn(Branch->getCondition(), Branch->getSuccessor(0) == &Block);
  } else if (auto *Switch = dyn_cast<SwitchInst>(Exit)) {
    if (Switch->getNumCases() <= MaxEdges)
      if (ConstantInt *Case = Switch->findCaseDest(&Block))
        equate(Switch->getCondition(), Case);
  }
}

bool Equalities::canSubstitute(const Instruction &I) const {
  return !Better.empty() && any_of(I.operands(), [&](Value *Operand) {
    return !isa<Constant>(Operand) && Better.find(Operand);
  });
}

void Equalities::substitute(Instruction &I) const {
  for (Use &Operand : I.operands())
    if (Value *Equal = resolve(Operand); Equal != Operand)
      Operand.set(Equal);
}

bool Equalities::substituteInPhisAfter(BasicBlock &Block) const {
  if (Better.empty() || Block.getTerminator()->getNumSuccessors() > MaxEdges)
    return false;
  bool Changed = false;
  for (BasicBlock *Next : successors(&Block))
    for (PHINode &Phi : Next->phis()) {
      if (!Phi.getType()->isIntegerTy(1) ||
          Phi.getNumIncomingValues() > MaxEdges)
        continue;
      Value *Input = Phi.getIncomingValueForBlock(&Block);
      if (Value *Equal = resolve(Input); Equal != Input) {
        Phi.setIncomingValueForBlock(&Block, Equal);
        Changed = true;
      }
    }
  return Changed;
}
