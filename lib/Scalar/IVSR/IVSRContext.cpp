//===- IVSRContext.cpp - What the steps of weft-ivsr share ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "IVSRContext.h"
#include "../LoopVersions.h"
#include "weft/Support/Compat.h"
#include "weft/Support/DebugScopes.h"
#include "weft/Support/Remarks.h"
#include "weft/Support/Rewrites.h"
#include "weft/Support/SourceNames.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;
using namespace weft;
using namespace weft::ivsr;

/// Simple instructions that one value computed before a loop may take.
static constexpr unsigned ExpansionBudget = 16;
/// Nodes in such a value; this bounds the work of looking at it.
static constexpr unsigned MaxExpressionSize = 64;
/// Instructions in a loop that is copied.
static constexpr unsigned MaxCopySize = 256;

Context::Context(Function &F, FunctionAnalysisManager &AM,
                 const IVSROptions &Options)
    : F(F), Options(Options), LI(AM.getResult<LoopAnalysis>(F)),
      DT(AM.getResult<DominatorTreeAnalysis>(F)),
      SE(AM.getResult<ScalarEvolutionAnalysis>(F)),
      TTI(AM.getResult<TargetIRAnalysis>(F)), Delicate(F, AM),
      Remarks(AM.getResult<OptimizationRemarkEmitterAnalysis>(F)),
      AC(AM.getResult<AssumptionAnalysis>(F)), Cold(F, AM), Growth(LI) {}

bool Context::runsEveryIteration(const Instruction &I, const Loop &L) const {
  return L.getLoopLatch() && DT.dominates(I.getParent(), L.getLoopLatch());
}

bool ivsr::canEnter(const Loop &L) {
  return !L.getHeader()->isEHPad() &&
         all_of(predecessors(L.getHeader()), [&](const BasicBlock *From) {
           return L.contains(From) || isa<BranchInst, SwitchInst, InvokeInst>(
                                          From->getTerminator());
         });
}

bool ivsr::isHoistable(const Value *V, const Loop &L, unsigned Depth) {
  if (L.isLoopInvariant(V))
    return true;
  const auto *I = cast<Instruction>(V);
  return Depth != 0 && isa<CastInst, BinaryOperator>(I) && !I->isIntDivRem() &&
         all_of(I->operands(), [&](const Value *Operand) {
           return isHoistable(Operand, L, Depth - 1);
         });
}

SmallVector<Instruction *, 32> ivsr::getOwnInstructions(const Loop &L,
                                                        const LoopInfo &LI) {
  SmallVector<Instruction *, 32> Own;
  for (BasicBlock *Block : L.blocks())
    if (LI.getLoopFor(Block) == &L)
      append_range(Own, make_pointer_range(*Block));
  return Own;
}

bool Context::canExpand(const SCEV *S, Loop &L) const {
  if (isa<SCEVCouldNotCompute>(S) ||
      S->getExpressionSize() > MaxExpressionSize || !SE.isLoopInvariant(S, &L))
    return false;
  // The recurrence of an earlier loop has no value here, and a wide division
  // would be a library call.
  bool IsUnfit = SCEVExprContains(S, [&](const SCEV *Part) {
    if (const auto *Recurrence = dyn_cast<SCEVAddRecExpr>(Part))
      return !Recurrence->getLoop()->contains(&L) || !Recurrence->isAffine();
    const auto *Division = dyn_cast<SCEVUDivExpr>(Part);
    if (!Division)
      return false;
    const auto *By = dyn_cast<SCEVConstant>(Division->getRHS());
    return !By || !(By->getAPInt().isPowerOf2() ||
                    F.getDataLayout().fitsInLegalInteger(
                        By->getAPInt().getBitWidth()));
  });
  const Instruction *At =
      DT.getNode(L.getHeader())->getIDom()->getBlock()->getTerminator();
  SCEVExpander Expander =
      compat::makeExpander(SE, "ivsr", /*PreserveLCSSA=*/false);
  return !IsUnfit && Expander.isSafeToExpandAt(S, At) &&
         (Options.Force ||
          !Expander.isHighCostExpansion(S, &L, ExpansionBudget, &TTI, At));
}

