//===- Verdicts.h - One remark for each nest ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_PASSES_VERDICTS_H
#define WEFT_PASSES_VERDICTS_H

#include "weft/Emit/Emit.h"
#include "weft/Lift/Lift.h"
#include "weft/Plan/Planner.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/DiagnosticInfo.h"

namespace llvm {
class Function;
} // namespace llvm

namespace weft {

/// Why a nest was left alone, in the user's words.
struct Miss {
  Refusal Cause;
  /// The step that would have gained, if one is known.
  std::optional<Step> Wanted = {};
};

Miss describe(const LiftedNest &Lifted, const Obstacle &InWay);
Miss describe(const LiftedNest &Lifted, const NoGuard &None);

/// Collects the verdicts of one function. LLVM may have made several copies of
/// a source loop; the verdict on the copy that matters most speaks for all.
class Verdicts {
public:
  Verdicts(llvm::Function &F, const char *PassName);

  /// Whether anyone listens. This must not change the code that is produced.
  bool isEnabled() const { return IsEnabled; }

  void addApplied(const LiftedNest &Lifted, const Plan &Chosen,
                  const Guard &Test);
  void addMissed(const llvm::Loop &L, const Miss &Missed);
  /// Notes why \p Neighbours were not fused, in case that turns out to be all
  /// there is to say about them.
  void addMissedFusion(llvm::ArrayRef<llvm::Loop *> Neighbours,
                       const Miss &Missed);
  void emit();

private:
  struct Verdict {
    /// Applied outranks missed, and a larger copy a smaller one.
    std::pair<bool, size_t> Rank;
    /// Null for a loop that the remark on another loop covers.
    std::unique_ptr<llvm::DiagnosticInfoIROptimization> Remark;
  };

  const char *getPassName(std::optional<Step> Lead) const;
  void add(const llvm::Loop &L, bool IsApplied,
           std::unique_ptr<llvm::DiagnosticInfoIROptimization> Remark);

  llvm::Function &F;
  const char *PassName;
  bool IsEnabled;
  llvm::MapVector<const void *, Verdict> ByLoop;
  llvm::DenseMap<const llvm::BasicBlock *, std::pair<std::string, Miss>>
      Unfused;
};

} // namespace weft

#endif // WEFT_PASSES_VERDICTS_H
