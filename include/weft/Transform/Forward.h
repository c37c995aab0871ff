//===- Forward.h - Removes temporary arrays ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_TRANSFORM_FORWARD_H
#define WEFT_TRANSFORM_FORWARD_H

#include "weft/Model/Nest.h"

namespace weft {

/// Computes the elements of temporary arrays where they are read, and drops the
/// stores to each array that is then unread. Nothing if there is no such array.
std::optional<Nest> forwardTemporaries(const Nest &N);

} // namespace weft

#endif // WEFT_TRANSFORM_FORWARD_H
