//===- DataTests.h - Tests that no guard can make early ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_PROGRAM_CALLS_DATATESTS_H
#define WEFT_LIB_PROGRAM_CALLS_DATATESTS_H

#include "Flags.h"
#include "Path.h"

namespace weft {

/// The instructions of a block that count.
using CodeOfBlock =
    llvm::function_ref<llvm::iterator_range<llvm::BasicBlock::iterator>(
        llvm::BasicBlock &)>;

/// Refuses \p Blocks of \p Along if the path leaves out one side of a test that
/// reads an element of a sweep, or a variable that they store to. The nest
/// engine would say the same, but only of a copy, which takes long to make.
std::optional<Refusal> checkTests(const Path &Along,
                                  llvm::ArrayRef<llvm::BasicBlock *> Blocks,
                                  CodeOfBlock GetCode, const llvm::LoopInfo &LI,
                                  KnownArguments Arguments);

} // namespace weft

#endif // WEFT_LIB_PROGRAM_CALLS_DATATESTS_H
