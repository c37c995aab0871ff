//===- Path.h - One way through a function --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_PROGRAM_CALLS_PATH_H
#define WEFT_LIB_PROGRAM_CALLS_PATH_H

#include "weft/Program/Sweeps.h"
#include "weft/Support/Refusal.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Analysis/LoopInfo.h"
#include <optional>

namespace weft {

struct Summary;

/// A sweep on a path, or a call whose own path has some.
struct Site {
  /// The call, or the start of the loop's header.
  llvm::Instruction *First;
  /// The call, or the branch that ends the loop.
  llvm::Instruction *Last;
  /// If Last is a terminator, the block that the path goes on to.
  llvm::BasicBlock *Next;
  /// Null for a call.
  const llvm::Loop *Sweep;
  unsigned Sweeps;
  Roots Swept;
  /// Whether, since the site before, the path has left out work that keeps the
  /// nest engine from taking the two as neighbours.
  bool FollowsCut;

  llvm::DebugLoc getLocation() const {
    return Sweep ? Sweep->getStartLoc() : First->getDebugLoc();
  }
};

/// A way from Begin through blocks of one loop, or of none, that does only what
/// the nest engine can model. It takes one side of each branch, apart from
/// those in its loops and short ones whose sides meet again.
struct Path {
  llvm::Instruction *Begin = nullptr;
  /// In an order in which they can run. Those of a loop are together.
  llvm::SmallSetVector<llvm::BasicBlock *, 8> Blocks;
  /// The blocks that run exactly once whenever the path is taken.
  llvm::SmallPtrSet<const llvm::BasicBlock *, 8> Spine;
  llvm::DenseSet<std::pair<const llvm::BasicBlock *, const llvm::BasicBlock *>>
      Edges;
  /// The calls that stand for the paths of their callees.
  llvm::DenseMap<const llvm::Instruction *, const Summary *> Calls;
  llvm::SmallVector<Site, 2> Sites;
  /// The instruction that it must not pass, if it ends at one.
  llvm::Instruction *Obstacle = nullptr;
  /// Whether it starts behind the obstacle of the path before it.
  bool FollowsObstacle = false;
  /// Whether it leaves out one side of a branch.
  bool HasTests = false;
};

/// Whether the address of one of \p Blocks is taken. A copy would have another.
inline bool hasLabel(llvm::ArrayRef<llvm::BasicBlock *> Blocks) {
  return any_of(Blocks, std::mem_fn(&llvm::BasicBlock::hasAddressTaken));
}

/// What a call usually does.
struct Summary {
  /// From the callee's entry to a return, unless that is refused.
  Path Hot;
  std::optional<Refusal> Refused;
  /// These count the calls on the path too.
  unsigned Sweeps = 0, StatelessSweeps = 0, Instructions = 0;
};

} // namespace weft

#endif // WEFT_LIB_PROGRAM_CALLS_PATH_H
