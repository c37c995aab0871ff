//===- Sweeps.h - Loops that walk an array of structs -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_PROGRAM_LAYOUT_SWEEPS_H
#define WEFT_LIB_PROGRAM_LAYOUT_SWEEPS_H

#include "Addresses.h"
#include "llvm/IR/PassManager.h"
#include <optional>

namespace llvm {
class Loop;
class SCEV;
} // namespace llvm

namespace weft::layout {

/// How an access moves on by one element in each iteration of a loop.
struct Stride {
  llvm::Loop *L;
  /// Tells the arrays of one loop apart.
  const llvm::SCEV *Array;
  /// The share of iterations that it is assumed to run in.
  double Share;
};

std::optional<Stride> getStride(const Touch &T, int64_t ElementSize,
                                llvm::FunctionAnalysisManager &AM);

/// The accesses of one loop that move on by one element of one array.
struct Sweep {
  struct Member : Touch {
    int64_t Offset;
    double Share;
  };

  llvm::Loop *L;
  int64_t ElementSize;
  llvm::StringRef TypeName;
  llvm::SmallVector<Member, 4> Members = {};
  /// Whether it may be long and hot, and leaves much of each element unused.
  bool WouldGain = false;

  llvm::Value *getPointer() const { return Members[0].Pointer->get(); }
  /// For each byte of an element, the share of iterations that use it.
  llvm::SmallVector<double> getUsage() const;
};

/// Under \p Force, every sweep would gain.
std::vector<Sweep> findSweeps(llvm::Module &M,
                              llvm::FunctionAnalysisManager &AM, bool Force);

} // namespace weft::layout

#endif // WEFT_LIB_PROGRAM_LAYOUT_SWEEPS_H
