//===- Rounding.cpp - Arithmetic that a split could change ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A split changes which loops LLVM vectorizes, and which stored constants it
/// forwards to loads. Either can change how a result is rounded.
///
//===----------------------------------------------------------------------===//

#include "Rounding.h"
#include "../Rounding/ConstantFlow.h"
#include "Wording.h"
#include "weft/Scalar/DelicateLoops.h"
#include "weft/Support/Rewrites.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallBitVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace weft;
using namespace weft::layout;

/// A loop of more blocks is not vectorized, whatever the layout.
constexpr unsigned MostInlined = 512;

static bool writesZero(const Instruction &Write) {
  const auto *Literal =
      dyn_cast<Constant>(Write.getOperand(isa<MemSetInst>(Write)));
  return !isa<MemTransferInst>(Write) && Literal && Literal->isNullValue();
}

static SmallBitVector getBytes(const Family &F, const Access &A) {
  SmallBitVector Bytes(F.ElementSize, A.isBulk());
  for (int64_t Byte = 0; Byte < std::min(A.Extent, F.ElementSize); ++Byte)
    Bytes.set((A.Offset + Byte) % F.ElementSize);
  return Bytes;
}

/// Whether \p Read follows \p Write in one iteration of the latter's loop, or
/// may in the next.
static bool mayReach(const Access &Write, const Access &Read,
                     FunctionAnalysisManager &AM) {
  Instruction *From = Write.getUser(), *To = Read.getUser();
  Function &Parent = *From->getFunction();
  const LoopInfo &LI = AM.getResult<LoopAnalysis>(Parent);
  const DominatorTree &DT = AM.getResult<DominatorTreeAnalysis>(Parent);
  const Loop *L = LI.getLoopFor(From->getParent());
  return L->contains(To) &&
         (DT.dominates(From, To) ||
          (LI.getLoopFor(To->getParent()) == L && L->getLoopLatch() &&
           Write.Pointer->get() != Read.Pointer->get() &&
           DT.dominates(From->getParent(), L->getLoopLatch())));
}

static void findInOneLoop(const Family &F, ConstantFlow &Flow,
                          FunctionAnalysisManager &AM) {
  MapVector<const Loop *, SmallVector<const Access *>> Nests;
  for (const Access &A : F.Accesses)
    if (const Loop *L = AM.getResult<LoopAnalysis>(*A.getUser()->getFunction())
                            .getLoopFor(A.getUser()->getParent()))
      Nests[L->getOutermostLoop()].push_back(&A);
  for (const auto &[Nest, Accesses] : Nests) {
    SmallPtrSet<const Access *, 8> Constant;
    // What a load receives may make a further store constant.
    for (size_t Before = -1;
         std::exchange(Before, Flow.InOneLoop.size()) != Flow.InOneLoop.size();)
      for (const Access *Write : Accesses) {
        if (!Write->isWrite() || !Flow.hasConstantValue(*Write->getUser()) ||
            !Constant.insert(Write).second)
          continue;
        SmallBitVector Bytes = getBytes(F, *Write);
        for (const Access *Read : Accesses)
          if (!Read->isWrite() && mayReach(*Write, *Read, AM) &&
              Bytes.anyCommon(getBytes(F, *Read)))
            Flow.InOneLoop.insert({Write->getUser(), Read->getUser()});
      }
  }
}

/// Refuses if a constant may go through the arrays of \p F into something that
/// LLVM folds to other bits than the machine computes.
static std::optional<Refusal> checkConstants(const Family &F, bool IsLast,
                                             FunctionAnalysisManager &AM) {
  ConstantFlow Flow(AM, IsLast);
  findInOneLoop(F, Flow, AM);
  SmallBitVector Written(F.ElementSize), NotZero(F.ElementSize);
  for (const Access &A : F.Accesses) {
    if (!A.isWrite())
      continue;
    Instruction &Write = *A.getUser();
    Flow.Own.insert(&Write);
    if (!Flow.mayBeForwarded(Write, A.Pointer->get()) ||
        !Flow.hasConstantValue(Write))
      continue;
    Written |= getBytes(F, A);
    if (!writesZero(Write))
      NotZero |= getBytes(F, A);
  }
  SetVector<Value *> Reads;
  for (const Access &A : F.Accesses)
    if (isa<MemTransferInst>(A.getUser()) && !Flow.Own.contains(A.getUser()) &&
        getBytes(F, A).anyCommon(Written) &&
        Flow.mayBeForwarded(*A.getUser(), A.Pointer->get()))
      Reads.insert(A.getUser());
  for (const Access &A : F.Accesses)
    if (isa<LoadInst>(A.getUser()) && !A.getUser()->getType()->isPointerTy() &&
        getBytes(F, A).anyCommon(Written) && Flow.mayBeConstant(A.getUser())) {
      Reads.insert(A.getUser());
      if (!getBytes(F, A).anyCommon(NotZero))
        Flow.Zeros.insert(A.getUser());
    }
  return Flow.follow(std::move(Reads));
}

