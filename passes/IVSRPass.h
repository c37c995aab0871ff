//===- IVSRPass.h - The strength reduction pass ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_PASSES_IVSRPASS_H
#define WEFT_PASSES_IVSRPASS_H

#include "weft/Scalar/IVSR.h"

namespace weft {

class IVSRPass : public llvm::PassInfoMixin<IVSRPass> {
public:
  explicit IVSRPass(const IVSROptions &Options = {}) : Options(Options) {}

  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
  void printPipeline(llvm::raw_ostream &OS,
                     llvm::function_ref<llvm::StringRef(llvm::StringRef)>);

private:
  IVSROptions Options;
};

} // namespace weft

#endif // WEFT_PASSES_IVSRPASS_H
