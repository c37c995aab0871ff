//===- IVSRSteps.h - The steps of weft-ivsr -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_SCALAR_IVSR_IVSRSTEPS_H
#define WEFT_LIB_SCALAR_IVSR_IVSRSTEPS_H

#include "IVSRContext.h"

namespace weft::ivsr {

/// On a loop that the pipeline has changed, since full LTO runs it again.
constexpr llvm::StringLiteral ReducedMark = "weft.reduced";

/// Replaces the integer divisions of \p L by rows, counters or multipliers.
void reduceDivisions(Context &C, llvm::Loop &L);

/// Replaces the floating-point divisions of \p L by powers of two.
void reduceFloatDivisions(Context &C, llvm::Loop &L);

/// The classic steps: final values, merging, products and exit tests.
void reduceInductions(Context &C, llvm::Loop &L);

} // namespace weft::ivsr

#endif // WEFT_LIB_SCALAR_IVSR_IVSRSTEPS_H
