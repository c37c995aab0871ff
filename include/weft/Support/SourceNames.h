//===- SourceNames.h - IR in the user's own words -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Names for remarks. They come from debug information where there is some, and
/// must never influence a decision.
///
//===----------------------------------------------------------------------===//

#ifndef WEFT_SUPPORT_SOURCENAMES_H
#define WEFT_SUPPORT_SOURCENAMES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/IR/DebugLoc.h"
#include <string>

namespace llvm {
class CallBase;
class DIFile;
class Function;
class Instruction;
class Value;
} // namespace llvm

namespace weft {

/// The path of \p File, with its directory and without "." or "..".
std::string getFullPath(const llvm::DIFile *File);

/// Whether \p File is a header of the system, the compiler or its C++ library.
bool isSystemFile(const llvm::DIFile *File);

/// \p Where without its source atom, in which two copies of an instruction
/// differ.
llvm::DebugLoc getPlainLocation(const llvm::DebugLoc &Where);

/// The innermost place in the inlining stack of \p Where that is not in a
/// system header.
llvm::DebugLoc getUserLocation(const llvm::DebugLoc &Where);

/// "line N", with the file if the code was inlined from another; or nothing.
std::string describeLine(const llvm::DebugLoc &Where);

/// The source variable that holds \p V, or nothing.
std::string getVariableName(llvm::Value *V);

/// "'name'", or else "the <Noun> at line N" after \p Use.
std::string describeVariable(llvm::Value *V, llvm::StringRef Noun,
                             const llvm::Instruction *Use);

/// "'name'", demangled.
std::string describeFunction(const llvm::Function &F);

/// The same, or "an indirect call".
std::string describeCallee(const llvm::CallBase &Call);

/// "a", "a and b", "a, b and c".
std::string joinAnd(llvm::ArrayRef<std::string> Words);

} // namespace weft

#endif // WEFT_SUPPORT_SOURCENAMES_H
