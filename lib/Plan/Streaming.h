//===- Streaming.h - Stores that pass the caches by -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_PLAN_STREAMING_H
#define WEFT_LIB_PLAN_STREAMING_H

#include "weft/Plan/Planner.h"

namespace weft {

/// A plan for a nest that only fills an array, used when that array is larger
/// than the last level of cache. Such a store need not read its line first.
OrRefusal<Plan> planStream(const Dependences &Deps, const Machine &Target,
                           const NestOptions &Options);

/// Gives the single loops of \p Order, which wait for memory, vectors of half a
/// line. Whole lines nearly all straddle two, and are then fetched more slowly.
void narrowVectors(const Dependences &Deps, const Machine &Target,
                   Schedule &Order);

} // namespace weft

#endif // WEFT_LIB_PLAN_STREAMING_H
