//===- Threading.cpp - Chooses the loops that threads share ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Threads come on top of the best serial plan. On each path from the top they
/// split the first loop that may be split and has enough iterations to go
/// round. Where there is none, they run tiles as a pipeline.
///
//===----------------------------------------------------------------------===//

#include "Threading.h"
#include "Cost.h"
#include "Thresholds.h"
#include "weft/Dependence/Threads.h"
#include "weft/Transform/Steps.h"
#include <cmath>

using namespace llvm;
using namespace weft;

/// Starting and joining a team that is awake takes a few thousand cycles, and
/// moving the data between cores more.
constexpr double LeastCycles = 100000;
/// With fewer iterations, a loop further in is the better one to split.
constexpr double ManyTrips = 12;
/// Tiles of a block's rows in one iteration that a thread takes.
constexpr unsigned BlocksAtOnce = 8;
/// The instances in one step of a pipeline, and how many times as long as high
/// its tile is.
constexpr double StepInstances = 16384, StepAspect = 4;

namespace {

class Threader {
public:
  Threader(const Dependences &Deps, const Machine &Target, bool Force)
      : Deps(Deps), N(Deps.getNest()), Sizes(estimateSizes(N)),
        Costs(Deps, Target, Sizes), Force(Force) {}

  /// Whether threads share \p Node, or a loop in it, afterwards.
  bool visit(ScheduleNode &Node, LoopPathRef Path, bool MayPipe = true);
  Team describe(const ScheduleNode &Node, LoopPathRef Path) const;
  unsigned getLead(const ScheduleLoop &Loop) const;

private:
  double getSpan(unsigned Id, unsigned Dim, LoopPathRef Path) const;
  double getTrips(const ScheduleLoop &Loop, LoopPathRef Path) const;
  double getCyclesEach(const ScheduleNode &Node, LoopPathRef Path) const;
  bool isFit(const ScheduleNode &Node, LoopPathRef Path) const;
  bool visitBody(ScheduleNode &Node, LoopPathRef Path, bool MayPipe);
  std::optional<ScheduleNode> split(ScheduleNode Node, LoopPathRef Path) const;
  std::optional<ScheduleNode> pipe(ScheduleNode Node, LoopPathRef Path) const;

  const Dependences &Deps;
  const Nest &N;
  std::vector<StatementSize> Sizes;
  CostModel Costs;
  bool Force;
};

} // namespace

/// The statement of \p Loop that runs most often.
unsigned Threader::getLead(const ScheduleLoop &Loop) const {
  return max_element(Loop.Members,
                     [&](ScheduleLoop::Member A, ScheduleLoop::Member B) {
                       return Sizes[A.Statement].Instances <
                              Sizes[B.Statement].Instances;
                     })
      ->Statement;
}

/// The most values that \p Path leaves to an index, or zero for all of them.
static unsigned getRoom(unsigned Id, unsigned Dim, LoopPathRef Path) {
  unsigned Room = 0;
  for (const ScheduleLoop *Loop : Path)
    if (unsigned Own = std::max(Loop->TileSize, 1U); Loop->getDim(Id) == Dim)
      Room = Room ? std::min(Room, Own) : Own;
  return Room;
}

double Threader::getSpan(unsigned Id, unsigned Dim, LoopPathRef Path) const {
  unsigned Room = getRoom(Id, Dim, Path);
  return std::min(Sizes[Id].Trips[Dim], Room ? Room : HUGE_VAL);
}

double Threader::getTrips(const ScheduleLoop &Loop, LoopPathRef Path) const {
  unsigned Id = getLead(Loop);
  return getSpan(Id, Loop.getDim(Id), Path) / std::max(Loop.TileSize, 1U);
}

/// The cycles that \p Node computes for each instance of its lead. Misses do
/// not count, since sizes near the threshold have few.
double Threader::getCyclesEach(const ScheduleNode &Node,
                               LoopPathRef Path) const {
  constexpr double Least = 1.0 / 64;
  return std::max(Least, Costs.estimate(wrap(Path, {Node})).Compute /
                             Sizes[getLead(Node.Loop)].Instances);
}

