//===- SoA.h - Arrays of structs to arrays of fields ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_PROGRAM_SOA_H
#define WEFT_PROGRAM_SOA_H

#include "llvm/IR/PassManager.h"

namespace llvm {
class Loop;
} // namespace llvm

namespace weft {

constexpr const char *SoAPassName = "weft-soa";

struct SoAOptions {
  /// Split at every field, at any size and whatever it costs.
  bool Force = false;
  /// Say nothing of what was left alone, since a link will look again.
  bool Quiet = false;
  /// It is known that nothing will be inlined afterwards, or that a link's
  /// inliner will run. Under opt, neither is.
  bool IsLast = false, IsBeforeInliner = false;
};

/// Returns whether it changed \p M.
bool splitStructArrays(llvm::Module &M, llvm::ModuleAnalysisManager &AM,
                       SoAOptions Options);

/// Whether \p L walks an array of structs. Gathers and shuffles in it would fix
/// the layout before a link could see every use.
bool walksStructs(const llvm::Loop &L);

} // namespace weft

#endif // WEFT_PROGRAM_SOA_H
