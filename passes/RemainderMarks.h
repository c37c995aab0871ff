//===- RemainderMarks.h - Marks that LLVM's unroller loses ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_PASSES_REMAINDERMARKS_H
#define WEFT_PASSES_REMAINDERMARKS_H

#include "PassNames.h"

namespace weft {

/// Under full LTO the passes run twice, and loop marks keep them from doing
/// anything twice. In between, LLVM's unroller gives a loop a copy for the last
/// few iterations, without its marks. This marks such copies as finished, in a
/// function that Weft has already changed.
struct RemainderMarksPass : PlainPass<RemainderMarksPass> {
  static constexpr llvm::StringLiteral Name = "weft-mark-remainders";

  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
};

} // namespace weft

#endif // WEFT_PASSES_REMAINDERMARKS_H
