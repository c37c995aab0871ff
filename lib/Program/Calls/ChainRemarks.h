//===- ChainRemarks.h - The remarks of weft-call-fuse ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_PROGRAM_CALLS_CHAINREMARKS_H
#define WEFT_LIB_PROGRAM_CALLS_CHAINREMARKS_H

#include "PathFinder.h"
#include "Trace.h"
#include "llvm/ADT/StringSet.h"

namespace weft {

/// For one caller. Each cause of a miss is told once.
class ChainRemarks {
public:
  ChainRemarks(llvm::Function &F, bool ShouldExplain)
      : F(F), ShouldExplain(ShouldExplain) {}

  void reportFused(const Chain &Made, const Trace &Fast,
                   llvm::StringRef Conditions);
  void reportMissed(const llvm::DebugLoc &Where, Refusal Why);

  /// Tells of each single obstacle that parts two sweeps of one array, or that
  /// is one of them.
  void explainObstacles(llvm::ArrayRef<Path> Paths, PathFinder &Finder,
                        SweepIndex &Index);

private:
  llvm::Function &F;
  bool ShouldExplain;
  llvm::StringSet<> Reported;
};

} // namespace weft

#endif // WEFT_LIB_PROGRAM_CALLS_CHAINREMARKS_H
