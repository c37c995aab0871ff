//===- Equalities.h - What branches say about values ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_SCALAR_CSE_EQUALITIES_H
#define WEFT_LIB_SCALAR_CSE_EQUALITIES_H

#include "ScopedMap.h"

namespace llvm {
class BasicBlock;
class CmpInst;
class DominatorTree;
class Instruction;
class Value;
} // namespace llvm

namespace weft::cse {

/// Maps a value to an equal one that is a constant or is defined before it, at
/// the current place of a walk down the dominator tree.
class Equalities {
public:
  explicit Equalities(const llvm::DominatorTree &DT) : DT(DT) {}

  /// Learns from the edge into \p Block, if it has only one.
  void enter(llvm::BasicBlock &Block);
  void learn(llvm::Value *Condition, bool Truth);

  /// The value to use for \p V, which may be \p V.
  llvm::Value *resolve(llvm::Value *V) const;

  /// Whether substitute() would change \p I, which is no phi.
  bool canSubstitute(const llvm::Instruction &I) const;
  void substitute(llvm::Instruction &I) const;

  /// Resolves the truth values that \p Block hands to phis, and returns whether
  /// there were any. Other inputs stay: a phi of x and x is worth more than a
  /// phi of x and a constant.
  bool substituteInPhisAfter(llvm::BasicBlock &Block) const;

  size_t getMark() const { return Better.getMark(); }
  void rollBack(size_t Mark) { Better.rollBack(Mark); }

private:
  void learnOperands(const llvm::CmpInst &Compare, bool Truth);
  void equate(llvm::Value *A, llvm::Value *B);

  const llvm::DominatorTree &DT;
  ScopedMap<llvm::Value *, llvm::Value *> Better;
};

} // namespace weft::cse

#endif // WEFT_LIB_SCALAR_CSE_EQUALITIES_H
