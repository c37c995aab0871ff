//===- Invariants.h - What does not change in a region ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// LLVM reloads a size or a pointer after each store that might change it. Lift
/// assumes that none does. Such a location is a *cell*: the guard reads it once
/// and tests that the nest writes elsewhere.
///
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_LIFT_INVARIANTS_H
#define WEFT_LIB_LIFT_INVARIANTS_H

#include "weft/Lift/Lift.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"
#include <map>

namespace llvm {
class LoadInst;
class PHINode;
} // namespace llvm

namespace weft {

/// Numbers the values of a region, taking each cell to keep its content.
class Invariants {
public:
  Invariants(const Region &R, const LiftAnalyses &Analyses);

  /// The value that stands for all that equal \p V throughout the region, or
  /// null if \p V varies. It is made before the region, or can be made there
  /// from cells and such values.
  llvm::Value *find(llvm::Value *V) const;

  /// Whether \p Load, made before the region, read what is still in its place
  /// when the region starts.
  bool isCurrent(llvm::LoadInst &Load) const;

private:
  /// A pointer and a number of bytes from it.
  using Location = std::pair<llvm::Value *, int64_t>;

  Location getLocation(llvm::LoadInst &Load) const;
  bool isCurrent(llvm::Value *V, llvm::LoadInst &Like,
                 llvm::LoadInst &Reader) const;
  llvm::Value *findEarlier(llvm::LoadInst &Reader) const;
  void collectEarlier(llvm::Value *V, unsigned Depth);
  bool mayBeCell(llvm::LoadInst &Load) const;
  llvm::Value *numberLoad(llvm::LoadInst &Load);
  llvm::Value *numberOperation(llvm::Instruction &I);
  llvm::Value *numberPhi(llvm::PHINode &Phi) const;
  bool numberAll();
  void dropDataCells();

  const Region &R;
  const LiftAnalyses &Analyses;
  /// The instructions of the region, in reverse post-order.
  std::vector<llvm::Instruction *> Order;
  /// Instructions in front of the region that its own may repeat.
  llvm::SmallSetVector<llvm::Instruction *, 16> Earlier;
  /// Loads that are not taken for reads of a cell.
  llvm::SmallPtrSet<llvm::LoadInst *, 8> Data;
  /// Null for what varies. What is missing has not been reached yet.
  llvm::DenseMap<const llvm::Value *, llvm::Value *> Numbers;
  llvm::DenseMap<std::pair<Location, llvm::Type *>, llvm::Value *> Cells;
  std::map<llvm::SmallVector<llvm::Value *, 3>,
           llvm::SmallVector<llvm::Instruction *, 1>>
      ByOperands;
};

} // namespace weft

#endif // WEFT_LIB_LIFT_INVARIANTS_H
