//===- Unrolling.h - What a link may learn with a loop's count ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_PROGRAM_ROUNDING_UNROLLING_H
#define WEFT_LIB_PROGRAM_ROUNDING_UNROLLING_H

#include "ConstantFlow.h"

namespace weft {

/// Adds to the Counted and the Elements of \p Flow. Either may follow from the
/// other, so it returns whether it has found more.
bool addUnrolled(ConstantFlow &Flow, llvm::ArrayRef<llvm::Function *> Functions,
                 llvm::ArrayRef<llvm::Value *> Variables,
                 llvm::FunctionAnalysisManager &AM);

} // namespace weft

#endif // WEFT_LIB_PROGRAM_ROUNDING_UNROLLING_H
