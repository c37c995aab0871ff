//===- Storage.h - Room for the scalars of a nest -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The model gives a scalar one element for each iteration of its loops. Under
/// a schedule only a few of them are alive at once, and the rest share cells:
///
///  1. Take the loops that contain every use of the scalar and run over one of
///     its indices, the same for each use, from the outermost until one does
///     not. Each element then lives within one iteration of these loops.
///  2. Within that iteration, an index that has its own loop among them is
///     fixed and needs one cell; one that has a loop over tiles needs a cell
///     for each place in the tile. Any other index needs unbounded room.
///
//===----------------------------------------------------------------------===//

#ifndef WEFT_DEPENDENCE_STORAGE_H
#define WEFT_DEPENDENCE_STORAGE_H

#include "weft/Dependence/Dependences.h"

namespace weft {

struct ScalarStorage {
  static constexpr unsigned Unbounded = 0;

  /// For each index: 1, a tile size, or Unbounded.
  llvm::SmallVector<unsigned, 4> Cells;

  /// Zero if some index is unbounded.
  uint64_t getCellCount() const;
  bool isBounded() const { return getCellCount() != 0; }
  bool isRegister() const { return getCellCount() == 1; }
};

/// The storage of \p Scalar if all its uses lie inside \p Path, and no further
/// loop contains them all.
ScalarStorage getStorage(const Dependences &Deps, unsigned Scalar,
                         LoopPathRef Path);

/// The storage of each array under \p Order, which may leave out statements.
/// It means nothing for memory.
std::vector<ScalarStorage> getStorage(const Dependences &Deps,
                                      const Schedule &Order);

/// The alignment of a scalar's cells: a cache line.
constexpr unsigned BufferAlignment = 64;

/// A scalar that is unbounded, or does not fit in the limit on stack beside
/// \p Taken bytes.
std::optional<unsigned> findOversized(const Nest &N,
                                      llvm::ArrayRef<ScalarStorage> Storage,
                                      uint64_t Taken = 0);

} // namespace weft

#endif // WEFT_DEPENDENCE_STORAGE_H
