//===- Rotation.h - Loops that swap their buffers ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_LIFT_ROTATION_H
#define WEFT_LIB_LIFT_ROTATION_H

#include "Symbols.h"

namespace weft {

/// The pointers that the region's one outermost loop passes round, as by
/// `swap(a, b)`, if \p Pointer is among them. Each takes on the value of the
/// one behind it, and the last that of the first.
llvm::SmallVector<llvm::PHINode *, 3> findRotation(const Symbols &Names,
                                                   llvm::Value *Pointer);

/// The value with which the loop of \p Phi starts it.
llvm::Value *getStart(const Symbols &Names, llvm::PHINode &Phi);

/// Lift names each rotating pointer after the array that it starts at, which is
/// right only for the first iteration. This unrolls the loop, whose index
/// starts at \p First, by the length of the rotation, and gives each copy its
/// own choice of \p Arrays.
void unrollRotation(LiftedNest &Lifted, llvm::ArrayRef<unsigned> Arrays,
                    const Polynomial &First);

} // namespace weft

#endif // WEFT_LIB_LIFT_ROTATION_H
