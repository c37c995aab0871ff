//===- LinkRounding.cpp - What a link might round otherwise ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// LLVM rounds the product in `x + 0.1f * a` if it learns the value of `a`, and
/// a machine with fused multiply-add does not. A link may learn it from another
/// file. Whether it does depends on the size of the function, and on the code
/// around the product. So such a function stays as LLVM leaves it until the
/// link has inlined, and Weft has its turn then.
///
//===----------------------------------------------------------------------===//

#include "LinkRounding.h"
#include "weft/Scalar/DelicateLoops.h"
#include "weft/Scalar/EarlyRounding.h"
#include "weft/Support/Recursion.h"
#include "weft/Support/Rewrites.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace weft;

/// A value that lies deeper behind an operand counts as an input.
constexpr unsigned MaxDepth = 32;

/// Whether \p V follows from arguments, and from memory that they or globals
/// lead to, without the index of a loop.
static bool followsFromInputs(const Value *V,
                              DenseMap<const Value *, bool> &Known,
                              unsigned Depth = 0) {
  const auto *I = dyn_cast<Instruction>(V);
  if (!I || Depth == MaxDepth)
    return true;
  // A value that is met again on the way goes round a loop.
  if (auto [Entry, IsNew] = Known.try_emplace(V, false); !IsNew)
    return Entry->second;
  auto Search = [&](const Value *Part) {
    return followsFromInputs(Part, Known, Depth + 1);
  };
  // The link may also forward a store.
  auto StoresInput = [&](const User *U) {
    return isa<StoreInst>(U) && U->getOperand(1) == I->getOperand(0) &&
           !isa<Constant>(U->getOperand(0)) && Search(U->getOperand(0));
  };
  bool Follows = !I->isVolatile() &&
                 (all_of(I->operands(), Search) ||
                  (isa<LoadInst>(I) && !isa<Constant>(I->getOperand(0)) &&
                   any_of(I->getOperand(0)->users(), StoresInput)));
  return Known[V] = Follows;
}

std::optional<Refusal> weft::checkLinkRounding(Function &F,
                                               FunctionAnalysisManager &AM) {
  const LoopInfo &LI = AM.getResult<LoopAnalysis>(F);
  bool MayBeInlined = mayBeInlined(F);
  DenseMap<const Value *, bool> Known;
  auto IsInput = [&](const Value *V) { return followsFromInputs(V, Known); };
  for (Instruction &I : instructions(F))
    if ((MayBeInlined || LI.getLoopFor(I.getParent())) &&
        mayRoundEarly(I, IsInput))
      return refuseEarlyRounding(cast<CallInst>(I), Reason::LinkMayRound);
  // The link knows more of pointers, and may forward a store across a loop.
  std::optional<Refusal> Refused = DelicateLoops(F, AM).checkStores();
  if (Refused)
    Refused->Why = Reason::LinkMayRound;
  return Refused;
}

std::optional<Refusal> weft::explainDeferral(Function &F,
                                             FunctionAnalysisManager &AM) {
  if (!F.hasFnAttribute(DeferredMark))
    return std::nullopt;
  StringRef Cause = F.getFnAttribute(DeferredMark).getValueAsString();
  if (Cause == NoTwin)
    return Refusal(Reason::WaitsForLink);
  return checkLinkRounding(F, AM).value_or(
      Refusal(Reason::LinkMayRound, Cause.str()));
}
