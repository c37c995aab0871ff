//===- Lanes.h - The parts of a value that can hold a pointer ---*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_PROGRAM_LAYOUT_LANES_H
#define WEFT_LIB_PROGRAM_LAYOUT_LANES_H

#include "Objects.h"

namespace weft::layout {

struct Lane {
  int64_t Offset;
  int64_t Size;
  /// Whether it is a pointer, or an integer of that width.
  bool IsWord;
};

/// The scalars of \p T. A type with too many is one lane that is no word.
llvm::SmallVector<Lane, 2> getLanes(llvm::Type *T, const llvm::DataLayout &DL);

/// The offset of the part that an instruction inserts into or extracts from a
/// struct or vector, if it is known.
std::optional<int64_t> getPartOffset(llvm::Instruction &I,
                                     const llvm::DataLayout &DL);

/// What the TBAA tag of a load or store says.
Content getContent(const llvm::Instruction &Access);

} // namespace weft::layout

#endif // WEFT_LIB_PROGRAM_LAYOUT_LANES_H
