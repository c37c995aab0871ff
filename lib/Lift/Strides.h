//===- Strides.h - Which run-time stride is one element ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_LIFT_STRIDES_H
#define WEFT_LIB_LIFT_STRIDES_H

#include "Shapes.h"

namespace weft {

/// Whether \p V is read from where a Fortran descriptor has its first stride.
bool isFirstFortranStride(llvm::Value *V);

/// Assumes that a stride that is given in bytes is a whole number of elements.
void assumeWholeElements(Symbols &Names,
                         llvm::MutableArrayRef<RawAccess> Accesses);

/// If each index moves an array by a run-time stride, guesses which of those is
/// one element, has the guard test that, and simplifies \p Accesses.
void assumeUnitStride(Symbols &Names,
                      llvm::MutableArrayRef<RawAccess> Accesses);

} // namespace weft

#endif // WEFT_LIB_LIFT_STRIDES_H
