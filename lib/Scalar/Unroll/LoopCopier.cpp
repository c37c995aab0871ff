//===- LoopCopier.cpp - What unrolling and peeling share ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Unrolling and peeling run the same instructions in the same order, so
/// volatile and atomic accesses, invokes and strict floating point need no
/// care. A body can be copied unless:
///  1. it holds a convergent or noduplicate call, or defines a token;
///  2. an indirectbr or a callbr is in it or enters it, or the address of one
///     of its blocks is taken;
///  3. its header is an exception handler, or it unwinds to a funclet, since
///     such edges cannot be split;
///  4. it holds a cycle that is no natural loop, or its back edge is not one
///     plain branch;
///  5. it allocates on the stack: copies of a constant size would all become
///     part of the frame, where the loop held one at a time.
///
//===----------------------------------------------------------------------===//

#include "weft/Scalar/LoopCopier.h"
#include "weft/Support/Compat.h"
#include "weft/Support/LongJumps.h"
#include "weft/Support/LoopMarks.h"
#include "weft/Support/SourceNames.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LoopRotationUtils.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;
using namespace weft;

/// Instructions that a pass may add to one function on its own judgement, about
/// an instruction cache's worth, and on request, which only bounds memory.
constexpr uint64_t MaxGrowth = 8'000;
constexpr uint64_t MaxRequestedGrowth = 200'000;

/// LLVM spends as long on this many copied instructions as on one more loop.
constexpr uint64_t SizeOfLoop = 24;

/// Rotation copies the header, which is worth it only for a plain exit test.
constexpr unsigned MaxRotatedHeader = 16;

LoopCopier::LoopCopier(Function &F, FunctionAnalysisManager &AM)
    : F(F), LI(AM.getResult<LoopAnalysis>(F)),
      DT(AM.getResult<DominatorTreeAnalysis>(F)),
      SE(AM.getResult<ScalarEvolutionAnalysis>(F)),
      AC(AM.getResult<AssumptionAnalysis>(F)),
      TTI(AM.getResult<TargetIRAnalysis>(F)), Delicate(F, AM), Cold(F, AM),
      Loops(LI) {}

static bool hasComputedJump(const BasicBlock *Block) {
  return isa<IndirectBrInst, CallBrInst>(Block->getTerminator());
}

static std::optional<Refusal> checkInstruction(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  if (Call && (Call->isConvergent() || Call->cannotDuplicate()))
    return Refusal(Reason::MustNotCopy,
                   (Call->isConvergent() ? "a convergent call of "
                                         : "a noduplicate call of ") +
                       describeCallee(*Call),
                   I.getDebugLoc());
  if (isa<AllocaInst>(I))
    return Refusal(Reason::MustNotCopy, "a variable-length array or alloca",
                   I.getDebugLoc());
  if (I.getType()->isTokenTy())
    return Refusal(Reason::MustNotCopy, "a coroutine or exception token",
                   I.getDebugLoc());
  return std::nullopt;
}

std::optional<Refusal> LoopCopier::checkCopyable(Loop &L) const {
  auto IsFunclet = [](const BasicBlock *Block) {
    return Block->isEHPad() && !Block->isLandingPad();
  };
  for (const BasicBlock *Block : L.blocks()) {
    if (Block->hasAddressTaken() || hasComputedJump(Block) ||
        any_of(predecessors(Block), hasComputedJump))
      return Refusal(Reason::MustNotCopy, "a computed goto or its label",
                     Block->getTerminator()->getDebugLoc());
    if (any_of(successors(Block), IsFunclet))
      return Refusal(Reason::ControlFlow);
    for (const Instruction &I : *Block)
      if (std::optional<Refusal> Refused = checkInstruction(I))
        return Refused;
  }
  for (const Loop *Inner : L.getLoopsInPreorder()) {
    const BasicBlock *Latch = Inner->getLoopLatch();
    const auto *Back =
        Latch ? dyn_cast<BranchInst>(Latch->getTerminator()) : nullptr;
    if (!Back || (Back->isConditional() && !Inner->isLoopExiting(Latch)) ||
        Inner->getHeader()->isEHPad())
      return Refusal(Reason::ControlFlow);
  }
  LoopBlocksRPO Order(&L);
  Order.perform(&LI);
  if (containsIrreducibleCFG<const BasicBlock *>(Order, LI))
    return Refusal(Reason::ControlFlow);
  return std::nullopt;
}

uint64_t LoopCopier::getSize(const Instruction &I) const {
  // Addresses mostly end up inside the access, and jumps as fall-throughs.
  const auto *Branch = dyn_cast<BranchInst>(&I);
  if (isa<PHINode, GetElementPtrInst>(I) ||
      (Branch && Branch->isUnconditional()))
    return 0;
  if (!isa<CastInst, CallBase>(I))
    return 1;
  InstructionCost Cost =
      TTI.getInstructionCost(&I, TargetTransformInfo::TCK_CodeSize);
  return Cost.isValid() ? compat::getValue(Cost) : 1;
}

