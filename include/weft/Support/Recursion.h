//===- Recursion.h - Functions whose frames pile up -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_SUPPORT_RECURSION_H
#define WEFT_SUPPORT_RECURSION_H

#include "llvm/IR/PassManager.h"

namespace weft {

/// Whether \p F makes a call that is not known never to lead back to it.
bool mayRecurse(llvm::Function &F, llvm::FunctionAnalysisManager &AM);

/// Whether a link may inline \p F.
bool mayBeInlined(const llvm::Function &F);

/// Whether each level of some recursion may pay for what a pass adds to the
/// frame of \p F. An inliner may put that frame into any caller's.
bool mayPileUp(llvm::Function &F, llvm::FunctionAnalysisManager &AM,
               bool IsBeforeInliner);

} // namespace weft

#endif // WEFT_SUPPORT_RECURSION_H
