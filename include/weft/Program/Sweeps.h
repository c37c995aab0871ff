//===- Sweeps.h - Loops that walk along arrays ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Cheap guesses about which loops could share a pass over memory. They decide
/// what is tried, and never what is legal.
///
//===----------------------------------------------------------------------===//

#ifndef WEFT_PROGRAM_SWEEPS_H
#define WEFT_PROGRAM_SWEEPS_H

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/PassManager.h"
#include <map>

namespace llvm {
class Loop;
} // namespace llvm

namespace weft {

/// Arrays, each named by the argument, global or other object from which a
/// chain of loads leads to it.
using Roots = llvm::SmallSetVector<const llvm::Value *, 4>;

bool overlap(const Roots &A, const Roots &B);

/// Whether \p V plainly moves with an index of \p L or of a loop inside it.
bool followsIndex(const llvm::Value *V, const llvm::Loop &L,
                  unsigned Depth = 0);

/// What \p L walks along. It is a *sweep* if that is anything. A loop whose
/// every iteration calls out of the module is none.
Roots getSweptRoots(const llvm::Loop &L);

/// Whether \p L hands a value other than an index from one iteration to the
/// next.
bool carriesState(const llvm::Loop &L);

/// Remembers what functions sweep, on any of their paths.
class SweepIndex {
public:
  explicit SweepIndex(llvm::FunctionAnalysisManager &AM) : AM(AM) {}

  /// What \p Call may sweep, in terms of its caller.
  Roots get(const llvm::CallBase &Call, unsigned Depth = 0);

  /// Whether two sweeps or calls at one level of the loops of \p F share a
  /// root.
  bool mayHaveChain(llvm::Function &F);

private:
  const Roots &get(llvm::Function &F, unsigned Depth);

  llvm::FunctionAnalysisManager &AM;
  std::map<std::pair<const llvm::Function *, unsigned>, Roots> Known;
};

} // namespace weft

#endif // WEFT_PROGRAM_SWEEPS_H
