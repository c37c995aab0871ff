//===- NestEngine.h - One attempt at one nest -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_PASSES_NESTENGINE_H
#define WEFT_PASSES_NESTENGINE_H

#include "NestPass.h"
#include "Verdicts.h"
#include "weft/Lift/Region.h"
#include "weft/Support/GrowthBudget.h"
#include "weft/Support/Limits.h"

namespace weft {

/// What came of trying some neighbouring loops, or one, as a nest.
struct Outcome {
  enum KindType : uint8_t { NotLifted, LeftAlone, Rewritten } Kind;
  std::optional<Miss> Missed = {};
  /// For neighbours that were left alone: how many of the first ones fuse with
  /// each other and with no later one. Zero if none of the loops fuse.
  unsigned Leading = 0;
  /// The isl operations to charge, if not all that were spent.
  std::optional<uint64_t> Charge = {};
};

/// Takes the nests of one function through these steps, within the function's
/// budgets. Nothing touches the IR before the last.
///
///     lift -> map scalars -> dependences -> plan and check -> blueprint ->
///     emit
class NestEngine {
public:
  NestEngine(llvm::Function &F, llvm::FunctionAnalysisManager &AM,
             const NestOptions &Options, Verdicts &Remarks,
             llvm::raw_ostream *Trace);

  /// A rewrite invalidates all analyses, and so the loops of \p R.
  Outcome attempt(const Region &R, bool OnlyLift = false);

  uint64_t OperationsLeft = limits::OperationsPerFunction;
  /// Whether a recursion would hold the spills of a fast version on each level.
  bool MayPileUp = false;
  /// In a trial these must fuse, rather than the loops; see FusionTrial.
  llvm::ArrayRef<llvm::BasicBlock *> Parts;

  bool Changed = false;
  /// The functions that the last rewrite made.
  llvm::SmallVector<llvm::Function *, 1> Added;
  /// In a trial: what the guard asks for, in words.
  std::string Conditions;

private:
  unsigned countLeading(const LiftedNest &Lifted,
                        const CheckedSchedule &Checked, const Region &R);
  Outcome rewrite(const Region &R, IslContext &Isl, bool OnlyLift);
  void chargeGrowth(uint64_t SizeBefore);

  llvm::Function &F;
  llvm::FunctionAnalysisManager &AM;
  const NestOptions &Options;
  Verdicts &Remarks;
  llvm::raw_ostream *Trace;
  Machine Target;
  GrowthBudget Growth;
};

} // namespace weft

#endif // WEFT_PASSES_NESTENGINE_H
