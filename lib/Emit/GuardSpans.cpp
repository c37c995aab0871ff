//===- GuardSpans.cpp - Tests of ranges, shapes and overlap ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The guard takes the least and greatest value of each subscript, and tests:
///  1. that parameters keep their limits, and the context and ranges hold;
///  2. that no stride is negative, so those extremes give the extreme bytes;
///  3. for an array that is written, that what the inner subscripts span fits
///     in one step of the next, so different subscripts mean different bytes;
///  4. that the bytes of a written array lie apart from those of any other.
/// Where a statement does not run, its extremes have some arbitrary value. That
/// can only widen a span. The rows of a jagged array have no span in common,
/// and are scanned at the end.
///
//===----------------------------------------------------------------------===//

#include "GuardBuilder.h"
#include "weft/Support/Limits.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include <cmath>

using namespace llvm;
using namespace weft;

Formula GuardBuilder::convert(isl_ast_expr *E) {
  std::optional<Formula> Result = Formula::from(N, isl::manage(E));
  HasFailed |= !Result;
  return Result.value_or(0);
}

Formula GuardBuilder::toFormula(const isl::pw_aff &Function) {
  return convert(isl_ast_build_expr_from_pw_aff(Build.get(), Function.copy()));
}

Formula GuardBuilder::toTest(const isl::set &Holds, const isl::set &Given) {
  isl::ast_build Outer = isl::manage(isl_ast_build_from_context(Given.copy()));
  return convert(isl_ast_build_expr_from_set(
      Outer.get(), Holds.gist(Given).coalesce().release()));
}

void GuardBuilder::testLimits() {
  for (auto [Position, P] : enumerate(N.Parameters)) {
    Formula Value = Formula::from(N, Polynomial::parameter(Position));
    Tests.push_back(atMost(-P.Limit, Value));
    Tests.push_back(atMost(Value, P.Limit));
  }
}

void GuardBuilder::insert(SmallVectorImpl<isl::pw_aff> &List,
                          const isl::pw_aff &New, bool IsHigh) const {
  auto Covers = [&](const isl::pw_aff &A, const isl::pw_aff &B) {
    return isl_pw_aff_plain_is_equal(A.get(), B.get()) == isl_bool_true ||
           isSubset(B.domain().intersect(Context),
                    IsHigh ? A.ge_set(B) : A.le_set(B));
  };
  if (any_of(List, [&](const isl::pw_aff &Old) { return Covers(Old, New); }))
    return;
  erase_if(List, [&](const isl::pw_aff &Old) { return Covers(New, Old); });
  List.push_back(New);
}

/// Makes \p E cover \p Value to \p Value + \p Past on all of \p Domain.
void GuardBuilder::widen(Extremes &E, const isl::set &Domain, unsigned Depth,
                         const Polynomial &Value, int64_t Past) {
  int64_t Constant = Value.getConstant();
  Polynomial Moving = Value - Constant;
  auto Found = find_if(Known, [&](const Solved &S) {
    return S.Value == Moving && isPlainlyEqual(S.Domain, Domain);
  });
  if (Found == Known.end()) {
    isl::set Values = Domain.intersect_params(Context).apply(
        isl::map::from_aff(N.toAff(Moving, Depth)));
    if (isEmpty(Values))
      return;
    Found = Known.insert(Found, {Domain, Moving, Values.dim_min(0).coalesce(),
                                 Values.dim_max(0).coalesce()});
  }
  insert(E.Lows, addConstant(Found->Low, Constant), false);
  insert(E.Highs, addConstant(Found->High, Constant + Past), true);
}

Span GuardBuilder::toSpan(const Extremes &E) {
  auto Combine = [&](Formula::KindType Kind, ArrayRef<isl::pw_aff> Functions) {
    std::vector<Formula> Values;
    for (const isl::pw_aff &Function : Functions)
      Values.push_back(toFormula(Function));
    return Values.empty() ? Formula() : Formula::make(Kind, std::move(Values));
  };
  return {Combine(Formula::Min, E.Lows), Combine(Formula::Max, E.Highs)};
}

void GuardBuilder::testRange(const RangeAssumption &Range) {
  // The value is a sum of products of parameters, each times an affine function
  // of the indices. The product is not negative unless the function is
  // constant.
  Span Sum;
  for (const auto &[Factors, Function] : Range.Value.groupByParameters()) {
    Extremes E;
    widen(E, Range.Domain, Range.Depth, Function);
    Span Part = toSpan(E);
    Formula Product = Formula::from(N, Polynomial(Factors, 1));
    Sum = {Sum.Low + Product * Part.Low, Sum.High + Product * Part.High};
  }
  // That takes y * n and -y * k for unrelated. Index by index, it is y * (n -
  // k).
  Polynomial Fixed =
      Range.Value.substituteDims(SmallVector<Polynomial>(Range.Depth));
  if (any_of(seq(Range.Depth), [&](unsigned Dim) {
        return Range.Value.getDimCoefficient(Dim).terms().size() > 1;
      })) {
    Span Other{Formula::from(N, Fixed), Formula::from(N, Fixed)};
    for (unsigned Dim = 0; Dim < Range.Depth; ++Dim) {
      Extremes E;
      widen(E, Range.Domain, Range.Depth, Polynomial::dim(Dim));
      Span Index = toSpan(E);
      Formula Step = Formula::from(N, Range.Value.getDimCoefficient(Dim));
      std::vector<Formula> Ends = {Step * Index.Low, Step * Index.High};
      Other = {Other.Low + Formula::make(Formula::Min, Ends),
               Other.High + Formula::make(Formula::Max, Ends)};
    }
    Sum = {Formula::make(Formula::Max, {Sum.Low, Other.Low}),
           Formula::make(Formula::Min, {Sum.High, Other.High})};
  }
  Tests.push_back(atMost(Range.Low, Sum.Low));
  Tests.push_back(atMost(Sum.High, Range.High));
  RangeWaves.push_back(std::max(getWave(Sum.Low), getWave(Sum.High)));
}

