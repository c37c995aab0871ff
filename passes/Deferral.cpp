//===- Deferral.cpp - Changes that must wait for the link -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A change may decide what a link folds: in the function itself, see
/// LinkRounding.cpp, or in another, see LateVariables.cpp. Such a function is
/// left as it is until the link has inlined. The second kind may show only in
/// the link, which then takes back what was done to the function before.
///
//===----------------------------------------------------------------------===//

#include "Deferral.h"
#include "BeforeLink.h"
#include "LinkRounding.h"
#include "PassNames.h"
#include "PassTable.h"
#include "weft/Program/LateVariables.h"
#include "weft/Support/Remarks.h"
#include "weft/Support/Rewrites.h"
#include "weft/Support/SourceNames.h"
#include "weft/Support/Vetoes.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/InstCombine/InstCombine.h"
#include "llvm/Transforms/Scalar/InstSimplifyPass.h"
#include "llvm/Transforms/Scalar/LoopUnrollPass.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"
#include "llvm/Transforms/Vectorize/LoopVectorize.h"

using namespace llvm;
using namespace weft;

/// Gives \p F what it would have been without Weft, as far as the link's
/// analyses can tell.
static void takeBack(Function &F, bool HasGuards, const std::string &Operation,
                     FunctionAnalysisManager &AM) {
  answerGuards(F, /*Consents=*/false);
  if (HasGuards)
    OptimizationRemarkEmitter(&F).emit([&] {
      auto First = find_if(instructions(F), [](const Instruction &I) {
        return I.getDebugLoc() && I.getDebugLoc().getLine();
      });
      return makeMissedRemark(
          NestPassName,
          First == inst_end(F) ? DebugLoc() : First->getDebugLoc(), &F.front(),
          "the link drops the fast versions in " + describeFunction(F),
          Refusal(Reason::LinkMayRound, Operation));
    });
  FunctionPassManager Passes;
  Passes.addPass(InstSimplifyPass());
  Passes.addPass(SimplifyCFGPass());
  if (F.hasFnAttribute(WasHeldMark)) {
    StringRef Options = F.getFnAttribute(WasHeldMark).getValueAsString();
    Passes.addPass(
        LoopVectorizePass({!Options.contains("no-interleave-forced-only"),
                           !Options.contains("no-vectorize-forced-only")}));
    Passes.addPass(LoopUnrollPass());
    Passes.addPass(SimplifyCFGPass());
  }
  Passes.addPass(InstCombinePass());
  F.removeFnAttr(WasHeldMark);
  AM.invalidate(F, PreservedAnalyses::none());
  Passes.run(F, AM);
}

namespace {

/// Opens or closes the stretch of a pipeline that lies before a link's
/// analyses.
struct DeferPass : PassInfoMixin<DeferPass> {
  enum PointType : uint8_t { Defer, Resume, DeferInLink, ResumeInLink };
  static constexpr StringLiteral Names[] = {
      "weft-defer", "weft-resume", "weft-defer<link>", "weft-resume<link>"};

  explicit DeferPass(PointType Point) : Point(Point) {}

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &AM) const;
  void printPipeline(raw_ostream &OS,
                     function_ref<StringRef(StringRef)>) const {
    OS << Names[Point];
  }
  static bool isRequired() { return true; }

  PointType Point;
};

} // namespace

PreservedAnalyses DeferPass::run(Module &M, ModuleAnalysisManager &AM) const {
  if (!goesToLink(M))
    return PreservedAnalyses::all();
  FunctionAnalysisManager &Functions =
      AM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  bool Opens = Point == Defer || Point == DeferInLink,
       InLink = Point >= DeferInLink;
  SmallPtrSet<Function *, 8> Guarded = findOpenGuards(M);
  MapVector<Function *, std::string> Late;
  if (Opens || (InLink && !Guarded.empty()))
    Late = findLateVariables(M, Functions);
  bool Changed = false;
  if (InLink) {
    for (auto &[F, Operation] : Late)
      if (Guarded.contains(F) || F->hasFnAttribute(WasHeldMark)) {
        takeBack(*F, Guarded.contains(F), Operation, Functions);
        Changed = true;
      }
    for (Function *F : Guarded) {
      answerGuards(*F, /*Consents=*/true);
      Functions.invalidate(*F, PreservedAnalyses::none());
      Changed = true;
    }
  }
  for (Function &F : M) {
    if (!Opens)
      F.removeFnAttr(DeferredMark);
    else if (Late.contains(&F) ||
             (!F.isDeclaration() && checkLinkRounding(F, Functions)))
      F.addFnAttr(DeferredMark, Late.lookup(&F));
  }
  allowVetoes(M, Opens);
  // No analysis reads the marks.
  return Changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
}

void weft::registerDeferral(PassBuilder &Builder, const SharedStage &Now,
                            function_ref<void()> RegisterPasses) {
  for (auto [Point, Name] : enumerate(DeferPass::Names))
    registerName<ModulePassManager>(
        Builder, DeferPass(DeferPass::PointType(Point)), Name);
  auto Add = [=](DeferPass::PointType Point) {
    return [=](ModulePassManager &Passes, OptimizationLevel Level, auto...) {
      // A link at -O1 runs no other pass of Weft, but does analyse globals.
      bool InLink = Point >= DeferPass::DeferInLink;
      if (Now->IsCompiling != InLink &&
          Level.getSpeedupLevel() >= (InLink ? 1 : 2))
        Passes.addPass(DeferPass(Point));
    };
  };
  // The module passes run there, before the link has inlined.
  auto AddAtStartOfLink = [&](DeferPass::PointType Point) {
    Builder.registerFullLinkTimeOptimizationEarlyEPCallback(Add(Point));
    Builder.registerPipelineEarlySimplificationEPCallback(Add(Point));
  };
  Builder.registerOptimizerEarlyEPCallback(Add(DeferPass::Defer));
  AddAtStartOfLink(DeferPass::DeferInLink);
  RegisterPasses();
  AddAtStartOfLink(DeferPass::ResumeInLink);
  Builder.registerOptimizerLastEPCallback(Add(DeferPass::Resume));
}
