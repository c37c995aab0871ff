//===- Stage.h - Which of LLVM's pipelines Weft is in -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The extension points are the same in a compilation and in a link, and LLVM
/// 19 does not say which is which.
///
//===----------------------------------------------------------------------===//

#ifndef WEFT_PASSES_STAGE_H
#define WEFT_PASSES_STAGE_H

#include "llvm/Passes/PassBuilder.h"
#include <memory>

namespace weft {

/// How far the pipeline that is being built has come.
struct Stage {
  /// False in a link.
  bool IsCompiling = false;
  /// Whether Weft runs in the part behind the inliner, and that part may end in
  /// bitcode for full LTO. Only the module can say for sure.
  bool MayPrecedeFullLink = false;
  /// Whether the part behind the inliner has a vectorizer; before a ThinLTO
  /// link it has none. Each such part has a flag of its own, which is final by
  /// the time that a pass runs. For -ffat-lto-objects there are two.
  std::shared_ptr<bool> Vectorizes = std::make_shared<bool>(false);

  /// Whether \p M is on its way to a link in which Weft is counted on.
  bool leavesToLink(const llvm::Module &M) const;
};
using SharedStage = std::shared_ptr<const Stage>;

/// Must come before the callbacks that read the result are registered.
SharedStage trackStage(llvm::PassBuilder &Builder);

/// Whether clang is compiling \p M to bitcode for either kind of LTO.
bool goesToLink(const llvm::Module &M);

/// Whether -weft-before-link says not to count on Weft in the link.
bool runsBeforeLink();

/// Whether clang is compiling \p M to bitcode for full LTO, without that
/// option.
bool awaitsFullLink(const llvm::Module &M);

} // namespace weft

#endif // WEFT_PASSES_STAGE_H
