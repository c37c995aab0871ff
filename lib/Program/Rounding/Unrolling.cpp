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
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include <cmath>

using namespace llvm;
using namespace weft;

/// LLVM unrolls no loop over more.
constexpr double SmallBytes = 8 * 1024;
/// Nor, in a link, one with more iterations.
constexpr double TinyCount = 96;

static Argument *getParameter(const SCEV *Size) {
  while (const auto *Cast = dyn_cast<SCEVIntegralCastExpr>(Size))
    Size = Cast->getOperand();
  const auto *Input = dyn_cast<SCEVUnknown>(Size);
  return Input ? dyn_cast<Argument>(Input->getValue()) : nullptr;
}

/// Whether a call can take the data out of \p Size, as out of `to - from` or
/// `length + rows * gap`.
static bool mayCancel(const SCEV &Size, ConstantFlow &Flow,
                      FunctionAnalysisManager &AM) {
  if (!isa<SCEVAddExpr>(Size))
    return false;
  return any_of(Size.operands(), [&](const SCEV *Term) {
    if (!isa<SCEVMulExpr>(Term))
      return false;
    if (Term->isNonConstantNegative())
      if (Argument *Taken = getParameter(Term->operands()[1]))
        return any_of(Size.operands(), [&](const SCEV *Other) {
          return SCEVExprContains(Other, [&](const SCEV *Part) {
            return getParameter(Part) && getParameter(Part) != Taken;
          });
        });
    return any_of(Term->operands(), [&](const SCEV *Factor) {
      return getParameter(Factor) && getLeastSize(Factor, Flow, AM) <= 0;
    });
  });
}

static bool mayLearnCount(const Loop &L, ConstantFlow &Flow,
                          FunctionAnalysisManager &AM) {
  auto &SE = AM.getResult<ScalarEvolutionAnalysis>(*L.getHeader()->getParent());
  const SCEV *Count = SE.getSymbolicMaxBackedgeTakenCount(&L);
  if (isa<SCEVCouldNotCompute>(Count))
    return true;
  if (SE.getSmallConstantTripCount(&L))
    return mayBeUnrolled(L, SE) ||
           (hasMark(L, ReleasedMark) && L.isInnermost());
  if (hasMark(L, ReleasedMark))
    return getLeastSize(Count, Flow, AM) != HUGE_VAL;
  // The count of any other is a difference once LLVM has vectorized it.
  auto IsData = [&](const SCEV *Part) {
    const auto *Input = dyn_cast<SCEVUnknown>(Part);
    return Input && !Input->getType()->isPointerTy() &&
           !Flow.mayBeConstant(Input->getValue()) &&
           getLeastSize(Input->getValue(), Flow, AM) == HUGE_VAL;
  };
  return !SCEVExprContains(Count, IsData) ||
         SCEVExprContains(Count, [&](const SCEV *Part) {
           return mayCancel(*Part, Flow, AM);
         });
}

/// Whether the link may find that \p L runs so seldom that it unrolls it fully.
static bool mayBeTiny(const Loop &L, ConstantFlow &Flow,
                      FunctionAnalysisManager &AM) {
  const SCEV *Repeats =
      AM.getResult<ScalarEvolutionAnalysis>(*L.getHeader()->getParent())
          .getSymbolicMaxBackedgeTakenCount(&L);
  return isa<SCEVCouldNotCompute>(Repeats) ||
         getLeastSize(Repeats, Flow, AM) < TinyCount;
}

static bool mayBeSmall(Value &Variable, ConstantFlow &Flow,
                       FunctionAnalysisManager &AM) {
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
  double Bytes =
      getLeastSize(Call.getArgOperand(Size), Flow, AM) *
      (Count ? getLeastSize(Call.getArgOperand(*Count), Flow, AM) : 1);
  return !std::isfinite(Bytes) || Bytes <= SmallBytes;
}

/// What a loop stores to a large array does not reach another loop as a
/// constant, since a link forwards little once it has unrolled.
static bool mayHoldConstants(Value &Variable, ConstantFlow &Flow,
                             FunctionAnalysisManager &AM) {
  if (auto *Global = dyn_cast<GlobalVariable>(&Variable);
      Global && Global->hasInitializer() &&
      !Global->getInitializer()->isNullValue())
    return true;
  bool IsSmall = mayBeSmall(Variable, Flow, AM);
  return any_of(Flow.getUses(Variable).Accesses, [&](const auto &Entry) {
    auto [Write, Where] = Entry;
    if (isa<MemTransferInst>(Write))
      return (IsSmall || isa<Constant>(Write->getOperand(1))) &&
             Flow.hasConstantValue(*Write);
    return (IsSmall || Where.At) && Flow.storesNumber(*Write);
  });
}

