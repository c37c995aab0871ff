//===- GuardEmitter.h - The IR of the guard ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_EMIT_GUARDEMITTER_H
#define WEFT_LIB_EMIT_GUARDEMITTER_H

#include "CodeBuilder.h"
#include "weft/Emit/Guard.h"
#include "weft/Model/Binding.h"

namespace llvm {
class ScalarEvolution;
} // namespace llvm

namespace weft {

class GuardEmitter {
public:
  /// Computes the inputs of the nest in front of \p Before. That needs the
  /// analyses, so it goes before any other change.
  GuardEmitter(const Nest &N, const Binding &Origins, llvm::ScalarEvolution &SE,
               llvm::Instruction *Before);

  /// Leaves \p Code, which starts behind the inputs, where the guard has
  /// passed.
  void emit(CodeBuilder &Code, const Guard &Test, llvm::BasicBlock *Original);

  /// Parallel to the arrays and to the values of the binding.
  llvm::SmallVector<llvm::Value *> Bases, Values;

private:
  void reach(CodeBuilder &Code, unsigned Preloads);

  const Nest &N;
  const Binding &Origins;
  llvm::SmallVector<llvm::Value *> Parameters;
  /// For each preload: the table, if it is the length of a row, and the
  /// instructions that wait for it.
  llvm::SmallVector<llvm::Value *> Tables;
  std::vector<llvm::SmallVector<llvm::Instruction *>> Waiting;
  /// The first wave whose inputs are not in place yet.
  unsigned NextWave = 0;
};

/// Goes through the rows of each jagged array, and leaves for \p Original
/// unless they are as \p Test asks.
void emitScans(CodeBuilder &Code, const Nest &N, const Guard &Test,
               llvm::ArrayRef<llvm::Value *> Bases, llvm::BasicBlock *Original);

} // namespace weft

#endif // WEFT_LIB_EMIT_GUARDEMITTER_H
