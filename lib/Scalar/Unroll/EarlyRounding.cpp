//===- EarlyRounding.cpp - Arithmetic that folds to other bits ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// In a copy of a loop's body, indices and table entries become constants. LLVM
/// then folds an fmuladd of two constant factors without asking whether the
/// target would have fused it, and a math function by the compiler's own
/// library. The IR allows both, but Weft promises the same bits.
///
//===----------------------------------------------------------------------===//

#include "EarlyRounding.h"
#include "weft/Support/SourceNames.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace weft;

/// Instructions looked at behind one operand; beyond them it counts as
/// constant.
constexpr unsigned MaxVisited = 64;

namespace {

/// Decides whether a value may be a constant in some copy of the body.
class ConstantSearch {
public:
  ConstantSearch(const Loop &L, const LoopInfo &LI) : L(L), LI(LI) {}

  bool mayBeConstant(const Value *V) {
    if (const auto *Global = dyn_cast<GlobalVariable>(V))
      return Global->isConstant();
    const auto *I = dyn_cast<Instruction>(V);
    if (!I || !L.contains(I))
      return isa<Constant>(V);
    if (++Visited > MaxVisited)
      return true;
    auto Recurse = [&](const Value *Operand) { return mayBeConstant(Operand); };
    if (const auto *Select = dyn_cast<SelectInst>(I))
      return Recurse(Select->getTrueValue()) ||
             Recurse(Select->getFalseValue());
    const auto *Phi = dyn_cast<PHINode>(I);
    if (!Phi)
      return all_of(I->operands(), Recurse);
    // A value that does not start as a constant rarely becomes one.
    const BasicBlock *Latch = getLatch(*Phi);
    return any_of(Phi->incoming_values(), [&](const Use &Incoming) {
      return (Phi->getIncomingBlock(Incoming) != Latch ||
              isa<Constant>(Incoming)) &&
             Recurse(Incoming);
    });
  }

  /// As above, but a running value that is constant only as the zero that it
  /// starts from does not count, since a product with zero is exact.
  bool mayBeInexactFactor(const Value *V) {
    const auto *Phi = dyn_cast<PHINode>(V);
    const BasicBlock *Latch = Phi && L.contains(Phi) ? getLatch(*Phi) : nullptr;
    if (!Latch)
      return mayBeConstant(V);
    return any_of(Phi->incoming_values(), [&](const Value *Incoming) {
      const auto *Start = dyn_cast<Constant>(Incoming);
      return Start ? !Start->isNullValue() : mayBeConstant(Incoming);
    });
  }

private:
  /// Null unless \p Phi is in a loop's header.
  const BasicBlock *getLatch(const PHINode &Phi) const {
    const Loop *Owner = LI.getLoopFor(Phi.getParent());
    return Owner->getHeader() == Phi.getParent() ? Owner->getLoopLatch()
                                                 : nullptr;
  }

  const Loop &L;
  const LoopInfo &LI;
  unsigned Visited = 0;
};

} // namespace

/// Whether IEEE 754 leaves only one possible result.
static bool isExactlyDefined(Intrinsic::ID Function) {
  return is_contained({Intrinsic::fabs, Intrinsic::copysign, Intrinsic::sqrt,
                       Intrinsic::fma, Intrinsic::floor, Intrinsic::ceil,
                       Intrinsic::trunc, Intrinsic::round, Intrinsic::roundeven,
                       Intrinsic::rint, Intrinsic::nearbyint,
                       Intrinsic::minimum, Intrinsic::maximum},
                      Function);
}

static bool mayRoundEarly(const CallBase &Call, const Loop &L,
                          const LoopInfo &LI) {
  const Function *Callee = Call.getCalledFunction();
  if (!Callee || !isa<FPMathOperator>(Call))
    return false;
  if (Call.getIntrinsicID() == Intrinsic::fmuladd)
    return !Call.hasAllowContract() &&
           ConstantSearch(L, LI).mayBeInexactFactor(Call.getArgOperand(0)) &&
           ConstantSearch(L, LI).mayBeInexactFactor(Call.getArgOperand(1));
  return !Call.hasApproxFunc() && !isExactlyDefined(Call.getIntrinsicID()) &&
         canConstantFoldCallTo(&Call, Callee) &&
         any_of(Call.args(), [&](const Value *Argument) {
           return !isa<Constant>(Argument) &&
                  ConstantSearch(L, LI).mayBeConstant(Argument);
         });
}

std::optional<Refusal> weft::checkEarlyRounding(const Loop &L,
                                                const LoopInfo &LI) {
  for (const BasicBlock *Block : L.blocks())
    for (const Instruction &I : *Block)
      if (const auto *Call = dyn_cast<CallBase>(&I);
          Call && mayRoundEarly(*Call, L, LI))
        return Refusal(Reason::EarlyRounding,
                       Call->getIntrinsicID() == Intrinsic::fmuladd
                           ? "a multiply-add"
                           : describeCallee(*Call),
                       I.getDebugLoc());
  return std::nullopt;
}
