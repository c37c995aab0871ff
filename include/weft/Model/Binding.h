//===- Binding.h - What a model stands for in the IR ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_MODEL_BINDING_H
#define WEFT_MODEL_BINDING_H

#include "weft/Model/Polynomial.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Alignment.h"
#include <vector>

namespace llvm {
class BasicBlock;
class Instruction;
class Loop;
class SCEV;
class Type;
class Value;
} // namespace llvm

namespace weft {

/// The side table that Lift fills and Emit reads. Its lists are parallel to
/// those of the Nest. It is valid until the function changes.
struct Binding {
  struct ArrayOrigin {
    /// Memory: the pointer. Otherwise the value that is held.
    llvm::Value *Base;
    /// An access to it, for remarks.
    llvm::Instruction *Use;
    /// The least alignment of any access.
    llvm::Align Alignment;
    /// Memory: bytes from Base to the element whose subscripts are all zero.
    Polynomial Start = 0;
  };
  struct LoopOrigin {
    /// Null for the loop that stands for a memset or memcpy.
    llvm::Loop *Source;
    /// The induction variable, or else an instruction, for remarks.
    llvm::Instruction *Index;
  };

  /// Null for a parameter with a definition. It may use instructions of the
  /// region, if they can be computed in front of it.
  std::vector<const llvm::SCEV *> Parameters;
  std::vector<ArrayOrigin> Arrays;
  std::vector<LoopOrigin> Loops;
  std::vector<llvm::Value *> Values;
  std::vector<llvm::Type *> Types;

  /// The code that the nest replaces: from the entry of the first outermost
  /// loop to the exit edge of the last.
  llvm::SmallVector<llvm::Loop *, 2> Outermost;
  llvm::SmallSetVector<llvm::BasicBlock *, 16> Blocks;
};

} // namespace weft

#endif // WEFT_MODEL_BINDING_H
