//===- Thresholds.h - The sizes from which a plan is used -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_PLAN_THRESHOLDS_H
#define WEFT_LIB_PLAN_THRESHOLDS_H

#include "Sizes.h"
#include "weft/Model/Threshold.h"

namespace weft {

/// The number of values that an index of \p S takes, whichever way flags fall.
isl::pw_aff getExtent(const Nest &N, const Statement &S, unsigned Dim);

/// Limit \p Result to the runs in which the statement \p Id has so many values
/// of one index, or so many instances.
void requireTrips(Plan &Result, unsigned Id, unsigned Dim, int64_t Trips);
void requireWork(Plan &Result, const Nest &N, unsigned Id, int64_t Work,
                 unsigned DimMask = ~0U);

/// Limits \p Result to the runs in which \p Source uses about \p Bytes or more.
void requireData(Plan &Result, const Nest &Source,
                 llvm::ArrayRef<StatementSize> Sizes, double Bytes);

/// Sets the run-time sizes below which \p Result is not used.
void setThreshold(Plan &Result, llvm::ArrayRef<StatementSize> Sizes);

} // namespace weft

#endif // WEFT_LIB_PLAN_THRESHOLDS_H
