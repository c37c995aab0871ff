//===- LinkRounding.cpp - What a link might round otherwise ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// LLVM rounds the product in `x + 0.1f * a` if it learns the value of `a`, and
/// a machine with fused multiply-add does not. A link may learn it from another
/// file. Whether it does depends on the size of the function, and on the code
/// around the product. So such a function stays as LLVM leaves it until the
/// link has inlined, and Weft has its turn then.
///
/// So does a function that could keep the link from learning of a global; see
/// LateGlobals.cpp. That may show only in the link, which then takes back what
/// was done to the function before.
///
//===----------------------------------------------------------------------===//

#include "LinkRounding.h"
#include "BeforeLink.h"
#include "PassTable.h"
#include "weft/Program/LateGlobals.h"
#include "weft/Scalar/DelicateLoops.h"
#include "weft/Scalar/EarlyRounding.h"
#include "weft/Support/Remarks.h"
#include "weft/Support/Rewrites.h"
#include "weft/Support/SourceNames.h"
#include "weft/Support/Vetoes.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/InstCombine/InstCombine.h"
#include "llvm/Transforms/Scalar/InstSimplifyPass.h"
#include "llvm/Transforms/Scalar/LoopUnrollPass.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"
#include "llvm/Transforms/Vectorize/LoopVectorize.h"

using namespace llvm;
using namespace weft;

/// A value that lies deeper behind an operand counts as an input.
constexpr unsigned MaxDepth = 32;

/// Whether \p V follows from arguments, and from memory that they or globals
/// lead to, without the index of a loop.
static bool followsFromInputs(const Value *V,
                              DenseMap<const Value *, bool> &Known,
                              unsigned Depth = 0) {
  const auto *I = dyn_cast<Instruction>(V);
  if (!I || Depth == MaxDepth)
    return true;
  // A value that is met again on the way goes round a loop.
  if (auto [Entry, IsNew] = Known.try_emplace(V, false); !IsNew)
    return Entry->second;
  auto Search = [&](const Value *Part) {
    return followsFromInputs(Part, Known, Depth + 1);
  };
  // The link may also forward a store.
  auto StoresInput = [&](const User *U) {
    return isa<StoreInst>(U) && U->getOperand(1) == I->getOperand(0) &&
           !isa<Constant>(U->getOperand(0)) && Search(U->getOperand(0));
  };
  bool Follows = !I->isVolatile() &&
                 (all_of(I->operands(), Search) ||
                  (isa<LoadInst>(I) && !isa<Constant>(I->getOperand(0)) &&
                   any_of(I->getOperand(0)->users(), StoresInput)));
  return Known[V] = Follows;
}

/// Refuses \p F if a link may find constant the operands of something in it
/// that LLVM folds to other bits than the machine computes.
static std::optional<Refusal> checkLinkRounding(Function &F,
                                                FunctionAnalysisManager &AM) {
  const LoopInfo &LI = AM.getResult<LoopAnalysis>(F);
  bool MayBeInlined =
      !F.hasFnAttribute(Attribute::NoInline) && F.getName() != "main";
  DenseMap<const Value *, bool> Known;
  auto IsInput = [&](const Value *V) { return followsFromInputs(V, Known); };
  for (Instruction &I : instructions(F))
    if ((MayBeInlined || LI.getLoopFor(I.getParent())) &&
        mayRoundEarly(I, IsInput))
      return refuseEarlyRounding(cast<CallInst>(I), Reason::LinkMayRound);
  // The link knows more of pointers, and may forward a store across a loop.
  std::optional<Refusal> Refused = DelicateLoops(F, AM).checkStores();
  if (Refused)
    Refused->Why = Reason::LinkMayRound;
  return Refused;
}

std::optional<Refusal> weft::explainDeferral(Function &F,
                                             FunctionAnalysisManager &AM) {
  if (!F.hasFnAttribute(DeferredMark))
    return std::nullopt;
  return checkLinkRounding(F, AM).value_or(
      Refusal(Reason::LinkMayRound,
              F.getFnAttribute(DeferredMark).getValueAsString().str()));
}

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
    Passes.addPass(LoopVectorizePass());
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
    Late = findLateGlobals(M, Functions);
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
    registerName<ModulePassManager>(Builder, Name,
                                    DeferPass(DeferPass::PointType(Point)));
  auto Add = [=](DeferPass::PointType Point) {
    return [=](ModulePassManager &Passes, OptimizationLevel Level, auto...) {
      if (Now->IsCompiling == (Point < DeferPass::DeferInLink) &&
          Level.getSpeedupLevel() >= 2)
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
