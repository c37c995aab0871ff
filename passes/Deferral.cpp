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
/// the link, which then takes back what was done to the function before: it
/// chooses LLVM's body, see Twins.cpp, or fails the guards that it has made
/// itself.
///
//===----------------------------------------------------------------------===//

#include "Deferral.h"
#include "LinkRounding.h"
#include "PassNames.h"
#include "PassTable.h"
#include "Twins.h"
#include "weft/Program/LateVariables.h"
#include "weft/Support/LoopMarks.h"
#include "weft/Support/Records.h"
#include "weft/Support/Remarks.h"
#include "weft/Support/Rewrites.h"
#include "weft/Support/SourceNames.h"
#include "weft/Support/Vetoes.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/InstCombine/InstCombine.h"
#include "llvm/Transforms/Scalar/InstSimplifyPass.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"

using namespace llvm;
using namespace weft;

namespace {

/// Gives each function that has a twin Weft's body, or if that could decide a
/// rounding, LLVM's.
struct ChooseTwinsPass : PlainPass<ChooseTwinsPass> {
  static constexpr StringLiteral Name = "weft-choose-twins";

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
};

} // namespace

static void reportDropped(Function &F, const Refusal &Why, StringRef Phase) {
  OptimizationRemarkEmitter(&F).emit([&] {
    auto First = find_if(instructions(F), [](const Instruction &I) {
      return I.getDebugLoc() && I.getDebugLoc().getLine();
    });
    OptimizationRemarkMissed Remark = makeMissedRemark(
        NestPassName, First == inst_end(F) ? DebugLoc() : First->getDebugLoc(),
        &F.front(),
        "the link drops the fast versions in " + describeFunction(F), Why);
    Remark << ore::setExtraArgs() << ore::NV(records::Drops, Phase);
    return Remark;
  });
}

static bool hasFastVersion(Function &F, FunctionAnalysisManager &AM) {
  return any_of(AM.getResult<LoopAnalysis>(F).getLoopsInPreorder(),
                [](Loop *L) { return hasWeftMark(*L); }) ||
         any_of(instructions(F), [](Instruction &I) {
           return isa<CallBase>(I) && cast<CallBase>(I).hasFnAttr(OutlinedMark);
         });
}

PreservedAnalyses ChooseTwinsPass::run(Module &M, ModuleAnalysisManager &AM) {
  FunctionAnalysisManager &Functions = getFunctionAnalyses(M, AM);
  if (hasTwins(M)) {
    // Either set of bodies may be the one that lets the link find a constant.
    LateFunctions Late = findLateVariables(M, Functions);
    adoptTwins(M, Functions);
    for (auto &Entry : findLateVariables(M, Functions))
      Late.insert(std::move(Entry));
    for (auto &[F, Operation] : Late) {
      if (!hasTwin(*F))
        continue;
      if (hasFastVersion(*F, Functions))
        reportDropped(*F, Refusal(Reason::LinkMayRound, Operation),
                      records::PreLink);
      rejectTwin(*F, Functions);
    }
  }
  return eraseTwins(M, Functions) ? PreservedAnalyses::none()
                                  : PreservedAnalyses::all();
}

static void answerOpenGuards(Function &F, const LateFunctions &Late,
                             FunctionAnalysisManager &AM) {
  answerGuards(F, /*Consents=*/!Late.contains(&F));
  AM.invalidate(F, PreservedAnalyses::none());
  if (!Late.contains(&F))
    return;
  reportDropped(F, Refusal(Reason::LinkMayRound, Late.lookup(&F)),
                records::Link);
  FunctionPassManager Passes;
  Passes.addPass(InstSimplifyPass());
  Passes.addPass(SimplifyCFGPass());
  Passes.addPass(InstCombinePass());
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
  // Nothing changes before a ThinLTO link, unless the user asks.
  if (!goesToLink(M) ||
      (Point == Defer && !awaitsFullLink(M) && !runsBeforeLink()))
    return PreservedAnalyses::all();
  FunctionAnalysisManager &Functions = getFunctionAnalyses(M, AM);
  bool Opens = Point == Defer || Point == DeferInLink;
  SmallVector<Function *> Guarded = findOpenGuards(M);
  LateFunctions Late;
  // Before a full link, the twins leave the choice to the link.
  if (Point == DeferInLink || (Point == Defer && runsBeforeLink()) ||
      !Guarded.empty())
    Late = findLateVariables(M, Functions);
  for (Function *F : Guarded)
    answerOpenGuards(*F, Late, Functions);
  for (Function &F : M) {
    if (!Opens)
      F.removeFnAttr(DeferredMark);
    else if (Late.contains(&F) ||
             (!F.isDeclaration() && checkLinkRounding(F, Functions)))
      F.addFnAttr(DeferredMark, Late.lookup(&F));
  }
  // weft-call-fuse may compare addresses that no function compared before.
  allowVetoes(M, Point == DeferInLink);
  // No analysis reads the marks.
  return Guarded.empty() ? PreservedAnalyses::all() : PreservedAnalyses::none();
}

void weft::registerDeferral(PassBuilder &Builder, const SharedStage &Now,
                            function_ref<void()> RegisterPasses) {
  for (auto [Point, Name] : enumerate(DeferPass::Names))
    registerName<ModulePassManager>(
        Builder, DeferPass(DeferPass::PointType(Point)), Name);
  registerName<ModulePassManager>(Builder, ChooseTwinsPass());
  auto Choose = [](ModulePassManager &Passes, OptimizationLevel Level) {
    if (Level.getSpeedupLevel() >= 2)
      Passes.addPass(ChooseTwinsPass());
  };
  Builder.registerFullLinkTimeOptimizationEarlyEPCallback(Choose);
  // Twins also come with bitcode that is compiled again, as in the second part
  // of -ffat-lto-objects.
  Builder.registerPipelineStartEPCallback(Choose);
  Builder.registerOptimizerEarlyEPCallback(
      [=](ModulePassManager &Passes, OptimizationLevel Level, auto...) {
        Choose(Passes, Level);
      });
  auto Add = [=](DeferPass::PointType Point) {
    return [=](ModulePassManager &Passes, OptimizationLevel Level, auto...) {
      bool InLink = Point >= DeferPass::DeferInLink;
      if (Now->IsCompiling != InLink && Level.getSpeedupLevel() >= 2)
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
