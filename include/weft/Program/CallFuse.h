//===- CallFuse.h - Fusion through calls ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_PROGRAM_CALLFUSE_H
#define WEFT_PROGRAM_CALLFUSE_H

#include "weft/Support/Refusal.h"
#include "llvm/IR/PassManager.h"
#include <optional>

namespace weft {

constexpr const char *CallFusePassName = "weft-call-fuse";

/// On a function in which a chain was fused.
constexpr llvm::StringLiteral CallsFusedMark = "weft-calls-fused";

/// A question for the nest engine: do the loops of these parts fuse?
///
/// The function runs from an empty loop through the parts to another empty
/// loop. Every other way out of that stretch traps.
struct FusionTrial {
  llvm::Function &F;
  /// The two empty loops, of one block each.
  llvm::BasicBlock *Open, *Close;
  /// The first block of each part. It dominates the later ones.
  llvm::ArrayRef<llvm::BasicBlock *> Parts;
  /// What the engine may spend. It takes off what it does.
  uint64_t &OperationsLeft;
  /// What mayPileUp() says of the function that the code will go to.
  bool MayPileUp;
};

struct FusionVerdict {
  /// How many of the first parts fuse with each other and with no later one;
  /// zero if no two fuse. If that is all of them, the function now has a fast
  /// version of the stretch, whose guard falls back to the first empty loop.
  unsigned Leading = 0;
  /// For remarks only: what is in the way, or what the guard asks.
  std::optional<Refusal> Refused = {};
  std::string Conditions = {};
};

struct CallFuseOptions {
  /// Ignore the budget on growth.
  bool Force = false;
  /// LLVM's inliner is still to come.
  bool IsBeforeInliner = false;
  /// Look only at functions whose calls lead to one that ThinLTO has imported.
  bool NeedsImport = false;
};

/// Returns whether \p M changed.
bool fuseCalls(llvm::Module &M, llvm::ModuleAnalysisManager &AM,
               const CallFuseOptions &Options,
               llvm::function_ref<FusionVerdict(const FusionTrial &)> Engine);

} // namespace weft

#endif // WEFT_PROGRAM_CALLFUSE_H
