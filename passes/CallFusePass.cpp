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
/// Before a link it only prepares; see BeforeLink.cpp.
///
//===----------------------------------------------------------------------===//

#include "CallFusePass.h"
#include "BeforeLink.h"
#include "CommandLine.h"
#include "NestPass.h"
#include "ReportOnly.h"
#include "ThinLTO.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;
using namespace weft;

namespace {

/// What is known of a pipeline once it is built.
struct Stage {
  /// False in the link of ThinLTO.
  bool HasStart = false;
  /// False before that link.
  bool HasVectorizer = false;
};

struct CallFusePass : PassInfoMixin<CallFusePass> {
  explicit CallFusePass(CallFuseOptions Options = {},
                        std::shared_ptr<const Stage> Within = nullptr)
      : Options(Options), Within(std::move(Within)) {
    this->Options.Force = isForced();
  }

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &AM);
  void printPipeline(raw_ostream &OS, function_ref<StringRef(StringRef)>) {
    OS << CallFusePassName;
  }

  CallFuseOptions Options;
  /// Set if a link may follow.
  std::shared_ptr<const Stage> Within;
};

} // namespace

PreservedAnalyses CallFusePass::run(Module &M, ModuleAnalysisManager &AM) {
  if (Within && !Within->HasVectorizer && !runsBeforeLink()) {
    requestImports(M);
    return PreservedAnalyses::all();
  }
  if (Within && awaitsFullLink(M))
    return PreservedAnalyses::all();

  NestOptions Nests = getNestOptions();
  Nests.RoundTrip = false;
  FunctionAnalysisManager &Functions =
      AM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  bool Changed = fuseCalls(M, AM, Options, [&](const FusionTrial &Trial) {
    return fuseParts(Trial, Functions, Nests);
  });
  if (Options.NeedsImport)
    Changed |= dropRequestedImports(M);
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

void weft::registerCallFuse(PassBuilder &Builder) {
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
  // For -ffat-lto-objects, one builder makes two pipelines.
  auto Current = std::make_shared<std::shared_ptr<Stage>>(new Stage);
  Builder.registerPipelineStartEPCallback(
      [=](ModulePassManager &, OptimizationLevel) {
        (*Current)->HasStart = true;
      });
  Builder.registerPipelineEarlySimplificationEPCallback(
      [=](ModulePassManager &Passes, OptimizationLevel Level, auto...) {
        if (ShouldRun(Level) && !(*Current)->HasStart)
          add(Passes, CallFusePass({false, /*IsBeforeInliner=*/true,
                                    /*NeedsImport=*/true}));
      });
  Builder.registerOptimizerEarlyEPCallback(
      [=](ModulePassManager &Passes, OptimizationLevel Level, auto...) {
        *Current = std::make_shared<Stage>(Stage{(*Current)->HasStart});
        if (ShouldRun(Level))
          add(Passes,
              CallFusePass({}, (*Current)->HasStart ? *Current : nullptr));
      });
  Builder.registerVectorizerStartEPCallback(
      [=](FunctionPassManager &, OptimizationLevel) {
        (*Current)->HasVectorizer = true;
      });
  Builder.registerFullLinkTimeOptimizationEarlyEPCallback(
      [=](ModulePassManager &Passes, OptimizationLevel Level) {
        if (ShouldRun(Level))
          add(Passes, CallFusePass({false, /*IsBeforeInliner=*/true}));
      });
  registerHoldBack(Builder);
}
