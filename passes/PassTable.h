//===- PassTable.h - Pass names and parameters ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_PASSES_PASSTABLE_H
#define WEFT_PASSES_PASSTABLE_H

#include "weft/Support/Options.h"

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace weft {

constexpr const char *NestPassName = "weft-nest";

struct StepInfo {
  /// The pass that takes this step alone.
  const char *Pass;
  /// For remarks.
  const char *Past;
};

const StepInfo &getStepInfo(Step S);

/// Makes the passes known by name, and adds them to the default pipelines.
void registerPasses(llvm::PassBuilder &Builder);

} // namespace weft

#endif // WEFT_PASSES_PASSTABLE_H
