//===- Sizes.cpp - Estimated trip counts ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Sizes.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace weft;

/// For an index that the estimates leave without a bound.
constexpr int64_t UnknownTrips = 100;

/// The least value of the index \p Dim in \p Set, and the number of values.
static std::pair<int64_t, int64_t> getRange(const isl::set &Set, unsigned Dim) {
  std::optional<int64_t> Low = toInteger(Set.dim_min_val(Dim));
  std::optional<int64_t> High = toInteger(Set.dim_max_val(Dim));
  if (!Low || !High)
    return {Low.value_or(0), UnknownTrips};
  return {*Low, *High - *Low + 1};
}

static StatementSize estimateSize(const Nest &N, const Statement &S,
                                  ArrayRef<int64_t> Estimates) {
  // The hull has no holes for the middle to fall into.
  isl::set Domain =
      N.fixParameters(S.Domain, Estimates).project_out_all_params();
  Domain = isl::manage(isl_set_from_basic_set(
      isl_set_simple_hull(isl_set_remove_divs(Domain.release()))));
  StatementSize Size;
  if (Domain.is_null())
    return {1, SmallVector<double, 4>(S.getDepth(), 1)};

  SmallVector<int64_t, 4> Middle;
  isl::set Slice = Domain;
  for (unsigned Dim = 0; Dim < S.getDepth(); ++Dim) {
    auto [Low, Count] = getRange(Slice, Dim);
    Size.Instances *= Count;
    Middle.push_back(Low + Count / 2);
    if (isl::set Next = fix(Slice, isl_dim_set, Dim, Middle[Dim]);
        !Next.is_null())
      Slice = Next;
  }
  for (unsigned Dim = 0; Dim < S.getDepth(); ++Dim) {
    isl::set Line = Domain;
    for (unsigned Other = 0; Other < S.getDepth(); ++Other)
      if (Other != Dim)
        Line = fix(Line, isl_dim_set, Other, Middle[Other]);
    Size.Trips.push_back(getRange(Line, Dim).second);
  }
  return Size;
}

std::vector<StatementSize> weft::estimateSizes(const Nest &N) {
  SmallVector<int64_t> Estimates = N.getEstimates();
  std::vector<StatementSize> Sizes;
  for (auto [Id, S] : enumerate(N.Statements)) {
    bool IsRepeat = Id && isPlainlyEqual(N.Statements[Id - 1].Domain, S.Domain);
    Sizes.push_back(IsRepeat ? Sizes.back() : estimateSize(N, S, Estimates));
  }
  return Sizes;
}
