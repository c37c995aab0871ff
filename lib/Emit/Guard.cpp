//===- Guard.cpp - The test in front of a fast version --------------------===//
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

#include "weft/Emit/Guard.h"
#include "weft/Support/Limits.h"
#include "llvm/ADT/STLExtras.h"
#include <cmath>

using namespace llvm;
using namespace weft;

namespace {

/// Functions of the parameters, the least or greatest of which is wanted.
struct Extremes {
  SmallVector<isl::pw_aff, 2> Lows, Highs;
};

class GuardBuilder {
public:
  GuardBuilder(const Nest &N, const isl::set &Context)
      : N(N), Context(Context),
        Build(isl::manage(isl_ast_build_from_context(Context.copy()))) {}

  Formula toFormula(const isl::pw_aff &Function);
  Formula toTest(const isl::set &Holds, const isl::set &Given);
  void testLimits();
  void testRange(const RangeAssumption &Range);
  std::optional<NoGuard> testArrays(Guard &Result, unsigned AddressBits);

  /// Moves into one stage the tests that need at most \p Preloads.
  void addStage(Guard &Result, unsigned Preloads);
  unsigned getWave(const Formula &F) const;
  bool canPreload(const Preload &Read, unsigned Position) const;

  std::vector<Formula> Tests;
  bool HasFailed = false;

private:
  Formula convert(isl_ast_expr *E);
  void insert(SmallVectorImpl<isl::pw_aff> &List, const isl::pw_aff &New,
              bool IsHigh) const;
  void widen(Extremes &E, const isl::set &Domain, unsigned Depth,
             const Polynomial &Value, int64_t Past = 0);
  Span toSpan(const Extremes &E);
  bool leavesRow(const Array &A, const Extremes &Columns) const;
  Span testShape(const Array &A, ArrayRef<Extremes> Subscripts, bool IsWritten);
  void testApart(const Span &A, const Span &B);
  std::optional<NoGuard> addScans(Guard &Result, std::vector<RowScan> Scans,
                                  const std::map<unsigned, Span> &Addresses,
                                  unsigned AddressBits);
  bool needsTest(unsigned A, unsigned B) const {
    return (Written.count(A) || Written.count(B)) &&
           !N.KnownDisjoint.count(std::minmax(A, B));
  }

  const Nest &N;
  isl::set Context;
  isl::ast_build Build;
  struct Solved {
    isl::set Domain;
    Polynomial Value;
    isl::pw_aff Low, High;
  };
  std::vector<Solved> Known;
  std::set<unsigned> Written;
  /// The preloads that the tests of each array, and of each range, need.
  std::map<unsigned, unsigned> ArrayWaves;
  std::vector<unsigned> RangeWaves;
};

} // namespace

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
    return S.Value == Moving &&
           isl_set_plain_is_equal(S.Domain.get(), Domain.get()) ==
               isl_bool_true;
  });
  if (Found == Known.end()) {
    isl::set Values = Domain.intersect_params(Context).apply(
        isl::map::from_aff(N.toAff(Moving, Depth)));
    if (isEmpty(Values))
      return;
    Found = Known.insert(Found, {Domain, Moving, Values.dim_min(0).coalesce(),
                                 Values.dim_max(0).coalesce()});
  }
  auto Shift = [&](const isl::pw_aff &Function, int64_t By) {
    return Function.add_constant(
        isl::manage(isl_val_int_from_si(N.getIsl().get(), By)));
  };
  insert(E.Lows, Shift(Found->Low, Constant), false);
  insert(E.Highs, Shift(Found->High, Constant + Past), true);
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

static Formula getAddress(unsigned Id, unsigned AddressBits) {
  return {Formula::Address, Id, std::ldexp(1.0, std::min(AddressBits, 63U))};
}

static std::vector<WatchedAccess> getMemoryAccesses(const Nest &N) {
  std::vector<WatchedAccess> All = N.Watched;
  for (const Statement &S : N.Statements)
    for (const AccessUse &Use : N.getAccesses(S))
      if (N.Arrays[Use.Element.Array].Kind == Array::Memory)
        All.push_back({Use, S.Domain, S.getDepth()});
  return All;
}

