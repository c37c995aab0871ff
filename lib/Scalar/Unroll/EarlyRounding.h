//===- EarlyRounding.h - Arithmetic that folds to other bits --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_SCALAR_UNROLL_EARLYROUNDING_H
#define WEFT_LIB_SCALAR_UNROLL_EARLYROUNDING_H

#include "weft/Support/Refusal.h"
#include <optional>

namespace llvm {
class Loop;
class LoopInfo;
} // namespace llvm

namespace weft {

/// Refuses \p L, whose loops must each have one latch, if a copy of its body
/// might be computed at compile time with other rounding than at run time.
std::optional<Refusal> checkEarlyRounding(const llvm::Loop &L,
                                          const llvm::LoopInfo &LI);

} // namespace weft

#endif // WEFT_LIB_SCALAR_UNROLL_EARLYROUNDING_H
