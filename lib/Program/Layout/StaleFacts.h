//===- StaleFacts.h - What a split makes untrue -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_PROGRAM_LAYOUT_STALEFACTS_H
#define WEFT_LIB_PROGRAM_LAYOUT_STALEFACTS_H

#include "Family.h"

namespace weft::layout {

/// Removes the attributes that speak of single bytes of \p F, or that deny the
/// accesses to its headers.
void dropStaleAttributes(llvm::Module &M, const Family &F, PointsTo &Pointers);

/// Marks as optimized out the variables that lead to \p F, by any number of
/// pointers. A debugger would show the old layout through them.
void hideVariables(llvm::Module &M, const Family &F, PointsTo &Pointers);

} // namespace weft::layout

#endif // WEFT_LIB_PROGRAM_LAYOUT_STALEFACTS_H
