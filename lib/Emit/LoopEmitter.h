//===- LoopEmitter.h - Walks the loops of a fast version --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_EMIT_LOOPEMITTER_H
#define WEFT_LIB_EMIT_LOOPEMITTER_H

#include "Bodies.h"
#include "weft/Emit/Emit.h"

namespace weft {

class Worker;

/// Adds the statements in \p Node, of a block only the first.
void collectStatements(const LoopAst &Node, std::set<unsigned> &Ids);

class LoopEmitter {
public:
  LoopEmitter(CodeBuilder &Code, BodyEmitter &Bodies, const Blueprint &Plans,
              const Binding &Origins)
      : Code(Code), Bodies(Bodies), Plans(Plans), Origins(Origins),
        N(Plans.Checked->getNest()) {
    Code.Iterators.resize(IteratorCount);
  }

  void emit(llvm::ArrayRef<LoopAst> Nodes);

  llvm::SmallVector<llvm::BranchInst *> Relaying;

private:
  /// An element's register, and where it goes back to after the loop.
  using WriteBacks = llvm::SmallVector<std::pair<Slot, Slot>>;

  /// An element that passes to the next iteration in a register.
  struct Handover {
    Slot Current, Previous;
    /// A run of each iteration that reads it or else writes it, and how.
    const LoopAst *Run;
    Access Element;
    bool IsSurelyWritten;
  };

  // Loops.cpp.
  Instance getInstance(const LoopAst &Run);
  WriteBacks holdCells(const LoopAst &For, const InnerLoopFacts &Facts);
  std::vector<Handover> holdRelays(const LoopAst &For,
                                   const InnerLoopFacts &Facts);
  void emitIteration(const LoopAst &For, llvm::ArrayRef<Handover> Handovers);
  void emitBlock(const LoopAst &Start);
  llvm::MDNode *getLoopID(const ScheduleLoop &Loop, const llvm::DebugLoc &Where,
                          bool HasRelays) const;
  const ScheduleLoop &getLoop(const LoopAst &For) const;
  bool hasFixedTest(const LoopAst &For) const;
  void emitTested(const LoopAst &For, CodeBuilder::Body Loop);
  /// The iterations from \p First to \p Last, of which there are some.
  void emitRange(const LoopAst &For, llvm::Value *First, llvm::Value *Last);
  void emitFor(const LoopAst &For);

  // SharedLoops.cpp.
  void emitShared(const LoopAst &For, llvm::Value *First, llvm::Value *Last);
  bool runsSteps(const LoopAst &Node) const;

  CodeBuilder &Code;
  BodyEmitter &Bodies;
  const Blueprint &Plans;
  const Binding &Origins;
  const Nest &N;
  /// The iterators of the loops that are open.
  llvm::SmallVector<unsigned> Enclosing;
  /// Whether these are the plain loops of a block, which seldom run.
  bool IsInBlock = false;
  bool IsInWorker = false;
  /// Set in an iteration of a pipeline, outside its steps, with their depth.
  Worker *Stage = nullptr;
  unsigned StepDepth = 0;
};

} // namespace weft

#endif // WEFT_LIB_EMIT_LOOPEMITTER_H
