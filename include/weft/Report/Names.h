//===- Names.h - Functions and paths, for people --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_REPORT_NAMES_H
#define WEFT_REPORT_NAMES_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace weft {

/// The C++ or Fortran name for \p Symbol, with parameters and arguments.
std::string demangleSymbol(llvm::StringRef Symbol);

/// A name that all instances and overloads share, and that does not count
/// lambdas. \p Written is the name in the source, if that is known.
std::string getFunctionName(llvm::StringRef Symbol, llvm::StringRef Written);

/// Relative to the current folder if \p Path is below it.
std::string getShownPath(llvm::StringRef Path);

/// With '?' for each control character, and as valid UTF-8.
std::string makePrintable(llvm::StringRef Text);

} // namespace weft

#endif // WEFT_REPORT_NAMES_H
