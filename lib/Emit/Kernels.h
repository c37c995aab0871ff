//===- Kernels.h - The IR of a tile in registers ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_EMIT_KERNELS_H
#define WEFT_LIB_EMIT_KERNELS_H

#include "Vectors.h"
#include "weft/Emit/BlockAst.h"

namespace weft {

/// A minor loop is not where the nest spends its time.
enum class Finish : uint8_t { Unrolled, Vectorized, Minor };

/// Marks a loop that Weft has taken as far as is good.
void markFinished(llvm::BranchInst &Latch, Finish How = Finish::Vectorized);

/// What the panel of a block holds, as registers.
struct PanelState {
  Slot Kernel, FirstColumn, LastColumn, FirstStep, LastStep;
};

/// One kernel on one tile of rows. The iterators of the loops around it are
/// set.
class KernelEmitter {
public:
  KernelEmitter(CodeBuilder &Code, BodyEmitter &Bodies, const BlockAst &Block,
                unsigned Number);

  /// Works out the steps that the kernel can run, which may be none.
  void bound();
  llvm::Value *First = nullptr, *Last = nullptr;

  /// Runs them, of which there must be some. Yields whether that worked; if
  /// not, nothing has been stored.
  llvm::Value *emit(const PanelState &Panel);

private:
  /// A vector of the tile, by its row and its place in the row.
  using Spot = std::pair<unsigned, unsigned>;
  using Range = std::pair<llvm::Value *, llvm::Value *>;

  // Kernels.cpp.
  Range emitEnds(const Interval &Values);
  Instance getInstance(unsigned Id, llvm::Value *Row,
                       llvm::Value *Column) const;
  InstanceVector getVector(unsigned Id, Spot At, unsigned DimMask,
                           bool IsMasked);
  void forEachSpot(llvm::function_ref<void(Spot)> Visit) const;
  void emitSweeps(CodeBuilder::Body Step, unsigned Level = 0);
  void emitRows();
  llvm::Value *read(unsigned Id, const Access &Element, Spot At);
  void emitStatement(unsigned Id, Spot At);
  void moveSums(bool AreStored);
  llvm::Value *emitLanes();

  // Panels.cpp.
  Slot getPanelSlot(unsigned Number, llvm::Value *Column);
  llvm::Value *findPacked(unsigned Id, ExprId Node, Spot At);
  void packSteps(unsigned Number, llvm::Value *From);
  void pack(const PanelState &Panel);

  CodeBuilder &Code;
  llvm::IRBuilder<> &IR;
  BodyEmitter &Bodies;
  const Nest &N;
  const Binding &Origins;
  const BlockAst &Block;
  const BlockLoops &Loops;
  const KernelAst &K;
  unsigned Number, Lanes;
  VectorEmitter Vectors;

  /// The index of each row. Past the last, that one is repeated.
  llvm::SmallVector<llvm::Value *> Rows;
  /// The first and last lane: of the tile, of the panel, and of each row.
  Range Columns, PanelColumns;
  llvm::SmallVector<Range> RowColumns;
  llvm::Value *HasAllLanes = nullptr;
  /// The step that the first row of the panel is for.
  llvm::Value *PanelOrigin = nullptr;

  std::map<std::pair<unsigned, Spot>, Slot> Sums;
  std::map<unsigned, llvm::Value *> Locals;
  /// Loaded vectors, by the access in terms of the schedule.
  std::map<std::pair<Access, Spot>, llvm::Value *> Loaded;
  Slot Wrong;
};

} // namespace weft

#endif // WEFT_LIB_EMIT_KERNELS_H