bool Threader::isFit(const ScheduleNode &Node, LoopPathRef Path) const {
  if (!canShare(Deps, Node, Path) ||
      findOversized(N, getStorage(Deps, wrap(Path, {Node}))))
    return false;
  if (Force)
    return true;
  unsigned Id = getLead(Node.Loop);
  double Instances = 1;
  for (unsigned Dim = 0; Dim < N.Statements[Id].getDepth(); ++Dim)
    Instances *= getSpan(Id, Dim, Path);
  return getTrips(Node.Loop, Path) >= 2 &&
         Instances * getCyclesEach(Node, Path) >= LeastCycles;
}

std::optional<ScheduleNode> Threader::split(ScheduleNode Node,
                                            LoopPathRef Path) const {
  if (unsigned Height = Node.Loop.TileSize; Node.Loop.StartsBlock && Height)
    Node = tile(std::move(Node), Height * (Force ? 2 : BlocksAtOnce));
  Node.Loop.Threads = ScheduleLoop::Split;
  if (!isFit(Node, Path))
    return std::nullopt;
  return Node;
}

std::optional<ScheduleNode> Threader::pipe(ScheduleNode Node,
                                           LoopPathRef Path) const {
  LoopPath Band = getBand(Node);
  if (Band.size() < 2)
    return std::nullopt;
  unsigned Id = getLead(Node.Loop);
  if (!Band[1]->isTile()) {
    // Tiles cannot go between a block and the tiles that it came with.
    if ((Node.Loop.StartsBlock && !Node.Loop.isTile()) ||
        (Node.holdsBlock() && Band.back()->Role == ScheduleLoop::Vector))
      return std::nullopt;
    double Points = StepInstances;
    for (unsigned Dim = 0; Dim < N.Statements[Id].getDepth(); ++Dim)
      if (Dim != Band[0]->getDim(Id) && Dim != Band[1]->getDim(Id))
        Points /= getSpan(Id, Dim, Path);
    unsigned Side = Force ? 2 : std::ceil(std::sqrt(Points / StepAspect));
    unsigned High = alignTo(Side, std::max(Node.Loop.TileSize, 1U));
    unsigned Long = Side * StepAspect;
    Node = tile(std::move(Node), {High, Long});
  } else if (Band.size() > 3 && Band[0]->isTile() && !Band[2]->isTile() &&
             !Band[1]->StartsBlock && !Band[2]->StartsBlock &&
             Band[2]->getDim(Id) == Band[0]->getDim(Id) &&
             getTrips(*Band[0], Path) < getTrips(*Band[1], Path)) {
    // There may be only one tile of time steps. A thread takes a strip of rows
    // through all the steps instead.
    Node = ScheduleNode(Node.Body.front());
  }
  Node.Loop.Threads = ScheduleLoop::Pipeline;
  if (!isFit(Node, Path))
    return std::nullopt;
  // A step that is short waits longer than it works.
  const ScheduleLoop &Steps = Node.Body.front().Loop;
  double Instances = getCyclesEach(Node, Path);
  for (unsigned Dim = 0; Dim < N.Statements[Id].getDepth(); ++Dim)
    Instances *= getSpan(Id, Dim, extend(extend(Path, Node.Loop), Steps));
  if (!Force && (Instances < LeastCycles / 32 ||
                 getTrips(Steps, extend(Path, Node.Loop)) < 2))
    return std::nullopt;
  return Node;
}

/// Whether threads share the lead of \p Node in its body afterwards. If not,
/// the body is unchanged.
bool Threader::visitBody(ScheduleNode &Node, LoopPathRef Path, bool MayPipe) {
  if (Node.Loop.StartsBlock)
    return false;
  Schedule Body = Node.Body;
  unsigned Lead = getLead(Node.Loop);
  bool HasLead = false;
  for (ScheduleNode &Child : Body)
    HasLead |=
        visit(Child, extend(Path, Node.Loop), MayPipe) && Child.contains(Lead);
  if (HasLead)
    Node.Body = std::move(Body);
  return HasLead;
}

