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
