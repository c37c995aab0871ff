//===- Region.h - The loops that form one nest ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Everything here is cheap, and runs before isl does.
///
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIFT_REGION_H
#define WEFT_LIFT_REGION_H

#include "weft/Support/Refusal.h"
#include "llvm/ADT/SetVector.h"
#include <optional>

namespace llvm {
class BasicBlock;
class CallBase;
class Instruction;
class Loop;
class LoopInfo;
class MemoryLocation;
class ScalarEvolution;
class Value;
} // namespace llvm

namespace weft {

/// Sibling loops that run one after the other, and the code between them.
///
/// Control may also enter or leave between the loops, as it does once LLVM has
/// threaded the tests for empty loops. The fast version serves only runs that
/// enter at the first loop and leave at the last; the guard sees to that.
struct Region {
  explicit Region(llvm::Loop &First);

  /// Takes in the loop that runs next, if there is one that \p IsFit and only
  /// plain code leads to it.
  bool grow(const llvm::LoopInfo &LI,
            llvm::function_ref<bool(llvm::Loop &)> IsFit);

  /// Whether \p V is an instruction in one of the blocks.
  bool contains(const llvm::Value *V) const;

  /// Whether two of the loops may access the same array.
  bool sharesData() const;

  /// The blocks that can be reached from the first loop.
  llvm::SmallVector<llvm::BasicBlock *> getReversePostOrder() const;

  llvm::SmallVector<llvm::Loop *, 2> Loops;
  llvm::SmallSetVector<llvm::BasicBlock *, 16> Blocks;
};

struct LoopExit {
  llvm::BasicBlock *Exiting, *Exit;
};

/// The one edge by which \p L ends, if any others only abort or throw.
std::optional<LoopExit> getExit(const llvm::Loop &L);

/// Whether the program aborts or throws soon after it enters \p Block.
bool isDeadEnd(const llvm::BasicBlock &Block);

/// What \p Access touches, without alias scopes. Those of an inlined restrict
/// parameter hold for one call, not across iterations.
llvm::MemoryLocation getUnscopedLocation(const llvm::Instruction &Access);

/// Whether \p Call is the compiler's own product or quotient of complex
/// numbers, which touches no memory although it is not declared so.
bool isComplexArithmetic(const llvm::CallBase &Call);

/// Why \p L cannot be part of a nest, if that shows without building a model.
std::optional<Refusal> screen(llvm::Loop &L, llvm::ScalarEvolution &SE);
std::optional<Refusal> screen(const llvm::Instruction &I);

} // namespace weft

#endif // WEFT_LIFT_REGION_H
