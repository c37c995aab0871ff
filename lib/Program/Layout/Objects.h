//===- Objects.h - Blocks of memory, and the pointers in them ---*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The memory half of the points-to analysis. An object stands for all blocks
/// that one variable or one allocating call makes. Its cells say what may have
/// been stored where, at any time.
///
/// An object has *escaped* if code that the analysis does not see may hold its
/// address. Then so has everything that it points to, and anything may be in
/// it. So a pointer from outside never leads to an object that has not escaped.
///
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_PROGRAM_LAYOUT_OBJECTS_H
#define WEFT_LIB_PROGRAM_LAYOUT_OBJECTS_H

#include "Addresses.h"
#include "llvm/ADT/SetVector.h"
#include <deque>

namespace weft::layout {

struct Object;

/// The addresses Offset + k * Stride in Target, for any integer k.
struct Place {
  /// Null for a value from outside: an unknown pointer, or just a number.
  Object *Target = nullptr;
  int64_t Offset = 0;
  int64_t Stride = 0;
  /// Where in a struct or vector value the pointer sits, in bytes.
  int64_t Lane = 0;
  /// For remarks: where a value from outside comes from, or null if from a
  /// limit of the analysis.
  llvm::Value *Origin = nullptr;
  /// Whether a value from outside may stem from the difference of two pointers.
  bool IsDistance = false;

  static Place outside(llvm::Value *Origin, int64_t Lane = 0) {
    return {nullptr, 0, 0, Lane, Origin};
  }
  /// Moved by \p Bytes and by any multiple of \p Step.
  Place moved(int64_t Bytes, int64_t Step = 0) const;
  Place inLane(int64_t NewLane) const {
    return {Target, Offset, Stride, NewLane, Origin, IsDistance};
  }
  bool covers(const Place &Other) const;
};

/// Null and undefined pointers have no place.
using Places = llvm::SmallVector<Place, 2>;

/// What the language's aliasing rules say that an access reads or writes.
enum class Content : uint8_t { Any, Number, Pointer };

struct Span {
  Place Start;
  int64_t Size;
  Content Kind = Content::Any;
};

struct Cell {
  Span Where;
  Places Held;
};

struct Object {
  /// A global variable, an alloca, a byval argument or an allocating call.
  llvm::Value *Site;
  /// The first use through which it escaped, or null.
  llvm::Value *Escape = nullptr;
  /// Whether that use only exceeded a limit of the analysis.
  bool IsBeyondLimits = false;
  llvm::SmallVector<Cell, 0> Cells = {};
  llvm::SmallSetVector<llvm::Instruction *, 4> Readers = {};
};

/// Every operation only ever adds facts. \p By is the use that performs it.
class Objects {
public:
  Object &get(llvm::Value *Site);
  const std::deque<Object> &all() const { return All; }

  /// Returns whether \p Into has grown.
  bool add(Places &Into, Place New, llvm::Value *By);
  void escape(llvm::ArrayRef<Place> Pointers, llvm::Value *By,
              bool IsBeyondLimits = false);

  /// \p Held must come from outside, unless \p To is one word.
  void write(Span To, llvm::ArrayRef<Place> Held, llvm::Value *By);
  Places readWord(Span From, llvm::Instruction *By);
  /// A read of something that cannot be followed as a pointer.
  void readData(Span From, llvm::Instruction *By);
  /// \p Size is zero if it is not known.
  void copy(Place To, Place From, int64_t Size, llvm::Instruction *By);

  /// The instructions to look at again, since what they use has changed.
  llvm::SetVector<llvm::Instruction *> Stale;
  /// Operations done so far.
  uint64_t Work = 0;

private:
  std::deque<Object> All;
  llvm::DenseMap<llvm::Value *, Object *> BySite;
};

} // namespace weft::layout

#endif // WEFT_LIB_PROGRAM_LAYOUT_OBJECTS_H
