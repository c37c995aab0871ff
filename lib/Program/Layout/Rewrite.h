//===- Rewrite.h - Moving accesses to the new layout ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_PROGRAM_LAYOUT_REWRITE_H
#define WEFT_LIB_PROGRAM_LAYOUT_REWRITE_H

#include "Columns.h"

namespace weft::layout {

struct Split {
  Family Arrays;
  Columns Layout;
};

/// Carries out \p Splits, which share no array. Returns the functions in which
/// an access now goes through a temporary, for SROA to remove.
llvm::SetVector<llvm::Function *> rewrite(llvm::ArrayRef<Split> Splits);

} // namespace weft::layout

#endif // WEFT_LIB_PROGRAM_LAYOUT_REWRITE_H
