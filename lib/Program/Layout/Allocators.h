//===- Allocators.h - Calls that allocate and release -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_PROGRAM_LAYOUT_ALLOCATORS_H
#define WEFT_LIB_PROGRAM_LAYOUT_ALLOCATORS_H

#include "llvm/IR/PassManager.h"
#include <optional>

namespace llvm {
class CallBase;
class Use;
} // namespace llvm

namespace weft::layout {

/// The arguments of a call that state the size of a block of memory.
struct SizeArguments {
  llvm::Use *Size = nullptr;
  /// A second factor, for calloc.
  llvm::Use *Count = nullptr;
  /// What the size must be a multiple of, for aligned_alloc.
  llvm::Use *Multiple = nullptr;

  /// In bytes, if it is a constant.
  std::optional<uint64_t> getConstant() const;
};

/// If \p Call is to malloc, calloc, aligned_alloc, operator new, or a function
/// that only passes its argument to one of them and checks the result.
std::optional<SizeArguments> getAllocation(llvm::CallBase &Call,
                                           llvm::FunctionAnalysisManager &AM);

/// If \p Call is to free or operator delete, which need not state a size.
std::optional<SizeArguments> getRelease(llvm::CallBase &Call,
                                        llvm::FunctionAnalysisManager &AM);

} // namespace weft::layout

#endif // WEFT_LIB_PROGRAM_LAYOUT_ALLOCATORS_H
