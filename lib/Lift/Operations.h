//===- Operations.h - Instructions as operations of the model -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_LIFT_OPERATIONS_H
#define WEFT_LIB_LIFT_OPERATIONS_H

#include "weft/Model/Nest.h"

namespace llvm {
class CallBase;
class Instruction;
class TargetLibraryInfo;
class Type;
} // namespace llvm

namespace weft {

/// As for Access::IsNumber.
bool isNumber(const llvm::Type &Ty);

/// The node for \p I, without its origin and operands.
Expr describe(const llvm::Instruction &I, const llvm::TargetLibraryInfo &TLI);

/// Whether \p Call is to the C library's sqrt, in any precision.
bool isSquareRoot(const llvm::CallBase &Call,
                  const llvm::TargetLibraryInfo &TLI);

} // namespace weft

#endif // WEFT_LIB_LIFT_OPERATIONS_H
