//===- PlainInductions.cpp - Undoes threaded increments -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Lift/PlainInductions.h"
#include "weft/Support/Compat.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace weft;

/// The most phis that one increment is followed through.
constexpr unsigned MaxPhis = 8;

/// The constant that \p Index was found equal to on the way to \p Input.
static const APInt *getKnownValue(PHINode &Index, const Use &Input,
                                  const DominatorTree &DT) {
  for (User *Test : Index.users()) {
    compat::MatchedPredicate Relation;
    const APInt *Known = nullptr;
    if (!match(Test, m_ICmp(Relation, m_Specific(&Index), m_APInt(Known))) ||
        !ICmpInst::isEquality(Relation))
      continue;
    for (User *Tester : Test->users())
      if (auto *Branch = dyn_cast<BranchInst>(Tester);
          Branch && Branch->getSuccessor(0) != Branch->getSuccessor(1) &&
          DT.dominates(BasicBlockEdge(
                           Branch->getParent(),
                           Branch->getSuccessor(Relation != ICmpInst::ICMP_EQ)),
                       Input))
        return Known;
  }
  return nullptr;
}

/// The constant by which \p Next exceeds \p Index on every path, if any.
static std::optional<APInt> getStep(PHINode &Index, PHINode &Next,
                                    const LoopInfo &LI,
                                    const DominatorTree &DT) {
  SmallSetVector<PHINode *, MaxPhis> Phis;
  SmallVector<APInt> Steps;
  Phis.insert(&Next);
  for (size_t At = 0; At < Phis.size(); ++At) {
    BasicBlock *Block = Phis[At]->getParent();
    if (At == MaxPhis || LI.isLoopHeader(Block) ||
        LI.getLoopFor(Block) != LI.getLoopFor(Index.getParent()))
      return std::nullopt;
    for (Use &Input : Phis[At]->incoming_values()) {
      const APInt *Number = nullptr, *Known = nullptr;
      if (match(Input.get(), m_Add(m_Specific(&Index), m_APInt(Number))))
        Steps.push_back(*Number);
      else if (auto *Earlier = dyn_cast<PHINode>(Input))
        Phis.insert(Earlier);
      else if (Known = getKnownValue(Index, Input, DT);
               Known && match(Input.get(), m_APInt(Number)))
        Steps.push_back(*Number - *Known);
      else
        return std::nullopt;
    }
  }
  if (Steps.empty() || !all_equal(Steps))
    return std::nullopt;
  return Steps.front();
}

PlainInductions::PlainInductions(const LoopInfo &LI, const DominatorTree &DT) {
  for (Loop *L : LI.getLoopsInPreorder()) {
    if (L->isInnermost() || !L->getLoopLatch())
      continue;
    for (PHINode &Index : L->getHeader()->phis()) {
      auto *Next =
          dyn_cast<PHINode>(Index.getIncomingValueForBlock(L->getLoopLatch()));
      if (!Next || !Next->getType()->isIntegerTy() ||
          Next->getParent()->isEHPad())
        continue;
      if (std::optional<APInt> Step = getStep(Index, *Next, LI, DT)) {
        Instruction *Plain = BinaryOperator::CreateAdd(
            &Index, ConstantInt::get(Index.getType(), *Step), "",
            Next->getParent()->getFirstNonPHIIt());
        Next->replaceAllUsesWith(Plain);
        Replaced.emplace_back(Next, Plain);
      }
    }
  }
}

PlainInductions::~PlainInductions() {
  for (auto [Phi, Plain] : reverse(Replaced)) {
    Plain->replaceAllUsesWith(Phi);
    Plain->eraseFromParent();
  }
}
