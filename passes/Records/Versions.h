//===- Versions.h - Which copy of a loop normally runs --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_PASSES_RECORDS_VERSIONS_H
#define WEFT_PASSES_RECORDS_VERSIONS_H

#include "Strides.h"
#include <vector>

namespace llvm {
class Instruction;
class LoopInfo;
} // namespace llvm

namespace weft {

/// An innermost loop of the final code.
struct Version {
  const llvm::Loop *L;
  bool IsVectorized;
  /// Of its widest vector.
  unsigned Lanes;
  Walk Memory;
  /// Whether it has a vector version that runs only at a stride of 1.
  bool HasStrideTest = false;
};

/// Whether \p I is an access, a call or floating-point arithmetic: what a
/// statement asks for, as opposed to what counts iterations and forms
/// addresses.
bool isWork(const llvm::Instruction &I);

/// Whether \p I is a memset, memcpy or memmove of a size that is worth a loop.
bool isBulkCall(const llvm::Instruction &I);

/// Whether \p L runs only when a guard of Weft's fails. Null is no such loop.
bool isOriginal(const llvm::Loop *L);

/// The innermost loops, without those that run only when a guard fails, when a
/// stride is 1, or for the last few iterations.
std::vector<Version> findNormalVersions(const llvm::LoopInfo &LI,
                                        llvm::ScalarEvolution &SE);

} // namespace weft

#endif // WEFT_PASSES_RECORDS_VERSIONS_H
