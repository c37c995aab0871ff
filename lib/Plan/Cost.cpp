//===- Cost.cpp - Predicted cycles of a schedule --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// An innermost loop takes the longer of its throughput and its recurrence. It
/// counts as vectorized when LLVM's vectorizer would be free to do so. Misses
/// are counted apart.
///
//===----------------------------------------------------------------------===//

#include "Cost.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include <cmath>

using namespace llvm;
using namespace weft;

// Cycles, on a recent out-of-order core.
constexpr double LoadCycles = 0.4;
constexpr double StoreCycles = 0.8;
constexpr double BranchCycles = 0.5;
constexpr double ScalarLoopStart = 4;
constexpr double VectorLoopStart = 25;
/// Moving one element into or out of a vector, beyond the access itself. A
/// store takes three times that.
constexpr double LaneCycles = 0.7;
/// A loop this long hides half of its recurrence behind its neighbours.
constexpr double OverlappedTrips = 12;
/// Each array walked beyond these spills a register and outruns the prefetcher.
constexpr unsigned CheapStreams = 12;
constexpr double ExtraStreamShare = 0.1;

/// Whether a statement writes the array of \p Read, other than in another
/// field.
static bool mayBeWritten(const Nest &N, const Access &Read) {
  return any_of(N.Statements, [&](const Statement &S) {
    if (S.Target.Array != Read.Array)
      return false;
    if (Read.Subscripts.empty() || S.Target.Bytes != Read.Bytes)
      return true;
    const Polynomial &Field = Read.Subscripts.back(),
                     &Own = S.Target.Subscripts.back();
    return !Field.isConstant() || !Own.isConstant() || Field == Own;
  });
}

CostModel::CostModel(const Dependences &Deps, const Machine &Target,
                     ArrayRef<StatementSize> Sizes)
    : Deps(Deps), N(Deps.getNest()), Target(Target), Sizes(Sizes),
      Traffic(Deps, Target, Sizes) {
  std::map<Access, unsigned> Ids;
  for (auto [Id, S] : enumerate(N.Statements)) {
    Profile &P = Profiles.emplace_back();
    for (const auto &[Element, IsWrite] : Deps.getAccesses(Id))
      P.References.push_back(
          {Ids.try_emplace(Element, Ids.size()).first->second, Element,
           Element.getDimMask(), IsWrite,
           getByteStrides(N, Element, S.getDepth())});

    std::vector<ExprId> Exprs = N.getUsualExprs(S);
    std::map<ExprId, double> ToResult;
    for (ExprId Node : reverse(Exprs)) {
      const Expr &E = N[Node];
      double Latency = ToResult[Node] + getInfo(E.Op).Latency;
      for (ExprId Operand : E.Operands)
        ToResult[Operand] = std::max(ToResult[Operand], Latency);
      if (E.Kind == Expr::Apply)
        P.Operations.push_back(Node);
      if (E.Kind == Expr::Read && mayBeWritten(N, E.From))
        P.Latencies[E.From.Array] =
            std::max(P.Latencies[E.From.Array], Latency);
    }
  }
}

/// The cycles of all iterations of one innermost loop.
struct CostModel::Work {
  /// If the loop stays scalar.
  double Scalar = 0;
  /// If it is vectorized: what the lanes share, and what each pays for itself.
  double Shared = 0;
  double PerLane = 0;
  unsigned WidestBytes = 1;
  /// What is already paid for, since statements share equal values.
  SmallDenseSet<std::tuple<unsigned, unsigned, uint64_t>, 16> Seen;
  SmallDenseSet<unsigned, 16> Streams;

  void add(double Cycles, bool IsShared, double LaneExtra = 0) {
    Scalar += Cycles;
    (IsShared ? Shared : PerLane) += Cycles + LaneExtra;
  }
};

void CostModel::addWork(Work &Sum, unsigned Id, const ScheduleNode &Node,
                        LoopPathRef Path) const {
  enum : uint8_t { Load, Store, Compute };
  unsigned Dim = Node.Loop.getDim(Id);
  double Count = Sizes[Id].Instances;
  uint64_t Order = Dim;
  for (const ScheduleLoop *Loop : Path)
    Order = Order * 16 + Loop->getDim(Id);

  for (const Profile::Reference &R : Profiles[Id].References) {
    unsigned ArrayId = R.Element.Array;
    bool IsMemory = N.Arrays[ArrayId].Kind == Array::Memory;
    bool IsLocal = !IsMemory && all_of(Deps.getUsers(ArrayId), [&](unsigned U) {
      return Node.contains(U);
    });
    Sum.WidestBytes = std::max(Sum.WidestBytes, R.Element.Bytes);
    if (IsLocal || !(R.DimMask >> Dim & 1) ||
        !Sum.Seen.insert({R.IsWrite ? Store : Load, R.Id, Order}).second)
      continue;
    Sum.Seen.insert({Load, R.Id, Order});
    Sum.Streams.insert(ArrayId);
    // LLVM shuffles short strides, such as the fields of small structs.
    constexpr double ShuffledStride = 4;
    double Steps = IsMemory ? R.Strides[Dim] / R.Element.Bytes : 1;
    double Cycles = Count * (R.IsWrite ? StoreCycles : LoadCycles);
    if (Steps <= ShuffledStride)
      Sum.add(Cycles, true, Cycles * (std::max(Steps, 1.0) - 1));
    else
      Sum.add(Cycles, false, Count * LaneCycles * (R.IsWrite ? 3 : 1));
  }
  for (ExprId Operation : Profiles[Id].Operations) {
    const OperationInfo &Info = getInfo(N[Operation].Op);
    if (!Sum.Seen.insert({Compute, Operation, Order}).second)
      continue;
    if (N[Operation].DimMask >> Dim & 1)
      Sum.add(Count * Info.Cycles, Info.IsVectorizable);
    else
      Sum.add(Count / Sizes[Id].Trips[Dim] * Info.Cycles, false);
  }
  Sum.add(Count * BranchCycles * N.Statements[Id].Conditions.size(), true);
}

