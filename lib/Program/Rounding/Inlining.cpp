//===- Inlining.cpp - What a link may inline into what --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Inlining.h"
#include "VariableUses.h"
#include "weft/Program/LateVariables.h"
#include "weft/Support/Rewrites.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/InlineCost.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace weft;

/// About twice LLVM's thresholds, without a profile and with one, since a call
/// gets cheaper as the link finds constants.
constexpr int Threshold = 500, HotThreshold = 6000;

bool weft::mayBeInlined(const Function &F) {
  return !F.hasFnAttribute(Attribute::NoInline) && F.getName() != "main";
}

static int getThreshold(const Function &F) {
  return F.hasProfileData() ? HotThreshold : Threshold;
}

bool Inlining::isCheap(CallBase &Call) {
  InlineParams Limits = getInlineParams(getThreshold(*Call.getFunction()));
  Limits.HintThreshold = Limits.DefaultThreshold * 3 / 2;
  return bool(getInlineCost(
      Call, Limits, AM.getResult<TargetIRAnalysis>(*Call.getCalledFunction()),
      [&](Function &F) -> AssumptionCache & {
        return AM.getResult<AssumptionAnalysis>(F);
      },
      [&](Function &F) -> const TargetLibraryInfo & {
        return AM.getResult<TargetLibraryAnalysis>(F);
      }));
}

void Inlining::addEdge(Node Caller, Node Callee) {
  Callers[Callee].push_back(Caller);
  Callees[Caller].push_back(Callee);
}

Inlining::Inlining(Module &M, FunctionAnalysisManager &AM) : AM(AM) {
  for (Function &F : M) {
    if (F.isDeclaration() || F.hasFnAttribute(TwinMark))
      continue;
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallBase>(&I); Call && Call->isIndirectCall())
        addEdge(&F, Call->getFunctionType());
    if (!mayBeInlined(F))
      continue;
    SmallVector<CallBase *> Calls;
    for (User *U : F.users())
      if (getDefinedCallee(*U) == &F &&
          !cast<CallBase>(U)->getFunction()->hasFnAttribute(TwinMark))
        Calls.push_back(cast<CallBase>(U));
    bool IsPointedTo = F.hasAddressTaken();
    if (IsPointedTo && int(F.getInstructionCount()) < getThreshold(F))
      addEdge(F.getFunctionType(), &F);
    if (!IsPointedTo && F.hasLocalLinkage() && Calls.size() == 1)
      CalledOnce.insert(&F);
    for (CallBase *Call : Calls)
      if (CalledOnce.contains(&F) || isCheap(*Call))
        addEdge(Call->getFunction(), &F);
  }
}

SmallVector<Function *> Inlining::takeCompany(Function &F) {
  size_t FirstHost = Hosts.size(), First = Company.size();
  auto Spread = [](SetVector<Node> &Reached, size_t At, Edges &Along) {
    for (; At < Reached.size(); ++At)
      for (Node Next : Along[Reached[At]])
        Reached.insert(Next);
  };
  Hosts.insert(&F);
  Spread(Hosts, FirstHost, Callers);
  Company.insert(Hosts.begin() + FirstHost, Hosts.end());
  Spread(Company, First, Callees);
  SmallVector<Function *> Found;
  for (Node Each : drop_begin(Company, First))
    if (auto *Member = dyn_cast<Function *>(Each))
      Found.push_back(Member);
  return Found;
}

bool Inlining::isSteady(Function &F) {
  SmallPtrSet<Function *, 8> Passed;
  Function *Host = &F;
  while (CalledOnce.contains(Host) && Passed.insert(Host).second)
    Host = cast<Function *>(Callers[Host].front());
  return Callers[Host].empty();
}
