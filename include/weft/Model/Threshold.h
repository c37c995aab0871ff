//===- Threshold.h - Sizes that are worth a fast version ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_MODEL_THRESHOLD_H
#define WEFT_MODEL_THRESHOLD_H

#include "weft/Model/Isl.h"
#include <map>
#include <vector>

namespace weft {

/// When a loop that threads may share is worth a team of them: if the product
/// of its trip count, Each and the Extents reaches Work.
struct Team {
  /// Functions of the parameters, each with a cap unless that is zero.
  std::vector<std::pair<isl::pw_aff, unsigned>> Extents;
  int64_t Each = 1, Work = 0;
  /// Whether its iterations have equal work.
  bool IsEven = false;
};

struct Threshold {
  /// The parameter values at which the new inner loops are long enough.
  isl::set Sizes;
  /// Functions of the parameters whose product must reach Work. Each is
  /// defined on all of Sizes.
  std::vector<isl::pw_aff> Extents;
  int64_t Work = 0;
  /// By the first statement of the loop.
  std::map<unsigned, Team> Teams = {};
};

} // namespace weft

#endif // WEFT_MODEL_THRESHOLD_H
