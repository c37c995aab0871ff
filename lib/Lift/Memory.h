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

struct MemoryAccess {
  llvm::Instruction *Origin;
  bool IsWrite;
  /// The instruction's own, with one more loop for a memset or memcpy.
  Scope In;
  Access Element;
};

class Memory {
public:
  explicit Memory(Flow &Control) : Control(Control), Names(Control.Names) {}

  /// Adds the arrays to the nest.
  std::optional<Refusal> build();

  /// In the order of their instructions; a memcpy's read before its write.
  llvm::ArrayRef<MemoryAccess> getAccesses() const { return Accesses; }

  Flow &Control;
  Symbols &Names;

private:
  struct Address {
    llvm::Value *Base;
    Polynomial Offset;
  };
  OrRefusal<Address> getAddress(llvm::Value *Pointer, llvm::Instruction &I);
  void add(MemoryAccess Made, const Address &At, llvm::Type *Ty,
           llvm::Align Alignment);
  llvm::Type *chooseElement(llvm::MemIntrinsic &Bulk, llvm::Value *Base,
                            uint64_t Grain) const;
  std::optional<Refusal> addBulk(llvm::MemIntrinsic &Bulk);
  std::optional<Refusal> shapeArrays();
  std::optional<Refusal> checkCall(llvm::CallBase &Call) const;

  std::vector<MemoryAccess> Accesses;
  std::vector<Polynomial> Offsets;
};

} // namespace weft

#endif // WEFT_LIB_LIFT_MEMORY_H
