//===- HoldBack.cpp - Loops that are left for the link --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The module passes need the bodies of callees, with their loops scalar.
///
/// Under full LTO each file goes through the vectorizers and the unroller
/// before the link, which runs all three again. A function is *held* by keeping
/// the first three away from it. The marks that do so are taken off before the
/// bitcode is written, so that the link catches up. Holding does not stop
/// Weft's own function passes, which a link of LLVM 19 does not run.
///
//===----------------------------------------------------------------------===//

#include "HoldBack.h"
#include "CommandLine.h"
#include "PassNames.h"
#include "Twins.h"
#include "weft/Program/SoA.h"
#include "weft/Program/Sweeps.h"
#include "weft/Scalar/DelicateLoops.h"
#include "weft/Support/ColdLoops.h"
#include "weft/Support/LoopMarks.h"
#include "weft/Support/Rewrites.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace weft;

/// On a loop, and on a function, beside what LLVM obeys.
constexpr StringLiteral HeldMark = "weft-held";
constexpr StringLiteral NoTransformMark = "llvm.loop.disable_nonforced";

/// A held function is smaller, so the link may inline it and fold what the
/// machine would have rounded otherwise. It may also vectorize it otherwise.
static bool mayRoundOtherwise(Function &F, FunctionAnalysisManager &AM) {
  DelicateLoops Delicate(F, AM);
  Attribute Deferred = F.getFnAttribute(DeferredMark);
  return (Deferred.isValid() && (!F.hasFnAttribute(Attribute::NoInline) ||
                                 !Deferred.getValueAsString().empty())) ||
         any_of(AM.getResult<LoopAnalysis>(F).getLoopsInPreorder(),
                [&](Loop *L) { return Delicate.check(*L).has_value(); });
}

/// Whether \p F may be part of a chain, as a callee or as a caller with a loop
/// of its own.
static bool mayJoinChain(Function &F, const LoopInfo &LI) {
  auto IsSweep = [](Loop *L) {
    return !hasMark(*L, OriginalMark) && !hasMark(*L, FastMark) &&
           !hasUserPragma(*L) && !getSweptRoots(*L).empty();
  };
  auto IsCall = [](Instruction &I) {
    return isa<CallBase>(I) && !isa<IntrinsicInst>(I);
  };
  return !isColdFunction(F) &&
         (!F.hasFnAttribute(Attribute::NoInline) ||
          any_of(instructions(F), IsCall)) &&
         any_of(LI.getLoopsInPreorder(), IsSweep);
}

static void hold(Function &F, const LoopInfo &LI) {
  bool HasPragma = false;
  for (Loop *L : LI.getLoopsInPreorder()) {
    if (hasUserPragma(*L) && !hasMark(*L, FastMark)) {
      HasPragma = true;
      continue;
    }
    addMark(*L, NoTransformMark);
    addMark(*L, HeldMark);
  }
  // Nothing else stops the vectorizer of straight code. It would stop a pragma
  // too.
  if (!HasPragma && !F.hasFnAttribute(Attribute::NoImplicitFloat)) {
    F.addFnAttr(Attribute::NoImplicitFloat);
    F.addFnAttr(HeldMark);
  }
}

static void release(Function &F) {
  if (F.hasFnAttribute(HeldMark)) {
    F.removeFnAttr(Attribute::NoImplicitFloat);
    F.removeFnAttr(HeldMark);
  }
  MDNode *Mark =
      MDNode::get(F.getContext(), MDString::get(F.getContext(), ReleasedMark));
  // The latches of one loop must keep one identity.
  SmallDenseMap<MDNode *, MDNode *> Released;
  for (BasicBlock &Block : F) {
    Instruction *End = Block.getTerminator();
    MDNode *ID = End->getMetadata(LLVMContext::MD_loop);
    if (!ID || !findOptionMDForLoopID(ID, HeldMark))
      continue;
    MDNode *&Plain = Released[ID];
    if (!Plain)
      Plain = makePostTransformationMetadata(F.getContext(), ID,
                                             {HeldMark, NoTransformMark}, Mark);
    End->setMetadata(LLVMContext::MD_loop, Plain);
  }
}

namespace {

struct HoldPass : PlainPass<HoldPass> {
  static constexpr StringLiteral Name = "weft-hold";

  PreservedAnalyses run(Function &F, FunctionAnalysisManager &AM) {
    if (!hasTwin(F))
      return PreservedAnalyses::all();
    const LoopInfo &LI = AM.getResult<LoopAnalysis>(F);
    bool IsWanted = (!isDisabled(NamedPass::SoA) &&
                     any_of(LI, [](Loop *L) { return walksStructs(*L); })) ||
                    (!isDisabled(NamedPass::CallFuse) && mayJoinChain(F, LI));
    if (!IsWanted || mayRoundOtherwise(F, AM))
      return PreservedAnalyses::all();
    hold(F, LI);
    // No analysis reads the marks, but they are a change that needs the twin.
    return PreservedAnalyses::allInSet<AllAnalysesOn<Function>>();
  }
};

struct ReleasePass : PlainPass<ReleasePass> {
  static constexpr StringLiteral Name = "weft-release";

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    if (awaitsFullLink(M))
      for (Function &F : M)
        release(F);
    return PreservedAnalyses::all();
  }
  static bool isRequired() { return true; }
};

} // namespace

void weft::registerHoldBack(PassBuilder &Builder, const SharedStage &Now) {
  registerName<FunctionPassManager>(Builder, HoldPass());
  registerName<ModulePassManager>(Builder, ReleasePass());
  Builder.registerOptimizerLastEPCallback(
      [=](ModulePassManager &Passes, OptimizationLevel, auto...) {
        if (Now->MayPrecedeFullLink)
          Passes.addPass(ReleasePass());
      });
}

void weft::addHoldBack(FunctionPassManager &Passes) {
  Passes.addPass(HoldPass());
}
