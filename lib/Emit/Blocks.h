//===- Blocks.h - The IR of a block, and of a stream ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_EMIT_BLOCKS_H
#define WEFT_LIB_EMIT_BLOCKS_H

#include "Kernels.h"

namespace weft {

/// The iterators of the loops around \p Block are set. \p EmitRest emits one
/// step in plain loops.
void emitBlock(CodeBuilder &Code, BodyEmitter &Bodies, const BlockAst &Block,
               CodeBuilder::Body EmitRest);

/// Runs \p Count instances from \p Start on along the statement's last index,
/// which are at least \p Lanes, with stores that pass the caches by.
void emitStream(CodeBuilder &Code, BodyEmitter &Bodies, const Instance &Start,
                llvm::Value *Count, unsigned Lanes);

} // namespace weft

#endif // WEFT_LIB_EMIT_BLOCKS_H
