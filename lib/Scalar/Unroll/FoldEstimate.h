//===- FoldEstimate.h - What is left after full unrolling -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_SCALAR_UNROLL_FOLDESTIMATE_H
#define WEFT_LIB_SCALAR_UNROLL_FOLDESTIMATE_H

#include "weft/Scalar/EarlyRounding.h"
#include "weft/Scalar/LoopCopier.h"

namespace llvm {
class GlobalVariable;
} // namespace llvm

namespace weft {

/// Sizes are those of LoopCopier::getSize, summed over all iterations.
struct FoldEstimate {
  /// What the rolled loops execute, apart from counting and indexing.
  uint64_t Work = 0;
  /// What neither folds nor dies.
  uint64_t Left = 0;
  /// The first constant table whose loads fold, if any.
  llvm::GlobalVariable *Table = nullptr;
  /// Zeros count only at the end, since arithmetic on them is exact.
  NewConstants Constants;
};

/// The iterations of \p L if that is a constant, or would be one but for early
/// exits; or else a bound on them that is very small; or else zero.
unsigned getFullUnrollCount(const llvm::Loop &L, llvm::ScalarEvolution &SE);

/// Whether \p L may load from a constant global at places that only its indices
/// choose. This asks no analysis and is much cheaper than an estimate.
bool isReadingTable(const llvm::Loop &L);

/// For unrolling the copyable \p Nest and all loops in it; nothing if one of
/// them has no count or the steps run out. It changes no IR.
std::optional<FoldEstimate> estimateFolding(llvm::Loop &Nest,
                                            LoopCopier &Copier);

} // namespace weft

#endif // WEFT_LIB_SCALAR_UNROLL_FOLDESTIMATE_H
