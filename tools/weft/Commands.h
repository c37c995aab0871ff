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

extern llvm::cl::SubCommand ReportCommand;
llvm::Expected<int> runReport();

extern llvm::cl::SubCommand BaselineCommand;
llvm::Expected<int> runBaseline();

extern llvm::cl::SubCommand CheckCommand;
llvm::Expected<int> runCheck();

extern llvm::cl::SubCommand DiffCommand;
llvm::Expected<int> runDiff();

extern llvm::cl::SubCommand ExplainCommand;
llvm::Expected<int> runExplain();

extern llvm::cl::SubCommand FlagsCommand;
llvm::Expected<int> runFlags();

} // namespace weft

#endif // WEFT_TOOLS_COMMANDS_H
