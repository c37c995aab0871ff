//===- SoAPass.cpp - Struct splitting -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SoAPass.h"
#include "CommandLine.h"
#include "PassNames.h"
#include "ReportOnly.h"
#include "weft/Program/SoA.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace weft;

namespace {

struct SoAPass : PlainPass<SoAPass> {
  static constexpr const char *Name = SoAPassName;

  explicit SoAPass(Stage Within = {}, bool StartsLink = false)
      : Within(std::move(Within)), StartsLink(StartsLink) {}

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &AM) const {
    if (Within.leavesToLink(M))
      return PreservedAnalyses::all();
    bool AwaitsLink = Within.IsCompiling && goesToLink(M);
    return splitStructArrays(M, AM,
                             {isForced(), /*Quiet=*/AwaitsLink,
                              /*IsLast=*/Within.IsCompiling && !AwaitsLink,
                              /*IsBeforeInliner=*/AwaitsLink || StartsLink})
               ? PreservedAnalyses::none()
               : PreservedAnalyses::all();
  }

  Stage Within;
  bool StartsLink;
};

} // namespace

void weft::addSoA(ModulePassManager &Passes) {
  if (!isDisabled(NamedPass::SoA))
    Passes.addPass(SoAPass());
}

void weft::registerSoA(PassBuilder &Builder, const SharedStage &Now) {
  Builder.registerPipelineParsingCallback(
      [](StringRef Text, ModulePassManager &Passes,
         ArrayRef<PassBuilder::PipelineElement>) {
        if (Text == SoAPassName)
          addOrRehearse(
              Passes, [](ModulePassManager &Into) { Into.addPass(SoAPass()); });
        return Text == SoAPassName;
      });
  auto ShouldRun = [](OptimizationLevel Level) {
    return Level.getSpeedupLevel() >= 2 && !isDisabled(NamedPass::SoA);
  };
  // Inlining is over, and no loop is vectorized yet.
  Builder.registerOptimizerEarlyEPCallback(
      [=](ModulePassManager &Passes, OptimizationLevel Level, auto...) {
        if (ShouldRun(Level))
          addOrRehearse(Passes, [&](ModulePassManager &Into) {
            Into.addPass(SoAPass(*Now));
          });
      });
  // The link has made internal all that no other object uses.
  Builder.registerFullLinkTimeOptimizationEarlyEPCallback(
      [=](ModulePassManager &Passes, OptimizationLevel Level) {
        if (ShouldRun(Level))
          addOrRehearse(Passes, [](ModulePassManager &Into) {
            Into.addPass(SoAPass({}, /*StartsLink=*/true));
          });
      });
}
