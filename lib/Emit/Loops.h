//===- Loops.h - Emits the loops of a fast version ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_EMIT_LOOPS_H
#define WEFT_LIB_EMIT_LOOPS_H

#include "Bodies.h"
#include "weft/Emit/Emit.h"

namespace weft {

/// The statements that run outside any worker. isl makes no loop of one with a
/// single iteration, even if threads were to share it.
std::set<unsigned> findUnshared(const Blueprint &Plans);

/// Yields the closing branches of the loops that relay a value.
llvm::SmallVector<llvm::BranchInst *> emitLoops(CodeBuilder &Code,
                                                BodyEmitter &Bodies,
                                                const Blueprint &Plans,
                                                const Binding &Origins);

/// Whether threads share the iterations of \p For.
bool runsOnThreads(const Blueprint &Plans, const LoopAst &For);

} // namespace weft

#endif // WEFT_LIB_EMIT_LOOPS_H
