//===- Twins.h - Two bodies of a function before full LTO -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_PASSES_TWINS_H
#define WEFT_PASSES_TWINS_H

#include "Stage.h"

namespace weft {

/// Before a full LTO link, keeps for each function that Weft changes the body
/// that LLVM gives it alone. Must come after all else that is registered for
/// the start and the end of the optimizer.
void registerTwins(llvm::PassBuilder &Builder, const SharedStage &Now);

/// Has \p Add append passes to \p Passes that do not see those bodies.
void addSparingTwins(llvm::FunctionPassManager &Passes,
                     llvm::function_ref<void(llvm::FunctionPassManager &)> Add);

bool hasTwin(const llvm::Function &F);
bool hasTwins(const llvm::Module &M);

/// Gives the functions of a link Weft's bodies.
void adoptTwins(llvm::Module &M, llvm::FunctionAnalysisManager &AM);

/// Gives a function that still has its twin LLVM's body again.
void rejectTwin(llvm::Function &F, llvm::FunctionAnalysisManager &AM);

/// Removes the bodies that were not chosen. Returns whether it changed \p M.
bool eraseTwins(llvm::Module &M, llvm::FunctionAnalysisManager &AM);

} // namespace weft

#endif // WEFT_PASSES_TWINS_H
