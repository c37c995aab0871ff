//===- DelicateLoops.h - Loops whose rounding hangs on LLVM -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_SCALAR_DELICATELOOPS_H
#define WEFT_SCALAR_DELICATELOOPS_H

#include "weft/Support/Refusal.h"
#include "llvm/IR/PassManager.h"
#include "llvm/IR/ValueMap.h"
#include <optional>

namespace llvm {
class Loop;
class TargetTransformInfo;
} // namespace llvm

namespace weft {

/// The loops of a function whose results depend on what LLVM knows of their
/// pointers, or on how it vectorizes and unrolls them. Any rewrite may change
/// that.
class DelicateLoops {
public:
  DelicateLoops(llvm::Function &F, llvm::FunctionAnalysisManager &AM);

  /// Why \p L must stay as it is.
  std::optional<Refusal> check(const llvm::Loop &L) const;

  /// Why no store anywhere in the function may be forwarded, or kept from it.
  const std::optional<Refusal> &checkStores() const { return ThroughMemory; }

private:
  const llvm::TargetTransformInfo &TTI;
  /// The blocks through which a new constant may reach something that LLVM
  /// folds to other bits than the machine computes.
  llvm::ValueMap<const llvm::Value *, Refusal> Trails;
  std::optional<Refusal> ThroughMemory;
};

} // namespace weft

#endif // WEFT_SCALAR_DELICATELOOPS_H
