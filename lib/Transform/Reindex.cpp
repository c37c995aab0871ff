//===- Reindex.cpp - Gives a statement other indices ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Transform/Reindex.h"

using namespace llvm;
using namespace weft;

void weft::reindex(Nest &N, Statement &S, ArrayRef<Polynomial> Old,
                   ArrayRef<unsigned> Loops) {
  Statement::Position Source = S.getSource();
  for (Polynomial &Index : Source.Indices)
    Index = Index.substituteDims(Old);
  N.substitute(S, Old, Loops.size());
  S.Moved = std::move(Source);
  S.Loops = SmallVector<unsigned, 4>(Loops);
  N.Interiors.clear();
}

void weft::reindex(Nest &N, Statement &S, unsigned Dim, const Polynomial &Old) {
  SmallVector<Polynomial, 4> Indices = getDims(S.getDepth());
  Indices[Dim] = Old;
  reindex(N, S, Indices, S.Loops);
}
