//===- VerifyEach.h - -weft-verify after each pass --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_PASSES_VERIFYEACH_H
#define WEFT_PASSES_VERIFYEACH_H

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace weft {

/// Under -weft-verify, checks the IR after each of Weft's passes, and the
/// analyses that the pass claims to have kept.
void registerVerifier(llvm::PassBuilder &Builder);

} // namespace weft

#endif // WEFT_PASSES_VERIFYEACH_H
