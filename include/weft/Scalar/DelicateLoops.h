//===- DelicateLoops.h - Loops whose rounding hangs on LLVM -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_SCALAR_DELICATELOOPS_H
#define WEFT_SCALAR_DELICATELOOPS_H

#include "weft/Support/Refusal.h"
#include "llvm/IR/PassManager.h"
#include <memory>
#include <optional>

namespace llvm {
class Loop;
class TargetTransformInfo;
} // namespace llvm

namespace weft {

/// The loops of a function whose results depend on what LLVM knows of their
/// pointers, or on how it vectorizes and unrolls them. Any rewrite may change
/// that. The answers are those for the function as it was at construction.
class DelicateLoops {
public:
  /// The search is an analysis, so that passes share it.
  static void registerAnalysis(llvm::FunctionAnalysisManager &AM);

  DelicateLoops(llvm::Function &F, llvm::FunctionAnalysisManager &AM);

  /// Why \p L must stay as it is.
  std::optional<Refusal> check(const llvm::Loop &L) const;

  /// Why no store anywhere in the function may be forwarded, or kept from it.
  std::optional<Refusal> checkStores() const;

private:
  struct Findings;
  struct Analysis;

  const llvm::TargetTransformInfo &TTI;
  std::shared_ptr<const Findings> Found;
};

} // namespace weft

#endif // WEFT_SCALAR_DELICATELOOPS_H
