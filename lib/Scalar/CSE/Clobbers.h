//===- Clobbers.h - What may have changed a value in memory ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The walk down the dominator tree stamps each write with the time of its
/// visit. Let P be a place that dominates the current one. Whatever can run
/// between the last P and now is dominated by P, so it has a later stamp than P
/// or none yet. A search backwards through MemorySSA may therefore stop at the
/// first stamp that is not later than P's.
///
/// An address known at P is not recomputed on those paths, so that alias
/// analysis holds even for a write in an earlier iteration of a loop. Alias
/// scopes may not: they can begin anew in each iteration.
///
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_SCALAR_CSE_CLOBBERS_H
#define WEFT_LIB_SCALAR_CSE_CLOBBERS_H

#include "weft/Support/Compat.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include <cstdint>
#include <optional>

namespace llvm {
class MemoryAccess;
class MemorySSA;
} // namespace llvm

namespace weft::cse {

struct Clobber {
  /// Null if the search ran out of budget.
  llvm::Instruction *Writer;
};

class ClobberSearch {
public:
  ClobberSearch(llvm::MemorySSA &MSSA, llvm::AAResults &AA);

  /// To be called for each block and instruction, in the order of the walk.
  void pass(const llvm::BasicBlock &Block);
  void pass(const llvm::Instruction &I);

  unsigned getTime() const { return Time; }

  /// Finds a write since the time \p Since to the memory that the load, store
  /// or call \p I depends on. The cell of a load or store held \p Content then.
  std::optional<Clobber> find(llvm::Instruction &I, unsigned Since,
                              const llvm::Value *Content);

private:
  llvm::MemorySSA &MSSA;
  llvm::AAResults &AA;
  /// Removing redundancy lets no object escape, so this outlives the changes.
  compat::SimpleCaptureAnalysis Escapes;
  llvm::DenseMap<const llvm::MemoryAccess *, unsigned> Stamps;
  unsigned Time = 0;
  /// Steps that searches may still take in this function.
  uint64_t Budget;
};

} // namespace weft::cse

#endif // WEFT_LIB_SCALAR_CSE_CLOBBERS_H
