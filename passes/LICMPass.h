//===- LICMPass.h - The weft-licm pass ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_PASSES_LICMPASS_H
#define WEFT_PASSES_LICMPASS_H

#include "weft/Scalar/LICM.h"
#include "llvm/IR/PassManager.h"
#include "llvm/Support/Error.h"

namespace weft {

class LICMPass : public llvm::PassInfoMixin<LICMPass> {
public:
  explicit LICMPass(const LICMOptions &Options = {}) : Options(Options) {}

  /// Reads the text between the brackets of "weft-licm<...>".
  static llvm::Error parseParameters(llvm::StringRef Text, LICMOptions &Parsed);

  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
  void printPipeline(llvm::raw_ostream &OS,
                     llvm::function_ref<llvm::StringRef(llvm::StringRef)>);

private:
  LICMOptions Options;
};

} // namespace weft

#endif // WEFT_PASSES_LICMPASS_H
