//===- CodeBuilder.h - Builds tidy structured IR --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_EMIT_CODEBUILDER_H
#define WEFT_LIB_EMIT_CODEBUILDER_H

#include "weft/Emit/Formula.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/IRBuilder.h"

namespace weft {

/// Somewhere to load from and store to.
struct Slot {
  llvm::Value *Address = nullptr;
  llvm::Type *Ty = nullptr;
  llvm::Align Alignment;
  /// Slots of different owners never overlap where one of them is written.
  const void *Owner = nullptr;
  llvm::AAMDNodes Scopes = llvm::AAMDNodes();
};

/// The integer \p V, hidden from every pass until instruction selection.
llvm::Value *hide(llvm::IRBuilder<> &IR, llvm::Value *V);

/// No pass numbers values or hoists invariants between Weft and the vectorizer,
/// so this builder does both as it goes, and forwards stores to loads.
class CodeBuilder {
public:
  /// Appends to \p Block, which has no terminator.
  explicit CodeBuilder(llvm::BasicBlock *Block);

  /// Takes a value that IR has just made. Yields an equal one that is already
  /// there, or else the same one, moved out of the loops that do not change it.
  llvm::Value *settle(llvm::Value *New);
  /// Records a value that stays where it was made.
  llvm::Value *pin(llvm::Value *New);

  /// A variable that will be promoted to SSA values.
  Slot addRegister(llvm::Type *Ty);
  llvm::ArrayRef<llvm::AllocaInst *> getRegisters() const { return Registers; }

  /// Room on the stack until the next restore of it.
  Slot addBuffer(uint64_t Bytes);

  llvm::Value *load(const Slot &From);
  void store(const Slot &To, llvm::Value *V);

  /// For an access to the owner of \p Where that is made some other way.
  void forget(const Slot &Where);
  void forgetAll() { Contents.clear(); }

  llvm::Value *add(llvm::Value *A, int64_t Constant);
  llvm::Value *emitMin(llvm::Value *A, llvm::Value *B);
  llvm::Value *emitMax(llvm::Value *A, llvm::Value *B);

  /// In 64 bits, wrapping.
  llvm::Value *emit(const Polynomial &P, llvm::ArrayRef<llvm::Value *> Indices);
  /// Exact in a fast version. In a guard, which runs before the parameters are
  /// known to keep their limits, the result may wrap; \p Overflow then collects
  /// the overflows that those limits do not rule out.
  llvm::Value *emit(const Formula &F, llvm::Value **Overflow = nullptr);
  llvm::Value *emitTest(const Formula &F, llvm::Value **Overflow = nullptr);
  llvm::Value *emitFloorDiv(llvm::Value *A, int64_t Divisor);

  using Body = llvm::function_ref<void()>;
  void emitIf(llvm::Value *Condition, Body Then, Body Else = nullptr);
  /// A loop that runs at least once. Yields its closing branch.
  llvm::BranchInst *emitLoop(llvm::Value *First, llvm::Value *Last,
                             llvm::Value *Step,
                             llvm::function_ref<void(llvm::Value *)> Inside);
  /// The same, for a body that yields the next index.
  llvm::BranchInst *
  emitLoop(llvm::Value *First, llvm::Value *Last,
           llvm::function_ref<llvm::Value *(llvm::Value *)> Inside);

  /// Whether \p V is a constant, or may be once short loops are unrolled.
  bool mayBecomeConstant(const llvm::Value &V) const;

  /// Goes on only if \p Holds, and otherwise leaves for \p Else.
  void require(llvm::Value *Holds, llvm::BasicBlock *Else);

  llvm::BasicBlock *addBlock(const llvm::Twine &Name);

  llvm::IRBuilder<> IR;
  /// What the leaves of formulas stand for.
  llvm::SmallVector<llvm::Value *> Parameters, Iterators, Addresses;
  /// If set, every load and store joins this group.
  llvm::MDNode *AccessGroup = nullptr;

private:
  /// The body of a loop or a branch that is being built.
  struct Level {
    bool IsLoop = false;
    /// While a deeper level is open, the branch into it.
    llvm::Instruction *Parked = nullptr;
    llvm::DenseMap<uint64_t, llvm::SmallVector<llvm::Instruction *, 1>> Values;
  };
  struct Content {
    Slot Where;
    llvm::Value *Held;
    size_t Depth;
    /// The store of it, if nothing can have read that yet.
    llvm::StoreInst *Unread;
  };

  void emitLevel(bool IsLoop, llvm::Instruction *Entry, Body Inside);
  /// Without it LLVM would call a library, which a freestanding program lacks.
  bool hasWideDivision() const;
  llvm::Value *emitQuotient(llvm::Value *A, int64_t Divisor);
  size_t findLevel(const llvm::Instruction &I) const;
  llvm::Value *emitArithmetic(const Formula &F, llvm::Value *A, llvm::Value *B,
                              llvm::Value **Overflow);
  void annotate(llvm::Instruction &Access, const Slot &Where) const;

  std::vector<Level> Levels;
  llvm::SmallVector<llvm::AllocaInst *> Registers;
  llvm::DenseMap<const llvm::Value *, size_t> Depths;
  llvm::SmallVector<Content> Contents;
  /// The indices of the loops whose bounds may become constants.
  llvm::SmallPtrSet<const llvm::PHINode *, 4> FixedIndices;
};

} // namespace weft

#endif // WEFT_LIB_EMIT_CODEBUILDER_H
