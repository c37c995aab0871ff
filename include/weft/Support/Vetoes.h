//===- Vetoes.h - Guards that a link may overrule -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_SUPPORT_VETOES_H
#define WEFT_SUPPORT_VETOES_H

#include "llvm/ADT/SmallVector.h"

namespace llvm {
class Function;
class IRBuilderBase;
class Module;
class Value;
} // namespace llvm

namespace weft {

/// Says whether the link that is running will answer guards before it analyses
/// the whole program.
void allowVetoes(llvm::Module &M, bool IsAllowed);

/// The first test of a guard. It holds unless such a link vetoes the fast
/// version.
llvm::Value *emitConsent(llvm::IRBuilderBase &IR);

/// The functions of \p M that have such tests.
llvm::SmallVector<llvm::Function *> findOpenGuards(llvm::Module &M);

/// Answers those tests in \p F.
void answerGuards(llvm::Function &F, bool Consents);

} // namespace weft

#endif // WEFT_SUPPORT_VETOES_H
