//===- Columns.h - The new layout, and whether it pays ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A *column* is a run of bytes of the struct that gets an array of its own.
/// With room for C elements, the columns lie one after the other in the block:
///
///     [header: C] [C times the first column] [C times the second] ...
///
/// The header is left out if C is a constant.
///
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_PROGRAM_LAYOUT_COLUMNS_H
#define WEFT_LIB_PROGRAM_LAYOUT_COLUMNS_H

#include "Family.h"
#include "Sweeps.h"

namespace weft::layout {

struct Column {
  /// Within the struct.
  int64_t Offset;
  int64_t Width;
  /// The sum of the widths of the columns that lie before it in the block.
  int64_t Position = 0;
};

struct Columns {
  /// In the order of the struct, which they cover.
  llvm::SmallVector<Column> All;

  unsigned getIndex(int64_t Offset) const;
};

/// Estimates how often code runs in one run of the program.
class Frequencies {
public:
  explicit Frequencies(llvm::FunctionAnalysisManager &AM) : AM(AM) {}
  double get(llvm::BasicBlock &Block);

private:
  double get(llvm::Function &F, unsigned Depth);
  double getWithinFunction(llvm::BasicBlock &Block);

  llvm::FunctionAnalysisManager &AM;
  llvm::DenseMap<llvm::Function *, double> Calls;
};

/// Sets apart each field that a gaining one of \p Sweeps uses, which are those
/// over \p F. Under \p Force it sets apart every field that anything uses.
Columns chooseColumns(const Family &F, llvm::ArrayRef<const Sweep *> Sweeps,
                      Frequencies &Runs, bool Force);

/// Whether \p Layout clearly lowers the bytes that move through the caches.
bool shouldSplit(const Family &F, const Columns &Layout,
                 const PointsTo &Pointers, Frequencies &Runs,
                 llvm::FunctionAnalysisManager &AM);

} // namespace weft::layout

#endif // WEFT_LIB_PROGRAM_LAYOUT_COLUMNS_H
