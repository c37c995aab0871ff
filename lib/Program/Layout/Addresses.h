//===- Addresses.h - The parts of an address --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_PROGRAM_LAYOUT_ADDRESSES_H
#define WEFT_LIB_PROGRAM_LAYOUT_ADDRESSES_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Operator.h"
#include <optional>

namespace weft::layout {

/// Bytes in a pointer. Other targets are left alone.
constexpr int64_t Word = 8;
/// Larger offsets and scales are not followed, so that no sum overflows.
constexpr int64_t MaxOffset = int64_t(1) << 40;

/// Remainder and quotient, rounded towards minus infinity.
inline int64_t floorMod(int64_t N, int64_t D) { return (N % D + D) % D; }
inline int64_t floorDiv(int64_t N, int64_t D) {
  return (N - floorMod(N, D)) / D;
}

/// A multiple of Scale: Index * Scale, or with a Bias, Index - Bias.
struct Term {
  /// Signed, and perhaps narrower than a pointer.
  llvm::Value *Index;
  int64_t Scale;
  std::optional<int64_t> Bias = std::nullopt;
};

/// Root + Offset + the sum of the terms, in bytes.
struct Address {
  llvm::Value *Root;
  int64_t Offset = 0;
  llvm::SmallVector<Term, 2> Terms = {};
  /// The innermost struct that an index steps over. It is only a hint.
  llvm::StructType *Element = nullptr;
};

/// Takes up to \p Depth GEPs off \p Pointer.
Address decompose(llvm::Value *Pointer, const llvm::DataLayout &DL,
                  unsigned Depth = 16);

/// A longer memset or copy works on each field's array as a whole.
constexpr int64_t MaxShortAccess = 1024;

/// An operand through which an instruction itself reads or writes memory.
struct Touch {
  llvm::Use *Pointer;
  /// In bytes, or zero if that is not a constant.
  int64_t Size;

  llvm::Instruction *getUser() const {
    return llvm::cast<llvm::Instruction>(Pointer->getUser());
  }
  bool isWrite() const;
  bool isByValue() const;
  bool isBulk() const { return !Size || Size > MaxShortAccess; }
};

/// Those of a load, a store, memset, memcpy, memmove, and byval arguments.
llvm::SmallVector<Touch, 2> getTouches(llvm::Instruction &I);

} // namespace weft::layout

#endif // WEFT_LIB_PROGRAM_LAYOUT_ADDRESSES_H
