//===- BlockAst.h - The bounds of a tile in registers -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Inside a block, the value of the loop at each position of its path is the
/// iterator FirstBlockIterator + position.
///
//===----------------------------------------------------------------------===//

#ifndef WEFT_EMIT_BLOCKAST_H
#define WEFT_EMIT_BLOCKAST_H

#include "weft/Dependence/Block.h"
#include "weft/Emit/LoopAst.h"

namespace weft {

/// Empty if Low exceeds High.
struct Interval {
  Formula Low, High;
};

/// The iterators that hold KernelAst::Rows and Columns, once those are known.
enum : uint8_t {
  RowsLow = 60,
  RowsHigh,
  ColumnsLow,
  ColumnsHigh,
  IteratorCount
};

/// Each interval is for one tile of rows.
struct KernelAst {
  Kernel Facts;
  /// The rows and lanes that run at any step.
  Interval Rows, Columns;
  /// The lanes of one row, and those that all rows have.
  Interval RowColumns, CommonColumns;
  /// The lanes to pack: at least Columns.
  Interval PanelColumns;
  /// The steps of the first sweep at which all of those run.
  Interval Regular;
  /// The steps at which another statement runs too, or a sum is used by another
  /// name.
  std::vector<Interval> Irregular;
  /// The other sweeps, each given those before it.
  std::vector<Interval> InnerSweeps;
  /// Whether it runs only tiles that have all their rows, or all their lanes.
  bool NeedsAllRows = false, NeedsAllLanes = false;
};

struct BlockAst {
  BlockLoops Loops;
  /// The tiles of rows, and in each the steps of the first sweep.
  Interval Tiles = {}, Steps = {};
  std::vector<KernelAst> Kernels = {};
  /// One step in plain loops. Empty if the one kernel runs every step.
  std::vector<LoopAst> Rest = {};
  uint64_t PanelBytes = 0;
  /// Whether masks cost nothing.
  bool HasMasks = false;
};

/// Nothing if isl's budget runs out or a bound might overflow.
std::optional<BlockAst> makeBlockAst(const CheckedSchedule &Checked,
                                     const ScheduleNode &Node, LoopPathRef Path,
                                     const isl::set &Context, bool HasMasks);

} // namespace weft

#endif // WEFT_EMIT_BLOCKAST_H
