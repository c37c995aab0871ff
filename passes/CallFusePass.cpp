//===- CallFusePass.cpp - Fusion through calls ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CallFusePass.h"

void weft::registerCallFuse(llvm::PassBuilder &) {}
