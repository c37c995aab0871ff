//===- Threshold.h - Sizes that are worth a fast version ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_MODEL_THRESHOLD_H
#define WEFT_MODEL_THRESHOLD_H

#include "weft/Model/Isl.h"
#include <vector>

namespace weft {

struct Threshold {
  /// The parameter values at which the new inner loops are long enough.
  isl::set Sizes;
  /// Functions of the parameters whose product must reach Work. Each is
  /// defined on all of Sizes.
  std::vector<isl::pw_aff> Extents;
  int64_t Work = 0;
};

} // namespace weft

#endif // WEFT_MODEL_THRESHOLD_H
