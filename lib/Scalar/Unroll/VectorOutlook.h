//===- VectorOutlook.h - Guesses at what the vectorizer will do -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// These guide profit only: a wrong answer costs speed or size, nothing else.
///
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_SCALAR_UNROLL_VECTOROUTLOOK_H
#define WEFT_LIB_SCALAR_UNROLL_VECTOROUTLOOK_H

namespace llvm {
class Instruction;
class Loop;
class ScalarEvolution;
} // namespace llvm

namespace weft {

/// Whether \p L is free of what stops the vectorizer outright: early exits,
/// calls, ordered accesses, and carried values other than inductions,
/// reductions and values handed to the next iteration. Inner loops count as
/// straight code, and dependences through memory are not looked at.
bool isLikelyToVectorize(const llvm::Loop &L, llvm::ScalarEvolution &SE);

/// Whether \p I decides an address or a branch in \p L, so that vector code
/// would need gathers or masks for it.
bool isInVectorizersWay(const llvm::Instruction &I, const llvm::Loop &L);

/// Whether each access in \p Nest moves by a few elements at most from one
/// iteration of the enclosing loop to the next.
bool isWalkedDenselyByParent(const llvm::Loop &Nest, llvm::ScalarEvolution &SE);

} // namespace weft

#endif // WEFT_LIB_SCALAR_UNROLL_VECTOROUTLOOK_H
