//===- FixedValues.h - Values that unrolling makes constant -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_SUPPORT_FIXEDVALUES_H
#define WEFT_SUPPORT_FIXEDVALUES_H

#include "llvm/ADT/STLFunctionalExtras.h"

namespace llvm {
class PHINode;
class Value;
} // namespace llvm

namespace weft {

/// Whether \p V is computed from constants and constant tables alone, by way of
/// no other phis than those of the loops that \p MayUnroll.
bool isFixed(const llvm::Value &V,
             llvm::function_ref<bool(const llvm::PHINode &)> MayUnroll);

} // namespace weft

#endif // WEFT_SUPPORT_FIXEDVALUES_H
