//===- Family.h - Arrays that must change their layout together -*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_PROGRAM_LAYOUT_FAMILY_H
#define WEFT_LIB_PROGRAM_LAYOUT_FAMILY_H

#include "Allocators.h"
#include "PointsTo.h"
#include "weft/Support/Refusal.h"

namespace llvm {
class GlobalVariable;
} // namespace llvm

namespace weft::layout {

/// An access at Parts.Root + a multiple of the element size + Offset + Inner.
struct Access : Touch {
  /// With only the terms that step over whole elements.
  Address Parts;
  /// Subscripts of an array inside the element.
  llvm::SmallVector<Term, 1> Inner = {};
  /// The least sum of those.
  int64_t LeastInner = 0;
  /// The first byte that it may reach within an element, and the number of
  /// bytes from there, which may run on into the next elements.
  int64_t Offset = 0, Extent = 0;
};

/// A pointer that an address starts from.
struct Root {
  /// From the start of its array if IsFixed; else from that of an element, and
  /// then it is a phi or a select of other addresses.
  int64_t Offset;
  bool IsFixed;
};

struct Allocation {
  llvm::CallBase *Call;
  SizeArguments Arguments;
};

/// Arrays that some access may reach alike, with all that depends on their
/// layout.
struct Family {
  explicit Family(int64_t ElementSize) : ElementSize(ElementSize) {}

  int64_t ElementSize;
  llvm::SmallSetVector<const Object *, 2> Members;
  llvm::SmallVector<Allocation, 1> Allocations;
  llvm::SmallVector<llvm::GlobalVariable *, 1> Globals;
  /// The size arguments of operator delete.
  llvm::SmallVector<llvm::Use *, 1> ReleasedSizes;
  std::vector<Access> Accesses;
  llvm::DenseMap<llvm::Value *, Root> Roots;
  /// In elements, if all members have the same constant size.
  std::optional<uint64_t> Length;

  bool contains(const Places &Pointer) const;
};

/// Decides legality. It does not change the IR.
class FamilyFinder {
public:
  FamilyFinder(llvm::Module &M, PointsTo &Pointers,
               llvm::FunctionAnalysisManager &AM, bool IsBeforeInliner);

  /// Adds to \p F the arrays that \p Pointer may point to, and their relatives.
  /// The members are complete even if it refuses.
  std::optional<Refusal> find(llvm::Value *Pointer, Family &F);
  /// Whether \p F has members, and each has a constant size below \p Bytes.
  bool isSmallerThan(const Family &F, uint64_t Bytes) const;

private:
  std::optional<uint64_t> getSize(const Object &Member) const;
  std::optional<Refusal> gather(llvm::Value *Pointer, Family &F,
                                llvm::SetVector<llvm::Use *> &Uses);
  std::optional<Refusal> addStorage(const Object &Member, Family &F);
  std::optional<Refusal> addAccess(const Touch &T, Family &F);
  std::optional<Refusal> addRoot(llvm::Value *Pointer, llvm::Instruction &User,
                                 Family &F);

  const llvm::DataLayout &DL;
  PointsTo &Pointers;
  llvm::FunctionAnalysisManager &AM;
  bool IsBeforeInliner;
  /// The pointer operands of accesses and of sized releases.
  llvm::DenseMap<const Object *, llvm::SmallVector<llvm::Use *>> UsesOf;
  /// The functions that were found to be in no recursion.
  llvm::SmallPtrSet<const llvm::Function *, 8> MayGrow;
};

} // namespace weft::layout

#endif // WEFT_LIB_PROGRAM_LAYOUT_FAMILY_H
