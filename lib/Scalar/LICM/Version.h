//===- Version.h - A second loop for when nothing overlaps ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_SCALAR_LICM_VERSION_H
#define WEFT_LIB_SCALAR_LICM_VERSION_H

#include "Footprints.h"
#include "Motion.h"
#include "weft/Scalar/LICM.h"

namespace weft::licm {

/// On the fast version. It is not FastMark, so that the nest passes may still
/// work on the loop.
constexpr llvm::StringLiteral VersionedMark = "weft.versioned";

struct OverlapTest {
  /// What stays in registers; its step is zero.
  Footprint Kept;
  Footprint Other;
};

struct VersionPlan {
  Assumptions Assumed;
  Repeats Count = {};
  /// Their pointers are still those of the loop.
  llvm::SmallVector<Cell, 2> Cells = {};
  llvm::SmallVector<OverlapTest, 2> Tests = {};
  /// An access for each value that the tests free, for the remark.
  llvm::SmallVector<llvm::Instruction *, 4> Freed = {};
  /// Shorter runs take the original loop.
  unsigned MinTrips = 1;
  /// The loop is not rotated: its header only reads and tests. The guard takes
  /// the count from there, and reads what the body does only if the body runs.
  bool IsTestedFirst = false;
};

/// A filter that needs no analysis: whether planVersion may look at \p L.
bool isVersionCandidate(const llvm::Loop &L, const LICMOptions &Options);

/// Changes no IR, and needs no preheader.
std::optional<VersionPlan> planVersion(llvm::Loop &L, llvm::ScalarEvolution &SE,
                                       const LICMOptions &Options,
                                       const Context &C);

/// Returns the fast version; \p L remains as the other. \p SE is the one that
/// made the plan, and is stale afterwards.
llvm::Loop &emitVersion(llvm::Loop &L, const VersionPlan &Plan,
                        llvm::ScalarEvolution &SE, const Context &C);

} // namespace weft::licm

#endif // WEFT_LIB_SCALAR_LICM_VERSION_H
