//===- Assumptions.h - Values that vary only if memory overlaps -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A load is *steady* if its address is invariant or steady, on the assumption
/// that no store of the loop changes it. So is arithmetic on steady values, and
/// a phi that only merges reloads of one value, which is what -O3 makes of a
/// reloaded bound. A guard can compute each steady value before the loop.
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_SCALAR_LICM_ASSUMPTIONS_H
#define WEFT_LIB_SCALAR_LICM_ASSUMPTIONS_H

#include "Effects.h"
#include "llvm/ADT/MapVector.h"

namespace weft::licm {

struct SteadyValue {
  /// A value from before the loop that the guard takes instead of computing it.
  llvm::Value *Known = nullptr;
  /// For a phi, what it merges. The guard must find all of these equal.
  llvm::SmallVector<llvm::Value *, 2> Merged;
  /// The first iteration sees the guard's value even if the assumption fails.
  bool IsExact = false;
};

class Assumptions {
public:
  /// \p L is innermost, with one predecessor. \p Excluded loads are not steady.
  Assumptions(llvm::Loop &L, Effects &Summary,
              const llvm::SmallPtrSetImpl<llvm::Instruction *> &Excluded,
              const Context &C);

  /// Whether \p V is invariant or steady.
  bool isFixed(llvm::Value *V) const;

  /// Each after those that it is computed from.
  llvm::MapVector<llvm::Instruction *, SteadyValue> Steady;

private:
  bool isExact(llvm::Value *V) const;
  Place resolve(llvm::Value *Pointer) const;
  bool areReloads(llvm::ArrayRef<llvm::Value *> Values) const;
  std::optional<SteadyValue> assumeLoad(llvm::LoadInst &Load, Effects &Summary,
                                        const Context &C) const;
  std::optional<SteadyValue> assumePhi(llvm::PHINode &Phi) const;
  std::optional<SteadyValue> assumeArithmetic(llvm::Instruction &I) const;

  llvm::Loop *L;
};

} // namespace weft::licm

#endif // WEFT_LIB_SCALAR_LICM_ASSUMPTIONS_H