bool Threader::visit(ScheduleNode &Node, LoopPathRef Path, bool MayPipe) {
  if (Node.isLeaf() || N.getIsl().hasFailed())
    return false;
  std::optional<ScheduleNode> Shared = split(Node, Path);
  // A forced pipeline goes before the loops inside, or few would be tested.
  if (!Force && (!Shared || getTrips(Shared->Loop, Path) < ManyTrips) &&
      visitBody(Node, Path, false))
    return true;
  if (!Shared && MayPipe)
    Shared = pipe(Node, Path);
  if (!Shared)
    return MayPipe && visitBody(Node, Path, true);
  Node = std::move(*Shared);
  return true;
}

/// Whether the other indices of \p S have the same values for each of \p Dim.
static bool isEven(const Statement &S, unsigned Dim) {
  isl::set Own = S.Domain.eliminate(isl::dim::set, 0, Dim)
                     .eliminate(isl::dim::set, Dim + 1, S.getDepth() - Dim - 1);
  return isSubset(S.Domain.eliminate(isl::dim::set, Dim, 1).intersect(Own),
                  S.Domain);
}

Team Threader::describe(const ScheduleNode &Node, LoopPathRef Path) const {
  unsigned Id = getLead(Node.Loop), Own = Node.Loop.getDim(Id);
  const Statement &S = N.Statements[Id];
  Team Result;
  Result.IsEven = isEven(S, Own);
  if (Force)
    return Result;
  Result.Work = LeastCycles / getCyclesEach(Node, Path);
  Result.Each = std::max(Node.Loop.TileSize, 1U);
  for (unsigned Dim = 0; Dim < S.getDepth(); ++Dim)
    if (unsigned Room = getRoom(Id, Dim, Path); Dim != Own && Room != 1)
      Result.Extents.emplace_back(getExtent(N, S, Dim), Room);
  return Result;
}

bool weft::addThreads(Plan &Result, const Machine &Target,
                      const NestOptions &Options) {
  const Dependences &Deps = Result.Checked.getDependences();
  Threader Chooser(Deps, Target, Options.Force);
  Schedule Order = Result.Checked.getOrder();
  bool IsShared = false;
  for (ScheduleNode &Node : Order)
    IsShared |= Chooser.visit(Node, {});
  if (!IsShared)
    return false;
  auto Verdict = CheckedSchedule::check(Deps, std::move(Order));
  if (!std::holds_alternative<CheckedSchedule>(Verdict))
    return false;
  bool IsAlone = Result.Steps.empty() && !Options.Force;
  Result.Checked = std::get<CheckedSchedule>(std::move(Verdict));
  Result.Steps.insert(Step::Thread);
  walk(Result.Checked.getOrder(), [&](const ScheduleNode &Node,
                                      LoopPathRef Path) {
    if (!Node.Loop.isShared())
      return;
    const Team &Added = Result.Worth.Teams[Node.getStatement()] =
        Chooser.describe(Node, Path);
    // Sizes at which no team starts are left to the original loops.
    if (IsAlone && (!Result.Worth.Work || Added.Work < Result.Worth.Work)) {
      unsigned Id = Chooser.getLead(Node.Loop), Free = ~0U;
      for (const ScheduleLoop *Outer : Path)
        Free &= ~(1U << Outer->getDim(Id));
      requireWork(Result, Deps.getNest(), Id,
                  bit_floor(uint64_t(std::max<int64_t>(Added.Work, 1))), Free);
    }
  });
  return true;
}

OrRefusal<Plan> weft::planThreadsAlone(const Dependences &Deps,
                                       const Machine &Target,
                                       const NestOptions &Options) {
  const Nest &N = Deps.getNest();
  auto Verdict = CheckedSchedule::check(Deps, getSourceSchedule(N));
  if (auto *Checked = std::get_if<CheckedSchedule>(&Verdict)) {
    Plan Result{std::move(*Checked), {}, 1, {N.getUniverse(0).params()}};
    if (addThreads(Result, Target, Options))
      return Result;
  }
  return Refusal(Reason::NoGain);
}
