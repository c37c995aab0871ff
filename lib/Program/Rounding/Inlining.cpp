//===- Inlining.cpp - What a link may inline into what --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Inlining.h"
#include "ConstantFlow.h"
#include "weft/Program/LateVariables.h"
#include "weft/Scalar/EarlyRounding.h"
#include "weft/Support/Rewrites.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/InlineCost.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace weft;

/// About twice LLVM's thresholds, without a profile and with one, since a call
/// gets cheaper as the link finds constants.
constexpr int Threshold = 500, HotThreshold = 6000;

/// Values looked at behind an operation; beyond them inlining may matter.
constexpr size_t MostSources = 64;

bool weft::mayBeInlined(const Function &F) {
  return !F.hasFnAttribute(Attribute::NoInline) && F.getName() != "main";
}

static int getThreshold(const Function &F) {
  return F.hasProfileData() ? HotThreshold : Threshold;
}

bool Inlining::isCheap(CallBase &Call) {
  InlineParams Limits = getInlineParams(getThreshold(*Call.getFunction()));
  Limits.HintThreshold = Limits.DefaultThreshold * 3 / 2;
  Function *Callee = getDefinedCallee(Call);
  return bool(getInlineCost(
      Call, Callee, Limits, AM.getResult<TargetIRAnalysis>(*Callee),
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
    SmallVector<CallBase *> Calls = getCallsOf(F);
    bool IsPointedTo = F.hasAddressTaken();
    if (IsPointedTo && int(F.getInstructionCount()) < getThreshold(F))
      addEdge(F.getFunctionType(), &F);
    bool HasOneCall = F.hasLocalLinkage() && Calls.size() == 1;
    if (!IsPointedTo && HasOneCall)
      CalledOnce.insert(&F);
    for (CallBase *Call : Calls)
      if (HasOneCall || isCheap(*Call))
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

/// Whether \p Read is of a part of a global that nothing writes or points to.
static bool readsInitialValue(LoadInst &Read, ConstantFlow &Flow) {
  auto *Global = dyn_cast<GlobalVariable>(
      Read.getPointerOperand()->stripInBoundsConstantOffsets());
  if (!Global)
    return false;
  const VariableUses &Uses = Flow.getUses(*Global);
  VariableUses::Offset At = Uses.Accesses.lookup(&Read).At;
  auto GetEnd = [&](Instruction &Access, int64_t Start) {
    return Start + int64_t(Read.getDataLayout().getTypeStoreSize(
                       getLoadStoreType(&Access)));
  };
  return At && !Uses.Escapes && Uses.Holders.empty() &&
         all_of(Uses.Accesses, [&](const auto &Entry) {
           auto [Access, Where] = Entry;
           return isa<LoadInst>(Access) ||
                  (isa<StoreInst>(Access) && Where.At &&
                   (GetEnd(*Access, *Where.At) <= *At ||
                    GetEnd(Read, *At) <= *Where.At));
         });
}

bool Inlining::mayDecide(Instruction &Operation, ConstantFlow &Flow) {
  SetVector<Value *> Sources;
  for (Value *Operand : getRoundedOperands(Operation))
    Sources.insert(Operand);
  for (size_t At = 0; At < Sources.size(); ++At) {
    Value *V = Sources[At];
    if (isa<Constant>(V) || !Flow.mayBeConstant(V))
      continue;
    if (At >= MostSources)
      return true;
    if (auto *Parameter = dyn_cast<Argument>(V)) {
      Function &F = *Parameter->getParent();
      if (F.hasAddressTaken() || !isSteady(F))
        return true;
      for (CallBase *Call : getCallsOf(F))
        Sources.insert(Call->getArgOperand(Parameter->getArgNo()));
    } else if (auto *Read = dyn_cast<LoadInst>(V)) {
      if (!readsInitialValue(*Read, Flow))
        return true;
    } else if (isa<PHINode>(V) ||
               (isa<CallBase>(V) && !isa<IntrinsicInst>(V))) {
      return true;
    } else if (auto *Step = dyn_cast<Instruction>(V)) {
      Sources.insert(Step->value_op_begin(), Step->value_op_end());
    }
  }
  return false;
}
