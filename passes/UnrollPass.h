//===- UnrollPass.h - The weft-unroll pass --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_PASSES_UNROLLPASS_H
#define WEFT_PASSES_UNROLLPASS_H

#include "weft/Scalar/Unroll.h"
#include "llvm/IR/PassManager.h"
#include "llvm/Support/Error.h"

namespace weft {

class UnrollPass : public llvm::PassInfoMixin<UnrollPass> {
public:
  static constexpr const char *PassName = "weft-unroll";

  explicit UnrollPass(const UnrollOptions &Options = {}) : Options(Options) {}

  /// \p Text is what stands between the angle brackets.
  static llvm::Error parseParameters(llvm::StringRef Text,
                                     UnrollOptions &Options);

  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
  void printPipeline(llvm::raw_ostream &OS,
                     llvm::function_ref<llvm::StringRef(llvm::StringRef)>);

private:
  UnrollOptions Options;
};

} // namespace weft

#endif // WEFT_PASSES_UNROLLPASS_H
