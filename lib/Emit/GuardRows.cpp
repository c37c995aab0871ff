//===- GuardRows.cpp - What the guard asks of jagged arrays ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "GuardBuilder.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace weft;

std::map<unsigned, isl::set> weft::getRows(const Nest &N) {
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

/// Whether a row of \p A can keep the source from reading later entries of some
/// table, which then need not exist: by its length, or by a store to a size.
static bool mayCutShort(const Array &A) {
  return A.Rows->Length || A.MayHitCells;
}

/// Whether the source takes the same row of all \p Scans at the same time.
static bool goInStep(const Nest &N, ArrayRef<RowScan> Scans) {
  SmallVector<Polynomial> Indices;
  for (const WatchedAccess &Made : getMemoryAccesses(N))
    if (is_contained(map_range(Scans, std::mem_fn(&RowScan::Array)),
                     Made.Use.Element.Array))
      Indices.push_back(Made.Use.Element.Subscripts[0]);
  std::map<unsigned, isl::set> Rows = getRows(N);
  auto GetRows = [&](const RowScan &Scan) {
    return Rows[Scan.Array].intersect_params(N.Context);
  };
  return all_equal(Indices) && all_of(Scans, [&](const RowScan &Scan) {
           return isSubset(GetRows(Scan), GetRows(Scans.front())) &&
                  isSubset(GetRows(Scans.front()), GetRows(Scan));
         });
}

/// Puts first the scans that vouch for the tables of the others. False if in
/// any order one might run past its table.
static bool orderScans(const Nest &N, std::vector<RowScan> &Scans) {
  auto End = std::stable_partition(
      Scans.begin(), Scans.end(),
      [&](const RowScan &Scan) { return mayCutShort(N.Arrays[Scan.Array]); });
  auto Begin =
      std::stable_partition(Scans.begin(), End, [&](const RowScan &Scan) {
        return N.Arrays[Scan.Array].Rows->IsWhole;
      });
  if (End - Begin < 2)
    return true;
  MutableArrayRef<RowScan> Leading(&*Begin, End - Begin);
  // Within one row the source asks for the lengths before it stores.
  bool InStep = goInStep(N, Leading);
  auto GetRank = [&](const RowScan &Scan) {
    const Array &A = N.Arrays[Scan.Array];
    return A.Rows->Length ? N.Parameters[*A.Rows->Length].Wave : UINT_MAX;
  };
  stable_sort(Leading, [&](const RowScan &A, const RowScan &B) {
    return GetRank(A) < GetRank(B);
  });
  for (RowScan &Scan : Leading.drop_front())
    Scan.IsInStep = InStep;
  for (auto [Position, Scan] : enumerate(Leading))
    for (const RowScan &Later : Leading.drop_front(Position + 1))
      if (const RowTable &Its = *N.Arrays[Later.Array].Rows;
          !InStep &&
          (Its.MayHitSizes ||
           (Its.Length && !N.Arrays[Scan.Array].Rows->IsReadThrough)))
        return false;
  return true;
}

std::optional<NoGuard>
GuardBuilder::addScans(Guard &Result, std::vector<RowScan> Scans,
                       const std::map<unsigned, Span> &Addresses,
                       unsigned AddressBits) {
  if (count_if(Scans, [&](const RowScan &Scan) {
        return N.Arrays[Scan.Array].MayHitCells;
      }) > 1)
    return NoGuard{Reason::TooManyPointers};
  if (!orderScans(N, Scans))
    return NoGuard{Reason::ReloadedUnderCondition};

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
    if (Table.Length)
      TableWaves[*Table.Length] =
          getWave(Tables.back().Low + Tables.back().High);
    if (mayCutShort(N.Arrays[Scan.Array]))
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
