//===- LICMPass.cpp - The weft-licm pass ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LICMPass.h"
#include "weft/Support/LongJumps.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;
using namespace weft;

Error LICMPass::parseParameters(StringRef Text, LICMOptions &Parsed) {
  for (StringRef Parameter : split(Text, ';')) {
    if (Parameter == "pipeline")
      Parsed.Pipeline = true;
    else if (Parameter == "no-unswitch")
      Parsed.Unswitch = false;
    else if (Parameter == "no-version")
      Parsed.Version = false;
    else if (!Parameter.empty())
      return createStringError("unknown parameter '" + Parameter +
                               "'; the pass takes 'pipeline', 'no-unswitch' "
                               "and 'no-version'");
  }
  return Error::success();
}

void LICMPass::printPipeline(raw_ostream &OS,
                             function_ref<StringRef(StringRef)>) {
  SmallVector<StringRef, 3> Parameters;
  if (Options.Pipeline)
    Parameters.push_back("pipeline");
  if (!Options.Unswitch)
    Parameters.push_back("no-unswitch");
  if (!Options.Version)
    Parameters.push_back("no-version");
  OS << LICMPassName;
  if (!Parameters.empty())
    OS << '<' << join(Parameters, ";") << '>';
}

PreservedAnalyses LICMPass::run(Function &F, FunctionAnalysisManager &AM) {
  LICMChange Change = moveInvariantCode(F, AM, Options);
  if (Change == LICMChange::Nothing)
    return PreservedAnalyses::all();
  keepStoresBeforeJumps(F);
  PreservedAnalyses Preserved;
  Preserved.preserve<DominatorTreeAnalysis>();
  Preserved.preserve<LoopAnalysis>();
  if (Change == LICMChange::Instructions)
    Preserved.preserveSet<CFGAnalyses>();
  return Preserved;
}
