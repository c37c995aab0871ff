//===- Planner.cpp - Chooses a schedule for a nest ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Plan/Planner.h"
#include "Search.h"
#include "Streaming.h"
#include "Threading.h"
#include "Thresholds.h"
#include "Variants.h"
#include "weft/Dependence/Threads.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace weft;

/// The model is rough, so a plan must beat the source by this factor.
constexpr double ClearGain = 1.25;
/// Tiles and strips take several times the code, and more bookkeeping than the
/// model counts. Those of a skew save whole passes over memory.
constexpr double TileGain = 1.5;
/// A rewritten nest has more intricate bounds, so it must save this much more.
constexpr double VariantGain = 0.85;

/// A plan that takes this many times as long as it computes waits for memory.
constexpr double MemoryBound = 2;

/// The model has every statement run. Under more tests on data than this, the
/// source skips most of that work by its branches, and vector code does not.
constexpr size_t MostConditions = 3;

/// An illegal reordering must promise this much to be worth the user's
/// attention.
constexpr double NotableGain = 1.5;

StepSet weft::getSteps(const Nest &N, const Schedule &Order) {
  StepSet Steps;
  SmallVector<std::pair<unsigned, LoopPath>> Placed;
  walk(Order, [&](const ScheduleNode &Node, LoopPathRef Path) {
    if (!Node.isLeaf())
      return;
    unsigned Id = Node.getStatement();
    // A block stands for the tiles and the order that it comes with.
    bool IsInBlock = any_of(Path, std::mem_fn(&ScheduleLoop::StartsBlock));
    LoopPath Points;
    for (const ScheduleLoop *Loop : Path) {
      if (Loop->isTile()) {
        Steps.insert(IsInBlock ? Step::Jam : Step::Tile);
        continue;
      }
      if (Loop->getDim(Id) != Points.size() && !IsInBlock)
        Steps.insert(Step::Interchange);
      Points.push_back(Loop);
    }
    for (const auto &[Other, OtherPoints] : Placed) {
      unsigned Before =
          getCommonDepth(N.Statements[Id].Loops, N.Statements[Other].Loops);
      unsigned After = getCommonDepth(Points, OtherPoints);
      if (After != Before)
        Steps.insert(After > Before ? Step::Fuse : Step::Distribute);
    }
    Placed.emplace_back(Id, std::move(Points));
  });
  return Steps;
}

namespace {

/// The best schedule that the search finds, before it is checked.
struct Proposal {
  Schedule Order;
  StepSet Steps;
  double Cycles;
  std::vector<StatementSize> Sizes;
  /// The part of Cycles that is no miss.
  double Compute = 0;
  std::shared_ptr<Variant> Rewritten = {};

  bool shouldUse(const NestOptions &Options, double MostCycles) const {
    return Steps.intersects(Options.Goal) &&
           (Options.Force || Options.TileSize || Cycles <= MostCycles);
  }
};

} // namespace

static std::optional<Proposal> propose(const Dependences &Deps,
                                       const Machine &Target,
                                       std::vector<StatementSize> Sizes,
                                       const NestOptions &Options) {
  CostModel Costs(Deps, Target, Sizes);
  std::optional<Schedule> Order = Search(Deps, Costs, Options).run();
  if (!Order)
    return std::nullopt;
  StepSet Steps = getSteps(Deps.getNest(), *Order);
  // What remains of tiles are then the strips that distribution needs.
  if (!Options.Allowed.contains(Step::Tile))
    Steps.erase(Step::Tile);
  Cycles Cost = Costs.estimate(*Order);
  return Proposal{std::move(*Order), Steps, std::max(Cost.getTotal(), 1.0),
                  std::move(Sizes), Cost.Compute};
}

static Cycles estimateSource(const Dependences &Deps, const Machine &Target,
                             ArrayRef<StatementSize> Sizes) {
  return CostModel(Deps, Target, Sizes)
      .estimate(getSourceSchedule(Deps.getNest()));
}

/// Replaces \p Best by a proposal for a rewritten nest, if one is clearly
/// better.
static void tryVariants(Proposal &Best, const Dependences &Deps,
                        const Machine &Target, const NestOptions &Options) {
  forEachVariant(Deps, Options, [&](const std::shared_ptr<Variant> &V) {
    std::optional<Proposal> Other =
        propose(V->Deps, Target, estimateSizes(V->N), Options);
    // Skewing and shifting are of no use but for what they allow.
    if (!Other ||
        (V->Steps.contains(Step::Skew) &&
         !Other->Steps.intersects({Step::Tile, Step::Jam, Step::Interchange})))
      return;
    Other->Steps.insert(V->Steps);
    Other->Rewritten = V;
    if (Other->shouldUse(Options, VariantGain * Best.Cycles))
      Best = std::move(*Other);
  });
}

