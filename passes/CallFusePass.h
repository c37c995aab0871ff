//===- CallFusePass.h - Fusion through calls --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_PASSES_CALLFUSEPASS_H
#define WEFT_PASSES_CALLFUSEPASS_H

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace weft {

void registerCallFuse(llvm::PassBuilder &Builder);

} // namespace weft

#endif // WEFT_PASSES_CALLFUSEPASS_H
