//===- Threading.h - Chooses the loops that threads share -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_PLAN_THREADING_H
#define WEFT_LIB_PLAN_THREADING_H

#include "weft/Plan/Planner.h"

namespace weft {

/// Lets threads share the loops of \p Result that have enough work for it.
/// False if there are none.
bool addThreads(Plan &Result, const Machine &Target,
                const NestOptions &Options);

/// The source's order on several threads.
OrRefusal<Plan> planThreadsAlone(const Dependences &Deps, const Machine &Target,
                                 const NestOptions &Options);

} // namespace weft

#endif // WEFT_LIB_PLAN_THREADING_H
