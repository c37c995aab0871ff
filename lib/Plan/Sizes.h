//===- Sizes.h - Estimated trip counts ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_PLAN_SIZES_H
#define WEFT_LIB_PLAN_SIZES_H

#include "weft/Plan/Planner.h"

namespace weft {

/// A statement's domain as plain numbers, at the parameters' estimates.
struct StatementSize {
  double Instances = 1;
  /// For each index, how many values it takes while the others stay at the
  /// middle of the domain.
  llvm::SmallVector<double, 4> Trips;
};

std::vector<StatementSize> estimateSizes(const Nest &N);

} // namespace weft

#endif // WEFT_LIB_PLAN_SIZES_H
