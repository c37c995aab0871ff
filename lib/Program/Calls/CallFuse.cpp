//===- CallFuse.cpp - Fusion through calls --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Fuses the loops of calls that follow each other, and of what LLVM has
/// already inlined of them:
///
///     void scale(Data *d) {          if (!tracing && d->n >= 512)
///       if (tracing) trace();          for (i...) d->a[i] = d->a[i] * 2 + 1;
///       for (i...) d->a[i] *= 2;     else {
///     }                        =>      scale(d);
///     scale(d);                        offset(d);
///     offset(d);                     }
///
/// PathFinder guesses the hot path of each function. Trace copies that of a
/// chain into a function of its own, in which every other way traps, and the
/// nest engine tries to fuse the loops there. Only if it does is the caller
/// changed. The conditions are:
///  1. Each callee on the path may be inlined: it is the one that will run, it
///     is compiled for the same target, and no attribute forbids it.
///  2. The path has no call with effects, and no volatile or atomic access.
///  3. The outcome of each test on the path is known at the start of the chain:
///     nothing on the path writes its flags, by alias analysis or by a test of
///     the addresses, and reading them early cannot fault.
///  4. The loops may be fused.
///  5. No constant in a callee changes how the caller's code is rounded.
/// The third and fourth are the engine's to prove; see TraceFusion.cpp.
///
/// A chain gets one fast version, for one setting of its flags.
///
//===----------------------------------------------------------------------===//

#include "weft/Program/CallFuse.h"
#include "ChainRemarks.h"
#include "DataTests.h"
#include "Exposure.h"
#include "weft/Support/ColdLoops.h"
#include "weft/Support/Funclets.h"
#include "weft/Support/Limits.h"
#include "weft/Support/LongJumps.h"
#include "weft/Support/Rewrites.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/ProfileSummaryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/SizeOpts.h"

using namespace llvm;
using namespace weft;

#define DEBUG_TYPE "weft-call-fuse"
STATISTIC(NumChains, "Chains of calls that were fused");

/// The sweeps of one chain. Planning takes longer with each, and little
/// memory traffic is left to save by then.
constexpr unsigned MaxSweeps = 12;
/// A module may grow by half, and a small one by this many instructions.
constexpr uint64_t LeastGrowth = 4000;
/// The traces that are tried for one caller.
constexpr unsigned MaxTrials = 32;
/// The operations of the failed trials with one callee, after which later
/// callers try it only next to one that has failed less.
constexpr uint64_t MaxWasted = 150'000;
/// What copying and cleaning up an instruction costs, in operations.
constexpr uint64_t OperationsPerInstruction = 32;
/// The functions in which a call to an imported one is looked for.
constexpr size_t MaxSearched = 32;

namespace {

/// What the callers of a module share.
struct Session {
  Summaries Callees;
  ProfileSummaryInfo &Profile;
  const CallFuseOptions &Options;
  function_ref<FusionVerdict(const FusionTrial &)> Engine;
  uint64_t GrowthLeft;
  /// Inserted at the end, so that each callee is seen as it was.
  std::vector<std::unique_ptr<Trace>> Fused = {};
  /// The callees that have been fused, and what failed trials cost with each.
  SmallPtrSet<const Function *, 8> Proven = {};
  DenseMap<const Function *, uint64_t> Wasted{0};
};

class ChainFuser {
public:
  ChainFuser(Function &F, Session &Shared, bool ShouldExplain)
      : F(F), Shared(Shared), Remarks(F, ShouldExplain),
        Finder(F, {}, Shared.Callees, /*IsCallee=*/false) {}

  void run();

private:
  FusionVerdict attempt(const Chain &Candidate);
  void fuseAlong(const Path &Along);

  Function &F;
  Session &Shared;
  ChainRemarks Remarks;
  PathFinder Finder;
  uint64_t OperationsLeft = limits::OperationsPerFunction;
  unsigned TrialsLeft = MaxTrials;
  /// The blocks of the loops in fused chains.
  SmallPtrSet<const BasicBlock *, 16> Taken;
  /// Shared only at the end, since parts of a chain that failed may yet fuse.
  DenseMap<const Function *, uint64_t> Wasted;
};

} // namespace

