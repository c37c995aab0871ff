//===- Outline.h - Emitted code in a function of its own --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_EMIT_OUTLINE_H
#define WEFT_LIB_EMIT_OUTLINE_H

#include "llvm/IR/Function.h"

namespace weft {

/// An empty function that is compiled like \p Like, and never inlined.
llvm::Function &addFunction(llvm::Function &Like, llvm::StringRef Role,
                            llvm::Type *Result,
                            llvm::ArrayRef<llvm::Type *> Parameters);

/// Presents the code of \p F as that of \p Home, inlined into it.
void moveLocations(llvm::Function &F, const llvm::Function &Home);

/// Moves the blocks that lie between \p Before and \p After to a new function,
/// which the first then calls. They must be entered only from \p Before, and
/// left only by the last of them, for \p After.
llvm::Function &outline(llvm::BasicBlock &Before, llvm::BasicBlock &After);

} // namespace weft

#endif // WEFT_LIB_EMIT_OUTLINE_H
