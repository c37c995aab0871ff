//===- Trace.h - A chain's hot path, as a function ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_PROGRAM_CALLS_TRACE_H
#define WEFT_LIB_PROGRAM_CALLS_TRACE_H

#include "Path.h"
#include "weft/Program/CallFuse.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/ValueHandle.h"

namespace weft {

/// Metadata on the fences that keep a call's arguments from being folded.
constexpr llvm::StringLiteral TraceFenceMark = "weft.argument";

/// Some sites of a path that follow each other, with the code between them.
struct Chain {
  const Path &Along;
  /// At or before the first site, and on the spine.
  llvm::Instruction *Begin;
  llvm::ArrayRef<Site> Sites;

  /// The blocks from that of Begin to the end of the last site.
  llvm::ArrayRef<llvm::BasicBlock *> getBlocks() const;
  /// The part of one of those that belongs to the chain.
  llvm::iterator_range<llvm::BasicBlock::iterator>
  getCode(llvm::BasicBlock &Block) const;
};

/// A function that does what a chain does if every test goes the way of the
/// path, and traps otherwise. The hot paths of the callees are inlined in it.
/// Making, fusing and destroying one leave the caller as it is.
class Trace {
public:
  Trace(const Chain &Source, llvm::FunctionAnalysisManager &AM);
  ~Trace();
  Trace(const Trace &) = delete;
  Trace &operator=(const Trace &) = delete;

  /// Cleans the code up and has \p Engine try it. If all sites fuse, only the
  /// fast version and its guard remain.
  FusionVerdict fuse(bool IsBeforeInliner, uint64_t &OperationsLeft,
                     llvm::function_ref<FusionVerdict(const FusionTrial &)>);

  /// Moves the fused code in front of the chain, to run in its place if the
  /// guard passes.
  void insert();
  /// Hands the results to the code behind the chain. All traces of a caller
  /// must be inserted first, since one may use the results of another.
  void connect();

  llvm::Function &Caller;
  /// What the tests of flags must find, for the remark.
  llvm::SmallVector<std::string> FlagTests;
  /// Of the code that would be inserted, once it is fused.
  unsigned getInstructionCount() const { return F->getInstructionCount(); }

private:
  void simplify();
  std::optional<Refusal> settleFences(bool IsBeforeInliner);

  llvm::FunctionAnalysisManager &AM;
  llvm::Function *F;
  /// The ends of the chain in the caller; see Site.
  llvm::Instruction *Begin, *Last;
  llvm::BasicBlock *Next;
  llvm::DebugLoc Where;

  /// Values cross the border by volatile accesses, which no pass looks through.
  /// Each is paired with the caller's value.
  llvm::SmallVector<std::pair<llvm::Instruction *, llvm::LoadInst *>> Inputs;
  llvm::SmallVector<std::pair<llvm::Instruction *, llvm::StoreInst *>> Outputs;
  /// The variables of the caller whose lifetimes start or end in the chain.
  llvm::SmallSetVector<llvm::Value *, 2> Unmarked;

  /// The blocks in which the sites start, and the one that returns.
  llvm::SmallVector<llvm::WeakVH> Parts;
  llvm::WeakVH Done;
  /// Where a guard that fails ends up.
  llvm::BasicBlock *Fallback = nullptr;
};

} // namespace weft

#endif // WEFT_LIB_PROGRAM_CALLS_TRACE_H
