//===- Peel.h - Planning and doing a peeling ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_SCALAR_PEEL_H
#define WEFT_SCALAR_PEEL_H

#include "weft/Scalar/LoopCopier.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

namespace llvm {
class PHINode;
} // namespace llvm

namespace weft {

/// On what is left of a peeled loop.
constexpr llvm::StringLiteral PeeledMark = "weft.peeled";

struct PeelOptions {
  /// If either is set, peel just so many iterations off each innermost loop.
  std::optional<unsigned> First;
  std::optional<unsigned> Last;
  /// Peel only where that lets the rest vectorize.
  bool InPipeline = false;
  /// Ignore profit, but never legality, pragmas or budgets.
  bool Force = false;
};

/// An instruction that weighs an index against a fixed value, and comes out the
/// same way in all iterations but a few at one end of the loop.
struct EdgeTest {
  /// A comparison, minimum, maximum, saturating subtraction or remainder.
  llvm::Instruction *Test;
  bool IsAtEnd;
  /// The iterations to peel at that end.
  unsigned Count;
  /// In the others, whether operand 0 is the greater one.
  bool IsGreater;
};

/// A header phi that is an induction or invariant after Count iterations.
struct WrapAround {
  llvm::PHINode *Phi;
  unsigned Count;
};

struct PeelPlan {
  unsigned First = 0;
  unsigned Last = 0;
  /// What peeling so many iterations removes from the loop.
  llvm::SmallVector<EdgeTest, 4> Tests;
  llvm::SmallVector<WrapAround, 2> WrapArounds;
};

/// For an innermost loop. Changes no IR. With InPipeline, every refusal but
/// NothingToPeel is about a loop that would have gained.
OrRefusal<PeelPlan> planPeel(llvm::Loop &L, LoopCopier &Copier,
                             const PeelOptions &Options);

/// \p Plan must have been made after \p L was normalized.
void peel(llvm::Loop &L, const PeelPlan &Plan, LoopCopier &Copier);

} // namespace weft

#endif // WEFT_SCALAR_PEEL_H