/// The longest start of \p Sites whose ends each share an array with another.
static ArrayRef<Site> keepRelated(ArrayRef<Site> Sites) {
  Roots Swept = Sites.front().Swept;
  size_t Count = 1;
  for (size_t At = 1; At < Sites.size(); ++At)
    if (overlap(Sites[At].Swept, Swept)) {
      Swept.set_union(Sites[At].Swept);
      Count = At + 1;
    }
  return Sites.take_front(Count);
}

/// The first of the chains of about equal length that \p Sites must be cut to.
static ArrayRef<Site> keepShort(ArrayRef<Site> Sites) {
  uint64_t Total = 0;
  for (const Site &S : Sites)
    Total += S.Sweeps;
  uint64_t Share = divideCeil(Total, divideCeil(Total, MaxSweeps)), Sum = 0;
  size_t Count = 0;
  while (Count < Sites.size() && Sum < Share &&
         Sum + Sites[Count].Sweeps <= MaxSweeps)
    Sum += Sites[Count++].Sweeps;
  return Sites.take_front(std::max<size_t>(Count, 1));
}

/// Whether the nest engine would not find these loops by itself.
static bool isHidden(ArrayRef<Site> Sites) {
  return any_of(Sites, [](const Site &S) { return !S.Sweep; }) ||
         any_of(drop_begin(Sites), std::mem_fn(&Site::FollowsCut));
}

/// Where the chain of \p Sites starts, or null if there is no such place. It
/// takes in the loads before it whose values it uses, so that the engine sees
/// them to be the same as those that its callees make.
static Instruction *findBegin(const Path &Along, ArrayRef<Site> Sites) {
  Instruction *Begin = Sites.front().First;
  const Instruction *Limit =
      Sites.begin() == Along.Sites.begin() ? nullptr : Sites.begin()[-1].Last;
  const auto *At = find(Along.Blocks, Begin->getParent());
  if (Sites.front().Sweep) {
    Begin = (*--At)->getTerminator();
    if (Begin == Limit || !Along.Spine.contains(*At))
      return nullptr;
  }

  SmallPtrSet<const Value *, 32> Used;
  Chain Least{Along, Begin, Sites};
  for (BasicBlock *Block : Least.getBlocks())
    for (Instruction &I : Least.getCode(*Block))
      Used.insert(I.value_op_begin(), I.value_op_end());
  for (Instruction *I = Begin; I != Along.Begin;) {
    I = I->getPrevNode() ? I->getPrevNode() : (*--At)->getTerminator();
    if (I == Limit || !Along.Spine.contains(*At))
      break;
    if (!Used.contains(I))
      continue;
    Used.insert(I->value_op_begin(), I->value_op_end());
    if (isa<LoadInst>(I) || Along.Calls.contains(I))
      Begin = I;
  }
  return Begin;
}

/// The size of the trace of \p Candidate, before it is cleaned up.
static uint64_t countInstructions(const Chain &Candidate) {
  uint64_t Count = 0;
  for (BasicBlock *Block : Candidate.getBlocks())
    for (Instruction &I : Candidate.getCode(*Block)) {
      const Summary *Callee = Candidate.Along.Calls.lookup(&I);
      Count += Callee ? Callee->Instructions : 1;
    }
  return Count;
}

