//===- Pipeline.cpp - Weft's passes in order ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Pipeline.h"
#include "CSEPass.h"
#include "CallFusePass.h"
#include "CommandLine.h"
#include "IVSRPass.h"
#include "LICMPass.h"
#include "NestPass.h"
#include "PassTable.h"
#include "PeelPass.h"
#include "RemainderMarks.h"
#include "SoAPass.h"
#include "UnrollPass.h"
#include "llvm/Analysis/CGSCCPassManager.h"
#include "llvm/Transforms/IPO/Inliner.h"
#include "llvm/Transforms/InstCombine/InstCombine.h"
#include "llvm/Transforms/Scalar/LoopPassManager.h"
#include "llvm/Transforms/Scalar/LoopRotation.h"
#include "llvm/Transforms/Scalar/MemCpyOptimizer.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"

using namespace llvm;
using namespace weft;

template <typename Pass>
static void add(FunctionPassManager &Passes, NamedPass Which, Pass Made) {
  if (!isDisabled(Which))
    Passes.addPass(std::move(Made));
}

/// \p AfterLLVM: whether LLVM's own passes have done the classic jobs.
static void addLoopPasses(FunctionPassManager &Passes, bool AfterLLVM) {
  bool Force = isForced();
  // A loop over a constant table should vanish, not be reordered. Partial
  // unrolling is left out, since it would spoil a vectorizer that follows.
  add(Passes, NamedPass::Unroll, UnrollPass({0, true, Force}));
  // The nests go before the passes that version or split an inner loop.
  Passes.addPass(NestPass(
      NestPassName, AfterLLVM ? NestPass::PipelineText.str() : NestPassName,
      getNestOptions()));
  // Hoisting a load can make a bound or a divisor invariant.
  add(Passes, NamedPass::LICM, LICMPass({AfterLLVM, Force}));
  // Peeling removes "(i + 1) % n", which strength reduction would only hide.
  add(Passes, NamedPass::Peel, PeelPass({{}, {}, AfterLLVM, Force}));
  add(Passes, NamedPass::IVSR, IVSRPass({AfterLLVM, Force}));
  add(Passes, NamedPass::CSE, CSEPass(AfterLLVM));
}

void weft::addBeforeVectorizer(FunctionPassManager &Passes) {
  Passes.addPass(RemainderMarksPass());
  addLoopPasses(Passes, /*AfterLLVM=*/true);
}

void weft::addWholePipeline(ModulePassManager &Passes) {
  auto AddCleanUp = [](FunctionPassManager &Into) {
    Into.addPass(InstCombinePass());
    Into.addPass(SimplifyCFGPass());
  };
  FunctionPassManager Early, Middle, Late;
  Early.addPass(SROAPass(SROAOptions::ModifyCFG));
  add(Early, NamedPass::CSE, CSEPass());
  Early.addPass(SimplifyCFGPass());
  Passes.addPass(createModuleToFunctionPassAdaptor(std::move(Early)));
  Passes.addPass(ModuleInlinerWrapperPass());

  Middle.addPass(SROAPass(SROAOptions::ModifyCFG));
  Middle.addPass(MemCpyOptPass());
  AddCleanUp(Middle);
  Passes.addPass(createModuleToFunctionPassAdaptor(std::move(Middle)));
  addSoA(Passes);
  addCallFuse(Passes);
  Late.addPass(createFunctionToLoopPassAdaptor(LoopRotatePass()));
  add(Late, NamedPass::CSE, CSEPass());
  // Bounds and pointers leave the loops, which are not yet copied, for the nest
  // pass to find them invariant.
  add(Late, NamedPass::LICM, LICMPass({false, false, false, false}));
  addLoopPasses(Late, /*AfterLLVM=*/false);
  AddCleanUp(Late);
  Passes.addPass(createModuleToFunctionPassAdaptor(std::move(Late)));
}
