//===- BuildId.h - Telling builds of the plugin apart -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_SUPPORT_BUILDID_H
#define WEFT_SUPPORT_BUILDID_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>

namespace weft {

/// The plugin's option that names the build which the flags were made for.
constexpr llvm::StringLiteral BuildOption = "weft-build";

/// The GNU build ID of the plugin at \p Path, in hexadecimal. Unlike a hash of
/// the file, it survives stripping and takes no time to get.
llvm::Expected<std::string> readBuildId(llvm::StringRef Path);

} // namespace weft

#endif // WEFT_SUPPORT_BUILDID_H
