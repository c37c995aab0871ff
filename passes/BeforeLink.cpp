//===- BeforeLink.cpp - Preparing a module for the link -------------------===//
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
/// bitcode is written, so the link catches up whether or not it loads Weft.
/// Weft's own function passes are never held back.
///
/// ThinLTO vectorizes only in the link, but imports only small functions,
/// unless a caller names them as those that a sample profile saw inlined.
///
//===----------------------------------------------------------------------===//

#include "BeforeLink.h"
#include "CommandLine.h"
#include "ReportOnly.h"
#include "weft/Program/Sweeps.h"
#include "weft/Support/LoopMarks.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;
using namespace weft;

/// On a function that is held, and on its loops that may be unrolled later.
constexpr StringLiteral HeldMark = "weft.held";

/// How many operations may lie between an argument and what it makes constant.
constexpr unsigned MaxConstantDepth = 4;

bool weft::awaitsFullLink(const Module &M) {
  const auto *IsThin =
      mdconst::extract_or_null<ConstantInt>(M.getModuleFlag("ThinLTO"));
  // Once a fat object has its bitcode, what follows is its machine code.
  return IsThin && IsThin->isZero() &&
         !M.getNamedMetadata("llvm.embedded.objects");
}

static bool followsFromArguments(const Value *V, unsigned Depth = 0) {
  if (isa<Argument, Constant>(V))
    return true;
  return Depth < MaxConstantDepth && !isa<LoadInst, PHINode>(V) &&
         all_of(
             cast<User>(V)->operands(),
             [&](const Value *Operand) {
               return isa<Instruction, Argument, Constant>(Operand) &&
                      followsFromArguments(Operand, Depth + 1);
             });
}

/// Whether \p F may compute other bits once it is inlined with constant
/// arguments. A function that is held is smaller, so the link may inline it
/// where it otherwise would not.
static bool dependsOnInlining(Function &F) {
  return !F.hasFnAttribute(Attribute::NoInline) &&
         any_of(instructions(F), [](Instruction &I) {
           // LLVM has the C library compute these.
           if (I.getType()->isDoubleTy() && getRoundedOperands(I).size() == 1)
             return false;
           return mayRoundEarly(
               I, [](const Value *V) { return followsFromArguments(V); });
         });
}

static bool shouldHold(Function &F, FunctionAnalysisManager &AM) {
  if (F.size() < 2 || F.hasOptSize() || F.hasFnAttribute(Attribute::Cold) ||
      F.hasFnAttribute(Attribute::NoImplicitFloat) ||
      !awaitsFullLink(*F.getParent()))
    return false;
  SmallVector<Loop *, 4> Loops =
      AM.getResult<LoopAnalysis>(F).getLoopsInPreorder();
  if (any_of(Loops, [](Loop *L) { return hasUserPragma(*L); }))
    return false;
  erase_if(Loops, [](Loop *L) { return getSweptRoots(*L).empty(); });
  if (Loops.empty() || dependsOnInlining(F))
    return false;

  // It takes part in a chain as a callee, or as a caller with a loop of its
  // own.
  auto IsCall = [](Instruction &I) {
    return isa<CallBase>(I) && !isa<IntrinsicInst>(I);
  };
  return !isDisabled(NamedPass::CallFuse) &&
         any_of(Loops,
                [](Loop *L) {
                  return !hasMark(*L, OriginalMark) && !hasMark(*L, FastMark);
                }) &&
         (!F.hasFnAttribute(Attribute::NoInline) ||
          any_of(instructions(F), IsCall));
}

namespace {

/// No analysis reads what these two change.
struct HoldPass : PassInfoMixin<HoldPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &AM) {
    if (!shouldHold(F, AM))
      return PreservedAnalyses::all();
    F.addFnAttr(HeldMark);
    // Both vectorizers pass over such a function.
    F.addFnAttr(Attribute::NoImplicitFloat);
    for (Loop *L : AM.getResult<LoopAnalysis>(F).getLoopsInPreorder())
      if (!hasMark(*L, NoUnrollMark)) {
        addMark(*L, NoUnrollMark);
        addMark(*L, HeldMark);
      }
    return PreservedAnalyses::all();
  }
};

struct ReleasePass : PassInfoMixin<ReleasePass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &AM) {
    if (!F.hasFnAttribute(HeldMark))
      return PreservedAnalyses::all();
    F.removeFnAttr(HeldMark);
    F.removeFnAttr(Attribute::NoImplicitFloat);
    for (Loop *L : AM.getResult<LoopAnalysis>(F).getLoopsInPreorder())
      if (hasMark(*L, HeldMark))
        L->setLoopID(makePostTransformationMetadata(
            F.getContext(), L->getLoopID(), {HeldMark, NoUnrollMark}, {}));
    return PreservedAnalyses::all();
  }
  static bool isRequired() { return true; }
};

} // namespace

void weft::registerHoldBack(PassBuilder &Builder) {
  // A link has no start, and must hold nothing.
  auto HasStart = std::make_shared<bool>(false);
  auto ShouldRun = [=](OptimizationLevel Level) {
    return *HasStart && Level.getSpeedupLevel() >= 2 && !isReportOnly();
  };
  Builder.registerPipelineStartEPCallback(
      [=](ModulePassManager &, OptimizationLevel) { *HasStart = true; });
  Builder.registerVectorizerStartEPCallback(
      [=](FunctionPassManager &Passes, OptimizationLevel Level) {
        if (ShouldRun(Level))
          Passes.addPass(HoldPass());
      });
  Builder.registerOptimizerLastEPCallback(
      [=](ModulePassManager &Passes, OptimizationLevel Level, auto...) {
        if (ShouldRun(Level))
          Passes.addPass(createModuleToFunctionPassAdaptor(ReleasePass()));
      });
}

/// Whether \p A and \p B pass the same pointer, other than to a constant.
static bool sharePointer(const CallBase &A, const CallBase &B) {
  return any_of(A.args(), [&](const Value *Passed) {
    const auto *Global = dyn_cast<GlobalVariable>(Passed);
    return Passed->getType()->isPointerTy() &&
           (Global ? !Global->isConstant() : !isa<Constant>(Passed)) &&
           is_contained(B.args(), Passed);
  });
}

void weft::requestImports(Module &M) {
  for (Function &F : M) {
    // A real profile knows better.
    if (F.hasOptNone() || F.hasOptSize() || F.hasFnAttribute(Attribute::Cold) ||
        F.hasMetadata(LLVMContext::MD_prof))
      continue;
    DenseSet<GlobalValue::GUID> Wanted;
    const CallBase *Previous = nullptr;
    for (Instruction &I : instructions(F)) {
      const auto *Call = dyn_cast<CallBase>(&I);
      if (!Call || isa<IntrinsicInst>(Call))
        continue;
      if (!Call->getCalledFunction() || Call->isNoInline() ||
          Call->doesNotReturn()) {
        Previous = nullptr;
        continue;
      }
      if (Previous && sharePointer(*Previous, *Call))
        for (const CallBase *Link : {Previous, Call})
          if (Link->getCalledFunction()->isDeclaration())
            Wanted.insert(Link->getCalledFunction()->getGUID());
      Previous = Call;
    }
    // This count says that there is none.
    if (!Wanted.empty())
      F.setEntryCount(UINT64_MAX, Function::PCT_Real, &Wanted);
  }
}