FusionVerdict ChainFuser::attempt(const Chain &Candidate) {
  if (hasLabel(Candidate.getBlocks()))
    return {0, Refusal(Reason::ControlFlow)};
  if (F.hasFnAttribute(DeferredMark))
    return {0, Refusal(Reason::LinkMayRound, "a multiply-add or math call")};
  if (std::optional<Refusal> Refused = checkTests(
          Candidate.Along, Candidate.getBlocks(),
          [&](BasicBlock &Block) { return Candidate.getCode(Block); },
          Shared.Callees.AM.getResult<LoopAnalysis>(F), {}))
    return {0, Refused};
  // The caller stands for its own loops.
  SmallSetVector<const Function *, 4> Owners;
  for (const Site &S : Candidate.Sites)
    Owners.insert(S.Sweep ? &F : cast<CallBase>(S.First)->getCalledFunction());
  uint64_t Size = countInstructions(Candidate);
  auto IsHopeless = [&](const Function *Owner) {
    return !Shared.Proven.contains(Owner) &&
           Shared.Wasted.lookup(Owner) > MaxWasted;
  };
  if (!Shared.Options.Force &&
      (Size > limits::Instructions || all_of(Owners, IsHopeless)))
    return {0, Refusal(Reason::ChainTooLarge)};

  if (mayBeInFunclet(*Candidate.Begin->getParent(), Shared.Callees.AM))
    return {};
  uint64_t OperationsBefore = OperationsLeft;
  auto Fast = std::make_unique<Trace>(Candidate, Shared.Callees.AM);
  FusionVerdict Verdict =
      Fast->fuse(Shared.Options.IsBeforeInliner, OperationsLeft, Shared.Engine);
  if (Verdict.Leading < Candidate.Sites.size()) {
    for (const Function *Owner : Owners)
      Wasted[Owner] +=
          OperationsBefore - OperationsLeft + Size * OperationsPerInstruction;
    return Verdict;
  }
  bool IsBeforeInliner = Shared.Options.IsBeforeInliner;
  ConstantFlow Flow(Shared.Callees.AM, /*IsLast=*/!IsBeforeInliner);
  if (std::optional<Refusal> Refused =
          checkExposure(Candidate, Flow, IsBeforeInliner))
    return {0, Refused};
  Shared.Proven.insert(Owners.begin(), Owners.end());
  if (!Shared.Options.Force) {
    if (Fast->getInstructionCount() > Shared.GrowthLeft) {
      Shared.GrowthLeft = 0;
      return {0, Refusal(Reason::ChainTooLarge)};
    }
    Shared.GrowthLeft -= Fast->getInstructionCount();
  }
  if (!mayRewrite(CallFusePassName, F, Candidate.Sites[0].getLocation()))
    return Verdict;
  ++NumChains;
  Remarks.reportFused(Candidate, *Fast, Verdict.Conditions);
  for (const Site &S : Candidate.Sites)
    if (S.Sweep)
      Taken.insert(S.Sweep->block_begin(), S.Sweep->block_end());
  Shared.Fused.push_back(std::move(Fast));
  return Verdict;
}

void ChainFuser::fuseAlong(const Path &Along) {
  ArrayRef<Site> Rest = Along.Sites;
  size_t Most = Rest.size();
  while (Rest.size() >= 2) {
    ArrayRef<Site> Sites =
        keepRelated(keepShort(keepRelated(Rest.take_front(Most))));
    Instruction *Begin = Sites.size() >= 2 && isHidden(Sites)
                             ? findBegin(Along, Sites)
                             : nullptr;
    size_t Settled = 1;
    if (Begin) {
      if (!TrialsLeft-- || !OperationsLeft || !Shared.GrowthLeft) {
        TrialsLeft = 0;
        return Remarks.reportMissed(Sites[0].getLocation(),
                                    Reason::ChainTooLarge);
      }
      FusionVerdict Verdict = attempt({Along, Begin, Sites});
      // What is not understood, or gains nothing as a whole, may in part.
      Most = Verdict.Leading ? Verdict.Leading : (Sites.size() + 1) / 2;
      if (Most >= 2 && Most < Sites.size())
        continue;
      if (Verdict.Refused)
        Remarks.reportMissed(Sites[0].getLocation(), *Verdict.Refused);
      Settled = Most;
    }
    Rest = Rest.drop_front(Settled);
    Most = Rest.size();
  }
}