/// { [row] }, for each jagged array.
static std::map<unsigned, isl::set> getRows(const Nest &N) {
  std::map<unsigned, isl::set> Rows;
  for (const auto &[Use, Domain, Depth] : getMemoryAccesses(N)) {
    if (!N.Arrays[Use.Element.Array].Rows)
      continue;
    isl::set Own = Domain.apply(N.toMap(Use.Element.Subscripts[0], Depth));
    isl::set &All = Rows.try_emplace(Use.Element.Array, Own).first->second;
    All = All.unite(Own).coalesce();
  }
  return Rows;
}

std::optional<NoGuard>
GuardBuilder::addScans(Guard &Result, std::vector<RowScan> Scans,
                       const std::map<unsigned, Span> &Addresses,
                       unsigned AddressBits) {
  // A store to a row may cut the source short, so that later entries of a table
  // need not exist. The rows that can do that are cleared first, one by one.
  auto IsSuspect = [&](const RowScan &S) {
    return N.Arrays[S.Array].MayHitCells;
  };
  if (std::stable_partition(Scans.begin(), Scans.end(), IsSuspect) >
      Scans.begin() + 1)
    return NoGuard{Reason::TooManyPointers};

  std::vector<Span> Tables;
  for (const RowScan &Scan : Scans) {
    const RowTable &Table = *N.Arrays[Scan.Array].Rows;
    Formula Start = getAddress(Scan.Array, AddressBits) + Table.Field;
    Tables.push_back({Start + Scan.First * Table.Stride,
                      Start + Scan.Last * Table.Stride +
                          AddressBits / 8 * (Table.Length ? 2 : 1)});
    Tests.push_back(atMost(Tables.back().Low, Tables.back().High));
    Tests.push_back(atMost(-int64_t(SafeMagnitude), Scan.Bytes.Low));
    Tests.push_back(atMost(Scan.Bytes.High, int64_t(SafeMagnitude)));
    if (IsSuspect(Scan))
      Tests.push_back(atMost(0, Scan.First));
    for (const auto &[Other, Its] : Addresses)
      if (Written.count(Other) && !N.Arrays[Other].IsTemporary)
        testApart(Tables.back(), Its);
  }
  for (auto [Position, Scan] : enumerate(Scans)) {
    if (Written.count(Scan.Array))
      Scan.Avoided = Tables;
    for (const auto &[Other, Its] : Addresses)
      if (needsTest(Scan.Array, Other)) {
        Result.Separated.emplace_back(Other, Scan.Array);
        Tests.push_back(atMost(Its.Low, Its.High));
        Scan.Avoided.push_back(Its);
      }
    for (unsigned Other = 0; Other <= Position; ++Other)
      if (needsTest(Scan.Array, Scans[Other].Array)) {
        Result.Separated.emplace_back(Scans[Other].Array, Scan.Array);
        Scan.Apart.push_back(Other);
      }
  }
  Result.Scans = std::move(Scans);
  return std::nullopt;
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

unsigned GuardBuilder::getWave(const Formula &F) const {
  unsigned Wave = F.Kind == Formula::Parameter ? N.Parameters[F.Value].Wave
                  : F.Kind == Formula::Address ? N.Arrays[F.Value].Wave
                                               : 0;
  for (const Formula &Operand : F.Operands)
    Wave = std::max(Wave, getWave(Operand));
  return Wave;
}

void GuardBuilder::addStage(Guard &Result, unsigned Preloads) {
  auto Ready = std::stable_partition(
      Tests.begin(), Tests.end(),
      [&](const Formula &Test) { return getWave(Test) > Preloads; });
  if (Ready != Tests.end())
    Result.Stages.push_back(
        {Preloads, Formula::make(Formula::And, {Ready, Tests.end()})});
  Tests.erase(Ready, Tests.end());
}

/// Whether all that the source does before it first reads \p Read can be tested
/// with the preloads before that one.
bool GuardBuilder::canPreload(const Preload &Read, unsigned Position) const {
  return all_of(Read.StoredBefore,
                [&](unsigned Id) {
                  return ArrayWaves.count(Id) && ArrayWaves.at(Id) <= Position;
                }) &&
         all_of(Read.Ranges,
                [&](unsigned Range) { return RangeWaves[Range] <= Position; });
}

/// What \p Set says of the parameters that are known after \p Preloads.
static isl::set projectOnKnown(const Nest &N, isl::set Set, unsigned Preloads) {
  Set = Set.align_params(N.getSpace(0));
  for (auto [Position, P] : enumerate(N.Parameters))
    if (P.Wave > Preloads)
      Set = Set.eliminate(isl::dim::param, Position, 1);
  return Set.coalesce();
}

/// The number of iterations that \p Worth describes, or \p Most if that is
/// less.
static Formula getWork(GuardBuilder &Builder, const Threshold &Worth,
                       int64_t Most) {
  int64_t MostExtent = int64_t(SafeMagnitude) / std::max<int64_t>(Most, 1);
  auto Cap = [](const Formula &Value, int64_t Limit) {
    // Where the sizes pass, no extent is negative.
    Formula Capped = Formula::make(Formula::Min, {Value, Limit});
    Capped.Magnitude = Limit;
    return Capped;
  };
  Formula Work = Worth.Extents.empty() ? Most : 1;
  for (const isl::pw_aff &Extent : Worth.Extents)
    Work =
        Cap(Work * Cap(Builder.toFormula(Extent), std::min(Most, MostExtent)),
            Most);
  return Work;
}

std::variant<Guard, NoGuard>
weft::makeGuard(const Nest &N, const Threshold &Worth, unsigned AddressBits) {
  Guard Result;
  isl::set Context = N.Context;
  for (const auto &[Id, Rows] : getRows(N))
    Context = Context.intersect(Rows.params()).coalesce();
  Result.Context = Context.intersect(Worth.Sizes).coalesce();
  if (isEmpty(Result.Context))
    return NoGuard{Reason::TooFewIterations};

  GuardBuilder Builder(N, Result.Context);
  isl::set Universe = N.getUniverse(0).params();
  SmallVector<Formula, 2> Cheap = {
      Builder.toTest(Worth.Sizes, Universe),
      atMost(Worth.Work, getWork(Builder, Worth, Worth.Work))};
  Builder.testLimits();
  for (const RangeAssumption &Range : N.Ranges)
    Builder.testRange(Range);
  std::optional<NoGuard> Refused = Builder.testArrays(Result, AddressBits);

  // Scanning a row costs about as much as this many iterations.
  constexpr int64_t WorkPerRow = 12, WorkPerStep = 4;
  Formula Work = getWork(Builder, Worth, int64_t(1) << 40), Rows;
  for (const RowScan &Scan : Result.Scans)
    Rows = Rows + (Scan.Last - Scan.First + 1) * WorkPerRow;
  if (!Result.Scans.empty())
    Builder.Tests.push_back(atMost(Rows, Work));
  Result.ScanSteps =
      Formula::make(Formula::FloorDiv, {Work, WorkPerStep}) + Rows;

  isl::set Tested = Universe;
  for (unsigned Position = 0; !Refused; ++Position) {
    while (!Cheap.empty() && Builder.getWave(Cheap.front()) <= Position) {
      Result.Stages.push_back({Position, Cheap.front()});
      if (Cheap.size() == 2)
        Tested = Tested.intersect(Worth.Sizes);
      Cheap.erase(Cheap.begin());
    }
    bool IsLast = Position == N.Preloads.size();
    if (!IsLast && !N.Preloads[Position].Runs)
      continue;
    isl::set Known = projectOnKnown(N, Result.Context, Position);
    if (!isSubset(Tested, Known))
      Builder.Tests.push_back(Builder.toTest(
          Known, IsLast ? Tested : projectOnKnown(N, Tested, Position)));
    if (!IsLast && (!isSubset(Known, *N.Preloads[Position].Runs) ||
                    !Builder.canPreload(N.Preloads[Position], Position) ||
                    (!isSubset(Tested, Known) &&
                     Builder.getWave(Builder.Tests.back()) > Position)))
      Refused = NoGuard{Reason::ReloadedUnderCondition};
    Tested = Known;
    Builder.addStage(Result, Position);
    if (IsLast)
      break;
  }
  if (Builder.HasFailed || N.getIsl().hasFailed())
    return NoGuard{Reason::OverBudget};
  if (Refused)
    return *Refused;
  return Result;
}
