//===- LeastSizes.h - How small a link may find a size --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_PROGRAM_ROUNDING_LEASTSIZES_H
#define WEFT_LIB_PROGRAM_ROUNDING_LEASTSIZES_H

#include "ConstantFlow.h"

namespace llvm {
class SCEV;
} // namespace llvm

namespace weft {

/// A lower bound on the constant that \p Size may become: infinity if it is
/// data, and minus infinity if its sources are not known.
double getLeastSize(llvm::Value *Size, ConstantFlow &Flow,
                    llvm::FunctionAnalysisManager &AM);
double getLeastSize(const llvm::SCEV *Size, ConstantFlow &Flow,
                    llvm::FunctionAnalysisManager &AM);

} // namespace weft

#endif // WEFT_LIB_PROGRAM_ROUNDING_LEASTSIZES_H
