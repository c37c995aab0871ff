//===- Flags.h - Guessing the outcome of tests ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_PROGRAM_CALLS_FLAGS_H
#define WEFT_LIB_PROGRAM_CALLS_FLAGS_H

#include "llvm/ADT/ArrayRef.h"
#include <string>

namespace llvm {
class BasicBlock;
class Constant;
class Instruction;
class Value;
} // namespace llvm

namespace weft {

/// For each parameter of a function, the constant that a call passes, or null.
using KnownArguments = llvm::ArrayRef<llvm::Constant *>;

/// The value of \p V, if \p Arguments settle it.
llvm::Constant *evaluate(llvm::Value *V, KnownArguments Arguments);

/// Where \p Branch, which may be a switch, certainly goes, or else where a
/// profile or __builtin_expect says that it nearly always does. Or null.
llvm::BasicBlock *getExpectedTarget(llvm::Instruction &Branch,
                                    KnownArguments Arguments);

/// A *flag* is an integer in memory, or from a call, that its function only
/// compares with constants. Its default is the initial value of a global, and
/// otherwise zero.
bool isFlag(const llvm::Value &V);

struct DefaultTarget {
  /// Where a branch goes while its flags have their defaults, or null.
  llvm::BasicBlock *Block = nullptr;
  /// Whether those flags are all globals.
  bool IsGlobal = true;
};
DefaultTarget getDefaultTarget(llvm::Instruction &Branch,
                               KnownArguments Arguments);

/// Such as "'tracing' is 0", for \p Test having the value \p Outcome. Nothing
/// if it is no test of a flag.
std::string describeFlagTest(llvm::Value *Test, bool Outcome,
                             unsigned Depth = 0);

} // namespace weft

#endif // WEFT_LIB_PROGRAM_CALLS_FLAGS_H
