//===- Binding.h - What a model stands for in the IR ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_MODEL_BINDING_H
#define WEFT_MODEL_BINDING_H

#include "weft/Model/Polynomial.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Support/Alignment.h"
#include <vector>

namespace llvm {
class BasicBlock;
class Instruction;
class LoadInst;
class SCEV;
class Type;
class Value;
} // namespace llvm

namespace weft {

/// The side table that Lift fills and Emit reads. Its lists are parallel to
/// those of the Nest. It is valid until the function changes.
struct Binding {
  struct ArrayOrigin {
    /// Memory: the pointer, or the table of rows. Otherwise the value that is
    /// held.
    llvm::Value *Base;
    /// An access to it, for remarks.
    llvm::Instruction *Use;
    /// The least alignment of any access.
    llvm::Align Alignment;
    /// Memory: bytes from Base to the element whose subscripts are all zero.
    Polynomial Start = 0;
    /// Of a temporary: its allocation, then all that is computed from that.
    std::vector<llvm::Instruction *> Derived = {};
  };

  struct PreloadOrigin {
    llvm::LoadInst *Load;
    /// For the length of a row: where the pointer to its start is.
    llvm::Value *Table = nullptr;
    Polynomial Offset = 0;
  };
  struct LoopOrigin {
    /// Null for the loop that stands for a memset or memcpy.
    llvm::Loop *Source;
    /// The induction variable, or else an instruction, for remarks.
    llvm::Instruction *Index;

    llvm::DebugLoc getLocation() const {
      return Source ? Source->getStartLoc() : Index->getDebugLoc();
    }
  };

  /// Null for a parameter with a definition, and for the length of a row.
  std::vector<const llvm::SCEV *> Parameters;
  std::vector<ArrayOrigin> Arrays;
  std::vector<LoopOrigin> Loops;
  std::vector<llvm::Value *> Values;
  std::vector<llvm::Type *> Types;
  std::vector<PreloadOrigin> Preloads;

  /// The values above may be instructions of the region that do not change in
  /// it. This has an equal of each: a value made before the region, a load that
  /// is preloaded, or an operation on such instructions.
  llvm::DenseMap<const llvm::Value *, llvm::Value *> Equals;

  /// The edge that leaves the last loop.
  llvm::BasicBlock *Exiting = nullptr, *Exit = nullptr;

  /// The code that the nest replaces: from the entry of the first outermost
  /// loop to the exit edge of the last.
  llvm::SmallVector<llvm::Loop *, 2> Outermost;
  llvm::SmallSetVector<llvm::BasicBlock *, 16> Blocks;
};

} // namespace weft

#endif // WEFT_MODEL_BINDING_H
