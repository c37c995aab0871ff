//===- ThinLTO.cpp - Pipelines that end before Weft's turn ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Before a ThinLTO link there is no vectorizer, so Weft's turn comes in the
/// link.
///
/// A distributed back end, clang -fthinlto-index, ignores pass plugins. There
/// Weft can only run before the link, without inlining across files.
///
//===----------------------------------------------------------------------===//

#include "ThinLTO.h"
#include "PassNames.h"
#include "Reminders.h"
#include "ReportOnly.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace weft;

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
    if (!hasWorkForWeft(M, getFunctionAnalyses(M, AM)))
      return PreservedAnalyses::all();
    addReminder(M, LinkKind::Thin);
    return PreservedAnalyses::none();
  }
};

struct RemoveReminderPass : PlainPass<RemoveReminderPass> {
  static constexpr StringLiteral Name = "weft-remove-reminder";

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    return removeReminder(M, LinkKind::Thin) ? PreservedAnalyses::none()
                                             : PreservedAnalyses::all();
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
    } else if (runsBeforeLink()) {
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
