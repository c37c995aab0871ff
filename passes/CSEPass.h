//===- CSEPass.h - The weft-cse pass --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_PASSES_CSEPASS_H
#define WEFT_PASSES_CSEPASS_H

#include "weft/Scalar/CSE.h"
#include "llvm/IR/PassManager.h"

namespace weft {

class CSEPass : public llvm::PassInfoMixin<CSEPass> {
public:
  /// With \p Pipeline, only a function that has equal recurrences is touched.
  explicit CSEPass(bool Pipeline = false) : Pipeline(Pipeline) {}

  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
  void printPipeline(llvm::raw_ostream &OS,
                     llvm::function_ref<llvm::StringRef(llvm::StringRef)>) {
    OS << CSEPassName << (Pipeline ? "<pipeline>" : "");
  }

private:
  bool Pipeline;
};

} // namespace weft

#endif // WEFT_PASSES_CSEPASS_H
