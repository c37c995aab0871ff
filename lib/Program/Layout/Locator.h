//===- Locator.h - The array and element of an address --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_PROGRAM_LAYOUT_LOCATOR_H
#define WEFT_LIB_PROGRAM_LAYOUT_LOCATOR_H

#include "Family.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/ValueHandle.h"

namespace weft::layout {

struct Location {
  /// The start of the block.
  llvm::WeakTrackingVH Base;
  /// The number of the element.
  llvm::WeakTrackingVH Row;
};

/// Emits the location of the first byte that each access of \p F may reach.
/// Beside each phi and select of addresses it puts two of its own. It changes
/// no instruction and no edge.
std::vector<Location> locateAccesses(const Family &F);

/// \p Sum plus \p Terms, which it divides by \p Unit.
llvm::Value *emitSum(llvm::IRBuilder<> &B, llvm::Value *Sum,
                     llvm::ArrayRef<Term> Terms, int64_t Unit);

} // namespace weft::layout

#endif // WEFT_LIB_PROGRAM_LAYOUT_LOCATOR_H
