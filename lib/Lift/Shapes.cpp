//===- Shapes.cpp - Subscripts from byte offsets --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Shapes.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/bit.h"
#include <cmath>
#include <numeric>

using namespace llvm;
using namespace weft;

/// Constant strides closer than this factor belong to one dimension, as in
/// a[2 * i] or a[i][i].
constexpr int64_t LeastRowLength = 4;
/// Larger coefficients come from arithmetic that is meant to wrap.
constexpr uint64_t MaxCoefficient = uint64_t(1) << 44;

static const Polynomial::Term &getLead(const Polynomial &P) {
  return P.terms().front();
}

/// The strides of all indices, the likeliest to be the length of a row first.
static SmallVector<Polynomial> getCandidates(ArrayRef<RawAccess> Accesses) {
  // A lone index may walk a diagonal; one of several is more to be trusted.
  std::map<Polynomial, bool> IsTrusted;
  for (const RawAccess &A : Accesses)
    for (unsigned Dim = 0; Dim < A.In->getDepth(); ++Dim)
      if (Polynomial Stride = A.Offset.getDimCoefficient(Dim); !Stride.isZero())
        IsTrusted[Stride * (getLead(Stride).Coefficient < 0 ? -1 : 1)] |=
            !has_single_bit(A.Offset.getDimMask());
  auto Candidates = to_vector(make_first_range(IsTrusted));
  SmallVector<Polynomial> Sorted(Candidates.begin(), Candidates.end());
  auto GetRank = [&](const Polynomial &P) {
    return std::tuple(!IsTrusted[P], P.terms().size(),
                      -countr_zero(P.getContent()));
  };
  stable_sort(Sorted, [&](const Polynomial &A, const Polynomial &B) {
    return GetRank(A) < GetRank(B);
  });
  return Sorted;
}

/// The strides above \p Unit, outermost first.
static SmallVector<Polynomial, 3> chooseStrides(ArrayRef<RawAccess> Accesses,
                                                int64_t Unit) {
  SmallVector<Polynomial, 3> Strides;
  for (const Polynomial &Candidate : getCandidates(Accesses)) {
    int64_t Factor = getLead(Candidate).Coefficient;
    auto *Twin = find_if(Strides, [&](const Polynomial &Chosen) {
      int64_t Other = getLead(Chosen).Coefficient;
      return getLead(Chosen).Factors == getLead(Candidate).Factors &&
             (!Chosen.isConstant() ||
              std::max(Factor, Other) <
                  LeastRowLength * std::min(Factor, Other));
    });
    if (Twin == Strides.end()) {
      if (!Candidate.isConstant() || Factor >= LeastRowLength * Unit)
        Strides.push_back(Candidate);
      continue;
    }
    // Steps of two rows and of three mean that there are single rows.
    int64_t Other = getLead(*Twin).Coefficient;
    int64_t Excess = Other / std::gcd(Factor, Other);
    if (Twin->getContent() % (Excess * Unit) == 0 &&
        (!Twin->isConstant() || Other == Excess * Factor))
      *Twin = Twin->divideExactly(Excess);
  }
  stable_sort(Strides, [](const Polynomial &A, const Polynomial &B) {
    if (A.getDegree() != B.getDegree())
      return A.getDegree() > B.getDegree();
    return A.isConstant() && A.getConstant() > B.getConstant();
  });
  return Strides;
}

/// Takes the affine multiples of \p Stride out of \p Rest.
static Polynomial extract(Polynomial &Rest, const Polynomial &Stride) {
  const Polynomial::Term &Lead = getLead(Stride);
  Polynomial Subscript;
  // Each round leaves only terms of lower order in place of those it takes.
  for (size_t Round = 0; Round < Stride.terms().size(); ++Round) {
    Polynomial Quotient;
    for (const Polynomial::Term &T : Rest.terms()) {
      std::optional<Monomial> Factors = divide(T.Factors, Lead.Factors);
      if (!Factors || Factors->size() > 1)
        continue;
      if (Stride.isConstant())
        Quotient +=
            Polynomial(*Factors, std::llround(double(T.Coefficient) /
                                              Lead.Coefficient * 0.999999));
      else if (T.Coefficient % Lead.Coefficient == 0)
        Quotient += Polynomial(*Factors, T.Coefficient / Lead.Coefficient);
    }
    Subscript += Quotient;
    Rest = Rest - Quotient * Stride;
  }
  return Subscript;
}

namespace {

class ShapeFinder {
public:
  ShapeFinder(Symbols &Names, ArrayRef<RawAccess> Accesses)
      : Names(Names), Accesses(Accesses) {}

  std::optional<Shape> find();

private:
  /// The least and greatest value of \p P at a sample.
  std::optional<std::pair<int64_t, int64_t>>
  getRange(const Polynomial &P, const Scope &In, Sample Kind) const;
  bool split(Shape &Result, const RawAccess &A);
  std::optional<unsigned> findOverrun(const Shape &Result) const;

  Symbols &Names;
  ArrayRef<RawAccess> Accesses;
};

} // namespace

