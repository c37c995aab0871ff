//===- Rounding.h - Arithmetic that a split could change --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_PROGRAM_LAYOUT_ROUNDING_H
#define WEFT_LIB_PROGRAM_LAYOUT_ROUNDING_H

#include "Family.h"

namespace weft::layout {

/// Refuses \p F if later passes might round otherwise once it is split.
/// \p IsLast says that none of them inlines.
std::optional<Refusal> checkRounding(const Family &F, bool IsLast,
                                     llvm::FunctionAnalysisManager &AM);

} // namespace weft::layout

#endif // WEFT_LIB_PROGRAM_LAYOUT_ROUNDING_H