/// Whether the result of statement \p Id may come back to it within a loop.
/// Only then does the loop wait for it.
bool CostModel::feedsItself(unsigned Id,
                            function_ref<bool(unsigned)> IsInLoop) const {
  SmallSetVector<unsigned, 8> Arrays;
  Arrays.insert(N.Statements[Id].Target.Array);
  for (size_t At = 0; At < Arrays.size(); ++At)
    for (unsigned Reader : Deps.getUsers(Arrays[At]))
      if (Profiles[Reader].Latencies.contains(Arrays[At]) && IsInLoop(Reader)) {
        if (Reader == Id)
          return true;
        Arrays.insert(N.Statements[Reader].Target.Array);
      }
  return false;
}

/// Whether \p Id is a scalar that only hands a value to the next iteration of
/// \p Node, and does not feed itself. LLVM's vectorizer shifts it by a lane.
bool CostModel::isDelayed(unsigned Id, const ScheduleNode &Node,
                          unsigned Depth) const {
  if (N.Arrays[Id].Kind != Array::Scalar || !Depth)
    return false;
  auto GetWriters = [&](unsigned Written) {
    return make_filter_range(
        Node.Loop.Members, [this, Written](const ScheduleLoop::Member &M) {
          return N.Statements[M.Statement].Target.Array == Written;
        });
  };
  return all_of(GetWriters(Id), [&](const ScheduleLoop::Member &Writer) {
    return N.Statements[Writer.Statement].Conditions.empty() &&
           all_of(make_first_range(Profiles[Writer.Statement].Latencies),
                  [&](unsigned Read) {
                    return GetWriters(Read).empty() ||
                           isDelayed(Read, Node, Depth - 1);
                  });
  });
}

double CostModel::estimateInnerLoop(const ScheduleNode &Node,
                                    LoopPathRef Path) const {
  Work Sum;
  double Iterations = 0, Trips = 1, Recurrence = 0;
  bool IsVectorizable = Target.VectorBytes != 0;
  for (auto [Id, Dim] : Node.Loop.Members) {
    addWork(Sum, Id, Node, Path);
    if (Sizes[Id].Instances >= Iterations) {
      Iterations = Sizes[Id].Instances;
      Trips = getRanges(Sizes[Id], Id, Path)[Dim];
    }
    IsVectorizable &= none_of(Profiles[Id].Operations, [&](ExprId Operation) {
      return is_contained({Operation::Call, Operation::Sqrt,
                           Operation::RareThen, Operation::RareElse},
                          N[Operation].Op);
    });
    for (const Dependence &D : Deps.from(Id)) {
      if (!Node.contains(D.Sink) || !D.isCarriedBy(Path, Node.Loop) ||
          isDelayed(D.Array, Node))
        continue;
      const Statement &Sink = N.Statements[D.Sink];
      bool IsInRegister = !(Sink.Target.getDimMask() >> Dim & 1);
      if ((D.IsReorderable && IsInRegister) ||
          (!D.IsFlow && D.Source < D.Sink) ||
          (D.Source < D.Sink &&
           D.getTied(Path)->runsFarForward(Dim, Node.Loop.getDim(D.Sink))))
        continue;
      // Reading ahead of a store, as in a[i] = a[i + 1], is no obstacle.
      IsVectorizable &= !D.IsFlow && D.Source == D.Sink && !IsInRegister;
      if (D.IsFlow && D.Source >= D.Sink &&
          feedsItself(D.Sink,
                      [&](unsigned Other) { return Node.contains(Other); }))
        Recurrence = std::max(Recurrence,
                              Sizes[D.Sink].Instances *
                                  Profiles[D.Sink].Latencies.lookup(D.Array));
    }
  }
  Sum.add(Iterations * BranchCycles, true);

  double Runs = Iterations / Trips;
  double Cycles =
      Runs * ScalarLoopStart +
      std::max(Sum.Scalar, Recurrence * Trips / (Trips + OverlappedTrips));
  double Lanes = std::floor(double(Target.VectorBytes) / Sum.WidestBytes);
  if (IsVectorizable && Lanes > 1 && Trips >= Lanes)
    Cycles = std::min(Cycles, Runs * VectorLoopStart + Sum.Shared / Lanes +
                                  Sum.PerLane);
  if (Sum.Streams.size() > CheapStreams)
    Cycles *= 1 + ExtraStreamShare * (Sum.Streams.size() - CheapStreams);
  return Cycles;
}

Cycles CostModel::estimate(const Schedule &Order) const {
  Cycles Result;
  walk(Order, [&](const ScheduleNode &Node, LoopPathRef Path) {
    if (any_of(Path, std::mem_fn(&ScheduleLoop::StartsBlock)))
      return;
    if (Node.Loop.StartsBlock) {
      Result.Compute += estimateBlock(BlockLoops(Node, Path));
      return;
    }
    if (Node.isInnermost()) {
      Result.Compute += estimateInnerLoop(Node, Path);
      return;
    }
    for (const ScheduleNode &Child : Node.Body) {
      if (!Child.isLeaf())
        continue;
      Work Sum;
      addWork(Sum, Child.getStatement(), Node, Path);
      Result.Compute += Sum.Scalar;
    }
  });
  Result.Memory = Traffic.estimate(Order);
  return Result;
}
