//===- Rewrites.h - The gate in front of each rewrite -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_SUPPORT_REWRITES_H
#define WEFT_SUPPORT_REWRITES_H

#include "llvm/ADT/StringRef.h"

namespace llvm {
class DebugLoc;
class Function;
} // namespace llvm

namespace weft {

/// The attribute of a function that must not change until a link has inlined.
/// If other code is the cause, the value names it.
constexpr llvm::StringLiteral DeferredMark = "weft-deferred";
/// Its value if the cause is that the function cannot have two bodies.
constexpr llvm::StringLiteral NoTwin = "no twin";

/// The attribute of a function that holds another's second body, which only a
/// link can choose.
constexpr llvm::StringLiteral TwinMark = "weft-twin";

/// The attribute of a function that holds a fast version for its caller.
constexpr llvm::StringLiteral OutlinedMark = "weft-outlined";

/// Whether DeferredMark, the target, -weft-skip-functions and
/// -weft-rewrite-limit allow one more rewrite in \p F. Ask once for each, just
/// before it is made.
bool mayRewrite(llvm::StringRef Pass, const llvm::Function &F,
                const llvm::DebugLoc &Where);

} // namespace weft

#endif // WEFT_SUPPORT_REWRITES_H
