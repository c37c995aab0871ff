//===- PassTable.cpp - Pass names and parameters --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PassTable.h"
#include "CSEPass.h"
#include "CallFusePass.h"
#include "CommandLine.h"
#include "CountParameters.h"
#include "Deferral.h"
#include "HoldBack.h"
#include "IVSRPass.h"
#include "LICMPass.h"
#include "NestPass.h"
#include "PeelPass.h"
#include "Pipeline.h"
#include "Records/RecordPasses.h"
#include "RemainderMarks.h"
#include "ReportOnly.h"
#include "SoAPass.h"
#include "ThinLTO.h"
#include "Twins.h"
#include "UnrollPass.h"
#include "VerifyEach.h"
#include "WideProducts.h"
#include "weft/Scalar/DelicateLoops.h"
#include "weft/Support/Compat.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;
using namespace weft;

constexpr unsigned MaxTileSize = 1 << 20;

const StepInfo &weft::getStepInfo(Step S) {
  static constexpr StepInfo Table[] = {{"weft-interchange", "reordered"},
                                       {"weft-distribute", "distributed"},
                                       {"weft-fuse", "fused"},
                                       {"weft-tile", "tiled"},
                                       {"weft-jam", "jammed"},
                                       {"weft-skew", "skewed"},
                                       {"weft-reverse", "reversed"},
                                       {"weft-stream", "streamed"},
                                       {"weft-parallel", "threaded"}};
  return Table[static_cast<unsigned>(S)];
}

/// If \p Text is "Name" or "Name<...>", has \p Add parse what is in the
/// brackets and add the pass.
static bool tryPass(StringRef Text, StringRef Name,
                    function_ref<Error(StringRef)> Add) {
  if (!PassBuilder::checkParametrizedPassName(Text, Name))
    return false;
  // A callback has no way to return an error but "unknown pass name".
  if (Error Bad =
          Add(Text.drop_front(Name.size()).substr(1).drop_back(Text != Name)))
    compat::reportUsageError(Name + ": " + toString(std::move(Bad)));
  return true;
}

static bool addNestPass(StringRef Text, FunctionPassManager &Passes,
                        const char *Name, std::optional<Step> Alone) {
  return tryPass(Text, Name, [&](StringRef Parameters) {
    NestOptions Options = getNestOptions(Alone);
    CountParameter Size{"size", &Options.TileSize, 2, MaxTileSize};
    Error Bad = parseCounts(Parameters,
                            ArrayRef(&Size, Options.Goal.contains(Step::Tile)));
    Passes.addPass(NestPass(Name, Text.str(), Options));
    return Bad;
  });
}

/// For a pass whose only parameter is "pipeline".
static Error parseMode(StringRef Parameters, bool &Pipeline) {
  Pipeline = Parameters == "pipeline";
  if (Pipeline || Parameters.empty())
    return Error::success();
  return createStringError("unknown parameter '" + Parameters +
                           "'; the pass takes only 'pipeline'");
}

template <typename Pass, typename Options>
static bool addScalarPass(StringRef Text, FunctionPassManager &Passes,
                          StringRef Name,
                          function_ref<Error(StringRef, Options &)> Parse) {
  return tryPass(Text, Name, [&](StringRef Parameters) {
    Options Parsed;
    Parsed.Force = isForced();
    Error Bad = Parse(Parameters, Parsed);
    Passes.addPass(Pass(Parsed));
    return Bad;
  });
}

static bool addPass(StringRef Text, FunctionPassManager &Passes) {
  bool Prints = Text == "print<weft-nest>";
  if (Prints || Text == NestPass::PipelineText) {
    Passes.addPass(NestPass(NestPassName, Text.str(), getNestOptions(),
                            Prints ? &errs() : nullptr));
    return true;
  }
  auto AddCSE = [&](StringRef Parameters) {
    bool Pipeline = false;
    Error Bad = parseMode(Parameters, Pipeline);
    Passes.addPass(CSEPass(Pipeline));
    return Bad;
  };
  auto ParseIVSR = [](StringRef Parameters, IVSROptions &Options) {
    return parseMode(Parameters, Options.Pipeline);
  };
  return addNestPass(Text, Passes, NestPassName, std::nullopt) ||
         any_of(AllSteps,
                [&](Step S) {
                  return addNestPass(Text, Passes, getStepInfo(S).Pass, S);
                }) ||
         tryPass(Text, CSEPassName, AddCSE) ||
         addScalarPass<LICMPass, LICMOptions>(Text, Passes, LICMPassName,
                                              LICMPass::parseParameters) ||
         addScalarPass<IVSRPass, IVSROptions>(Text, Passes, IVSRPassName,
                                              ParseIVSR) ||
         addScalarPass<UnrollPass, UnrollOptions>(
             Text, Passes, UnrollPass::PassName, UnrollPass::parseParameters) ||
         addScalarPass<PeelPass, PeelOptions>(Text, Passes, PeelPass::PassName,
                                              PeelPass::parseParameters);
}

void weft::registerPasses(PassBuilder &Builder) {
  Builder.registerAnalysisRegistrationCallback(DelicateLoops::registerAnalysis);
  Builder.registerPipelineParsingCallback(
      [](StringRef Text, FunctionPassManager &Passes,
         ArrayRef<PassBuilder::PipelineElement>) {
        bool IsKnown = false;
        addOrRehearse(Passes, [&](FunctionPassManager &Into) {
          IsKnown = addPass(Text, Into);
        });
        return IsKnown;
      });
  Builder.registerPipelineParsingCallback(
      [](StringRef Text, ModulePassManager &Passes,
         ArrayRef<PassBuilder::PipelineElement>) {
        if (Text == "weft")
          addOrRehearse(Passes, addWholePipeline);
        return Text == "weft";
      });
  registerName<FunctionPassManager>(Builder, RemainderMarksPass());
  SharedStage Now = trackStage(Builder);
  // By now inlining is over and bounds and addresses are loop-invariant, and
  // the vectorizer is still to come.
  Builder.registerVectorizerStartEPCallback(
      [=](FunctionPassManager &Passes, OptimizationLevel Level) {
        if (Now->MayPrecedeFullLink)
          addSparingTwins(Passes, [](FunctionPassManager &Into) {
            addBeforeVectorizer(Into);
            addHoldBack(Into);
          });
        else if (Level.getSpeedupLevel() >= 2)
          addOrRehearse(Passes, addBeforeVectorizer);
      });
  registerDeferral(Builder, Now, [&] {
    registerSoA(Builder, Now);
    registerCallFuse(Builder, Now);
    registerThinLTO(Builder, Now, [](FunctionPassManager &Passes) {
      addOrRehearse(Passes, addBeforeVectorizer);
    });
  });
  registerHoldBack(Builder, Now);
  registerWideProducts(Builder);
  registerRecordPasses(Builder);
  registerTwins(Builder, Now);
  registerVerifier(Builder);
}
