//===- Forward.cpp - Removes temporary arrays -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
///     for i: t[i] = f(a[i])
///     for i: b[i] = g(t[i])      =>      for i: b[i] = g(f(a[i]))
///
/// The producer of a read is the last statement before it that writes the
/// array. Its value replaces the read if:
///  1. it has no condition, and nothing in it must run exactly once;
///  2. its subscripts tell which of its instances wrote the element, in the
///     same iteration of the loops that the two share, and that one exists;
///  3. from the start of its own loops up to the read, no other statement
///     writes the element, and none writes what the value is computed from.
/// The second may be assumed of the parameters, for the guard to test.
///
//===----------------------------------------------------------------------===//

#include "weft/Transform/Forward.h"

using namespace llvm;
using namespace weft;

/// A value that is read several times is computed as often. It may cost this
/// many more cycles, which is about what a trip through memory does.
constexpr double MaxExtraCycles = 8;
constexpr size_t MaxNodes = 400;

/// The indices of \p Producer that write \p Element, in terms of the reader's.
static std::optional<SmallVector<Polynomial, 4>>
findInstance(const Statement &Producer, const Access &Element,
             unsigned Shared) {
  if (Producer.Target.Type != Element.Type)
    return std::nullopt;
  SmallVector<Polynomial, 4> Indices = getDims(Shared);
  for (unsigned Dim = Shared; Dim < Producer.getDepth(); ++Dim) {
    for (auto [Written, Read] :
         zip(Producer.Target.Subscripts, Element.Subscripts)) {
      int64_t Step = Written.getDimCoefficient(Dim).getConstant();
      if (Written.getDimMask() >> Dim != 1 || Indices.size() > Dim)
        continue;
      Polynomial Gap =
          Read - Written.substituteDim(Dim, 0).substituteDims(Indices);
      if (Gap.getContent() % std::abs(Step) == 0)
        Indices.push_back(Gap.divideExactly(Step));
    }
    if (Indices.size() == Dim)
      return std::nullopt;
  }
  for (auto [Written, Read] :
       zip(Producer.Target.Subscripts, Element.Subscripts))
    if (Written.substituteDims(Indices) != Read)
      return std::nullopt;
  return Indices;
}

/// Whether a statement from \p First on may write \p Element before the
/// statement \p Reader reads it, in one iteration of their first \p Shared
/// loops.
static bool isOverwritten(const Nest &N, unsigned First, unsigned Reader,
                          const Access &Element, unsigned Shared,
                          std::optional<unsigned> Except) {
  const Statement &R = N.Statements[Reader];
  for (unsigned Id = First; Id < N.Statements.size(); ++Id) {
    const Statement &W = N.Statements[Id];
    unsigned Common = getCommonDepth(W.Loops, R.Loops);
    if (Id == Except || W.Target.Array != Element.Array)
      continue;
    isl::map Pairs =
        equateOuter(N.getConflicts(W.Target, W.Domain, Element, R.Domain),
                    std::min(Shared, Common));
    for (unsigned Dim = Shared; Dim < Common; ++Dim) {
      if (!isEmpty(Pairs.order_lt(isl::dim::in, Dim, isl::dim::out, Dim)))
        return true;
      Pairs = Pairs.equate(isl::dim::in, Dim, isl::dim::out, Dim);
    }
    if (Id < Reader && !isEmpty(Pairs))
      return true;
  }
  return false;
}

