//===- PlainInductions.h - Undoes threaded increments ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Where a loop tests "i == 0", as a triangular nest does, jump threading turns
/// the increment into a phi of "i + 1" and "1", and SCEV no longer sees an
/// induction variable. While an object of this class lives, such phis are
/// replaced by the plain increment. They are put back afterwards.
///
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIFT_PLAININDUCTIONS_H
#define WEFT_LIFT_PLAININDUCTIONS_H

#include "llvm/ADT/SmallVector.h"

namespace llvm {
class DominatorTree;
class Instruction;
class LoopInfo;
class PHINode;
} // namespace llvm

namespace weft {

class PlainInductions {
public:
  /// No block may be deleted while the object lives.
  PlainInductions(const llvm::LoopInfo &LI, const llvm::DominatorTree &DT);
  ~PlainInductions();
  PlainInductions(const PlainInductions &) = delete;
  PlainInductions &operator=(const PlainInductions &) = delete;

  /// If not, SCEV must be computed afresh, both now and afterwards.
  bool empty() const { return Replaced.empty(); }

private:
  llvm::SmallVector<std::pair<llvm::PHINode *, llvm::Instruction *>> Replaced;
};

} // namespace weft

#endif // WEFT_LIFT_PLAININDUCTIONS_H