/// Looks at \p L and at what a link may inline into it. A function from
/// -fveclib rounds otherwise than the scalar one, which takes the last
/// iterations. A multiply-add in a callee may turn out to be a running sum.
static std::optional<Refusal> checkBody(const Loop &L,
                                        const TargetTransformInfo &TTI,
                                        const TargetLibraryInfo &TLI) {
  SetVector<BasicBlock *> Blocks(L.block_begin(), L.block_end());
  for (size_t At = 0; At < Blocks.size(); ++At)
    for (Instruction &I : *Blocks[At]) {
      auto *Call = dyn_cast<CallBase>(&I);
      Function *Callee = Call ? Call->getCalledFunction() : nullptr;
      if (!Callee)
        continue;
      if (!(isa<FPMathOperator>(I) && I.hasApproxFunc()) &&
          (TLI.isFunctionVectorizable(Callee->getName()) ||
           Call->hasFnAttr("vector-function-abi-variant")))
        return refuse(Reason::StructAccessFixed, I);
      if (At >= L.getNumBlocks() && TTI.enableOrderedReductions() &&
          Callee->getIntrinsicID() == Intrinsic::fmuladd &&
          !I.hasAllowReassoc())
        return Refusal(Reason::FusedSumRounding, {}, I.getDebugLoc());
      if (L.isInnermost() && !Call->isNoInline() && Blocks.size() < MostInlined)
        for (BasicBlock &Block : *Callee)
          Blocks.insert(&Block);
    }
  return std::nullopt;
}

/// The loops that directly hold one of \p Found, or would after inlining.
static SetVector<const Loop *> findLoopsAround(SetVector<Instruction *> Found,
                                               FunctionAnalysisManager &AM) {
  SetVector<const Loop *> Loops;
  SmallPtrSet<const Function *, 8> Seen;
  for (size_t At = 0; At < Found.size(); ++At) {
    Function &Parent = *Found[At]->getFunction();
    if (const Loop *L = AM.getResult<LoopAnalysis>(Parent).getLoopFor(
            Found[At]->getParent()))
      Loops.insert(L);
    else if (!Parent.hasFnAttribute(Attribute::NoInline) &&
             Seen.insert(&Parent).second)
      for (CallBase *Caller : getCallsOf(Parent))
        Found.insert(Caller);
  }
  return Loops;
}

std::optional<Refusal>
weft::layout::checkRounding(const Family &F, bool IsLast,
                            FunctionAnalysisManager &AM) {
  SetVector<Instruction *> Accesses;
  for (const Access &A : F.Accesses)
    Accesses.insert(A.getUser());
  // A split changes the size of each function that uses the arrays.
  SmallVector<Instruction *> Changed(Accesses.getArrayRef());
  for (const Allocation &A : F.Allocations)
    Changed.push_back(A.Call);
  for (Instruction *I : Changed)
    if (StringRef Operation =
            I->getFunction()->getFnAttribute(DeferredMark).getValueAsString();
        !Operation.empty())
      return Refusal(Reason::LinkMayRound, Operation.str());
  for (const Loop *L : findLoopsAround(Accesses, AM)) {
    Function &Parent = *L->getHeader()->getParent();
    const TargetTransformInfo &TTI = AM.getResult<TargetIRAnalysis>(Parent);
    if (std::optional<Refusal> Refused = DelicateLoops(Parent, AM).check(*L))
      return Refused;
    if (std::optional<Refusal> Refused =
            checkBody(*L, TTI, AM.getResult<TargetLibraryAnalysis>(Parent)))
      return Refused;
  }
  return checkConstants(F, IsLast, AM);
}
