//===- PlanText.h - A plan in the user's words ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_PASSES_PLANTEXT_H
#define WEFT_PASSES_PLANTEXT_H

#include "weft/Emit/Guard.h"
#include "weft/Lift/Lift.h"
#include "weft/Plan/Planner.h"

namespace weft {

std::string describeArray(const LiftedNest &Lifted, unsigned Array);

/// Such as "reordered loops (x, y) to (y, x), so 'a' is walked along its rows".
std::string describeSteps(const LiftedNest &Lifted, const Plan &Chosen);

/// Such as "'a' and 'b' do not overlap"; nothing if the plan is always used.
std::string describeGuard(const LiftedNest &Lifted, const Plan &Chosen,
                          const Guard &Test);

} // namespace weft

#endif // WEFT_PASSES_PLANTEXT_H
