//===- Lift.h - From IR to the model --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIFT_LIFT_H
#define WEFT_LIFT_LIFT_H

#include "weft/Lift/Region.h"
#include "weft/Model/Binding.h"
#include "weft/Model/Nest.h"

namespace llvm {
class AAResults;
class DominatorTree;
class TargetLibraryInfo;
} // namespace llvm

namespace weft {

struct LiftAnalyses {
  llvm::DominatorTree &DT;
  llvm::LoopInfo &LI;
  llvm::ScalarEvolution &SE;
  llvm::AAResults &AA;
  const llvm::TargetLibraryInfo &TLI;
};

struct LiftedNest {
  Nest Model;
  Binding Origins;
};

/// Models \p R, whose loops have passed screen(). The IR is only read, and need
/// not be in loop-simplify or LCSSA form.
OrRefusal<LiftedNest> lift(IslContext &Isl, const Region &R,
                           const LiftAnalyses &Analyses);

} // namespace weft

#endif // WEFT_LIFT_LIFT_H