/// Whether the last subscript is sure to span more than a row.
bool GuardBuilder::leavesRow(const Array &A, const Extremes &Columns) const {
  if (A.Rank < (A.Rows ? 3 : 2) || !A.Strides[A.Rank - 2].isAffine())
    return false;
  isl::pw_aff Length = N.toAff(A.Strides[A.Rank - 2].divideExactly(A.Unit), 0);
  Length = isl::manage(isl_pw_aff_project_domain_on_params(Length.release()));
  return any_of(Columns.Lows, [&](const isl::pw_aff &Low) {
    return any_of(Columns.Highs, [&](const isl::pw_aff &High) {
      return isSubset(Context, High.sub(Low).ge_set(Length));
    });
  });
}

/// Yields the offset of the first byte that is accessed, and of the one after
/// the last.
Span GuardBuilder::testShape(const Array &A, ArrayRef<Extremes> Subscripts,
                             bool IsWritten) {
  Span Bytes{0, A.Unit};
  for (unsigned Position = A.Rank; Position-- > A.Rows.has_value();) {
    Formula Stride = Formula::from(N, A.Strides[Position]);
    if (Position + 1 < A.Rank)
      Tests.push_back(atMost(IsWritten ? Bytes.High - Bytes.Low : 0, Stride));
    Tests.push_back(atMost(0, Stride));
    Span Steps = toSpan(Subscripts[Position]);
    Bytes = {Bytes.Low + Steps.Low * Stride, Bytes.High + Steps.High * Stride};
  }
  // Offsets that differ by 2^64 would be one address.
  if (Formula Size = Bytes.High - Bytes.Low; Size.mayOverflowAnywhere())
    Tests.push_back(atMost(0, Size));
  return Bytes;
}

void GuardBuilder::testApart(const Span &A, const Span &B) {
  Tests.push_back(Formula::make(
      Formula::Or, {atMost(A.High, B.Low), atMost(B.High, A.Low)}));
}

Formula GuardBuilder::getAddress(unsigned Id, unsigned AddressBits) {
  return {Formula::Address, Id, std::ldexp(1.0, std::min(AddressBits, 63U))};
}

std::vector<WatchedAccess> weft::getMemoryAccesses(const Nest &N) {
  std::vector<WatchedAccess> All = N.Watched;
  for (const Statement &S : N.Statements)
    for (const AccessUse &Use : N.getAccesses(S))
      if (N.isMemory(Use.Element))
        All.push_back({Use, S.Domain, S.getDepth()});
  return All;
}

std::optional<NoGuard> GuardBuilder::testArrays(Guard &Result,
                                                unsigned AddressBits) {
  std::map<unsigned, SmallVector<Extremes, 2>> Subscripts;
  for (const auto &[Use, Domain, Depth] : getMemoryAccesses(N)) {
    const Access &Element = Use.Element;
    const Array &A = N.Arrays[Element.Array];
    if (Use.IsWrite)
      Written.insert(Element.Array);
    Subscripts[Element.Array].resize(A.Rank);
    for (auto [Position, E] : enumerate(Subscripts[Element.Array]))
      if (Position || !A.Rows)
        widen(E, Domain, Depth, Element.Subscripts[Position],
              Position + 1 == A.Rank ? Element.Bytes / A.Unit - 1 : 0);
  }

  std::map<unsigned, isl::set> Rows = getRows(N);
  std::map<unsigned, Span> Addresses;
  std::vector<RowScan> Scans;
  for (const auto &[Id, Ranges] : Subscripts) {
    const Array &A = N.Arrays[Id];
    if (Written.count(Id) && leavesRow(A, Ranges.back()))
      return NoGuard{Reason::SubscriptLeavesRow, Id};
    size_t Before = Tests.size();
    Span Bytes = testShape(A, Ranges, Written.count(Id));
    if (A.Rows) {
      isl::set Used = Rows[Id].intersect_params(Context);
      Scans.push_back({Id, toFormula(Used.dim_min(0).coalesce()),
                       toFormula(Used.dim_max(0).coalesce()), Bytes});
      continue;
    }
    if (A.IsTemporary)
      continue;
    Formula Base = getAddress(Id, AddressBits);
    Span Own = {Base + Bytes.Low, Base + Bytes.High};
    if (AddressBits < 64) {
      Tests.push_back(atMost(0, Own.Low));
      Tests.push_back(atMost(Own.High, int64_t(1) << AddressBits));
    }
    ArrayWaves[Id] = getWave(Own.Low + Own.High);
    for (const Formula &Test : drop_begin(Tests, Before))
      ArrayWaves[Id] = std::max(ArrayWaves[Id], getWave(Test));
    for (const auto &[Other, Its] : Addresses)
      if (needsTest(Other, Id)) {
        Result.Separated.emplace_back(Other, Id);
        testApart(Own, Its);
      }
    Addresses[Id] = std::move(Own);
  }
  std::optional<NoGuard> Refused =
      Scans.empty()
          ? std::nullopt
          : addScans(Result, std::move(Scans), Addresses, AddressBits);
  if (Result.Separated.size() > limits::OverlapTests)
    return NoGuard{Reason::TooManyPointers};
  return Refused;
}
