//===- SoAPass.cpp - Struct splitting -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SoAPass.h"
#include "CommandLine.h"
#include "ReportOnly.h"
#include "weft/Program/SoA.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;
using namespace weft;

/// Whether \p M, which is being compiled, goes on as bitcode to an LTO link.
/// With -ffat-lto-objects a second pipeline makes machine code of it.
static bool goesToLink(const Module &M) {
  return M.getModuleFlag("EnableSplitLTOUnit") &&
         !M.getNamedMetadata("llvm.embedded.objects");
}

namespace {

struct SoAPass : PassInfoMixin<SoAPass> {
  explicit SoAPass(bool IsCompiling = false) : IsCompiling(IsCompiling) {}

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &AM) const {
    return splitStructArrays(M, AM, {isForced(), IsCompiling && goesToLink(M)})
               ? PreservedAnalyses::none()
               : PreservedAnalyses::all();
  }
  void printPipeline(raw_ostream &OS, function_ref<StringRef(StringRef)>) {
    OS << SoAPassName;
  }

  bool IsCompiling;
};

struct HoldPass : PassInfoMixin<HoldPass> {
  static constexpr StringLiteral Name = "weft-soa-hold";

  PreservedAnalyses run(Function &F, FunctionAnalysisManager &AM) {
    if (goesToLink(*F.getParent()))
      holdLoops(F, AM);
    // No analysis reads the marks.
    return PreservedAnalyses::all();
  }
  void printPipeline(raw_ostream &OS, function_ref<StringRef(StringRef)>) {
    OS << Name;
  }
};

struct ReleasePass : PassInfoMixin<ReleasePass> {
  static constexpr StringLiteral Name = "weft-soa-release";

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    if (goesToLink(M))
      for_each(M, releaseLoops);
    return PreservedAnalyses::all();
  }
  void printPipeline(raw_ostream &OS, function_ref<StringRef(StringRef)>) {
    OS << Name;
  }
  static bool isRequired() { return true; }
};

/// How far the pipeline that is being built has come.
struct Progress {
  bool IsCompiling = false;
  bool MayHold = false;
};

} // namespace

void weft::addSoA(ModulePassManager &Passes) {
  if (!isDisabled(NamedPass::SoA))
    Passes.addPass(SoAPass());
}

static void registerNames(PassBuilder &Builder) {
  Builder.registerPipelineParsingCallback(
      [](StringRef Text, ModulePassManager &Passes,
         ArrayRef<PassBuilder::PipelineElement>) {
        if (Text == SoAPassName)
          addOrRehearse(
              Passes, [](ModulePassManager &Into) { Into.addPass(SoAPass()); });
        else if (Text == ReleasePass::Name)
          Passes.addPass(ReleasePass());
        return Text == SoAPassName || Text == ReleasePass::Name;
      });
  Builder.registerPipelineParsingCallback(
      [](StringRef Text, FunctionPassManager &Passes,
         ArrayRef<PassBuilder::PipelineElement>) {
        if (Text == HoldPass::Name)
          Passes.addPass(HoldPass());
        return Text == HoldPass::Name;
      });
}

void weft::registerSoA(PassBuilder &Builder) {
  registerNames(Builder);
  auto ShouldRun = [](OptimizationLevel Level) {
    return Level.getSpeedupLevel() >= 2 && !isDisabled(NamedPass::SoA);
  };
  auto State = std::make_shared<Progress>();
  Builder.registerPipelineStartEPCallback(
      [=](ModulePassManager &, OptimizationLevel) {
        State->IsCompiling = true;
      });
  // Inlining is over, and no loop is vectorized yet. LLVM 19 names no phase.
  Builder.registerOptimizerEarlyEPCallback(
      [=](ModulePassManager &Passes, OptimizationLevel Level, auto... Phase) {
        if (!ShouldRun(Level))
          return;
        addOrRehearse(Passes, [&](ModulePassManager &Into) {
          Into.addPass(SoAPass(State->IsCompiling));
        });
        State->MayHold = State->IsCompiling && !isReportOnly() &&
                         ((Phase == ThinOrFullLTOPhase::FullLTOPreLink) && ...);
      });
  // Weft's own loop passes come first, since a link need not run them.
  Builder.registerVectorizerStartEPCallback(
      [=](FunctionPassManager &Passes, OptimizationLevel) {
        if (State->MayHold)
          Passes.addPass(HoldPass());
      });
  Builder.registerOptimizerLastEPCallback(
      [=](ModulePassManager &Passes, OptimizationLevel, auto...) {
        if (std::exchange(State->MayHold, false))
          Passes.addPass(ReleasePass());
      });
  // The link has made internal all that no other object uses.
  Builder.registerFullLinkTimeOptimizationEarlyEPCallback(
      [=](ModulePassManager &Passes, OptimizationLevel Level) {
        if (ShouldRun(Level))
          addOrRehearse(Passes, addSoA);
      });
}
