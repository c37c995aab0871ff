//===- Bodies.h - Emits statements and their accesses ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_EMIT_BODIES_H
#define WEFT_LIB_EMIT_BODIES_H

#include "CodeBuilder.h"
#include "weft/Dependence/Checker.h"
#include "weft/Model/Binding.h"

namespace weft {

/// One run of a statement.
struct Instance {
  unsigned Statement;
  /// Its indices, then for each of them the number of its tile.
  llvm::SmallVector<llvm::Value *, 8> Indices;
};

class BodyEmitter {
public:
  /// Sets up the storage of scalars, at the start of the fast version.
  /// \p Bases has the address of each array in memory.
  BodyEmitter(CodeBuilder &Code, const CheckedSchedule &Checked,
              const Binding &Origins, llvm::ArrayRef<llvm::Value *> Bases);
  /// Gives back the stack, at the end of the fast version.
  void finish();

  void emit(const Instance &Run);
  Slot getSlot(const Access &Element, const Instance &Run);
  /// A variable that will be promoted to SSA values.
  Slot addRegister(llvm::Type *Ty);
  llvm::ArrayRef<llvm::AllocaInst *> getRegisters() const { return Registers; }
  llvm::Value *loadResult(unsigned Array) { return Code.load(Homes[Array]); }

  /// Accesses that the current innermost loop keeps out of memory, by
  /// statement: a register if it writes the element, and otherwise its value.
  std::map<std::pair<unsigned, Access>, std::variant<Slot, llvm::Value *>> Held;

private:
  struct Evaluation {
    const Instance &Run;
    llvm::SmallVector<ExprId, 2> Reordered;
    std::map<ExprId, llvm::Value *> Values;
  };
  void addAliasScopes();
  llvm::Value *apply(ExprId Id, Evaluation &State);
  llvm::Value *evaluate(ExprId Id, Evaluation &State);
  void emitUnder(llvm::ArrayRef<Condition> Conditions, Evaluation &State);

  CodeBuilder &Code;
  const CheckedSchedule &Checked;
  const Nest &N;
  const Binding &Origins;
  /// For each array, its first element.
  std::vector<Slot> Homes;
  llvm::SmallVector<llvm::AllocaInst *> Registers;
  llvm::Value *SavedStack = nullptr;
};

} // namespace weft

#endif // WEFT_LIB_EMIT_BODIES_H
