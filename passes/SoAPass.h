//===- SoAPass.h - Struct splitting -----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_PASSES_SOAPASS_H
#define WEFT_PASSES_SOAPASS_H

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace weft {

void registerSoA(llvm::PassBuilder &Builder);

} // namespace weft

#endif // WEFT_PASSES_SOAPASS_H