uint64_t LoopCopier::getSize(const Loop &L) const {
  uint64_t Size = 0;
  for (const BasicBlock *Block : L.blocks())
    for (const Instruction &I : *Block)
      Size += getSize(I);
  return std::max<uint64_t>(Size, 1);
}

std::optional<Refusal> LoopCopier::checkCounted(const Loop &L) const {
  if (!L.getLoopLatch() || L.getExitingBlock() != L.getLoopLatch())
    return Refusal(Reason::EarlyExit);
  const SCEV *Backedges = SE.getBackedgeTakenCount(&L);
  const BasicBlock *Entry = L.getLoopPredecessor();
  if (isa<SCEVCouldNotCompute>(Backedges) || !Entry ||
      !compat::makeExpander(SE, "count")
           .isSafeToExpandAt(Backedges, Entry->getTerminator()))
    return Refusal(Reason::UnknownTripCount);
  return std::nullopt;
}

bool LoopCopier::normalize(Loop &L) {
  bool Changed = simplifyLoop(L.getOutermostLoop(), &DT, &LI, &SE, &AC, nullptr,
                              /*PreserveLCSSA=*/false);
  // Splitting a header with several back edges may have added an outer loop.
  Changed |= formLCSSARecursively(*L.getOutermostLoop(), DT, &LI, &SE);
  Normalized |= Changed;
  return Changed;
}

void LoopCopier::normalizeAndRotateAll() {
  for (Loop *L : to_vector(LI))
    normalize(*L);
  SimplifyQuery Query(F.getDataLayout(), nullptr, &DT, &AC);
  for (Loop *L : to_vector(reverse(LI.getLoopsInPreorder()))) {
    bool IsRequested = hasUnrollTransformation(L) == TM_ForcedByUser;
    if (L->isLoopSimplifyForm() && !L->isRotatedForm() &&
        !hasMark(*L, NoUnrollMark) && (IsRequested || !shouldStaySmall(*L)) &&
        !checkCopyable(*L))
      Normalized |= LoopRotation(L, &LI, &TTI, &AC, &DT, &SE, nullptr, Query,
                                 /*RotationOnly=*/true, MaxRotatedHeader,
                                 /*IsUtilMode=*/false);
  }
}

void LoopCopier::noteGrowth(uint64_t Size) {
  Growth += Size;
  // The loop that is left may now gain a vector loop and its remainders.
  Loops.spend(4 + Size / SizeOfLoop);
  if (Size >= 4 * SizeOfLoop)
    GrowthBudget::record(F, Size / SizeOfLoop);
  Rewritten = true;
}

bool LoopCopier::canGrow(uint64_t Size, bool Requested) const {
  return Growth + Size <= (Requested ? MaxRequestedGrowth : MaxGrowth);
}

/// One sweep, in which definitions come before their uses.
static void foldConstants(Function &F) {
  SmallPtrSet<const BasicBlock *, 32> Reached = {&F.getEntryBlock()};
  SimplifyQuery Query(F.getDataLayout());
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F)) {
    if (!Reached.contains(Block))
      continue;
    for (Instruction &I : *Block)
      if (!I.use_empty())
        if (Value *Simpler = simplifyInstruction(&I, Query);
            Simpler && Simpler != &I)
          I.replaceAllUsesWith(Simpler);
    ConstantFoldTerminator(Block);
    Reached.insert(succ_begin(Block), succ_end(Block));
  }
  removeUnreachableBlocks(F);
}

PreservedAnalyses LoopCopier::finish() {
  if (!Rewritten)
    return Normalized ? PreservedAnalyses::none() : PreservedAnalyses::all();
  SE.forgetAllLoops();
  // The first sweep removes branches, the second the phis that joined them.
  foldConstants(F);
  foldConstants(F);
  SmallVector<WeakTrackingVH> Unused;
  for (BasicBlock &Block : F)
    for (Instruction &I : Block)
      if (isInstructionTriviallyDead(&I))
        Unused.emplace_back(&I);
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Unused);
  for (BasicBlock &Block : make_early_inc_range(F)) {
    DeleteDeadPHIs(&Block);
    MergeBlockIntoPredecessor(&Block);
  }
  keepStoresBeforeJumps(F);
  return PreservedAnalyses::none();
}

std::optional<Refusal> weft::checkPragmas(const Loop &L) {
  if (hasUnrollTransformation(&L) == TM_SuppressedByUser)
    return Refusal(Reason::UnrollingDisabled);
  if (hasUserPragma(L))
    return Refusal(Reason::UserPragma);
  return std::nullopt;
}
