//===- Records.h - What the plugin tells the program ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The plugin describes a compilation in analysis remarks of one pass, which
/// end up among the standard optimization records. docs/remarks.md lists their
/// arguments. A position is "LINE:COLUMN:SCOPE:PATH", where SCOPE is a number
/// that tells a function from the lambdas inside it.
///
//===----------------------------------------------------------------------===//

#ifndef WEFT_SUPPORT_RECORDS_H
#define WEFT_SUPPORT_RECORDS_H

#include "llvm/ADT/StringRef.h"

namespace weft::records {

constexpr const char *Pass = "weft-outcome";
/// Rises when a record changes its meaning.
constexpr llvm::StringLiteral Version = "1";

/// A file of the user's.
constexpr llvm::StringLiteral Source = "source";
/// A loop as it was written, or a call of a library algorithm.
constexpr llvm::StringLiteral SourceLoop = "source-loop";
/// How often a loop ran according to the profile.
constexpr llvm::StringLiteral Heat = "heat";
/// An innermost loop of the final code, in the version that normally runs.
constexpr llvm::StringLiteral FinalLoop = "final-loop";
/// A loop of the final code that holds others.
constexpr llvm::StringLiteral OuterLoop = "outer-loop";
/// A call such as memset, which may have been a loop.
constexpr llvm::StringLiteral BulkCall = "bulk-call";
/// Ends the records of a module, and so shows that they are complete.
constexpr llvm::StringLiteral Module = "module";

/// An argument of the remark by which a link drops what was done to a function.
/// Its value is the phase in which that was done.
constexpr llvm::StringLiteral Drops = "Drops";

/// The values of the module's argument "Phase".
constexpr llvm::StringLiteral Compile = "compile";
constexpr llvm::StringLiteral PreLink = "pre-link";
constexpr llvm::StringLiteral Link = "link";

} // namespace weft::records

#endif // WEFT_SUPPORT_RECORDS_H
