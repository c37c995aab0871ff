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
  /// Its indices, then the value of each loop of the schedule around it.
  llvm::SmallVector<llvm::Value *, 8> Indices;
};

class BodyEmitter {
public:
  /// Sets up the storage of scalars, at the start of the fast version.
  /// \p Bases has the address of each array in memory, and \p Invariants the
  /// value of each origin of an invariant. Only the statements \p Emitted get
  /// buffers.
  BodyEmitter(CodeBuilder &Code, const CheckedSchedule &Checked,
              const Binding &Origins, llvm::ArrayRef<llvm::Value *> Bases,
              llvm::ArrayRef<llvm::Value *> Invariants,
              const std::set<unsigned> &Emitted);
  /// Gives back the stack, at the end of the fast version.
  void finish();

  /// From the value of each loop around \p Statement.
  Instance getInstance(unsigned Statement,
                       llvm::ArrayRef<llvm::Value *> Values) const;
  const Nest &getNest() const { return N; }
  const Binding &getOrigins() const { return Origins; }
  LoopPathRef getPath(unsigned Statement) const { return Paths[Statement]; }

  /// Gives the code that follows the line of a statement, or of a loop.
  void locate(unsigned Statement);
  llvm::DebugLoc locate(const ScheduleLoop &Loop);

  void emit(const Instance &Run);
  llvm::Value *evaluate(ExprId Id, const Instance &Run);

  /// Hides from LLVM those \p Arguments, for a copy of the call \p E, from
  /// which it would compute other bits than the machine does.
  void keepFromFolding(const Expr &E,
                       llvm::MutableArrayRef<llvm::Value *> Arguments);

  /// The start of the array of \p Element, with the element's type.
  Slot getHome(const Access &Element) const;
  Slot getSlot(const Access &Element, const Instance &Run);
  /// Where the pointer to the row of \p Element is.
  llvm::Value *getTableEntry(const Access &Element, const Instance &Run);
  /// As Nest::getStride(), but also for a scalar's buffer.
  Polynomial getStride(const Access &Element, unsigned Dim) const;
  Slot getStart(unsigned Array) const { return Homes[Array]; }
  llvm::Value *getInvariant(unsigned Origin) const {
    return Invariants[Origin];
  }
  /// Room on the stack until finish().
  Slot addBuffer(uint64_t Bytes);

  llvm::Value *loadResult(unsigned Array) { return Code.load(Homes[Array]); }

  /// Accesses that the current innermost loop keeps out of memory, by
  /// statement: a register if it writes the element, and otherwise its value.
  std::map<std::pair<unsigned, Access>, std::variant<Slot, llvm::Value *>> Held;
  /// Written elements that have a copy in a register.
  std::map<std::pair<unsigned, Access>, Slot> Mirrors;
  /// How many of the first conditions of its statements that loop has tested in
  /// front.
  unsigned Passed = 0;
  /// The blocks take turns with it.
  Slot Panel;

private:
  struct Evaluation {
    const Instance &Run;
    llvm::SmallVector<ExprId, 2> Reordered;
    std::map<ExprId, llvm::Value *> Values;
  };
  void addAliasScopes();
  void markUnwritten(llvm::Instruction &Load) const;
  llvm::Value *choose(const Expr &E, Evaluation &State);
  llvm::Value *apply(ExprId Id, Evaluation &State);
  llvm::Value *evaluate(ExprId Id, Evaluation &State);
  void emitUnder(llvm::ArrayRef<Condition> Conditions, Evaluation &State);

  CodeBuilder &Code;
  const CheckedSchedule &Checked;
  const Nest &N;
  const Binding &Origins;
  /// For each array, its first element.
  std::vector<Slot> Homes;
  llvm::ArrayRef<llvm::Value *> Invariants;
  std::vector<LoopPath> Paths;
  llvm::Value *SavedStack = nullptr;
  /// Those of the arrays that are written.
  llvm::MDNode *AllScopes = nullptr;
};

} // namespace weft

#endif // WEFT_LIB_EMIT_BODIES_H
