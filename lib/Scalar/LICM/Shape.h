//===- Shape.h - Preheaders, exits and copies of a loop -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_SCALAR_LICM_SHAPE_H
#define WEFT_LIB_SCALAR_LICM_SHAPE_H

#include "Effects.h"
#include "llvm/Transforms/Utils/ValueMapper.h"

namespace weft::licm {

/// Each returns whether it added a block. An edge that cannot be split, such as
/// that of an indirect branch, leaves the loop as it is.
bool insertPreheader(llvm::Loop &L, const Context &C);
bool insertDedicatedExits(llvm::Loop &L, const Context &C);

/// Whether \p L has at most \p MaxSize instructions, and may exist twice.
bool canCopy(const llvm::Loop &L, unsigned MaxSize);

/// Gives \p L, which must have a preheader, a copy that runs in its place when
/// \p Condition holds. The old preheader makes the choice; both loops get new
/// preheaders and dedicated exits.
llvm::Loop &copyUnder(llvm::Value *Condition, llvm::Loop &L,
                      llvm::StringRef Suffix, llvm::ValueToValueMapTy &Copies,
                      const Context &C);

/// Moves one invariant branch out of each of \p Loops that is small and has
/// one. If it does, all Loop objects are replaced, and it returns a block of
/// each copy.
llvm::SmallVector<llvm::WeakVH, 4> unswitch(llvm::ArrayRef<llvm::Loop *> Loops,
                                            bool Force, const Context &C);

} // namespace weft::licm

#endif // WEFT_LIB_SCALAR_LICM_SHAPE_H
