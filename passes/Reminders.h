//===- Reminders.h - A warning from a link without Weft -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_PASSES_REMINDERS_H
#define WEFT_PASSES_REMINDERS_H

namespace llvm {
class Module;
} // namespace llvm

namespace weft {

/// One link may have files of both kinds, which meet different passes there.
enum class LinkKind : bool { Thin, Full };

/// Makes the link of \p M warn that Weft did not run.
void addReminder(llvm::Module &M, LinkKind Kind);

/// Returns whether \p M had one.
bool removeReminder(llvm::Module &M, LinkKind Kind);

} // namespace weft

#endif // WEFT_PASSES_REMINDERS_H