const SCEV *Context::getCount(Loop &L) const {
  const SCEV *Count = SE.getBackedgeTakenCount(&L);
  return canExpand(Count, L) ? Count : nullptr;
}

std::optional<Refusal> Context::screenCopy(const Loop &L) const {
  if (!L.isInnermost())
    return Refusal(Reason::NoGain);
  if (Growth.isSpent() && !Options.Force)
    return Refusal(Reason::FunctionTooLarge);
  return checkTwoVersions(L, MaxCopySize);
}

bool Context::mayChange(const Loop &L) {
  auto [Answer, IsNew] = Permitted.try_emplace(&L);
  if (IsNew)
    Answer->second = mayRewrite(IVSRPassName, F, L.getStartLoc());
  return Answer->second;
}

Instruction *Context::enter(Loop &L) {
  Changed = true;
  if (!L.getLoopPreheader()) {
    SE.forgetLoop(&L);
    InsertPreheaderForLoop(&L, &DT, &LI, nullptr, /*PreserveLCSSA=*/false);
    ChangedFlow = true;
  }
  return L.getLoopPreheader()->getTerminator();
}

Value *Context::expand(const SCEV *S, Loop &L) {
  Instruction *At = enter(L);
  return compat::makeExpander(SE, "ivsr", /*PreserveLCSSA=*/false)
      .expandCodeFor(S, S->getType(), At);
}

Value *Context::hoist(Value *V, Loop &L) {
  IRBuilder<> B(enter(L));
  L.makeLoopInvariant(V, Changed, nullptr, nullptr, &SE);
  return isGuaranteedNotToBeUndefOrPoison(V)
             ? V
             : B.CreateFreeze(V, V->getName() + ".fr");
}

Loop &Context::addGuard(Loop &L, Value *Guard) {
  enter(L);
  ValueToValueMapTy Copies;
  Loop &Copy =
      addVersion(L, Guard, /*When=*/false, ".else", Copies, {DT, LI, AC, &SE});
  ChangedFlow = true;
  giveOwnScopes(L.getBlocks());
  Growth.spend(2);
  return Copy;
}

void Context::replace(Instruction &Old, Value *New) {
  SE.forgetValue(&Old);
  append_range(Unused, Old.operand_values());
  Old.replaceAllUsesWith(New);
  Old.eraseFromParent();
  Changed = true;
}

void Context::sweep() {
  while (!Unused.empty()) {
    auto *I = dyn_cast_or_null<Instruction>(Unused.pop_back_val());
    if (!I)
      continue;
    if (auto *Phi = dyn_cast<PHINode>(I)) {
      RecursivelyDeleteDeadPHINode(Phi);
    } else if (isInstructionTriviallyDead(I)) {
      append_range(Unused, I->operand_values());
      salvageDebugInfo(*I);
      I->eraseFromParent();
    } else if (I->hasOneUse() && isa<PHINode>(I->user_back())) {
      // An increment that only its own variable still uses.
      Unused.emplace_back(I->user_back());
    }
  }
}

/// Phis and what earlier passes merged often have no line of their own.
static DebugLoc getLocation(const Instruction &At, const LoopInfo &LI) {
  const Loop *L = LI.getLoopFor(At.getParent());
  bool HasLine = At.getDebugLoc() && At.getDebugLoc().getLine();
  return HasLine || !L ? At.getDebugLoc() : L->getStartLoc();
}

void Context::reportApplied(StringRef Name, const Instruction &At,
                            const Twine &Message) const {
  Remarks.emit([&] {
    return OptimizationRemark(IVSRPassName, Name,
                              getUserLocation(getLocation(At, LI)),
                              At.getParent())
           << Message.str();
  });
}

void Context::reportMissed(StringRef Opening, const Instruction &At,
                           const Refusal &Refused) const {
  // Inside -O3, only what a change to the source would cure is worth a line.
  if (Options.Pipeline && Refused.Why != Reason::DivisorReloaded &&
      Refused.Why != Reason::UserPragma &&
      Refused.Why != Reason::FunctionTooLarge)
    return;
  Remarks.emit([&] {
    return makeMissedRemark(IVSRPassName, getLocation(At, LI), At.getParent(),
                            Opening, Refused);
  });
}