void ChainFuser::run() {
  std::vector<Path> Paths = Finder.cover();
  BlockFrequencyInfo *Frequencies =
      Shared.Profile.hasProfileSummary()
          ? &Shared.Callees.AM.getResult<BlockFrequencyAnalysis>(F)
          : nullptr;
  erase_if(Paths, [&](const Path &Along) {
    return Frequencies && shouldOptimizeForSize(Along.Begin->getParent(),
                                                &Shared.Profile, Frequencies);
  });
  for (const Path &Along : Paths)
    if (!Taken.contains(Along.Begin->getParent()))
      fuseAlong(Along);
  Remarks.explainObstacles(Paths, Finder, Shared.Callees.Index);
  for (auto [Owner, Operations] : Wasted)
    Shared.Wasted[Owner] += Operations;
}

/// Whether the calls of \p F, or those of the sweeps that it calls, lead to an
/// imported function. With \p MustSweep, that must be a sweep too.
static bool reachesImport(Function &F, SweepIndex &Index, bool MustSweep) {
  SmallSetVector<Function *, 8> Reached;
  Reached.insert(&F);
  for (size_t At = 0; At < std::min(Reached.size(), MaxSearched); ++At)
    for (Instruction &I : instructions(*Reached[At])) {
      auto *Call = dyn_cast<CallBase>(&I);
      Function *Callee = Call ? Call->getCalledFunction() : nullptr;
      bool Sweeps = Callee && !Index.get(*Call).empty();
      if (Callee && Callee->hasAvailableExternallyLinkage() &&
          (Sweeps || !MustSweep))
        return true;
      if (Sweeps)
        Reached.insert(Callee);
    }
  return false;
}

/// A path through any other function might come back to itself.
static bool isReducible(Function &F, FunctionAnalysisManager &AM) {
  ReversePostOrderTraversal<const Function *> Order(&F);
  return !containsIrreducibleCFG<const BasicBlock *>(
      Order, AM.getResult<LoopAnalysis>(F));
}

static bool isCandidate(Function &F, Session &Shared) {
  FunctionAnalysisManager &AM = Shared.Callees.AM;
  SweepIndex &Index = Shared.Callees.Index;
  return !F.isDeclarationForLinker() && !F.hasOptNone() && !isColdFunction(F) &&
         !F.isPresplitCoroutine() && !F.hasFnAttribute(CallsFusedMark) &&
         Index.mayHaveChain(F) &&
         (!Shared.Options.NeedsImport || reachesImport(F, Index, false)) &&
         !AM.getResult<TargetIRAnalysis>(F).hasBranchDivergence(&F) &&
         isReducible(F, AM);
}

bool weft::fuseCalls(Module &M, ModuleAnalysisManager &AM,
                     const CallFuseOptions &Options,
                     function_ref<FusionVerdict(const FusionTrial &)> Engine) {
  Session Shared{
      Summaries(
          AM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager()),
      AM.getResult<ProfileSummaryAnalysis>(M), Options, Engine, LeastGrowth};
  SmallVector<Function *> Callers;
  for (Function &F : M)
    if (isCandidate(F, Shared))
      Callers.push_back(&F);
  if (Callers.empty())
    return false;

  Shared.GrowthLeft += M.getInstructionCount() / 2;
  Function &Newest = M.getFunctionList().back();
  // A later run, which sees no imported sweeps, explains the other chains.
  for (Function *F : Callers)
    ChainFuser(*F, Shared,
               !Options.NeedsImport ||
                   reachesImport(*F, Shared.Callees.Index, true))
        .run();
  for (const std::unique_ptr<Trace> &Fast : Shared.Fused)
    Fast->insert();
  for (const std::unique_ptr<Trace> &Fast : Shared.Fused)
    Fast->connect();
  for (Function *F : Callers)
    if (F->hasFnAttribute(CallsFusedMark))
      keepStoresBeforeJumps(*F);
  bool Changed = !Shared.Fused.empty();
  Shared.Fused.clear();
  // Such as the declaration of the trap, or the fast version of a failed trial.
  for (Function &Added : make_early_inc_range(
           make_range(M.rbegin(), Newest.getReverseIterator())))
    if (Added.use_empty()) {
      Shared.Callees.AM.clear(Added, Added.getName());
      Added.eraseFromParent();
    }
  return Changed;
}
