//===- SoAPass.cpp - Struct splitting -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SoAPass.h"

void weft::registerSoA(llvm::PassBuilder &) {}
