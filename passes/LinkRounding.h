//===- LinkRounding.h - What a link might round otherwise -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_PASSES_LINKROUNDING_H
#define WEFT_PASSES_LINKROUNDING_H

#include "weft/Support/Refusal.h"
#include "llvm/IR/PassManager.h"
#include <optional>

namespace weft {

/// Refuses \p F if a link may find constant the operands of something in it
/// that LLVM folds to other bits than the machine computes.
std::optional<Refusal> checkLinkRounding(llvm::Function &F,
                                         llvm::FunctionAnalysisManager &AM);

/// Why \p F has DeferredMark, if it does.
std::optional<Refusal> explainDeferral(llvm::Function &F,
                                       llvm::FunctionAnalysisManager &AM);

} // namespace weft

#endif // WEFT_PASSES_LINKROUNDING_H
