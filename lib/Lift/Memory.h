//===- Memory.h - The arrays of a region and their accesses ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_LIFT_MEMORY_H
#define WEFT_LIB_LIFT_MEMORY_H

#include "Flow.h"

namespace llvm {
class CallBase;
class MemIntrinsic;
} // namespace llvm

namespace weft {

struct ArrayAccess {
  llvm::Instruction *Origin;
  bool IsWrite;
  /// The instruction's own, with one more loop for a memset or memcpy.
  Scope In;
  Access Element;
  /// A read that is not affine. In then has more indices than loops.
  bool IsLookup = false;
};

/// Names the array at \p Base, and the line of its access \p I.
Refusal refuseAccess(Reason Why, llvm::Value *Base, const llvm::Instruction &I);

class Memory {
public:
  explicit Memory(Flow &Control) : Control(Control), Names(Control.Names) {}

  /// Adds the arrays to the nest.
  std::optional<Refusal> build();

  /// In the order of their instructions; a memcpy's read before its write.
  llvm::ArrayRef<ArrayAccess> getAccesses() const { return Accesses; }

  /// The arrays that the outermost loop passes round, as in findRotation().
  llvm::ArrayRef<unsigned> getRotating() const { return Rotating; }

  /// Adds the arrays whose stores may, in any iteration, hit what \p Load
  /// reads.
  void findWriters(llvm::LoadInst &Load, std::set<unsigned> &Writers) const;

  Flow &Control;
  Symbols &Names;

private:
  struct Address {
    /// The pointer, or for a row the table.
    llvm::Value *Base;
    Polynomial Offset;
    std::optional<Row> InRow = {};
    bool IsRotating = false;
  };

  // Addresses.cpp.
  OrRefusal<Address> getAddress(llvm::Value *Pointer, llvm::Instruction &I,
                                const Scope &In);
  unsigned getArray(const Address &At, llvm::Instruction &Use);
  bool addRotation(llvm::Value *Pointer, llvm::Instruction &Use);
  void noteContent(llvm::LoadInst &Load);
  bool addLookup(llvm::LoadInst &Load);
  bool isRowSure(const Row &Used, const Scope &In) const;
  std::optional<Refusal> checkRows();
  void vouchForTables();

  // Memory.cpp.
  void add(ArrayAccess Made, const Address &At, llvm::Type *Ty,
           llvm::Align Alignment);
  llvm::Type *chooseElement(llvm::MemIntrinsic &Bulk, const Address &To,
                            uint64_t Grain) const;
  std::optional<Refusal> addBulk(llvm::MemIntrinsic &Bulk);
  std::optional<Refusal> addAccesses();
  bool shapeArray(unsigned Id);
  void watchLookups();
  std::optional<Refusal> checkCall(llvm::CallBase &Call) const;

  std::vector<ArrayAccess> Accesses;
  /// For each access, and for each array.
  std::vector<Address> Addresses;
  std::vector<std::optional<RowSource>> Sources;
  llvm::SmallVector<unsigned, 3> Rotating;
  /// The arrays whose contents are known as indices.
  std::set<unsigned> FilledArrays;
  llvm::DenseMap<const llvm::Instruction *, Lookup> Lookups;
};

} // namespace weft

#endif // WEFT_LIB_LIFT_MEMORY_H