/// The value that the statement \p Reader finds in \p Element.
static std::optional<ExprId> forward(Nest &N, unsigned Reader,
                                     const Access &Element) {
  unsigned Id = Reader;
  while (Id > 0 && N.Statements[Id - 1].Target.Array != Element.Array)
    --Id;
  if (Id-- == 0)
    return std::nullopt;
  const Statement &R = N.Statements[Reader];
  Statement Producer = N.Statements[Id];
  unsigned Shared = getCommonDepth(Producer.Loops, R.Loops);
  auto Indices = findInstance(Producer, Element, Shared);
  if (!Indices || !Producer.Conditions.empty() || Producer.Errno ||
      Element.Bytes != N.Arrays[Element.Array].Unit)
    return std::nullopt;

  unsigned First = Id;
  while (First > 0 &&
         getCommonDepth(N.Statements[First - 1].Loops, Producer.Loops) > Shared)
    --First;
  N.substitute(Producer, *Indices, R.getDepth());
  if (isOverwritten(N, First, Reader, Element, Shared, Id))
    return std::nullopt;
  for (ExprId Node : N.getExprs(Producer)) {
    const Expr &E = N[Node];
    if (E.Op == Operation::Lookup)
      N.Interiors.erase(E.Origin);
    if (E.Op == Operation::Sqrt ||
        (E.Kind == Expr::Read &&
         ((!N.isMemory(E.From) && N.Arrays[E.From.Array].Rank > Shared) ||
          isOverwritten(N, First, Reader, E.From, Shared, std::nullopt))))
      return std::nullopt;
  }

  // A likely run must have written all that is read.
  isl::set Unwritten = R.Domain.subtract(Producer.Domain).params();
  isl::set Context = N.Context.subtract(Unwritten).coalesce();

  if (countPieces(Context) > countPieces(N.Context) ||
      isEmpty(N.fixParameters(N.Context, N.getEstimates()).intersect(Context)))
    return std::nullopt;
  N.Context = Context;
  return Producer.Value;
}

static double getCycles(const Nest &N, ExprId Value) {
  double Cycles = 0;
  for (ExprId Node : N.getUsualExprs(Value))
    Cycles += N[Node].Kind == Expr::Read ? 0.5 : getInfo(N[Node].Op).Cycles;
  return Cycles;
}

/// Whether every read of \p Array could be replaced, and its stores removed.
static bool removeArray(Nest &N, unsigned Array) {
  double Cycles = 0, Dearest = 0;
  unsigned Deepest = 0;
  for (unsigned Id = 0; Id < N.Statements.size(); ++Id) {
    std::map<Access, ExprId> Values;
    for (const auto &[Element, IsWrite] : N.getAccesses(N.Statements[Id])) {
      if (Element.Array != Array)
        continue;
      if (IsWrite) {
        Deepest = std::max(Deepest, N.Statements[Id].getDepth());
        continue;
      }
      std::optional<ExprId> Value = forward(N, Id, Element);
      // In a deeper loop, each value would be computed many times.
      if (!Value || (N.Statements[Id].getDepth() > Deepest &&
                     N[*Value].Kind == Expr::Apply))
        return false;
      Values[Element] = *Value;
      Cycles += getCycles(N, *Value);
      Dearest = std::max(Dearest, getCycles(N, *Value));
    }
    Statement &S = N.Statements[Id];
    for (const AccessUse &Use : N.getAccesses(S))
      if (Use.Element.Array == Array)
        N.Watched.push_back({Use, S.Domain, S.getDepth()});
    N.rewrite(S, [&](Expr &E) {
      if (E.Kind == Expr::Read && Values.count(E.From))
        E = N[Values[E.From]];
    });
    if (N.isLargerThan(S, MaxNodes) || Cycles - Dearest > MaxExtraCycles)
      return false;
  }
  // A call that sets errno must stay even if its value is not needed.
  auto Writes = [&](const Statement &S) { return S.Target.Array == Array; };
  if (any_of(N.Statements, [&](const Statement &S) {
        return Writes(S) && (S.Errno || N[S.Value].Op == Operation::Sqrt);
      }))
    return false;
  erase_if(N.Statements, Writes);
  return Deepest != 0;
}

std::optional<Nest> weft::forwardTemporaries(const Nest &N) {
  std::optional<Nest> Result;
  for (auto [Id, A] : enumerate(N.Arrays)) {
    if (!A.IsTemporary)
      continue;
    Nest Trial = Result ? *Result : N;
    if (removeArray(Trial, Id) && !Trial.Statements.empty()) {
      Trial.Arrays[Id].IsRemoved = true;
      Result = std::move(Trial);
    }
  }
  return Result;
}
