//===- Stage.cpp - Which of LLVM's pipelines Weft is in -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Stage.h"
#include "ReportOnly.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace weft;

static cl::opt<bool> BeforeLink(
    "weft-before-link",
    cl::desc(
        "Under LTO, run when compiling, so that the link needs no plugin"));

bool weft::runsBeforeLink() { return BeforeLink; }

SharedStage weft::trackStage(PassBuilder &Builder) {
  auto Now = std::make_shared<Stage>();
  Builder.registerPipelineStartEPCallback(
      [=](ModulePassManager &, OptimizationLevel) { Now->IsCompiling = true; });
  Builder.registerOptimizerEarlyEPCallback(
      [=](ModulePassManager &, OptimizationLevel Level, auto... Phase) {
        Now->MayPrecedeFullLink =
            Now->IsCompiling && Level.getSpeedupLevel() >= 2 &&
            !isReportOnly() &&
            ((Phase == ThinOrFullLTOPhase::FullLTOPreLink) && ...);
        Now->Vectorizes = std::make_shared<bool>(false);
      });
  Builder.registerVectorizerStartEPCallback(
      [=](FunctionPassManager &, OptimizationLevel) {
        *Now->Vectorizes = true;
      });
  return Now;
}

/// Once a fat object has its bitcode, what follows is its machine code.
static bool hasEmbeddedBitcode(const Module &M) {
  return M.getNamedMetadata("llvm.embedded.objects");
}

bool weft::goesToLink(const Module &M) {
  return M.getModuleFlag("EnableSplitLTOUnit") && !hasEmbeddedBitcode(M);
}

bool weft::awaitsFullLink(const Module &M) {
  const auto *IsThin =
      mdconst::extract_or_null<ConstantInt>(M.getModuleFlag("ThinLTO"));
  return IsThin && IsThin->isZero() && !hasEmbeddedBitcode(M) && !BeforeLink;
}

bool Stage::leavesToLink(const Module &M) const {
  return IsCompiling && !BeforeLink && (awaitsFullLink(M) || !*Vectorizes);
}
