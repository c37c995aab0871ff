//===- MapToDestination.h - Scalars into their element --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_TRANSFORM_MAPTODESTINATION_H
#define WEFT_TRANSFORM_MAPTODESTINATION_H

#include "weft/Model/Nest.h"

namespace weft {

/// Keeps each scalar that lives across a loop in the element that receives its
/// final value, where that is safe, so that it no longer ties loops together.
void mapScalarsToDestinations(Nest &N);

} // namespace weft

#endif // WEFT_TRANSFORM_MAPTODESTINATION_H