static OrRefusal<Plan> makeSerialPlan(const Dependences &Deps,
                                      const Machine &Target,
                                      const NestOptions &Options) {
  const Nest &N = Deps.getNest();
  if (!Options.Force && !Options.RoundTrip && !Options.TileSize &&
      any_of(N.Statements, [](const Statement &S) {
        return S.Conditions.size() > MostConditions;
      }))
    return Refusal(Reason::NoGain);
  std::vector<StatementSize> Sizes = estimateSizes(N);
  Cycles Plain = estimateSource(Deps, Target, Sizes);
  double Source = Plain.getTotal();
  std::optional<Proposal> Best =
      Options.RoundTrip ? Proposal{getSourceSchedule(N), {}, Source, Sizes}
                        : propose(Deps, Target, Sizes, Options);
  if (Best && !Options.RoundTrip)
    tryVariants(*Best, Deps, Target, Options);
  if (!Best || N.getIsl().hasFailed())
    return Refusal(Reason::OverBudget);
  double LeastGain =
      Best->Steps.contains(Step::Tile) && !Best->Steps.contains(Step::Skew)
          ? TileGain
          : ClearGain;
  if (!Options.RoundTrip && !Best->shouldUse(Options, Source / LeastGain))
    return planStream(Deps, Target, Options);

  const Dependences &Final = Best->Rewritten ? Best->Rewritten->Deps : Deps;
  if (Best->Cycles > MemoryBound * Best->Compute)
    narrowVectors(Final, Target, Best->Order);
  auto Verdict = CheckedSchedule::check(Final, std::move(Best->Order));
  if (auto *Fault = std::get_if<Violation>(&Verdict))
    return Refusal(Fault->Kind == Violation::Room ? Reason::NoRoom
                                                  : Reason::OverBudget);
  Plan Result{std::get<CheckedSchedule>(std::move(Verdict)),
              Best->Steps,
              Source / Best->Cycles,
              {N.getUniverse(0).params()},
              {},
              Best->Rewritten};
  if (!Options.Force && !Options.RoundTrip && !Options.TileSize) {
    setThreshold(Result, Best->Sizes);
    // A plan that saves only misses has nothing to save while the data is near.
    if (Plain.Compute < ClearGain * Best->Compute)
      requireData(Result, N, Sizes,
                  Target.CacheBytes[Best->Steps.contains(Step::Skew)]);
  }
  if (N.getIsl().hasFailed())
    return Refusal(Reason::OverBudget);
  return Result;
}

static bool wantsThreads(const Machine &Target, const NestOptions &Options) {
  return Options.Allowed.contains(Step::Thread) && Target.HasThreads &&
         !Options.RoundTrip;
}

OrRefusal<Plan> weft::makePlan(const Dependences &Deps, const Machine &Target,
                               const NestOptions &Options) {
  OrRefusal<Plan> Result = makeSerialPlan(Deps, Target, Options);
  if (!wantsThreads(Target, Options))
    return Result;
  if (Result)
    addThreads(*Result, Target, Options);
  else if (Result.getRefusal().Why == Reason::NoGain &&
           Options.Goal == StepSet::all())
    return planThreadsAlone(Deps, Target, Options);
  return Result;
}

static Reason classify(const Nest &N, const Dependence &Broken) {
  Array::KindType Kind = N.Arrays[Broken.Array].Kind;
  if (Kind == Array::Errno)
    return Reason::ErrnoOrder;
  // Would the source be a reduction if its arithmetic could be reassociated?
  Nest Loose = N;
  Statement S = N.Statements[Broken.Source];
  Loose.rewrite(S, [](Expr &E) {
    if (E.Op == Operation::FAdd)
      E.Op = Operation::ReassocFAdd;
    if (E.Op == Operation::FSub)
      E.Op = Operation::ReassocFSub;
    if (E.Op == Operation::FMul)
      E.Op = Operation::ReassocFMul;
    if (E.Op == Operation::FMulAdd)
      E.Op = Operation::ReassocFMA;
  });
  if (Broken.Source == Broken.Sink && !Loose.getReductionPath(S).empty())
    return Reason::FloatSumOrder;
  return Kind == Array::Memory ? Reason::Dependence : Reason::ScalarCarried;
}

std::optional<Obstacle> weft::findObstacle(const Dependences &Deps,
                                           const Machine &Target,
                                           const NestOptions &Options) {
  const Nest &N = Deps.getNest();
  std::vector<StatementSize> Sizes = estimateSizes(N);
  Dependences Few = Dependences::betweenSweeps(N);
  // The fewer steps a wish has, the surer it is which of them is blocked.
  for (Step Goal :
       {Step::Interchange, Step::Fuse, Step::Tile, Step::Distribute}) {
    if (!Options.Goal.contains(Goal) || !Options.Allowed.contains(Goal))
      continue;
    // Almost any recurrence would gain by being cut, which is no advice.
    if (Goal == Step::Distribute && !Options.Force)
      continue;
    NestOptions Single = Options;
    Single.Goal = Single.Allowed = {Goal};
    if (Goal == Step::Interchange && Options.Allowed.contains(Step::Distribute))
      Single.Allowed.insert(Step::Distribute);
    std::optional<Proposal> Wish = propose(Few, Target, Sizes, Single);
    if (!Wish ||
        !Wish->shouldUse(Single,
                         estimateSource(Few, Target, Sizes).getTotal() /
                             (Goal == Step::Fuse ? ClearGain : NotableGain)))
      continue;
    auto Verdict = CheckedSchedule::check(Deps, std::move(Wish->Order));
    if (auto *Fault = std::get_if<Violation>(&Verdict);
        Fault && Fault->Broken && !N.getIsl().hasFailed())
      return Obstacle{classify(N, *Fault->Broken), Goal, Fault->Broken};
  }
  if (!wantsThreads(Target, Options) || !(Options.Goal == StepSet::all()))
    return std::nullopt;
  for (const ScheduleNode &Node : getSourceSchedule(N)) {
    if (Node.isLeaf())
      continue;
    if (const Dependence *Carried = findCarried(Deps, {}, Node.Loop))
      return Obstacle{classify(N, *Carried), Step::Thread, Carried};
    if (needsOwnThread(N, Node.Loop))
      return Obstacle{Reason::CallNeedsThread, Step::Thread, nullptr};
  }
  return std::nullopt;
}
