//===- PeelPass.h - The weft-peel pass ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_PASSES_PEELPASS_H
#define WEFT_PASSES_PEELPASS_H

#include "weft/Scalar/Peel.h"
#include "llvm/IR/PassManager.h"
#include "llvm/Support/Error.h"

namespace weft {

class PeelPass : public llvm::PassInfoMixin<PeelPass> {
public:
  static constexpr const char *PassName = "weft-peel";

  explicit PeelPass(const PeelOptions &Options = {}) : Options(Options) {}

  /// \p Text is what stands between the angle brackets.
  static llvm::Error parseParameters(llvm::StringRef Text,
                                     PeelOptions &Options);

  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
  void printPipeline(llvm::raw_ostream &OS,
                     llvm::function_ref<llvm::StringRef(llvm::StringRef)>);

private:
  PeelOptions Options;
};

} // namespace weft

#endif // WEFT_PASSES_PEELPASS_H
