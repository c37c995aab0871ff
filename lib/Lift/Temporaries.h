//===- Temporaries.h - Arrays that nothing reads after a nest ---*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_LIFT_TEMPORARIES_H
#define WEFT_LIB_LIFT_TEMPORARIES_H

#include "Memory.h"

namespace weft {

/// Marks each array that is allocated for one run of the region, is known to no
/// other code, and is read only by the region.
void findTemporaries(const Memory &Accesses);

} // namespace weft

#endif // WEFT_LIB_LIFT_TEMPORARIES_H
