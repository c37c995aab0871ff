//===- LoopEdges.h - What differs at the ends of a loop -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_SCALAR_UNROLL_LOOPEDGES_H
#define WEFT_LIB_SCALAR_UNROLL_LOOPEDGES_H

#include "weft/Scalar/Peel.h"

namespace weft {

/// Whether \p I is of a kind that can be an edge test. It asks no analysis.
bool canBeEdgeTest(const llvm::Instruction &I, const llvm::Loop &L);

/// \p I as a test that peeling at most \p MaxCount iterations decides.
std::optional<EdgeTest> matchEdgeTest(llvm::Instruction &I, const llvm::Loop &L,
                                      unsigned MaxCount,
                                      llvm::ScalarEvolution &SE);

/// \p Phi as a variable that settles within \p MaxCount iterations.
std::optional<WrapAround> matchWrapAround(llvm::PHINode &Phi,
                                          const llvm::Loop &L,
                                          unsigned MaxCount,
                                          llvm::ScalarEvolution &SE);

} // namespace weft

#endif // WEFT_LIB_SCALAR_UNROLL_LOOPEDGES_H
