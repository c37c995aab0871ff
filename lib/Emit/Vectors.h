//===- Vectors.h - Statements on vectors of instances -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_EMIT_VECTORS_H
#define WEFT_LIB_EMIT_VECTORS_H

#include "Bodies.h"

namespace weft {

/// Instances of one statement that differ only in the index \p Dim, by one from
/// each to the next.
struct InstanceVector {
  Instance First;
  unsigned Dim;
  /// The lanes that are instances; null for all. Others touch no memory.
  llvm::Value *Mask = nullptr;
};

class VectorEmitter {
public:
  VectorEmitter(CodeBuilder &Code, BodyEmitter &Bodies, unsigned Lanes)
      : Code(Code), IR(Code.IR), Bodies(Bodies), N(Bodies.getNest()),
        Origins(Bodies.getOrigins()), Lanes(Lanes) {}

  /// Yields the value of a node if the caller has it, and otherwise null.
  using Shortcut = llvm::function_ref<llvm::Value *(ExprId)>;

  /// Evaluates one statement. The values are shared until the next is begun.
  void begin(const InstanceVector &Runs, Shortcut Known = nullptr);
  llvm::Value *evaluate(ExprId Id);

  /// The lanes for which what has been evaluated is not right, or null.
  llvm::Value *takeWrong() { return std::exchange(Wrong, nullptr); }

  llvm::Value *load(const Access &Element, const InstanceVector &Runs);
  llvm::Instruction *store(const Access &Element, const InstanceVector &Runs,
                           llvm::Value *V);

  /// Whether load() takes one access for all lanes.
  bool isDense(const Access &Element, unsigned Dim) const;

  /// The lanes from \p Low to \p High, if the first is number \p Base.
  llvm::Value *getMask(llvm::Value *Base, llvm::Value *Low, llvm::Value *High);
  llvm::Value *intersect(llvm::Value *Mask, llvm::Value *Other);
  llvm::VectorType *widen(llvm::Type *Ty) const;

private:
  llvm::Value *splat(llvm::Value *V);
  llvm::Constant *getSteps(llvm::Type *Ty) const;
  llvm::Value *getMultiples(llvm::Value *Step);
  unsigned getSpacing(const Access &Element, unsigned Dim) const;
  llvm::Value *getAddresses(const Access &Element, const InstanceVector &Runs);
  llvm::Value *apply(ExprId Id);
  void markWrong(llvm::Value *Test);

  CodeBuilder &Code;
  llvm::IRBuilder<> &IR;
  BodyEmitter &Bodies;
  const Nest &N;
  const Binding &Origins;
  unsigned Lanes;

  InstanceVector Current = {};
  Shortcut Known;
  llvm::SmallVector<ExprId, 2> Reordered;
  std::map<ExprId, llvm::Value *> Values;
  llvm::Value *Wrong = nullptr;
};

} // namespace weft

#endif // WEFT_LIB_EMIT_VECTORS_H
