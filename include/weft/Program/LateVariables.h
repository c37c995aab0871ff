//===- LateVariables.h - Variables that a link may find constant ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_PROGRAM_LATEVARIABLES_H
#define WEFT_PROGRAM_LATEVARIABLES_H

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/PassManager.h"
#include <string>

namespace weft {

using LateFunctions = llvm::MapVector<llvm::Function *, std::string>;

/// The functions of \p M in which a change could decide whether a link learns
/// enough of some variable to fold a multiply-add or a math call. Each comes
/// with words for that operation.
LateFunctions findLateVariables(llvm::Module &M,
                                llvm::FunctionAnalysisManager &AM);

} // namespace weft

#endif // WEFT_PROGRAM_LATEVARIABLES_H
