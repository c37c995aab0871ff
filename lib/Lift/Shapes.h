//===- Shapes.h - Subscripts from byte offsets ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_LIFT_SHAPES_H
#define WEFT_LIB_LIFT_SHAPES_H

#include "Symbols.h"

namespace weft {

struct RawAccess {
  /// Bytes from the array's base, modulo the size of an address.
  Polynomial Offset;
  unsigned Bytes;
  bool IsWrite;
  const Scope *In;
  /// The bytes of its smallest part that is used alone.
  unsigned Grain;
};

struct Shape {
  unsigned Unit = 1;
  /// Outermost first; the last is Unit.
  llvm::SmallVector<Polynomial, 3> Strides;
  /// For each access, affine subscripts that give its offset with the strides.
  std::vector<llvm::SmallVector<Polynomial, 2>> Subscripts;
};

/// Guesses the rows and columns of an array from the strides of its accesses.
/// Any guess gives the right addresses. That different subscripts then mean
/// different bytes is for the guard to test.
std::optional<Shape> findShape(Symbols &Names,
                               llvm::ArrayRef<RawAccess> Accesses);

} // namespace weft

#endif // WEFT_LIB_LIFT_SHAPES_H
