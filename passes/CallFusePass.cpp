//===- CallFusePass.cpp - The weft-call-fuse pass -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The pass runs where it sees the most callees whose loops are still scalar:
///
///     no LTO     after inlining, just before Weft's function passes
///     ThinLTO    there too, in the link; and at the link's start for chains
///                with imported callees, whose bodies LLVM drops before then
///     full LTO   at the start of the link
///
/// Before a full link, HoldBack.cpp prepares for it.
///
//===----------------------------------------------------------------------===//

#include "CallFusePass.h"
#include "CommandLine.h"
#include "NestPass.h"
#include "PassNames.h"
#include "ReportOnly.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace weft;

namespace {

struct CallFusePass : PlainPass<CallFusePass> {
  static constexpr const char *Name = CallFusePassName;

  explicit CallFusePass(CallFuseOptions Options = {}, Stage Within = {})
      : Options(Options), Within(std::move(Within)) {
    this->Options.Force = isForced();
  }

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &AM);

  CallFuseOptions Options;
  Stage Within;
};

} // namespace

PreservedAnalyses CallFusePass::run(Module &M, ModuleAnalysisManager &AM) {
  if (Within.leavesToLink(M))
    return PreservedAnalyses::all();

  NestOptions Nests = getNestOptions();
  Nests.RoundTrip = false;
  FunctionAnalysisManager &Functions = getFunctionAnalyses(M, AM);
  bool Changed = fuseCalls(M, AM, Options, [&](const FusionTrial &Trial) {
    return fuseParts(Trial, Functions, Nests);
  });
  return Changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
}

static bool isEnabled() {
  return !isDisabled(NamedPass::CallFuse) &&
         getNestOptions().Allowed.contains(Step::Fuse);
}

static void add(ModulePassManager &Passes, CallFusePass Pass) {
  addOrRehearse(
      Passes, [&](ModulePassManager &Into) { Into.addPass(std::move(Pass)); });
}

void weft::addCallFuse(ModulePassManager &Passes) {
  if (isEnabled())
    Passes.addPass(CallFusePass());
}

void weft::registerCallFuse(PassBuilder &Builder, const SharedStage &Now) {
  Builder.registerPipelineParsingCallback(
      [](StringRef Text, ModulePassManager &Passes,
         ArrayRef<PassBuilder::PipelineElement>) {
        if (Text == CallFusePassName)
          add(Passes, CallFusePass());
        return Text == CallFusePassName;
      });

  auto ShouldRun = [](OptimizationLevel Level) {
    return Level.getSpeedupLevel() >= 2 && isEnabled();
  };
  Builder.registerPipelineEarlySimplificationEPCallback(
      [=](ModulePassManager &Passes, OptimizationLevel Level, auto...) {
        if (ShouldRun(Level) && !Now->IsCompiling)
          add(Passes, CallFusePass({false, /*IsBeforeInliner=*/true,
                                    /*NeedsImport=*/true}));
      });
  Builder.registerOptimizerEarlyEPCallback(
      [=](ModulePassManager &Passes, OptimizationLevel Level, auto...) {
        if (ShouldRun(Level))
          add(Passes, CallFusePass({}, *Now));
      });
  Builder.registerFullLinkTimeOptimizationEarlyEPCallback(
      [=](ModulePassManager &Passes, OptimizationLevel Level) {
        if (ShouldRun(Level))
          add(Passes, CallFusePass({false, /*IsBeforeInliner=*/true}));
      });
}
