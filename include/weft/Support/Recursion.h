//===- Recursion.h - Functions whose frames pile up -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_SUPPORT_RECURSION_H
#define WEFT_SUPPORT_RECURSION_H

namespace llvm {
class Function;
} // namespace llvm

namespace weft {

/// Whether the module shows a way from \p F back to itself: by direct calls, or
/// by a call through a pointer that it makes, if it or a caller has its address
/// taken. Each level then pays for whatever a pass adds to its frame.
bool isRecursive(const llvm::Function &F);

} // namespace weft

#endif // WEFT_SUPPORT_RECURSION_H
