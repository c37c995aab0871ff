//===- EarlyRounding.h - Arithmetic that folds to other bits --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_SCALAR_EARLYROUNDING_H
#define WEFT_SCALAR_EARLYROUNDING_H

#include "weft/Support/Refusal.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallPtrSet.h"
#include <optional>

namespace llvm {
class CallBase;
class DominatorTree;
class Instruction;
class Loop;
class LoopInfo;
class Use;
class Value;
} // namespace llvm

namespace weft {

/// The operands of \p I that LLVM, once they are constant, may combine to other
/// bits than the machine does.
llvm::MutableArrayRef<llvm::Use> getRoundedOperands(llvm::Instruction &I);

/// Whether \p I is at that risk if the operands that \p IsKnown are constant.
bool mayRoundEarly(llvm::Instruction &I,
                   llvm::function_ref<bool(llvm::Value *)> IsKnown);

/// Blames \p Call, a multiply-add or a call of a math function.
Refusal refuseEarlyRounding(const llvm::CallBase &Call,
                            Reason Why = Reason::EarlyRounding);

/// What a rewrite of a loop makes constant, beyond what plainly follows from
/// its indices and constant tables.
struct NewConstants {
  /// Instructions that are constant in some copy of the body.
  llvm::SmallPtrSet<const llvm::Value *, 16> InCopy;
  /// If known, all instructions that are constant when the latch ends the loop.
  std::optional<llvm::SmallPtrSet<const llvm::Value *, 16>> AtEnd;
};

/// Refuses \p L if a copy of its body, or code that uses its results, might be
/// computed at compile time with other rounding than at run time.
std::optional<Refusal> checkEarlyRounding(const llvm::Loop &L,
                                          const NewConstants &Made,
                                          const llvm::LoopInfo &LI,
                                          const llvm::DominatorTree &DT);

} // namespace weft

#endif // WEFT_SCALAR_EARLYROUNDING_H
