//===- EqualRecurrences.cpp - Phis that are equal by induction ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Value numbering cannot see that h and g are equal here, because each step is
/// only equal if the previous one was:
///
///     for (h = g = 7; ...; ) { h = h * 31 + a[i]; g = a[i] + g * 31; }
///
/// So assume that they are, and check that the assumption reproduces itself.
/// This is the congruence of Alpern, Wegman and Zadeck, tested for one pair at
/// a time instead of by partitioning the whole function.
///
//===----------------------------------------------------------------------===//

#include "EqualRecurrences.h"
#include "Expressions.h"
#include "weft/Scalar/CSE.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace weft::cse;

/// Pairs of instructions that one proof may compare.
constexpr unsigned StepsPerProof = 64;
/// Earlier phis that one phi is compared with.
constexpr unsigned MaxCandidates = 8;
/// Matching the inputs of two phis takes quadratic time.
constexpr unsigned MaxInputs = 16;

namespace {

class Proof {
public:
  bool areEqual(Value *A, Value *B);

  /// After success: makes the first side poison no more often than the second.
  void weakenFirstSide() {
    for (auto [Kept, Twin] : Assumed)
      weakenFlagsAndMetadata(*Kept, *Twin);
  }

private:
  bool haveEqualInputs(PHINode &A, PHINode &B);
  bool haveEqualOperands(Instruction &A, Instruction &B, bool Commuted);

  SmallVector<std::pair<Instruction *, Instruction *>, 16> Assumed;
  unsigned Steps = 0;
};

} // namespace

/// Whether equal operands give equal results. Two freezes may each choose their
/// own, and calls with the same attributes can always be merged.
static bool isSameFunction(Instruction &A, Instruction &B) {
  return getPurity(A) == Purity::Pure && getPurity(B) == Purity::Pure &&
         !isa<FreezeInst>(A) && A.isSameOperationAs(&B);
}

bool Proof::haveEqualInputs(PHINode &A, PHINode &B) {
  return A.getParent() == B.getParent() &&
         A.getNumIncomingValues() <= MaxInputs &&
         all_of(A.incoming_values(), [&](Use &Input) {
           return areEqual(
               Input, B.getIncomingValueForBlock(A.getIncomingBlock(Input)));
         });
}

bool Proof::haveEqualOperands(Instruction &A, Instruction &B, bool Commuted) {
  return all_of(A.operands(), [&](Use &Operand) {
    unsigned Index = Operand.getOperandNo();
    return areEqual(Operand,
                    B.getOperand(Commuted && Index < 2 ? 1 - Index : Index));
  });
}

bool Proof::areEqual(Value *A, Value *B) {
  if (A == B)
    return true;
  auto *First = dyn_cast<Instruction>(A);
  auto *Second = dyn_cast<Instruction>(B);
  if (!First || !Second || First->getOpcode() != Second->getOpcode() ||
      A->getType() != B->getType())
    return false;
  if (is_contained(Assumed, std::pair(First, Second)))
    return true;
  auto *Phi = dyn_cast<PHINode>(First);
  if (++Steps > StepsPerProof || (!Phi && !isSameFunction(*First, *Second)))
    return false;

  size_t Mark = Assumed.size();
  Assumed.emplace_back(First, Second);
  if (Phi ? haveEqualInputs(*Phi, *cast<PHINode>(Second))
          : haveEqualOperands(*First, *Second, /*Commuted=*/false))
    return true;
  Assumed.truncate(Mark + 1);
  if (isa<BinaryOperator>(First) && First->isCommutative() &&
      haveEqualOperands(*First, *Second, /*Commuted=*/true))
    return true;
  Assumed.truncate(Mark);
  return false;
}

/// Calls \p OnEqual with each phi of \p Block that always equals an earlier
/// one.
static bool
findEqual(BasicBlock &Block,
          function_ref<void(PHINode &Earlier, PHINode &, Proof &)> OnEqual) {
  bool Found = false;
  SmallVector<PHINode *, 16> Distinct;
  for (PHINode &Phi : Block.phis()) {
    if (Phi.use_empty())
      continue;
    auto IsTwin = [&](PHINode *Earlier) {
      Proof Induction;
      if (!Induction.areEqual(Earlier, &Phi))
        return false;
      OnEqual(*Earlier, Phi, Induction);
      return true;
    };
    if (any_of(ArrayRef(Distinct).take_back(MaxCandidates), IsTwin))
      Found = true;
    else
      Distinct.push_back(&Phi);
  }
  return Found;
}

bool weft::hasEqualRecurrences(BasicBlock &Header) {
  return findEqual(Header, [](PHINode &, PHINode &, Proof &) {});
}

bool weft::cse::mergeEqualRecurrences(BasicBlock &Block,
                                      function_ref<void(PHINode &)> OnMerge) {
  return findEqual(Block,
                   [&](PHINode &Earlier, PHINode &Phi, Proof &Induction) {
                     OnMerge(Phi);
                     Induction.weakenFirstSide();
                     Phi.replaceAllUsesWith(&Earlier);
                   });
}
