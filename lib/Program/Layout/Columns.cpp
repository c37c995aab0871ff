//===- Columns.cpp - The new layout, and whether it pays ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Columns.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallBitVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include <cmath>
#include <numeric>

using namespace llvm;
using namespace weft::layout;

/// Of a loop with an unknown count, and of a recursion. Known counts are cut to
/// it too, so that a loop does not weigh more for having a constant bound.
constexpr double UsualTrips = 100;
/// Callers further up are not asked how often they run.
constexpr unsigned MostCallers = 32;

constexpr int64_t LineSize = 64;
/// A prefetcher hides the wait for a line of a sweep, but not for others.
constexpr double ScatteredCost = 2;
/// Prefetchers and registers do not suffice for more columns in one loop.
constexpr unsigned MostStreams = 16;
constexpr double TooManyStreamsCost = 1.5;
/// An array that is one of many, such as the edges of a node, may be this
/// short.
constexpr double ShortLength = 4;
constexpr double RequiredGain = 1.25;
/// Bounds the pieces of a copy, and the lists of alias scopes.
constexpr unsigned MostColumns = 32;

unsigned Columns::getIndex(int64_t Offset) const {
  return partition_point(All,
                         [&](const Column &C) { return C.Offset <= Offset; }) -
         All.begin() - 1;
}

double Frequencies::getWithinFunction(BasicBlock &Block) {
  Function &F = *Block.getParent();
  double Runs = 1;
  for (Loop *L = AM.getResult<LoopAnalysis>(F).getLoopFor(&Block); L;
       L = L->getParentLoop()) {
    double Trips =
        AM.getResult<ScalarEvolutionAnalysis>(F).getSmallConstantMaxTripCount(
            L);
    Runs *= Trips ? std::min(Trips, UsualTrips) : UsualTrips;
  }
  return Runs;
}

double Frequencies::get(Function &F, unsigned Depth) {
  // A recursive call finds this value.
  if (auto [It, IsNew] = Calls.try_emplace(&F, UsualTrips);
      !IsNew || Depth > MostCallers)
    return It->second;
  double Sum = 0;
  for (User *U : F.users())
    if (auto *Call = dyn_cast<CallBase>(U))
      Sum += getWithinFunction(*Call->getParent()) *
             get(*Call->getFunction(), Depth + 1);
  return Calls[&F] = std::max(Sum, 1.0);
}

double Frequencies::get(BasicBlock &Block) {
  return getWithinFunction(Block) * get(*Block.getParent(), 0);
}

/// The offsets at which a column starts.
static SmallBitVector chooseCuts(const Family &F, ArrayRef<const Access *> Hot,
                                 bool Force) {
  int64_t Size = F.ElementSize;
  SmallBitVector Cuts(Size);
  for (const Access *A : Hot)
    Cuts.set(A->Offset).set((A->Offset + A->Extent) % Size);
  auto KeepWhole = [&](const Access &A) {
    Cuts.reset(A.Offset + 1, std::min(A.Offset + A.Extent, Size));
  };
  // What LLVM has merged into one wide access is cheapest left so.
  for (const Access *A : Hot)
    if (!Force && isa<LoadInst, StoreInst>(A->getUser()))
      KeepWhole(*A);
  for (const Access &A : F.Accesses)
    if (!A.Inner.empty())
      KeepWhole(A);
  return Cuts.set(0);
}

/// Wider alignments go first, so that all columns keep theirs. Among equals the
/// hottest goes first, where finding it takes no look at the header.
static void place(Columns &Layout, ArrayRef<double> Heat) {
  auto Order = to_vector(seq<unsigned>(Layout.All.size()));
  auto GetRank = [&](unsigned Index) {
    return std::pair(std::gcd(Layout.All[Index].Width, Word), Heat[Index]);
  };
  stable_sort(Order,
              [&](unsigned A, unsigned B) { return GetRank(A) > GetRank(B); });
  int64_t Position = 0;
  for (unsigned Index : Order) {
    Layout.All[Index].Position = Position;
    Position += Layout.All[Index].Width;
  }
}

Columns weft::layout::chooseColumns(const Family &F,
                                    ArrayRef<const Sweep *> Sweeps,
                                    Frequencies &Runs, bool Force) {
  DenseMap<const Use *, const Access *> Map;
  for (const Access &A : F.Accesses)
    Map[A.Pointer] = &A;
  SmallVector<const Access *> Hot;
  for (const Access &A : F.Accesses)
    if (Force && !A.isBulk())
      Hot.push_back(&A);
  for (const Sweep *S : Sweeps)
    for (const Touch &T : S->Members)
      if (const Access *A = Map.lookup(T.Pointer);
          A && !Force && S->WouldGain && !A->isBulk())
        Hot.push_back(A);
  Columns Layout;
  SmallBitVector Cuts = chooseCuts(F, Hot, Force);
  for (int64_t Offset = 0; Offset < F.ElementSize; ++Offset) {
    if (Cuts[Offset] && Layout.All.size() < MostColumns)
      Layout.All.push_back({Offset, 0});
    ++Layout.All.back().Width;
  }
  SmallVector<double> Heat(Layout.All.size());
  for (const Access *A : Hot)
    Heat[Layout.getIndex(A->Offset)] += Runs.get(*A->getUser()->getParent());
  place(Layout, Heat);
  return Layout;
}

namespace {

/// Accesses that go to one element at about the same time.
struct Visit {
  Visit(const Family &F, const Columns &Layout)
      : F(F), Layout(Layout), Lines(Layout.All.size()) {}

