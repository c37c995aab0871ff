//===- Effects.h - What a loop does, and what it is sure to do ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_SCALAR_LICM_EFFECTS_H
#define WEFT_LIB_SCALAR_LICM_EFFECTS_H

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/SimplifyQuery.h"
#include "llvm/IR/Dominators.h"

namespace weft::licm {

/// The analyses of one function. Every step keeps DT and LI current.
struct Context {
  llvm::DominatorTree &DT;
  llvm::LoopInfo &LI;
  llvm::AAResults &AA;
  llvm::AssumptionCache &AC;
  llvm::TargetLibraryInfo &TLI;
  llvm::OptimizationRemarkEmitter &Remarks;
  const llvm::DataLayout &DL;

  llvm::SimplifyQuery getQuery() const { return {DL, &TLI, &DT, &AC}; }
};

/// A summary of one loop, inner loops included. It survives moving an
/// instruction out of the loop, but not erasing one.
class Effects {
public:
  /// With \p PassesHeader, the first iteration is taken not to exit there.
  Effects(llvm::Loop &L, const Context &C, bool PassesHeader = false);

  /// In reverse postorder, which puts definitions before uses.
  llvm::ArrayRef<llvm::BasicBlock *> getBlocks() const { return Blocks; }
  /// Whatever reads or writes memory, in the order of the blocks.
  llvm::ArrayRef<llvm::Instruction *> getAccesses() const { return Accesses; }
  llvm::ArrayRef<llvm::Instruction *> getWriters() const { return Writers; }

  /// Whether entering the loop is sure to run \p I in the first iteration.
  bool isCertain(const llvm::Instruction &I) const;
  /// Whether a call may throw or not return, and so leave by no exit block.
  bool hasHiddenExit() const { return HasHiddenExit; }

  /// \p Tags without the alias scopes that hold for one iteration only.
  llvm::AAMDNodes getLastingTags(llvm::AAMDNodes Tags) const;
  llvm::MemoryLocation getLastingLocation(const llvm::Instruction &I) const;

  /// What \p I may do to \p Cell, whose address must not vary. Once the loop's
  /// budget of queries is spent, the answer is "anything".
  llvm::ModRefInfo getEffect(const llvm::Instruction &I,
                             const llvm::MemoryLocation &Cell);
  /// An instruction that may change what a load or a call reads, or null.
  llvm::Instruction *findClobber(const llvm::Instruction &Reader);
  bool isOverBudget() const { return QueriesLeft == 0; }

private:
  void findCertainBlocks(llvm::Loop &L, bool PassesHeader, const Context &C);
  llvm::Instruction *findCallClobber(const llvm::CallBase &Call);
  bool takeQuery();

  llvm::BatchAAResults AA;
  llvm::SmallVector<llvm::BasicBlock *, 8> Blocks;
  llvm::SmallVector<llvm::Instruction *, 16> Accesses, Writers;
  llvm::SmallPtrSet<const llvm::BasicBlock *, 8> CertainBlocks;
  /// If set, certainty ends with this instruction of the last certain block.
  const llvm::Instruction *LastCertain = nullptr;
  llvm::SmallPtrSet<const llvm::Metadata *, 4> IterationScopes;
  llvm::DenseMap<llvm::MemoryLocation, llvm::Instruction *> Clobbers;
  llvm::Instruction *LastClobber = nullptr;
  uint64_t QueriesLeft = 0;
  bool HasHiddenExit = false;
};

/// An address as a value and a constant number of bytes. Only inbounds steps in
/// one direction count, so if one pointer to a place is not poison, none is.
using Place = std::pair<llvm::Value *, int64_t>;
Place getPlace(llvm::Value *Pointer, const llvm::DataLayout &DL);

struct EarlierAccess {
  /// The place can be read without a fault.
  bool Exists = false;
  /// What it holds, if that is known.
  llvm::Value *Content = nullptr;
};

/// Looks for an access to \p Where just before the end of \p Block.
EarlierAccess findEarlierAccess(Place Where, llvm::Type *Ty,
                                llvm::Align Alignment, llvm::BasicBlock &Block);

/// Whether \p Pointer can be read at the end of \p Block without a fault.
bool canReadEarly(llvm::Value *Pointer, llvm::Type *Ty, llvm::Align Alignment,
                  llvm::BasicBlock &Block, const Context &C);

/// Whether \p I only computes a value, from its operands and perhaps memory.
bool isMovable(const llvm::Instruction &I);

} // namespace weft::licm

#endif // WEFT_LIB_SCALAR_LICM_EFFECTS_H
