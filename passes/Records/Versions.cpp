//===- Versions.cpp - Which copy of a loop normally runs ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// One loop of the source may leave several in the final code.
///
/// 1. Weft marks the loops that its guards fall back to.
/// 2. The vectorizer's scalar loop follows its vector loop. If the scalar loop
///    has a run-time stride that the vector loop lacks, the vectorizer has bet
///    on a stride of 1, and it is the scalar loop that normally runs.
/// 3. Of the other copies of the same statements, the best normally runs. The
///    rest are epilogues, edges of tiles, and fallbacks for arrays that overlap
///    or for Fortran sections that are not contiguous.
///
//===----------------------------------------------------------------------===//

#include "Versions.h"
#include "weft/Support/LoopMarks.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace weft;

/// Below this many bytes, a memcpy is the assignment of a struct.
constexpr uint64_t MinBulkBytes = 128;
/// A scalar call, counted in arithmetic operations.
constexpr unsigned CallWork = 64;

namespace {

/// A line, and the call through which it was inlined.
using Line = std::pair<unsigned, const DILocation *>;

struct Candidate : Version {
  DenseSet<Line> Lines = {};
  bool IsBet = false;
  SmallPtrSet<const BasicBlock *, 8> Next = {};
};

} // namespace

bool weft::isBulkCall(const Instruction &I) {
  const auto *Call = dyn_cast<MemIntrinsic>(&I);
  const auto *Size = Call ? dyn_cast<ConstantInt>(Call->getLength()) : nullptr;
  return Call && (!Size || Size->getValue().uge(MinBulkBytes));
}

bool weft::isWork(const Instruction &I) {
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I))
    return !Call->isAssumeLikeIntrinsic() && !isBulkCall(I) &&
           (I.mayReadOrWriteMemory() || I.getType()->isFPOrFPVectorTy());
  return isa<LoadInst, StoreInst, CallBase>(I) ||
         (I.isBinaryOp() && I.getType()->isFPOrFPVectorTy());
}

bool weft::isOriginal(const Loop *L) {
  return L && (hasMark(*L, OriginalMark) || isOriginal(L->getParentLoop()));
}

static unsigned getLanes(const Instruction &I) {
  Type *Ty = isa<StoreInst>(I) ? I.getOperand(0)->getType() : I.getType();
  const auto *Vector = dyn_cast<VectorType>(Ty);
  return Vector ? Vector->getElementCount().getKnownMinValue() : 0;
}

/// How much scalar work \p I is. Loads and stores are none, since they may only
/// fill or empty vectors, and neither is counting and addressing.
static unsigned getScalarWork(Instruction &I, ScalarEvolution &SE) {
  if (getLanes(I) || isa<LoadInst, StoreInst>(I) ||
      any_of(I.operands(), [](Value *V) { return V->getType()->isVectorTy(); }))
    return 0;
  if (isWork(I))
    return isa<CallBase>(I) && !isa<IntrinsicInst>(I) ? CallWork : 1;
  return I.isBinaryOp() &&
         !SCEVExprContains(SE.getSCEV(&I), [](const SCEV *Part) {
           return isa<SCEVAddRecExpr>(Part);
         });
}

/// A loop is vectorized if vectors do at least as much as scalars, so one pair
/// of operations in a long scalar body does not count.
static Candidate judge(const Loop &L, ScalarEvolution &SE) {
  Candidate Result{{&L, false, 0, judgeWalk(L, SE)}};
  unsigned VectorWork = 0, ScalarWork = 0;
  bool HasBulkCall = false;
  for (BasicBlock *Block : L.blocks())
    for (Instruction &I : *Block) {
      HasBulkCall |= isBulkCall(I);
      ScalarWork += getScalarWork(I, SE);
      if (isWork(I) || I.isBinaryOp()) {
        VectorWork += getLanes(I);
        Result.Lanes = std::max(Result.Lanes, getLanes(I));
      }
      if (const DILocation *At = I.getDebugLoc().get();
          isWork(I) && At && At->getLine())
        Result.Lines.insert({At->getLine(), At->getInlinedAt()});
    }
  Result.IsVectorized =
      VectorWork ? VectorWork >= ScalarWork : HasBulkCall && !ScalarWork;
  return Result;
}

/// The blocks that soon follow \p L in one iteration of the loops around it.
static SmallPtrSet<const BasicBlock *, 8> findNext(const Loop &L) {
  // The vectorizer puts few between a loop and its remainders.
  constexpr size_t MostBlocks = 64;
  SmallVector<BasicBlock *> Work;
  L.getUniqueExitBlocks(Work);
  SmallPtrSet<const BasicBlock *, 8> Next;
  for (const Loop *Outer = &L; Outer; Outer = Outer->getParentLoop())
    Next.insert(Outer->getHeader());
  for (size_t At = 0; At < Work.size() && Next.size() < MostBlocks; ++At)
    if (Next.insert(Work[At]).second)
      append_range(Work, successors(Work[At]));
  return Next;
}

/// Whether the vectorizer made both loops from one, and \p Rest runs the
/// iterations that \p Main leaves. The vector loop may have lost some lines.
static bool isRemainder(const Candidate &Rest, const Candidate &Main) {
  if (&Rest == &Main || Rest.Lines.empty() != Main.Lines.empty() ||
      !set_is_subset(Main.Lines, Rest.Lines) ||
      !hasMark(*Rest.L, VectorizedMark) || !hasMark(*Main.L, VectorizedMark))
    return false;
  return Main.Next.contains(Rest.L->getHeader());
}

static bool isBetter(const Version &A, const Version &B) {
  auto Rank = [](const Version &V) {
    return std::tuple(V.IsVectorized, !V.Memory.Scattered, V.Lanes,
                      V.HasStrideTest);
  };
  return Rank(A) > Rank(B);
}

static bool standsInFor(const Candidate &Main, const Candidate &Other) {
  return !Main.IsBet && isBetter(Main, Other) &&
         ((!Other.Lines.empty() && set_is_subset(Other.Lines, Main.Lines)) ||
          isRemainder(Other, Main));
}

std::vector<Version> weft::findNormalVersions(const LoopInfo &LI,
                                              ScalarEvolution &SE) {
  std::vector<Candidate> All;
  for (const Loop *L : LI.getLoopsInPreorder())
    if (L->isInnermost() && !isOriginal(L))
      All.emplace_back(judge(*L, SE)).Next = findNext(*L);

  for (Candidate &Rest : All)
    for (Candidate &Main : All)
      if (Main.Memory.RunTimeStrides < Rest.Memory.RunTimeStrides &&
          isRemainder(Rest, Main)) {
        Main.IsBet = true;
        Rest.HasStrideTest |= Main.IsVectorized;
      }

  std::vector<Version> Normal;
  for (const Candidate &Each : All)
    if (!Each.IsBet && none_of(All, [&](const Candidate &Main) {
          return standsInFor(Main, Each);
        }))
      Normal.push_back(Each);
  return Normal;
}
