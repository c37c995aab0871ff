//===- Storage.h - Blocks that hold columns ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_PROGRAM_LAYOUT_STORAGE_H
#define WEFT_LIB_PROGRAM_LAYOUT_STORAGE_H

#include "Columns.h"

namespace llvm {
class MDNode;
} // namespace llvm

namespace weft::layout {

/// The bytes before the first column. They keep the alignment of malloc.
inline int64_t getHeaderSize(const Family &F) { return F.Length ? 0 : 16; }

/// The elements that an array of \p Length has room for.
uint64_t getCapacity(uint64_t Length);

/// Whether the initializer of \p Global can be put into columns.
bool canRearrange(llvm::GlobalVariable &Global, const Family &F,
                  const Columns &Layout);

/// Gives the calls that allocate and release \p F their new sizes, and fills in
/// the headers, with \p Tag for TBAA. Returns the capacity of each allocation.
llvm::DenseMap<llvm::Value *, llvm::Value *> resizeBlocks(const Family &F,
                                                          llvm::MDNode *Tag);

/// Replaces the variables of \p F, and with them each constant that uses one.
void replaceGlobals(const Family &F, const Columns &Layout);

} // namespace weft::layout

#endif // WEFT_LIB_PROGRAM_LAYOUT_STORAGE_H
