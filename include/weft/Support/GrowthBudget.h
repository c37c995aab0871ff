//===- GrowthBudget.h - How many loops a function may gain ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// LLVM's later passes spend more time on a new loop than Weft took to build
/// it. So all of Weft's passes share one budget of loops for each function.
/// They read what is left of it from the marks on the loops and the function.
///
//===----------------------------------------------------------------------===//

#ifndef WEFT_SUPPORT_GROWTHBUDGET_H
#define WEFT_SUPPORT_GROWTHBUDGET_H

#include <cstdint>

namespace llvm {
class Function;
class LoopInfo;
} // namespace llvm

namespace weft {

class GrowthBudget {
public:
  explicit GrowthBudget(const llvm::LoopInfo &LI);

  /// A rewrite may start unless this holds, however much it adds.
  bool isSpent() const;
  /// Counts \p Loops that were added or changed.
  void spend(unsigned Loops) { Changed += Loops; }
  /// Tells later passes of growth by as much as \p Loops, which left no loop to
  /// mark.
  static void record(llvm::Function &F, uint64_t Loops);
  uint64_t getChanged() const { return Changed; }

private:
  uint64_t Changed = 0;
  uint64_t Others = 0;
};

} // namespace weft

#endif // WEFT_SUPPORT_GROWTHBUDGET_H
