//===- Pipeline.h - Weft's passes in order --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_PASSES_PIPELINE_H
#define WEFT_PASSES_PIPELINE_H

#include "llvm/IR/PassManager.h"

namespace weft {

/// What -fpass-plugin runs before the vectorizer: each pass does only what -O3
/// leaves undone.
void addBeforeVectorizer(llvm::FunctionPassManager &Passes);

/// "opt -passes=weft": from unoptimized IR to good code.
void addWholePipeline(llvm::ModulePassManager &Passes);

} // namespace weft

#endif // WEFT_PASSES_PIPELINE_H
