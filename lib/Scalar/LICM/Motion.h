//===- Motion.h - Moving code out of one loop -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Each step needs a preheader, changes no edge, and returns whether it changed
/// anything. None needs or keeps LCSSA form.
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_SCALAR_LICM_MOTION_H
#define WEFT_LIB_SCALAR_LICM_MOTION_H

#include "Effects.h"
#include "weft/Support/Refusal.h"

namespace weft::licm {

/// Erases what is dead, and moves what is used only after \p L behind it.
bool sink(llvm::Loop &L, const Context &C);

bool hoist(llvm::Loop &L, const Context &C);

/// Keeps in registers the cells that only their own accesses can change.
bool promote(llvm::Loop &L, const Context &C);

/// The loads and stores of one address, which have one type.
struct Cell {
  /// Available in the preheader.
  llvm::Value *Pointer = nullptr;
  llvm::SmallVector<llvm::Instruction *, 4> Accesses;
};

/// Whether \p I is a load or a store that promotion may replace.
bool isPlainAccess(const llvm::Instruction &I);

/// Promotes a cell that the caller knows nothing else to access, and that is
/// certain to be written. \p L must have dedicated exits.
void promoteProvenCell(llvm::Loop &L, const Cell &Proven, const Context &C);

/// Why the stores of each cell of \p L cannot move behind it, for remarks.
llvm::SmallVector<std::pair<llvm::Instruction *, Refusal>, 2>
explainStores(llvm::Loop &L, Effects &Summary, const Context &C);

} // namespace weft::licm

#endif // WEFT_LIB_SCALAR_LICM_MOTION_H
