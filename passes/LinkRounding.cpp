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
//===----------------------------------------------------------------------===//

#include "LinkRounding.h"
#include "weft/Scalar/DelicateLoops.h"
#include "weft/Scalar/EarlyRounding.h"
#include "weft/Support/Rewrites.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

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

std::optional<Refusal> weft::checkLinkRounding(Function &F,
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

namespace {

/// No analysis reads the mark.
struct DeferPass : PassInfoMixin<DeferPass> {
  static constexpr StringLiteral Begin = "weft-defer", End = "weft-resume";

  explicit DeferPass(StringRef Name) : Ends(Name == End) {}

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &AM) const {
    if (!goesToLink(M))
      return PreservedAnalyses::all();
    FunctionAnalysisManager &Functions =
        AM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
    for (Function &F : M)
      if (Ends)
        F.removeFnAttr(DeferredMark);
      else if (!F.isDeclaration() && checkLinkRounding(F, Functions))
        F.addFnAttr(DeferredMark);
    return PreservedAnalyses::all();
  }
  void printPipeline(raw_ostream &OS,
                     function_ref<StringRef(StringRef)>) const {
    OS << (Ends ? End : Begin);
  }
  static bool isRequired() { return true; }

  bool Ends;
};

} // namespace

void weft::registerDeferral(PassBuilder &Builder, const SharedStage &Now,
                            function_ref<void()> RegisterPasses) {
  for (StringRef Name : {DeferPass::Begin, DeferPass::End})
    registerName<ModulePassManager>(Builder, Name, DeferPass(Name));
  auto Add = [=](StringRef Name, bool WhenCompiling) {
    return [=](ModulePassManager &Passes, OptimizationLevel Level, auto...) {
      if (Now->IsCompiling == WhenCompiling && Level.getSpeedupLevel() >= 2)
        Passes.addPass(DeferPass(Name));
    };
  };
  // The module passes run there, before the link has inlined.
  auto AddAtStartOfLink = [&](StringRef Name) {
    Builder.registerFullLinkTimeOptimizationEarlyEPCallback(Add(Name, false));
    Builder.registerPipelineEarlySimplificationEPCallback(Add(Name, false));
  };
  Builder.registerOptimizerEarlyEPCallback(Add(DeferPass::Begin, true));
  AddAtStartOfLink(DeferPass::Begin);
  RegisterPasses();
  AddAtStartOfLink(DeferPass::End);
  Builder.registerOptimizerLastEPCallback(Add(DeferPass::End, true));
}
