//===- Unrolling.cpp - What a link may learn with a loop's count ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
///     double x[3] = {0.1, 0.3, 0.7};
///     axpy(y, x, 10, 3);
///
/// A link that learns a count may unroll the loop, or resolve the remainder of
/// one that was unrolled before. It then knows the values that the loop carries
/// and the elements of `x`. Which of them, depends on the form of the loop.
///
//===----------------------------------------------------------------------===//

#include "Unrolling.h"
#include "LeastSizes.h"
#include "weft/Support/FixedValues.h"
#include "weft/Support/LoopMarks.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include <cmath>

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace weft;

/// LLVM unrolls no loop over more.
constexpr double SmallBytes = 8 * 1024;
/// Nor, in a link, one with more iterations.
constexpr double TinyCount = 96;

static bool mayLearnCount(const Loop &L, ScalarEvolution &SE,
                          ConstantFlow &Flow) {
  const SCEV *Count = SE.getSymbolicMaxBackedgeTakenCount(&L);
  if (isa<SCEVCouldNotCompute>(Count))
    return true;
  if (SE.getSmallConstantTripCount(&L))
    return mayBeUnrolled(L, SE);
  return !SCEVExprContains(Count, [&](const SCEV *Part) {
    const auto *Input = dyn_cast<SCEVUnknown>(Part);
    return Input && !Input->getType()->isPointerTy() &&
           !Flow.mayBeConstant(Input->getValue());
  });
}

/// Whether the link may find that \p L runs so seldom that it unrolls it fully.
static bool mayBeTiny(const Loop &L, ScalarEvolution &SE, ConstantFlow &Flow) {
  const SCEV *Repeats = SE.getSymbolicMaxBackedgeTakenCount(&L);
  return isa<SCEVCouldNotCompute>(Repeats) ||
         getLeastSize(Repeats, Flow) < TinyCount;
}

static bool mayBeSmall(Value &Variable, ConstantFlow &Flow) {
  if (auto *Global = dyn_cast<GlobalVariable>(&Variable))
    return !Global->getValueType()->isSized() ||
           Global->getDataLayout().getTypeAllocSize(Global->getValueType()) <=
               uint64_t(SmallBytes);
  if (auto *Local = dyn_cast<AllocaInst>(&Variable)) {
    std::optional<TypeSize> Bytes =
        Local->getAllocationSize(Local->getDataLayout());
    return !Bytes || Bytes->getKnownMinValue() <= uint64_t(SmallBytes);
  }
  auto &Call = cast<CallBase>(Variable);
  if (!Call.hasFnAttr(Attribute::AllocSize))
    return true;
  auto [Size, Count] = Call.getFnAttr(Attribute::AllocSize).getAllocSizeArgs();
  double Bytes = getLeastSize(Call.getArgOperand(Size), Flow) *
                 (Count ? getLeastSize(Call.getArgOperand(*Count), Flow) : 1);
  return !std::isfinite(Bytes) || Bytes <= SmallBytes;
}

/// What a loop stores to a large array does not reach another loop as a
/// constant, since a link forwards little once it has unrolled.
static bool mayHoldConstants(Value &Variable, ConstantFlow &Flow) {
  if (auto *Global = dyn_cast<GlobalVariable>(&Variable);
      Global && Global->hasInitializer() &&
      !Global->getInitializer()->isNullValue())
    return true;
  bool IsSmall = mayBeSmall(Variable, Flow);
  return any_of(Flow.getUses(Variable).Accesses, [&](const auto &Entry) {
    auto [Write, Where] = Entry;
    if (isa<MemTransferInst>(Write))
      return (IsSmall || isa<Constant>(Write->getOperand(1))) &&
             Flow.hasConstantValue(*Write);
    Value *Stored = Write->getOperand(0);
    return isa<StoreInst>(Write) && !Stored->getType()->isPointerTy() &&
           !match(Stored, m_Zero()) && (IsSmall || Where.At) &&
           Flow.mayBeForwarded(*Write, Write->getOperand(1)) &&
           Flow.hasConstantValue(*Write);
  });
}

bool weft::addUnrolled(ConstantFlow &Flow, ArrayRef<Function *> Functions,
                       ArrayRef<Value *> Variables,
                       FunctionAnalysisManager &AM) {
  size_t Before = Flow.Counted.size() + Flow.Elements.size();
  SmallPtrSet<const Function *, 8> Counting;
  for (Function *F : Functions)
    for (Loop *L : AM.getResult<LoopAnalysis>(*F).getLoopsInPreorder()) {
      ++Flow.Work;
      if (Flow.Counted.contains(L) ||
          mayLearnCount(*L, AM.getResult<ScalarEvolutionAnalysis>(*F), Flow)) {
        Flow.Counted.insert(L);
        Counting.insert(F);
      }
    }
  // The two forms of a held loop differ most, so there any element counts.
  for (Function *F : Functions)
    for (Loop *L : AM.getResult<LoopAnalysis>(*F).getLoopsInPreorder())
      if (hasMark(*L, ReleasedMark) && L->isInnermost() &&
          Flow.Counted.contains(L) &&
          mayBeTiny(*L, AM.getResult<ScalarEvolutionAnalysis>(*F), Flow))
        for (BasicBlock *Block : L->blocks())
          for (Instruction &I : *Block)
            if (isa<LoadInst>(I) && !I.getType()->isPointerTy())
              Flow.Elements.insert(&I);
  // Outside an innermost loop, it may be in the remainder of any.
  auto MayBeUnrolled = [&](Instruction &Read) {
    const Loop *L = AM.getResult<LoopAnalysis>(*Read.getFunction())
                        .getLoopFor(Read.getParent());
    return L && L->isInnermost() ? Flow.Counted.contains(L)
                                 : Counting.contains(Read.getFunction());
  };
  for (Value *Variable : Variables) {
    if (Flow.isSpent())
      return false;
    SmallVector<Instruction *> Reads;
    for (Instruction *I : make_first_range(Flow.getUses(*Variable).Accesses))
      if (isa<LoadInst>(I) && !I->getType()->isPointerTy() &&
          MayBeUnrolled(*I) && !Flow.mayBeForwarded(*I, I->getOperand(0)))
        Reads.push_back(I);
    Flow.Work += 1 + Reads.size();
    if (!Reads.empty() && mayHoldConstants(*Variable, Flow))
      Flow.Elements.insert(Reads.begin(), Reads.end());
  }
  return Flow.Counted.size() + Flow.Elements.size() != Before;
}