std::optional<std::pair<int64_t, int64_t>>
ShapeFinder::getRange(const Polynomial &P, const Scope &In, Sample Kind) const {
  std::vector<int64_t> Values = Names.getSample(Kind);
  Polynomial Affine = P.substitute([&](Variable V) {
    return V.Kind == Variable::Parameter ? Polynomial(Values[V.Index])
                                         : Polynomial(V);
  });
  if (Affine.isConstant())
    return std::pair(Affine.getConstant(), Affine.getConstant());
  isl::set Domain = Names.N.fixParameters(In.Domain, Values);
  isl::aff Function = Names.N.toAff(Affine, In.getDepth());
  std::optional<int64_t> Low = getMinimum(Domain, Function);
  std::optional<int64_t> High = getMaximum(Domain, Function);
  if (!Low || !High)
    return std::nullopt;
  return std::pair(*Low, *High);
}

bool ShapeFinder::split(Shape &Result, const RawAccess &A) {
  SmallVector<Polynomial, 2> &Subscripts = Result.Subscripts.emplace_back();
  Polynomial Rest = A.Offset;
  for (const Polynomial &Stride : drop_end(Result.Strides)) {
    Polynomial Subscript = extract(Rest, Stride);
    // a[i][n - 1 - j] has just become a[i + 1][-1 - j]. Move it back, so that
    // the rest starts within the row.
    Sample Kind = Stride.isConstant() ? Sample::Small : Sample::Mixed;
    auto Length = getRange(Stride, *A.In, Kind);
    if (auto Range = getRange(Rest, *A.In, Kind);
        Range && Length && Length->first > 0 &&
        Rest.getDegree() <= Stride.getDegree() + Stride.isConstant()) {
      int64_t Rows = divideFloorSigned(Range->first, Length->first);
      // A step or two before the row is a neighbour, not the row above.
      if (Range->second >= 0 && Rows == -1)
        Rows = 0;
      Subscript += Rows;
      Rest = Rest - Stride * Rows;
    }
    Subscripts.push_back(std::move(Subscript));
  }
  Rest = Names.linearize(Rest);
  Subscripts.push_back(Rest.divideExactly(Result.Unit));
  return Rest.isAffine() && Rest.getContent() % Result.Unit == 0;
}

/// A constant stride that even a small run would step over.
std::optional<unsigned> ShapeFinder::findOverrun(const Shape &Result) const {
  for (auto [Position, Stride] : enumerate(drop_end(Result.Strides))) {
    if (!Stride.isConstant())
      continue;
    int64_t Low = INT64_MAX, High = INT64_MIN;
    for (auto [A, Subscripts] : zip(Accesses, Result.Subscripts)) {
      Polynomial Inner;
      for (unsigned At = Position + 1; At < Subscripts.size(); ++At)
        Inner += Subscripts[At] * Result.Strides[At];
      if (auto Range = getRange(Inner, *A.In, Sample::Small)) {
        Low = std::min(Low, Range->first);
        High = std::max(High, Range->second + A.Bytes);
      }
    }
    if (Low < High && High - Stride.getConstant() > Low)
      return Position;
  }
  return std::nullopt;
}

std::optional<Shape> ShapeFinder::find() {
  uint64_t Unit = 0;
  for (const RawAccess &A : Accesses) {
    if (A.Offset.uses(Variable::Atom) || A.Offset.multipliesDims() ||
        any_of(A.Offset.terms(), [](const Polynomial::Term &T) {
          return Polynomial(T.Coefficient).getContent() > MaxCoefficient;
        }))
      return std::nullopt;
    Unit = std::gcd(Unit, std::gcd<uint64_t>(A.Grain, A.Offset.getContent()));
  }
  Shape Result;
  Result.Unit = Unit;
  Result.Strides = chooseStrides(Accesses, Unit);
  for (const Polynomial &Stride : Result.Strides)
    Names.noteStride(Stride);
  // A length such as w - k + 1 may have been taken for k - w - 1.
  std::vector<int64_t> Values = Names.getSample(Sample::Mixed);
  for (Polynomial &Stride : Result.Strides)
    if (Stride.evaluate([&](Variable V) -> double { return Values[V.Index]; }) <
        0)
      Stride = Stride * -1;
  Result.Strides.push_back(int64_t(Unit));

  bool IsWritten = any_of(Accesses, std::mem_fn(&RawAccess::IsWrite));
  while (true) {
    Result.Subscripts.clear();
    if (!all_of(Accesses, [&](const RawAccess &A) { return split(Result, A); }))
      return std::nullopt;
    std::optional<unsigned> Overrun =
        IsWritten ? findOverrun(Result) : std::nullopt;
    if (!Overrun)
      return Result;
    Result.Strides.erase(Result.Strides.begin() + *Overrun);
  }
}

std::optional<Shape> weft::findShape(Symbols &Names,
                                     ArrayRef<RawAccess> Accesses) {
  return ShapeFinder(Names, Accesses).find();
}
