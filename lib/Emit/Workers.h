//===- Workers.h - The function that a team of threads runs -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A shared loop becomes a function of its own. Its caller puts what it needs
/// in a frame on the stack, and calls it directly or has the OpenMP runtime
/// call it on each thread of a team. The frame begins with what the threads
/// write.
///
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_EMIT_WORKERS_H
#define WEFT_LIB_EMIT_WORKERS_H

#include "CodeBuilder.h"

namespace weft {

class Worker {
public:
  /// Starts a function for a loop that \p Caller is in front of.
  Worker(CodeBuilder &Caller, bool SetsErrno);

  /// The worker's copy of \p V, a value of the caller. All of these come before
  /// any other code.
  llvm::Value *import(llvm::Value *V);

  using Range = llvm::function_ref<void(llvm::Value *, llvm::Value *)>;
  /// Hands this thread pieces of the iterations 0 to \p Count - 1, as their
  /// first and last, none shorter than \p Grain. With \p IsEven each thread
  /// gets one piece, the same each time.
  void emitPieces(llvm::Value *Count, unsigned Grain, bool IsEven, Range Piece);

  /// Hands the threads those iterations in turn. Each must await() before it
  /// touches memory.
  void emitStages(llvm::Value *Count,
                  llvm::function_ref<void(llvm::Value *)> Stage);
  /// Tells the next iteration that the steps before \p Step are done, and goes
  /// on once the iteration before has done that one too.
  void await(llvm::Value *Step);
  /// Goes on once the iteration before has ended.
  void awaitEnd();

  /// Ends the function and emits its call, on a team if \p IsLarge. \p Relaying
  /// has the closing branches of the loops that relay a value.
  void finish(llvm::Value *IsLarge,
              llvm::ArrayRef<llvm::BranchInst *> Relaying);

  CodeBuilder Code;

private:
  llvm::Value *getProgress(llvm::Value *Thread);
  llvm::Value *count(uint64_t Offset, llvm::AtomicOrdering Order);
  void waitFor(llvm::Value *Mark);
  void emitCall(llvm::Value *IsLarge);

  CodeBuilder &Caller;
  llvm::Function &F;
  llvm::Value *Frame;
  /// This thread's number and how many there are.
  llvm::Value *Member, *Size;
  /// This thread's errno, if the loop may set it.
  llvm::Value *Errno = nullptr;
  /// With their offsets in the frame.
  llvm::SmallVector<std::pair<llvm::Value *, uint64_t>> Inputs;
  uint64_t FrameBytes;
  /// In a pipeline: the iteration, and the last step that it has waited for.
  llvm::Value *Iteration = nullptr;
  Slot Awaited;
};

} // namespace weft

#endif // WEFT_LIB_EMIT_WORKERS_H
