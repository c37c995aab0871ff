//===- Preloads.h - What the guard must read from memory --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_LIFT_PRELOADS_H
#define WEFT_LIB_LIFT_PRELOADS_H

#include "Memory.h"

namespace weft {

/// Lists the cells and the lengths of rows that the nest depends on, in an
/// order in which the guard can read them without reading what the source would
/// not, and makes the guard watch each cell that a store might overwrite.
std::optional<Refusal> addPreloads(const Memory &Accesses);

} // namespace weft

#endif // WEFT_LIB_LIFT_PRELOADS_H
