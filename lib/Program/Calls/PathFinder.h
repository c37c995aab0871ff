//===- PathFinder.h - Choosing the hot path -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_PROGRAM_CALLS_PATHFINDER_H
#define WEFT_LIB_PROGRAM_CALLS_PATHFINDER_H

#include "Summaries.h"
#include "llvm/Analysis/LoopInfo.h"

namespace weft {

/// Guesses the ways through one function that its runs usually take. A wrong
/// guess only sends a run to the original code.
class PathFinder {
public:
  /// The path of a callee must reach a return. Those of a caller may end
  /// anywhere, and should pass many sweeps.
  PathFinder(llvm::Function &F, KnownArguments Arguments, Summaries &Callees,
             bool IsCallee);

  Summary summarize();

  /// Paths that have no block in common but one in which an obstacle parts
  /// them, or those of a loop that one of them takes as a whole. Such a path
  /// comes before the ones inside that loop.
  std::vector<Path> cover();

  /// Why no path can pass \p I.
  Refusal explain(llvm::Instruction &I);

private:
  /// Of a piece of code, or of the best way on from some place up to the first
  /// obstacle.
  struct Score {
    unsigned Sweeps = 0, StatelessSweeps = 0, Instructions = 0;
    /// Whether there is no obstacle.
    bool IsClear = true;
    /// Whether any way on has a sweep, even behind an obstacle.
    bool MaySweep = false;

    void append(const Score &Later);
  };

  /// A loop without the blocks that no path can pass.
  struct Body {
    llvm::SmallSetVector<llvm::BasicBlock *, 8> Blocks;
    llvm::BasicBlock *Exiting = nullptr, *Exit = nullptr;
    Roots Swept;
    Score Own;
    llvm::Instruction *Obstacle = nullptr;
  };

  const Summary &getSummary(llvm::CallBase &Call);
  const Summary *getInlined(llvm::Instruction &I);
  bool isPlain(llvm::Instruction &I) const;
  Score score(llvm::Instruction &I);
  Score score(llvm::BasicBlock &Block);
  const Body &getBody(const llvm::Loop &L);
  const llvm::Loop *getLoopEntered(llvm::BasicBlock *To) const;
  bool stays(const llvm::Loop *Level, llvm::BasicBlock *To) const;
  Score scoreFrom(const llvm::Loop *Level, llvm::BasicBlock *To);
  llvm::BasicBlock *findJoin(llvm::BasicBlock &From,
                             llvm::SmallVectorImpl<llvm::BasicBlock *> &Sides);
  llvm::BasicBlock *choose(llvm::BasicBlock &From, unsigned Swept);
  bool hidesNeighbour(llvm::BasicBlock &From, llvm::BasicBlock *Taken);
  void addBlocks(Path &Into, llvm::ArrayRef<llvm::BasicBlock *> Blocks);
  Path walk(llvm::Instruction &Begin, Score &Total);

  llvm::Function &F;
  KnownArguments Arguments;
  Summaries &Callees;
  bool IsCallee;
  const llvm::LoopInfo &LI;
  /// In reverse post-order, and the positions there.
  llvm::SmallVector<llvm::BasicBlock *> Order;
  llvm::DenseMap<const llvm::BasicBlock *, unsigned> Numbers;
  /// From the start of a block to the end of an iteration of its loop.
  llvm::DenseMap<const llvm::BasicBlock *, Score> Scores;
  std::map<const llvm::Loop *, Body> Bodies;
  llvm::DenseMap<const llvm::CallBase *, const Summary *> Called;
  /// The blocks on the spine of a path, and the loops that one has reached.
  llvm::SmallPtrSet<const llvm::BasicBlock *, 16> Walked;
  llvm::SmallPtrSet<const llvm::Loop *, 8> Reached;
};

} // namespace weft

#endif // WEFT_LIB_PROGRAM_CALLS_PATHFINDER_H
