//===- Block.h - What a tile in registers may assume ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A block runs a tile of rows and lanes through its sweeping loops:
///
///     for each tile of rows:
///       for k:                    sweeps
///         for i in the tile:      rows, unrolled
///           for j in the tile:    lanes, in vectors
///             c[i][j] += a[i][k] * b[k][j]
///
/// Its statements with one domain form a *kernel*. For the values of the first
/// sweep at which it alone runs, on the same rows and lanes, a kernel keeps its
/// sums in registers. For the other values the loops run as they stand.
///
//===----------------------------------------------------------------------===//

#ifndef WEFT_DEPENDENCE_BLOCK_H
#define WEFT_DEPENDENCE_BLOCK_H

#include "weft/Dependence/Dependences.h"

namespace weft {

/// The loops of a block.
struct BlockLoops {
  /// \p Node starts a block inside \p Path.
  BlockLoops(const ScheduleNode &Node, LoopPathRef Path);

  /// The loops around the block, then its own.
  LoopPath All;
  /// Positions in All: of the block's start, and of its first sweep.
  unsigned Start, Sweep;
  unsigned Sweeps = 0;
  /// Null if there are none.
  const ScheduleLoop *Rows = nullptr, *Lanes = nullptr;
  /// The sizes of the tile. Length is zero unless one sweep has a tile.
  unsigned Height = 1, Width = 1, Length = 0;
  /// The statements, in the order in which they run.
  llvm::SmallVector<unsigned> Statements;

  /// One bit for each index of \p Statement that those loops run over.
  unsigned getSweepMask(unsigned Statement) const;
  unsigned getRowMask(unsigned Statement) const;
  unsigned getLaneMask(unsigned Statement) const;
};

struct Kernel {
  llvm::SmallVector<unsigned> Statements;
  /// Numbers the written elements that no sweep moves, by statement and access.
  std::map<std::pair<unsigned, Access>, unsigned> Sums;
  unsigned SumCount = 0;
  /// The scalars that live within one iteration.
  std::set<unsigned> Locals;
  /// The arrays that are written as the sweeps go.
  std::set<unsigned> Swept;
  /// Without lanes: a read of what the statement Writer stored one step before,
  /// so many rows further up. No other instance in the tile stores there.
  struct Relay {
    unsigned Reader;
    Access Element;
    unsigned Writer, RowsUp;
  };
  llvm::SmallVector<Relay, 2> Relays;
  /// Values that do not depend on the row and may be copied to a panel at their
  /// first use, by statement.
  llvm::SmallVector<std::pair<unsigned, ExprId>, 2> Packed;
  /// Whether nothing in the block writes what they read.
  bool IsPanelConstant = true;
  /// Whether a row uses what another computes in the same step.
  bool HasChainedRows = false;
  /// How many ends of the first sweep move with the row, and with the lane.
  unsigned RowSlopes = 0, LaneSlopes = 0;
  /// Whether its vector form leaves rare cases to the plain loops.
  bool MayGiveUp = false;
  /// The size of the widest value that differs from lane to lane.
  unsigned LaneBytes = 1;

  /// Whether \p Statement writes its \p Target to memory in each step. A sum
  /// may lie in an array that is swept as well.
  bool storesAtOnce(unsigned Statement, const Access &Target) const {
    return Swept.count(Target.Array) && !Sums.count({Statement, Target});
  }
  /// The position in Packed of the value that \p Node has in \p Statement.
  std::optional<unsigned> findPacked(const BlockLoops &Block,
                                     unsigned Statement, ExprId Node) const;
};

/// The kernels of a block, in which any other statement lies on a mere edge.
/// Nothing if one cannot run so. This does not depend on the sizes of the tile.
std::optional<std::vector<Kernel>> findKernels(const Dependences &Deps,
                                               const BlockLoops &Block);

/// Elements at most this far apart are loaded together and shuffled.
constexpr int64_t MaxSpacing = 4;

/// The bytes of the panel of \p K.
uint64_t getPanelBytes(const Nest &N, const Kernel &K, const BlockLoops &Block);

/// The size of the value of \p E.
unsigned getBytes(const Expr &E);

} // namespace weft

#endif // WEFT_DEPENDENCE_BLOCK_H
