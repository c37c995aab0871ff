//===- Summaries.cpp - The hot paths of callees ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Summaries.h"
#include "PathFinder.h"
#include "weft/Program/CallFuse.h"
#include "weft/Support/Limits.h"
#include "weft/Support/SourceNames.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace weft;

/// How deep the calls on a hot path may go.
constexpr unsigned MaxCallDepth = 6;
/// How many sets of constant arguments a callee is summarized for.
constexpr unsigned MaxVariants = 16;

/// Whether the same code would compute the same bits in both. A feature that
/// only the caller has, such as fused multiply-add, may change them.
static bool haveSameTarget(const Function &Caller, const Function &Callee) {
  auto Agree = [&](StringRef Name) {
    return Caller.getFnAttribute(Name) == Callee.getFnAttribute(Name);
  };
  auto Library = [](const Function &F) {
    SmallVector<Attribute, 2> Hidden;
    copy_if(F.getAttributes().getFnAttrs(), std::back_inserter(Hidden),
            [](Attribute A) {
              return A.isStringAttribute() &&
                     A.getKindAsString().starts_with("no-builtin");
            });
    return Hidden;
  };
  return all_of(ArrayRef<StringRef>({"target-cpu", "target-features",
                                     "denormal-fp-math", "denormal-fp-math-f32",
                                     "unsafe-fp-math"}),
                Agree) &&
         Library(Caller) == Library(Callee) && !Callee.hasGC() &&
         Caller.nullPointerIsDefined() == Callee.nullPointerIsDefined() &&
         !Callee.hasFnAttribute(Attribute::StrictFP) &&
         AttributeFuncs::areInlineCompatible(Caller, Callee);
}

/// Why no part of the callee may be copied to \p Call.
static std::optional<Reason> checkInlining(const CallBase &Call) {
  const Function *Callee = Call.getCalledFunction();
  if (!Callee || Callee->isDeclaration() || Call.isMustTailCall() ||
      Call.hasOperandBundles() || Call.isConvergent() ||
      Call.cannotDuplicate() || Call.hasFnAttr(Attribute::ReturnsTwice) ||
      isa<CallBrInst>(Call) || Callee->isPresplitCoroutine() ||
      any_of(Callee->args(), [](const Argument &Parameter) {
        return Parameter.hasInAllocaAttr() || Parameter.hasSwiftErrorAttr();
      }))
    return Reason::EffectInChain;
  if (Callee->isInterposable())
    return Reason::CalleeInterposable;
  if (Call.isNoInline() || Callee->hasOptSize() ||
      Call.hasFnAttr(Attribute::Cold))
    return Reason::CalleeKeptApart;
  if (!haveSameTarget(*Call.getFunction(), *Callee))
    return Reason::CalleeOtherTarget;
  if (Callee->hasFnAttribute(CallsFusedMark))
    return Reason::AlreadyOptimized;
  return std::nullopt;
}

/// Whether \p Parameter may decide a branch, there or in a callee.
static bool maySteer(const Argument &Parameter) {
  return any_of(Parameter.users(), [](const User *U) {
    if (isa<BinaryOperator, CastInst>(U) && U->hasOneUse())
      U = U->user_back();
    return isa<ICmpInst, SwitchInst, BranchInst, CallBase>(U);
  });
}

const Summary &Summaries::refuse(Refusal Why) {
  Refusals.emplace_back().Refused = std::move(Why);
  return Refusals.back();
}

const Summary &Summaries::get(CallBase &Call, KnownArguments Arguments) {
  Function *Callee = Call.getCalledFunction();
  std::optional<Reason> Why = checkInlining(Call);
  if (!Why && (is_contained(Active, Callee) || Active.size() == MaxCallDepth))
    Why = Reason::EffectInChain;
  if (Why)
    return refuse({*Why, describeCallee(Call), Call.getDebugLoc()});

  Key Wanted(Callee, {});
  for (Argument &Parameter : Callee->args()) {
    Constant *Passed =
        evaluate(Call.getArgOperand(Parameter.getArgNo()), Arguments);
    Wanted.second.push_back(Passed && maySteer(Parameter) ? Passed : nullptr);
  }
  if (!Known.count(Wanted) && ++Variants[Callee] > MaxVariants)
    Wanted.second.clear();
  auto [Entry, IsNew] = Known.try_emplace(Wanted);
  Summary &Made = Entry->second;
  if (!IsNew)
    return Made;

  if (Callee->getInstructionCount() <= 2 * limits::Instructions) {
    Active.push_back(Callee);
    Made = PathFinder(*Callee, Wanted.second, *this, /*IsCallee=*/true)
               .summarize();
    Active.pop_back();
  }
  if (Made.Hot.Blocks.empty() || Made.Instructions > limits::Instructions)
    Made.Refused = Refusal(Reason::ChainTooLarge);
  return Made;
}
