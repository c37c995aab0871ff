//===- Expressions.h - When two instructions compute the same -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_SCALAR_CSE_EXPRESSIONS_H
#define WEFT_LIB_SCALAR_CSE_EXPRESSIONS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMapInfo.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Allocator.h"
#include <cstdint>

namespace llvm {
class CmpInst;
class Instruction;
class Type;
class Value;
} // namespace llvm

namespace weft::cse {

/// An operation and its operands in a normal form, without flags or metadata.
/// It refers to words that it does not own.
struct Expression {
  llvm::ArrayRef<uint64_t> Words;
  unsigned Hash;

  Expression copy(llvm::BumpPtrAllocator &Storage) const {
    return {llvm::ArrayRef(Words).copy(Storage), Hash};
  }
};

struct ExpressionInfo {
  static Expression getEmptyKey() { return {{}, 0}; }
  static Expression getTombstoneKey() { return {{}, 1}; }
  static unsigned getHashValue(const Expression &E) { return E.Hash; }
  static bool isEqual(const Expression &A, const Expression &B) {
    return A.Hash == B.Hash && A.Words == B.Words;
  }
};

enum class Purity : uint8_t {
  /// Never merged.
  None,
  /// The result depends on the operands alone.
  Pure,
  /// The result also depends on memory.
  Reads,
  /// Pure, except that it may set errno.
  SetsErrno
};

Purity getPurity(const llvm::Instruction &I);

/// Each result is valid until the next call.
class ExpressionBuilder {
public:
  /// \p I must be a phi or have some purity.
  Expression describe(const llvm::Instruction &I);
  Expression describeInverse(const llvm::CmpInst &Compare);
  Expression describeLoad(const llvm::Value *Pointer, const llvm::Type *Ty);

private:
  void start(unsigned Opcode, const llvm::Type *Ty);
  void add(const void *Item);
  void addComparison(const llvm::CmpInst &Compare, bool Invert);
  void addSelect(const llvm::Instruction &Select);
  void addPhi(const llvm::Instruction &Phi);
  void addAddress(const llvm::Instruction &Address);
  void addOperation(const llvm::Instruction &I);
  Expression finish() const;

  llvm::SmallVector<uint64_t, 16> Words;
};

/// Leaves \p Kept only the flags, attributes and metadata that \p Twin, which
/// has the same expression, has too. Returns false, with nothing changed, for
/// calls whose attributes cannot be reconciled.
[[nodiscard]] bool weakenToMatch(llvm::Instruction &Kept,
                                 const llvm::Instruction &Twin);

/// The same, where the attributes of a call are known to agree already.
void weakenFlagsAndMetadata(llvm::Instruction &Kept,
                            const llvm::Instruction &Twin);

} // namespace weft::cse

#endif // WEFT_LIB_SCALAR_CSE_EXPRESSIONS_H
