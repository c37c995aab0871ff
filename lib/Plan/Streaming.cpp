//===- Streaming.cpp - Stores that pass the caches by ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The first and the last vector of a run are stored unaligned, and overlap the
/// others. So the one statement must give the same result when it is repeated:
/// it reads nothing of the array that it writes, and has no other effect.
///
//===----------------------------------------------------------------------===//

#include "Streaming.h"
#include "Thresholds.h"
#include "Traffic.h"

using namespace llvm;
using namespace weft;

constexpr unsigned LineBytes = 64;

/// Each run of the innermost loop ends in a fence and two ordinary stores.
constexpr int64_t LeastRunBytes = 8192;

/// With more work for each element, memory is not what the loop waits for.
constexpr double MostCyclesPerByte = 1;

/// Whether the last index of \p S moves \p Element by its size, or not at all.
static bool isDense(const Nest &N, const Statement &S, const Access &Element) {
  if (N.changesRow(Element, S.getDepth() - 1))
    return false;
  Polynomial Stride = N.getStride(Element, S.getDepth() - 1);
  return Stride.isZero() || (Element.IsNumber && Stride == Element.Bytes);
}

static bool canStream(const Nest &N, const Statement &S) {
  unsigned Lane = 1U << (S.getDepth() - 1);
  if (!N.isMemory(S.Target) || !S.Conditions.empty() ||
      S.Target.getDimMask() != 2 * Lane - 1 || !isDense(N, S, S.Target) ||
      !getConvex(S.Domain))
    return false;
  // Every run is then as long as the longest.
  isl::set Runs = S.Domain.eliminate(isl::dim::set, 0, S.getDepth() - 1);
  return isSubset(Runs.intersect(
                      S.Domain.eliminate(isl::dim::set, S.getDepth() - 1, 1)),
                  S.Domain) &&
         all_of(N.getExprs(S), [&](ExprId Id) {
           const Expr &E = N[Id];
           if (E.Kind == Expr::Read)
             return E.From.Array != S.Target.Array && isDense(N, S, E.From);
           return E.Value.isAffine() && E.CanSpeculate &&
                  (!(E.DimMask & Lane) || E.CanWiden);
         });
}

/// LLVM 22 crashes on a product of eight 64-bit lanes if the processor has
/// AVX-512 but prefers 256 bits.
static bool hasTooWideProduct(const Nest &N, const Statement &S,
                              const Machine &Target) {
  return Target.HasMasks && Target.VectorBytes < LineBytes &&
         any_of(
             N.getExprs(S),
             [&](ExprId Id) {
               return N[Id].Op == Operation::Mul && N[Id].Bytes == 8 &&
                      N[Id].DimMask >> (S.getDepth() - 1);
             });
}

/// The parameters for which the runs of \p S have \p Length instances or more.
static isl::set getLongRuns(const Nest &N, const Statement &S, int64_t Length) {
  SmallVector<Polynomial, 4> Ahead = getDims(S.getDepth());
  Ahead.back() += Length - 1;
  return S.Domain.intersect(S.Domain.apply(N.toMap(Ahead, S.getDepth())))
      .params();
}

OrRefusal<Plan> weft::planStream(const Dependences &Deps, const Machine &Target,
                                 const NestOptions &Options) {
  const Nest &N = Deps.getNest();
  const Statement &S = N.Statements.front();
  if (!Target.HasStreamingStores || !Options.Allowed.contains(Step::Stream) ||
      !Options.Goal.contains(Step::Stream) || N.Statements.size() != 1 ||
      S.Loops.empty() || !Deps.from(0).empty() || !canStream(N, S) ||
      hasTooWideProduct(N, S, Target))
    return Refusal(Reason::NoGain);
  double Cycles = 0;
  for (ExprId Id : N.getExprs(S))
    Cycles += getInfo(N[Id].Op).Cycles;
  if (!Options.Force && Cycles > MostCyclesPerByte * S.Target.Bytes)
    return Refusal(Reason::NoGain);

  Schedule Order = getSourceSchedule(N);
  ScheduleNode *Inner = &Order.front();
  while (!Inner->isInnermost())
    Inner = &Inner->Body.front();
  Inner->Loop.Role = ScheduleLoop::Stream;
  int64_t Lanes = Inner->Loop.Lanes = LineBytes / S.Target.Bytes;
  auto Verdict = CheckedSchedule::check(Deps, std::move(Order));
  if (!std::holds_alternative<CheckedSchedule>(Verdict))
    return Refusal(Reason::OverBudget);

  // Of three passes over memory, or two, one is saved.
  constexpr double Gain = 1.3;
  Plan Result{std::get<CheckedSchedule>(std::move(Verdict)),
              {Step::Stream},
              Gain,
              {N.getUniverse(0).params()}};
  int64_t Elements = int64_t(Target.CacheBytes.back()) / S.Target.Bytes;
  int64_t Run = S.getDepth() == 1 ? Elements : LeastRunBytes / S.Target.Bytes;
  requireTrips(Result, 0, S.getDepth() - 1,
               Options.Force ? Lanes : std::max(Run, Lanes));
  // That is an estimate, and a run shorter than a vector would be overrun.
  if (isl::set Long = getLongRuns(N, S, Lanes);
      !isSubset(Result.Worth.Sizes.intersect(N.Context), Long))
    Result.Worth.Sizes = Result.Worth.Sizes.intersect(Long).coalesce();
  if (!Options.Force && S.getDepth() > 1)
    requireWork(Result, N, 0, Elements);
  if (isEmpty(Result.Worth.Sizes.intersect(N.Context)) ||
      (!Options.Force &&
       isl_set_involves_dims(S.Domain.get(), isl_dim_param, 0,
                             N.Parameters.size()) == isl_bool_false &&
       estimateSizes(N).front().Instances < Elements))
    return Refusal(Reason::NoGain);
  return Result;
}

void weft::narrowVectors(const Dependences &Deps, const Machine &Target,
                         Schedule &Order) {
  const Nest &N = Deps.getNest();
  for (ScheduleNode &Node : Order) {
    if (Target.VectorBytes < LineBytes || !Node.isInnermost() ||
        Deps.find(
            Node.Loop, Node.Loop,
            [&](const Dependence &D) {
              return D.Source >= D.Sink && D.isCarriedBy({}, Node.Loop);
            }))
      continue;
    unsigned Widest = 1;
    bool IsPlain = true;
    for (const ScheduleLoop::Member &M : Node.Loop.Members) {
      const Statement &S = N.Statements[M.Statement];
      Widest = std::max(Widest, S.Target.Bytes);
      IsPlain &= N.isMemory(S.Target) && S.Conditions.empty() &&
                 isDense(N, S, S.Target) &&
                 all_of(N.getExprs(S), [&](ExprId Id) {
                   return N[Id].Kind == Expr::Read
                              ? isDense(N, S, N[Id].From)
                              : N[Id].CanWiden && N[Id].CanSpeculate;
                 });
    }
    if (IsPlain)
      Node.Loop.Lanes = std::max(1U, LineBytes / 2 / Widest);
  }
}
