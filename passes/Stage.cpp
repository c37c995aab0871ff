//===- Stage.cpp - Which of LLVM's pipelines Weft is in -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Stage.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace weft;

SharedStage weft::trackStage(PassBuilder &Builder) {
  auto Now = std::make_shared<Stage>();
  Builder.registerPipelineStartEPCallback(
      [=](ModulePassManager &, OptimizationLevel) { Now->IsCompiling = true; });
  Builder.registerOptimizerEarlyEPCallback(
      [=](ModulePassManager &, OptimizationLevel, auto...) {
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
  return IsThin && IsThin->isZero() && !hasEmbeddedBitcode(M);
}
