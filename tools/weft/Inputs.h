//===- Inputs.h - Reads what a command is given ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_TOOLS_INPUTS_H
#define WEFT_TOOLS_INPUTS_H

#include "weft/Report/Build.h"
#include "llvm/Support/MemoryBuffer.h"

namespace weft {

/// Shows its progress if the standard error is a terminal.
llvm::Expected<Build> loadBuild(llvm::ArrayRef<std::string> Paths);

/// The same, but a gap in the records is an error.
llvm::Expected<Build> loadCompleteBuild(llvm::ArrayRef<std::string> Paths);

llvm::Error makeError(const Gap &Missing);

/// The error names the file.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
readFile(llvm::StringRef Path);

} // namespace weft

#endif // WEFT_TOOLS_INPUTS_H
