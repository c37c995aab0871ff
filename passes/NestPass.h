//===- NestPass.h - The passes over loop nests ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_PASSES_NESTPASS_H
#define WEFT_PASSES_NESTPASS_H

#include "weft/Program/CallFuse.h"
#include "weft/Support/Options.h"
#include "llvm/IR/PassManager.h"

namespace weft {

/// Every nest pass is this one with other steps permitted.
class NestPass : public llvm::PassInfoMixin<NestPass> {
public:
  static constexpr llvm::StringLiteral PipelineText = "weft-nest<pipeline>";

  /// \p Name must be static. With \p Trace, the pass prints each model and plan
  /// there and changes nothing. If \p Text is PipelineText, it trusts that LLVM
  /// has forwarded what stores it can.
  NestPass(const char *Name, std::string Text, const NestOptions &Options,
           llvm::raw_ostream *Trace = nullptr)
      : Name(Name), Text(std::move(Text)), Options(Options), Trace(Trace) {}

  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
  void printPipeline(llvm::raw_ostream &OS,
                     llvm::function_ref<llvm::StringRef(llvm::StringRef)>) {
    OS << Text;
  }

private:
  const char *Name;
  /// The pass as written in a pipeline, with its parameters.
  std::string Text;
  NestOptions Options;
  llvm::raw_ostream *Trace;
};

/// Takes the stretch of \p Trial as one nest, and makes no remark.
FusionVerdict fuseParts(const FusionTrial &Trial,
                        llvm::FunctionAnalysisManager &AM,
                        const NestOptions &Options);

} // namespace weft

#endif // WEFT_PASSES_NESTPASS_H
