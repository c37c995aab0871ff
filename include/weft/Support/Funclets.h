//===- Funclets.h - Handlers that are compiled as functions -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_SUPPORT_FUNCLETS_H
#define WEFT_SUPPORT_FUNCLETS_H

#include "llvm/IR/PassManager.h"

namespace llvm {
class BasicBlock;
} // namespace llvm

namespace weft {

/// Whether \p F handles exceptions as on Windows and in WebAssembly.
bool hasFunclets(const llvm::Function &F);

/// Whether \p Block may lie in such a handler. LLVM takes a call there for
/// unreachable unless it names the handler.
bool mayBeInFunclet(llvm::BasicBlock &Block, llvm::FunctionAnalysisManager &AM);

} // namespace weft

#endif // WEFT_SUPPORT_FUNCLETS_H
