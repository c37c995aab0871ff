//===- PassNames.h - Internal passes in the text of a pipeline ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_PASSES_PASSNAMES_H
#define WEFT_PASSES_PASSNAMES_H

#include "llvm/Passes/PassBuilder.h"

namespace weft {

/// For a pass without parameters, which has a static Name.
template <typename Pass> struct PlainPass : llvm::PassInfoMixin<Pass> {
  void printPipeline(llvm::raw_ostream &OS,
                     llvm::function_ref<llvm::StringRef(llvm::StringRef)>) {
    OS << Pass::Name;
  }

private:
  PlainPass() = default;
  friend Pass;
};

inline llvm::FunctionAnalysisManager &
getFunctionAnalyses(llvm::Module &M, llvm::ModuleAnalysisManager &AM) {
  return AM.getResult<llvm::FunctionAnalysisManagerModuleProxy>(M).getManager();
}

/// Lets the text of a pipeline that has \p Made, by \p Name, be run again.
template <typename Manager, typename Pass>
void registerName(llvm::PassBuilder &Builder, const Pass &Made,
                  llvm::StringRef Name = Pass::Name) {
  Builder.registerPipelineParsingCallback(
      [=](llvm::StringRef Text, Manager &Passes,
          llvm::ArrayRef<llvm::PassBuilder::PipelineElement>) {
        if (Text == Name)
          Passes.addPass(Pass(Made));
        return Text == Name;
      });
}

} // namespace weft

#endif // WEFT_PASSES_PASSNAMES_H
