//===- Planner.h - Chooses a schedule for a nest --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_PLAN_PLANNER_H
#define WEFT_PLAN_PLANNER_H

#include "weft/Dependence/Checker.h"
#include "weft/Model/Threshold.h"
#include "weft/Plan/Machine.h"
#include "weft/Support/Refusal.h"

namespace weft {

/// A loop that becomes innermost must run this often to fill some vectors.
constexpr int64_t MinimumInnerTrips = 16;
/// The main statement must run this often to pay for the guard.
constexpr int64_t MinimumWork = 512;

/// A nest that steps have rewritten, with its dependences.
struct Variant {
  Variant(Nest Rewritten, StepSet Steps)
      : N(std::move(Rewritten)), Deps(N), Steps(Steps) {}

  Nest N;
  Dependences Deps;
  StepSet Steps;
};

struct Plan {
  CheckedSchedule Checked;
  StepSet Steps;
  /// The predicted speed-up.
  double Gain = 1;
  Threshold Worth;
  /// The source loops that Worth asks to be long, and how long.
  llvm::SmallVector<std::pair<unsigned, int64_t>, 2> LongLoops = {};
  /// What Checked refers to, unless that is the nest as it was lifted.
  std::shared_ptr<Variant> Rewritten = {};
};

OrRefusal<Plan> makePlan(const Dependences &Deps, const Machine &Target,
                         const NestOptions &Options);

/// A dependence that stands between a nest and a step that would gain.
struct Obstacle {
  Reason Why;
  Step Wanted;
  /// Null if the cause is another.
  const Dependence *Broken;
};

/// For a nest that has no plan for lack of gain: plans as if its author had
/// removed its dependences, and asks the checker which one objects.
std::optional<Obstacle> findObstacle(const Dependences &Deps,
                                     const Machine &Target,
                                     const NestOptions &Options);

/// The steps that lead from the source to \p Order, which may leave out
/// statements.
StepSet getSteps(const Nest &N, const Schedule &Order);

} // namespace weft

#endif // WEFT_PLAN_PLANNER_H
