//===- Unroll.h - Planning and doing an unrolling -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_SCALAR_UNROLL_H
#define WEFT_SCALAR_UNROLL_H

#include "weft/Scalar/LoopCopier.h"

namespace llvm {
class GlobalVariable;
} // namespace llvm

namespace weft {

struct UnrollOptions {
  /// If not zero, unroll each innermost loop by this, whatever it costs.
  unsigned Count = 0;
  /// Do only what -O3 leaves undone before the vectorizer.
  bool InPipeline = false;
  /// Ignore profit, but never legality, pragmas or budgets.
  bool Force = false;
};

struct UnrollPlan {
  enum class Shape : uint8_t {
    /// The loop and all loops in it disappear.
    FullNest,
    /// The loop disappears.
    Full,
    /// The trip count tells which one copy needs the exit test.
    Partial,
    /// The iterations left over run in a loop of their own.
    WithRemainder,
    /// Each copy keeps its exit tests.
    WithExits
  };
  Shape Kind;
  /// Copies of the body.
  unsigned Count;
  /// The size of the copies.
  uint64_t Size;
  /// A constant table that folds away, if any.
  llvm::GlobalVariable *Table = nullptr;
};

/// Whether a pragma asks for \p L to be unrolled.
bool hasUnrollRequest(const llvm::Loop &L);

/// Changes no IR. With InPipeline, every refusal but NoUnrollGain is about a
/// loop that would have gained.
OrRefusal<UnrollPlan> planUnroll(llvm::Loop &L, LoopCopier &Copier,
                                 const UnrollOptions &Options);

/// \p Plan must have been made after \p L was normalized. A full unrolling
/// deletes \p L.
void unroll(llvm::Loop &L, const UnrollPlan &Plan, LoopCopier &Copier);

} // namespace weft

#endif // WEFT_SCALAR_UNROLL_H
