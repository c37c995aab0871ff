//===- Exposure.h - Constants that a fused chain lets out -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_PROGRAM_CALLS_EXPOSURE_H
#define WEFT_LIB_PROGRAM_CALLS_EXPOSURE_H

#include "../Rounding/ConstantFlow.h"
#include "Trace.h"

namespace weft {

/// The fast version of \p Candidate inlines calls that LLVM may not. Refuses if
/// a constant that they return or store could then reach a multiply-add or a
/// math call behind the chain.
std::optional<Refusal> checkExposure(const Chain &Candidate, ConstantFlow &Flow,
                                     bool IsBeforeInliner);

} // namespace weft

#endif // WEFT_LIB_PROGRAM_CALLS_EXPOSURE_H