  void add(const Access &A, double Share);
  /// In bytes, before and after the split.
  std::pair<double, double> getSweptCost(double Length) const;
  std::pair<double, double> getScatteredCost() const;

  const Family &F;
  const Columns &Layout;
  double Runs = 0;
  bool Reads = false;
  /// For each column, the share of visits that use each line of an element.
  SmallVector<SmallDenseMap<int64_t, double, 2>> Lines;
};

} // namespace

void Visit::add(const Access &A, double Share) {
  Reads |= !A.isWrite();
  for (int64_t Byte = 0; Byte < std::min(A.Extent, F.ElementSize); ++Byte) {
    int64_t Offset = (A.Offset + Byte) % F.ElementSize;
    double &Most = Lines[Layout.getIndex(Offset)][Offset / LineSize];
    Most = std::max(Most, Share);
  }
}

std::pair<double, double> Visit::getScatteredCost() const {
  SmallBitVector Before(divideCeil(F.ElementSize, LineSize));
  double After = 0;
  for (const auto &Used : Lines)
    for (int64_t Line : make_first_range(Used)) {
      Before.set(Line);
      ++After;
    }
  return {Before.count() * LineSize * ScatteredCost,
          After * LineSize * ScatteredCost};
}

std::pair<double, double> Visit::getSweptCost(double Length) const {
  double Before =
      std::min<double>(F.ElementSize, getScatteredCost().first / ScatteredCost);
  double After = 0;
  unsigned Streams = 0;
  for (auto [C, Used] : zip(Layout.All, Lines)) {
    double Share = 0;
    for (double OfLine : make_second_range(Used))
      Share = std::max(Share, OfLine);
    After += Share * std::min<int64_t>(C.Width, Used.size() * LineSize);
    Streams += !Used.empty();
  }
  if (Streams > MostStreams)
    After = std::max(After, Before) * TooManyStreamsCost;
  // Each stream, and the header, starts in a line of its own.
  return {Before + LineSize / Length,
          After + (Streams + 1) * LineSize / Length};
}

/// A guess at the number of elements.
static double getLength(const Family &F, const PointsTo &Pointers,
                        Frequencies &Runs) {
  if (F.Length)
    return std::max<double>(*F.Length, 1);
  bool AreMany = any_of(F.Allocations, [&](const Allocation &A) {
    return Runs.get(*A.Call->getParent()) >= UsualTrips;
  });
  auto IsInTable = [&](const Object &Holder) {
    return any_of(Holder.Cells, [&](const Cell &C) {
      return C.Where.Start.Stride && F.contains(C.Held);
    });
  };
  return AreMany && any_of(Pointers.getObjects(), IsInTable) ? ShortLength
                                                             : HUGE_VAL;
}

/// Whether \p F does so little that its loop is likely to be in unseen callers.
static bool isAccessor(Function &F, FunctionAnalysisManager &AM) {
  return (!F.hasLocalLinkage() || F.hasAddressTaken()) &&
         AM.getResult<LoopAnalysis>(F).empty() &&
         none_of(instructions(F), [](const Instruction &I) {
           const auto *Call = dyn_cast<CallBase>(&I);
           const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
           return Callee && !Callee->isDeclaration();
         });
}

bool weft::layout::shouldSplit(const Family &F, const Columns &Layout,
                               const PointsTo &Pointers, Frequencies &Runs,
                               FunctionAnalysisManager &AM) {
  MapVector<std::pair<Loop *, const SCEV *>, Visit> Swept;
  // One subscript, or else one moving pointer, stands for one element.
  MapVector<std::pair<Function *, Value *>, Visit> Scattered;
  auto Add = [&](auto &Visits, auto Key, const Access &A, double Share,
                 BasicBlock &Where) {
    Visit &V = Visits.try_emplace(Key, F, Layout).first->second;
    V.add(A, Share);
    V.Runs = std::max(V.Runs, Runs.get(Where));
  };
  for (const Access &A : F.Accesses) {
    const Address &Parts = A.Parts;
    // These move the same bytes in any layout, or stay in the cache.
    if (A.isBulk() || (Parts.Terms.empty() && F.Roots.at(Parts.Root).IsFixed))
      continue;
    if (std::optional<Stride> Moves = getStride(A, F.ElementSize, AM))
      Add(Swept, std::pair(Moves->L, Moves->Array), A, Moves->Share,
          *Moves->L->getHeader());
    else
      Add(Scattered,
          std::pair(A.getUser()->getFunction(),
                    Parts.Terms.empty() ? Parts.Root : Parts.Terms[0].Index),
          A, 1, *A.getUser()->getParent());
  }
  double Before = 0, After = 0, Length = getLength(F, Pointers, Runs);
  auto Count = [&](const Visit &V, std::pair<double, double> Cost) {
    Before += V.Runs * Cost.first;
    After += V.Runs * Cost.second;
  };
  for (const Visit &V : make_second_range(Swept))
    Count(V, V.getSweptCost(Length));
  DenseMap<Function *, bool> Accessors;
  for (const auto &[Key, V] : Scattered) {
    std::pair<double, double> Cost = V.getScatteredCost();
    Count(V, Cost);
    auto [It, IsNew] = Accessors.try_emplace(Key.first);
    if (IsNew)
      It->second = isAccessor(*Key.first, AM);
    // Calls that are only supposed count with what they would lose.
    if (V.Reads && It->second)
      After += UsualTrips * (Cost.second - Cost.first);
  }
  return Before >= RequiredGain * After;
}
