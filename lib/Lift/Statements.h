//===- Statements.h - Statements from stores and phis ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_LIFT_STATEMENTS_H
#define WEFT_LIB_LIFT_STATEMENTS_H

#include "Memory.h"

namespace weft {

/// Adds to the nest a statement for each store, for each call that sets errno
/// and for each value that is used after the region, and whatever scalars and
/// statements those need.
std::optional<Refusal> buildStatements(const Memory &Accesses);

} // namespace weft

#endif // WEFT_LIB_LIFT_STATEMENTS_H
