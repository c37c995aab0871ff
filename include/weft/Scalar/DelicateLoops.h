//===- DelicateLoops.h - Loops whose rounding hangs on LLVM -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_SCALAR_DELICATELOOPS_H
#define WEFT_SCALAR_DELICATELOOPS_H

#include "weft/Support/Refusal.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/PassManager.h"
#include <optional>

namespace llvm {
class Loop;
class TargetTransformInfo;
} // namespace llvm

namespace weft {

/// The loops of a function whose results depend on what LLVM knows of their
/// pointers, or on which iterations it vectorizes. Any rewrite may change both.
class DelicateLoops {
public:
  DelicateLoops(llvm::Function &F, llvm::FunctionAnalysisManager &AM);

  /// Why \p L must stay as it is.
  std::optional<Refusal> check(const llvm::Loop &L) const;

  /// Whether forwarding a store anywhere in the function may change its bits.
  bool hasStoredConstants() const { return !Forwarding.empty(); }

private:
  const llvm::TargetTransformInfo &TTI;
  /// The blocks through which a stored constant may reach something that LLVM
  /// folds to other bits than the machine computes.
  llvm::MapVector<const llvm::BasicBlock *, Refusal> Forwarding;
};

} // namespace weft

#endif // WEFT_SCALAR_DELICATELOOPS_H
