//===- Split.cpp - Index-set splitting ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Support/Limits.h"
#include "weft/Transform/Reindex.h"

using namespace llvm;
using namespace weft;

/// Where \p S writes an element that it reads throughout its loop \p Dim, a
/// function of the indices that is zero in just that iteration.
static std::optional<Polynomial> findSpecial(const Dependences &Deps,
                                             const Statement &S, unsigned Id,
                                             unsigned Dim) {
  const Nest &N = Deps.getNest();
  for (const auto &[Element, IsWrite] : Deps.getAccesses(Id)) {
    if (IsWrite || Element.Array != S.Target.Array ||
        Element.getDimMask() >> Dim & 1)
      continue;
    for (auto [Written, Read] : zip(S.Target.Subscripts, Element.Subscripts)) {
      Polynomial Gap = Written - Read;
      if (Gap.getDimCoefficient(Dim).getContent() == 1 &&
          Gap.getDimMask() >> Dim == 1 &&
          !isEmpty(equateOuter(
              N.getConflicts(Element, S.Domain, S.Target, S.Domain), Dim)))
        return Gap;
    }
  }
  return std::nullopt;
}

/// The pieces of a scalar's users could no longer share its cells.
static bool usesScalarWithin(const Dependences &Deps, unsigned Id,
                             unsigned Dim) {
  return any_of(Deps.getAccesses(Id), [&](const AccessUse &Use) {
    const Array &A = Deps.getNest().Arrays[Use.Element.Array];
    return A.Kind != Array::Memory && A.Rank > Dim;
  });
}

/// Adds \p S as its interior, where its look-ups are accesses, and its border.
static bool splitBorder(Nest &N, const Statement &S,
                        std::vector<Statement> &Pieces) {
  Statement Inside = S, Border = S;
  bool IsClamped = false;
  N.rewrite(Inside, [&](Expr &E) {
    auto Plain = N.Interiors.find(E.Origin);
    if (E.Op != Operation::Lookup || Plain == N.Interiors.end())
      return;
    // The look-up may stand in a loop further out.
    isl::set Where = Plain->second.Where;
    Inside.Domain = Inside.Domain.intersect(Where.add_dims(
        isl::dim::set, S.getDepth() - isl_set_dim(Where.get(), isl_dim_set)));
    E = Expr();
    E.Kind = Expr::Read;
    E.From = Plain->second.Element;
    IsClamped = true;
  });
  if (!IsClamped || isEmpty(Inside.Domain.intersect_params(N.Context)))
    return false;
  Inside.Domain = Inside.Domain.coalesce().gist_params(N.Context);
  Border.Domain = S.Domain.subtract(Inside.Domain).coalesce();
  if (!isEmpty(Border.Domain))
    Pieces.push_back(std::move(Border));
  Pieces.push_back(std::move(Inside));
  return true;
}

std::optional<Nest> weft::splitIndexSets(const Dependences &Deps) {
  const Nest &Source = Deps.getNest();
  // By source loop, its depth and the cut.
  std::map<unsigned, std::pair<unsigned, Polynomial>> Cuts;
  for (auto [Id, S] : enumerate(Source.Statements))
    for (unsigned Dim = S.getDepth(); Dim-- > 0;)
      if (std::optional<Polynomial> Gap = findSpecial(Deps, S, Id, Dim)) {
        Cuts.try_emplace(S.Loops[Dim], Dim, *Gap);
        break;
      }
  for (auto [Id, S] : enumerate(Source.Statements))
    for (auto [Dim, Loop] : enumerate(S.Loops))
      if (usesScalarWithin(Deps, Id, Dim))
        Cuts.erase(Loop);
  if (Cuts.empty() && Source.Interiors.empty())
    return std::nullopt;

  Nest N = Source;
  std::vector<Statement> Pieces;
  bool Changed = false;
  for (const Statement &S : Source.Statements) {
    auto Loop =
        find_if(reverse(S.Loops), [&](unsigned L) { return Cuts.count(L); });
    if (Loop == S.Loops.rend()) {
      if (splitBorder(N, S, Pieces))
        Changed = true;
      else
        Pieces.push_back(S);
      continue;
    }
    const auto &[Dim, Cut] = Cuts[*Loop];
    Polynomial Gap = Cut * Cut.getDimCoefficient(Dim);
    auto AtLeast = [&](const Polynomial &P, int64_t Least) {
      return getNonNegativeSet(N.toAff(P - Least, S.getDepth()));
    };
    for (const isl::set &Side :
         {AtLeast(Gap * -1, 1), AtLeast(Gap, 0).intersect(AtLeast(Gap * -1, 0)),
          AtLeast(Gap, 1)}) {
      Statement Piece = S;
      Piece.Domain = S.Domain.intersect(Side);
      if (!isEmpty(Piece.Domain.intersect_params(N.Context)))
        Pieces.push_back(std::move(Piece));
    }
    Changed = true;
  }
  if (!Changed || Pieces.size() > limits::Statements)
    return std::nullopt;
  N.Statements = std::move(Pieces);
  return N;
}
