//===- LoopMarks.h - Loop metadata that Weft uses -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_SUPPORT_LOOPMARKS_H
#define WEFT_SUPPORT_LOOPMARKS_H

#include "llvm/ADT/StringRef.h"

namespace llvm {
class Loop;
} // namespace llvm

namespace weft {

/// On the loops that a guard falls back to, and on those that Weft built.
constexpr llvm::StringLiteral OriginalMark = "weft.original";
constexpr llvm::StringLiteral FastMark = "weft.fast";

/// On a loop that was left for a full link to vectorize and unroll.
constexpr llvm::StringLiteral ReleasedMark = "weft-released";

/// Set by the vectorizer on the loops that it leaves, and keeps it away.
constexpr llvm::StringLiteral VectorizedMark = "llvm.loop.isvectorized";

/// Set by `#pragma nounroll`, but also on every loop by -fno-unroll-loops. It
/// is obeyed by passing it on to the new loops.
constexpr llvm::StringLiteral NoUnrollMark = "llvm.loop.unroll.disable";

bool hasMark(const llvm::Loop &L, llvm::StringRef Mark);
/// Whether any pass of Weft has marked \p L.
bool hasWeftMark(const llvm::Loop &L);
void addMark(llvm::Loop &L, llvm::StringRef Mark);

/// Whether a pragma asks for or forbids a transformation of \p L.
bool hasUserPragma(const llvm::Loop &L);

} // namespace weft

#endif // WEFT_SUPPORT_LOOPMARKS_H
