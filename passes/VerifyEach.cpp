//===- VerifyEach.cpp - -weft-verify after each pass ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "VerifyEach.h"
#include "weft/Support/Verify.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;
using namespace weft;

static void verifyKept(const Function &F, FunctionAnalysisManager &AM) {
  auto &Key = const_cast<Function &>(F);
  if (!F.isDeclaration())
    verify(F, AM.getCachedResult<DominatorTreeAnalysis>(Key),
           AM.getCachedResult<LoopAnalysis>(Key));
}

void weft::registerVerifier(PassBuilder &Builder) {
  PassInstrumentationCallbacks *Hooks =
      Builder.getPassInstrumentationCallbacks();
  if (!Hooks || !shouldVerify())
    return;
  Builder.registerAnalysisRegistrationCallback(
      [Hooks](FunctionAnalysisManager &AM) {
        Hooks->registerAfterPassCallback(
            [&AM](StringRef Pass, Any Unit, const PreservedAnalyses &) {
              // Some of Weft's passes are private to their files.
              if (!Pass.contains("weft::") && !Pass.contains("anonymous"))
                return;
              if (auto *F = any_cast<const Function *>(&Unit))
                verifyKept(**F, AM);
              if (auto *M = any_cast<const Module *>(&Unit))
                for (const Function &F : **M)
                  verifyKept(F, AM);
            });
      });
}
