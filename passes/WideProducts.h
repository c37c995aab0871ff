//===- WideProducts.h - Products that LLVM cannot select --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_PASSES_WIDEPRODUCTS_H
#define WEFT_PASSES_WIDEPRODUCTS_H

#include "llvm/IR/PassManager.h"

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace weft {

/// LLVM 22 crashes on some products of eight 64-bit lanes if the processor has
/// AVX-512 IFMA but prefers 256 bits. The vectorizer may make one from a loop
/// that Weft built, so this ends each pipeline by halving them, as instruction
/// selection would.
void registerWideProducts(llvm::PassBuilder &Builder);

} // namespace weft

#endif // WEFT_PASSES_WIDEPRODUCTS_H
