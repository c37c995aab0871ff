//===- Commands.h - The commands of the weft program ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_TOOLS_COMMANDS_H
#define WEFT_TOOLS_COMMANDS_H

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Error.h"

namespace weft {

enum ExitStatus { ExitHolds = 0, ExitDiffers = 1, ExitCannotTell = 2 };

extern llvm::cl::SubCommand ExplainCommand;
llvm::Expected<int> runExplain();

} // namespace weft

#endif // WEFT_TOOLS_COMMANDS_H