/// What two accesses of one array have in common.
using Kind = std::pair<Type *, MDNode *>;

static Kind getKind(Instruction &Access) {
  return {getLoadStoreType(&Access)->getScalarType(),
          Access.getMetadata(LLVMContext::MD_tbaa)};
}

/// The kinds of the stores that put a constant in one place of an array to
/// which not all ways are seen, as with posix_memalign.
static DenseSet<Kind> findLooseConstants(ArrayRef<Function *> Functions,
                                         const DenseSet<Instruction *> &Traced,
                                         ConstantFlow &Flow,
                                         FunctionAnalysisManager &AM) {
  DenseSet<Kind> Kinds;
  for (Function *F : Functions)
    for (Instruction &I : instructions(*F)) {
      if (!isa<StoreInst>(I) || Traced.contains(&I) ||
          Kinds.contains(getKind(I)))
        continue;
      ++Flow.Work;
      const Loop *L = AM.getResult<LoopAnalysis>(*F).getLoopFor(I.getParent());
      if ((!L || L->isLoopInvariant(I.getOperand(1))) && Flow.storesNumber(I))
        Kinds.insert(getKind(I));
    }
  return Kinds;
}

bool weft::addUnrolled(ConstantFlow &Flow, ArrayRef<Function *> Functions,
                       ArrayRef<Value *> Variables,
                       FunctionAnalysisManager &AM) {
  size_t Before = Flow.Counted.size() + Flow.Elements.size();
  SmallPtrSet<const Function *, 8> Counting;
  SmallVector<const Loop *> Innermost;
  for (Function *F : Functions)
    for (Loop *L : AM.getResult<LoopAnalysis>(*F).getLoopsInPreorder()) {
      ++Flow.Work;
      if (!Flow.Counted.contains(L) && !mayLearnCount(*L, Flow, AM))
        continue;
      Flow.Counted.insert(L);
      Counting.insert(F);
      if (L->isInnermost())
        Innermost.push_back(L);
    }
  // Outside an innermost loop, it may be in the remainder of any.
  auto MayBeUnrolled = [&](Instruction &Read) {
    const Loop *L = AM.getResult<LoopAnalysis>(*Read.getFunction())
                        .getLoopFor(Read.getParent());
    return L && L->isInnermost() ? Flow.Counted.contains(L)
                                 : Counting.contains(Read.getFunction());
  };
  DenseSet<Instruction *> Traced;
  for (Value *Variable : Variables) {
    if (Flow.isSpent())
      return false;
    SmallVector<Instruction *> Reads;
    const VariableUses &Uses = Flow.getUses(*Variable);
    for (Instruction *I : make_first_range(Uses.Accesses)) {
      if (!Uses.IsKept)
        Traced.insert(I);
      if (isa<LoadInst>(I) && !I->getType()->isPointerTy() &&
          MayBeUnrolled(*I) && !Flow.mayBeForwarded(*I, I->getOperand(0)))
        Reads.push_back(I);
    }
    Flow.Work += 1 + Reads.size();
    if (!Reads.empty() && mayHoldConstants(*Variable, Flow, AM))
      Flow.Elements.insert(Reads.begin(), Reads.end());
  }
  auto Loose = findLooseConstants(Functions, Traced, Flow, AM);
  auto IsEnclosed = [&](Instruction &Read) {
    Value *Object = getUnderlyingObject(Read.getOperand(0));
    return isVariable(*Object) && !getDefinedCallee(*Object) &&
           !Flow.getUses(*Object).Escapes;
  };
  for (const Loop *L : Innermost) {
    // The two forms of a held loop differ most, so there any element counts.
    bool IsAny = hasMark(*L, ReleasedMark) && mayBeTiny(*L, Flow, AM);
    for (BasicBlock *Block : L->blocks())
      for (Instruction &I : *Block)
        if (isa<LoadInst>(I) && !I.getType()->isPointerTy() &&
            (IsAny || (Loose.contains(getKind(I)) && !IsEnclosed(I))))
          Flow.Elements.insert(&I);
  }
  return Flow.Counted.size() + Flow.Elements.size() != Before;
}
