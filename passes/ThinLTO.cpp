//===- ThinLTO.cpp - Pipelines that end before Weft's turn ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A plugin that is not loaded cannot complain, so the complaint travels in the
/// bitcode. A pipeline that ends before Weft's turn leaves behind
///
///     void __weft_link_reminder() { asm(".warning \"...\""); }
///
/// and one in which Weft runs takes it out again. Nothing calls the function.
/// Its copies merge, so that a link warns once.
///
/// A distributed back end, clang -fthinlto-index, ignores pass plugins. There
/// Weft can only run before the link, without inlining across files.
///
//===----------------------------------------------------------------------===//

#include "ThinLTO.h"
#include "PassNames.h"
#include "ReportOnly.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace weft;

static cl::opt<bool> BeforeLink(
    "weft-before-link",
    cl::desc(
        "Under ThinLTO, run when compiling, so that the link needs no plugin"));

bool weft::runsBeforeLink() { return BeforeLink; }

constexpr StringLiteral ReminderName = "__weft_link_reminder";
constexpr StringLiteral Warning =
    ".warning \"Weft did not run: under ThinLTO, link at -O2 or -O3 with the "
    "flags from 'weft flags --link', or compile with -mllvm "
    "-weft-before-link\"";

static bool hasWorkForWeft(Module &M, FunctionAnalysisManager &AM) {
  return any_of(M, [&](Function &F) {
    return !F.isDeclaration() && !F.hasOptNone() &&
           !AM.getResult<TargetIRAnalysis>(F).hasBranchDivergence(&F) &&
           !AM.getResult<LoopAnalysis>(F).empty();
  });
}

namespace {

struct AddReminderPass : PlainPass<AddReminderPass> {
  static constexpr StringLiteral Name = "weft-add-reminder";

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &AM) {
    auto &Functions = AM.getResult<FunctionAnalysisManagerModuleProxy>(M);
    if (M.getFunction(ReminderName) ||
        !hasWorkForWeft(M, Functions.getManager()))
      return PreservedAnalyses::all();
    IRBuilder<> Builder(M.getContext());
    FunctionType *Type = FunctionType::get(Builder.getVoidTy(), false);
    Function *Reminder = Function::Create(Type, GlobalValue::LinkOnceODRLinkage,
                                          ReminderName, M);
    Reminder->setVisibility(GlobalValue::HiddenVisibility);
    Reminder->setDoesNotThrow();
    Builder.SetInsertPoint(BasicBlock::Create(M.getContext(), "", Reminder));
    Builder.CreateCall(
        InlineAsm::get(Type, Warning, "", /*hasSideEffects=*/true));
    Builder.CreateRetVoid();
    appendToCompilerUsed(M, Reminder);
    return PreservedAnalyses::none();
  }
};

struct RemoveReminderPass : PlainPass<RemoveReminderPass> {
  static constexpr StringLiteral Name = "weft-remove-reminder";

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    Function *Reminder = M.getFunction(ReminderName);
    if (!Reminder)
      return PreservedAnalyses::all();
    removeFromUsedLists(M, [&](Constant *Used) { return Used == Reminder; });
    Reminder->eraseFromParent();
    return PreservedAnalyses::none();
  }
  static bool isRequired() { return true; }
};

} // namespace

void weft::registerThinLTO(PassBuilder &Builder, const SharedStage &Now,
                           void (*AddWeft)(FunctionPassManager &)) {
  registerName<ModulePassManager>(Builder, AddReminderPass());
  registerName<ModulePassManager>(Builder, RemoveReminderPass());
  auto AtEnd = [=](ModulePassManager &Passes, OptimizationLevel Level,
                   auto...) {
    if (Level.getSpeedupLevel() < 2)
      return;
    if (*Now->Vectorizes) {
      Passes.addPass(RemoveReminderPass());
    } else if (BeforeLink) {
      FunctionPassManager Weft;
      AddWeft(Weft);
      Passes.addPass(createModuleToFunctionPassAdaptor(std::move(Weft)));
    } else if (!isReportOnly()) {
      Passes.addPass(AddReminderPass());
    }
  };
  Builder.registerOptimizerLastEPCallback(AtEnd);
  // -funified-lto sends ThinLTO's bitcode through a full LTO link.
  Builder.registerFullLinkTimeOptimizationLastEPCallback(
      [=](ModulePassManager &Passes, OptimizationLevel Level) {
        if (*Now->Vectorizes)
          AtEnd(Passes, Level);
      });
}
