//===- Reindex.h - Steps that rewrite statements ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// These give statements other indices, or cut their domains in pieces. Each
/// instance keeps its place in the order of the source, so the dependences stay
/// what they are, and the checker still judges any schedule. Each yields
/// nothing if it finds nothing to do.
///
//===----------------------------------------------------------------------===//

#ifndef WEFT_TRANSFORM_REINDEX_H
#define WEFT_TRANSFORM_REINDEX_H

#include "weft/Dependence/Dependences.h"

namespace weft {

/// Gives \p S new indices, in \p Loops. \p Old has the old ones in their terms.
void reindex(Nest &N, Statement &S, llvm::ArrayRef<Polynomial> Old,
             llvm::ArrayRef<unsigned> Loops);
/// The same for the index \p Dim alone.
void reindex(Nest &N, Statement &S, unsigned Dim, const Polynomial &Old);

/// Turns round the outermost loops that walk their arrays downwards, where
/// others walk them upwards and no dependence is in the way.
std::optional<Nest> reverseSweeps(const Dependences &Deps);

/// Adds the least constants to the outermost indices that let their loops fuse.
std::optional<Nest> shiftForFusion(const Dependences &Deps);

/// In a loop that sweeps its arrays again and again, adds a multiple of its
/// index to the next index of each statement, so that the two can be tiled.
std::optional<Nest> skewInTime(const Dependences &Deps);

/// Adds a multiple of the row to the column of each recurrence that runs along
/// both, so that neighbouring rows can advance side by side.
std::optional<Nest> skewWavefronts(const Dependences &Deps);

/// Counts each loop over a window from the window's centre, so that its bounds
/// no longer move with that.
std::optional<Nest> centreWindows(const Dependences &Deps);

/// Gives the statements that finish an element of a factorization, or set one
/// row of a grid, the indices that they lack beside the deepest statements.
std::optional<Nest> embedEdges(const Nest &N);

/// Cuts a loop where it writes an element that all its iterations read, and a
/// statement with clamped subscripts into its interior and its border.
std::optional<Nest> splitIndexSets(const Dependences &Deps);

} // namespace weft

#endif // WEFT_TRANSFORM_REINDEX_H
