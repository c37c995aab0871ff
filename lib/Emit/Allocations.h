//===- Allocations.h - Allocates temporaries only if used -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_EMIT_ALLOCATIONS_H
#define WEFT_LIB_EMIT_ALLOCATIONS_H

#include "weft/Model/Binding.h"
#include "weft/Model/Nest.h"

namespace llvm {
class CallBase;
class DominatorTree;
} // namespace llvm

namespace weft {

/// A temporary on the heap that only the original loops still use.
struct UnusedAllocation {
  const Binding::ArrayOrigin *Origin;
  llvm::CallBase *Call;
  /// The stores of zeros in front of the nest, and the calls that free it.
  llvm::SmallVector<llvm::Instruction *, 2> Clears = {};
  llvm::SmallVector<llvm::CallBase *, 2> Frees = {};
  /// If not, only the clearing can wait.
  bool CanMove = true;
};

/// In the order in which they are made. \p Entry is the one way into the nest.
std::vector<UnusedAllocation>
findUnusedAllocations(const Nest &N, const Binding &Origins,
                      llvm::BasicBlock &Entry, const llvm::DominatorTree &DT);

/// Makes and clears each of \p Unused in front of \p Enter, the branch into the
/// original loops.
void moveAllocations(llvm::ArrayRef<UnusedAllocation> Unused,
                     const Binding &Origins, llvm::Instruction &Enter);

} // namespace weft

#endif // WEFT_LIB_EMIT_ALLOCATIONS_H
