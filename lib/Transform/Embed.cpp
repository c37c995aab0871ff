//===- Embed.cpp - Indices for statements on an edge ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
///     for k < j: a[i][j] -= a[i][k] * a[k][j]
///     a[i][j] /= a[j][j]
///
/// The division has no index k, so no loop over k or its tiles can hold both
/// statements. As the instance k = j of one more loop, it can.
///
//===----------------------------------------------------------------------===//

#include "weft/Transform/Reindex.h"

using namespace llvm;
using namespace weft;

/// Gives \p S an index at \p Dim that always equals \p Value.
static void insertIndex(Nest &N, Statement &S, unsigned Dim, unsigned Loop,
                        const Polynomial &Value) {
  SmallVector<Polynomial, 4> Old = getDims(S.getDepth() + 1);
  Old.erase(Old.begin() + Dim);
  SmallVector<unsigned, 4> Loops = S.Loops;
  Loops.insert(Loops.begin() + Dim, Loop);
  reindex(N, S, Old, Loops);
  Polynomial Gap = Polynomial::dim(Dim) - Value.substituteDims(Old);
  for (const Polynomial &Side : {Gap, Gap * -1})
    S.Domain =
        S.Domain.intersect(getNonNegativeSet(N.toAff(Side, S.getDepth())));
}

/// The index of \p S, or its negation, that the last loop of \p Sum stays just
/// below.
static std::optional<Polynomial> findEnd(const Nest &N, const Statement &Sum,
                                         const Statement &S) {
  isl::set Domain = Sum.Domain.intersect_params(N.Context);
  Polynomial Last = Polynomial::dim(Sum.getDepth() - 1);
  for (const Polynomial &Index : getDims(S.getDepth()))
    for (int64_t Sign : {1, -1})
      if (getMaximum(Domain, N.toAff(Last - Index * Sign, Sum.getDepth())) ==
          -1)
        return Index * Sign;
  return std::nullopt;
}

/// Embeds the statement \p Id beside \p Lead, which writes the same array.
static void embed(Nest &N, const Nest &Source, unsigned Id,
                  const Statement &Lead) {
  Statement &S = N.Statements[Id];
  const Statement &Old = Source.Statements[Id];
  const Access &Target = Old.Target;
  // It finishes a sum.
  for (const Statement &Sum :
       reverse(ArrayRef(Source.Statements).take_front(Id)))
    if (Sum.Target == Target && Sum.getDepth() == Old.getDepth() + 1 &&
        getCommonDepth(Sum.Loops, Old.Loops) == Old.getDepth()) {
      if (std::optional<Polynomial> End = findEnd(Source, Sum, Old))
        insertIndex(N, S, S.getDepth(), Sum.Loops.back(), *End);
      break;
    }
  if (S.getDepth() + 1 != Lead.getDepth() || Target.Subscripts.size() < 2)
    return;

  // It lies on the diagonal, or in one row.
  const Polynomial &Row = Target.Subscripts[0];
  if (Row.getDimMask() && Row == Target.Subscripts[1])
    insertIndex(N, S, S.getDepth(), Lead.Loops[1], Row);
  else if (Row.isInvariant() &&
           Lead.Target.Subscripts[0] == Polynomial::dim(1) && !S.Loops.empty())
    insertIndex(N, S, 1, Lead.Loops[1], Row);
}

std::optional<Nest> weft::embedEdges(const Nest &Source) {
  Nest N = Source;
  for (auto [Id, S] : enumerate(Source.Statements)) {
    const Statement *Lead = &S;
    for (const Statement &Other : Source.Statements)
      if (Other.Target.Array == S.Target.Array &&
          getCommonDepth(Other.Loops, S.Loops) &&
          Other.getDepth() > Lead->getDepth())
        Lead = &Other;
    // A scalar's subscripts are the indices of its users.
    if (Lead != &S && all_of(Source.getAccesses(S), [&](const AccessUse &Use) {
          return Source.isMemory(Use.Element);
        }))
      embed(N, Source, Id, *Lead);
  }
  if (none_of(N.Statements, [](const Statement &S) { return S.Moved; }))
    return std::nullopt;
  return N;
}
