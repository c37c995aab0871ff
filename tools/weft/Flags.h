//===- Flags.h - weft flags -------------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_TOOLS_FLAGS_H
#define WEFT_TOOLS_FLAGS_H

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Error.h"

namespace weft {

extern llvm::cl::SubCommand FlagsCommand;

/// Prints the flags for the plugin that lies beside this program.
llvm::Expected<int> runFlags();

} // namespace weft

#endif // WEFT_TOOLS_FLAGS_H
