//===- FixedValues.h - Values that unrolling makes constant -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_SUPPORT_FIXEDVALUES_H
#define WEFT_SUPPORT_FIXEDVALUES_H

#include "llvm/ADT/STLFunctionalExtras.h"

namespace llvm {
class Loop;
class PHINode;
class ScalarEvolution;
class Value;
} // namespace llvm

namespace weft {

/// Whether \p V is computed from constants and constant tables alone, by way of
/// no other phis than those of the loops that \p MayUnroll.
bool isFixed(const llvm::Value &V,
             llvm::function_ref<bool(const llvm::PHINode &)> MayUnroll);

/// A bound on how often the innermost bodies of \p L run; perhaps infinity.
double getMostIterations(const llvm::Loop &L, llvm::ScalarEvolution &SE);

/// Whether LLVM may yet unroll \p L fully, and so make its indices constant.
bool mayBeUnrolled(const llvm::Loop &L, llvm::ScalarEvolution &SE);

} // namespace weft

#endif // WEFT_SUPPORT_FIXEDVALUES_H
