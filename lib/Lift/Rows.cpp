//===- Rows.cpp - Pointers that are read from a table ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// In `a[i][j]` on a `T **` or a vector of vectors, the base of an access is
/// itself loaded, from a place in a table that is affine in the indices. The
/// guard sees to it that the table is not written, so it does not matter when.
///
//===----------------------------------------------------------------------===//

#include "Indices.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/DataLayout.h"

using namespace llvm;
using namespace weft;

/// How many phis may hand a row from one iteration to the next.
constexpr unsigned MaxHandOvers = 6;

std::optional<TableEntry> Indices::findEntry(Value *Pointer, const Scope &In,
                                             unsigned Depth) {
  if (auto *Load = dyn_cast<LoadInst>(Pointer)) {
    TableEntry Entry{nullptr, {}, {Load}};
    Result Offset = convertPointer(Load->getPointerOperand(), In, Entry.Table);
    if (!Offset || !Names.isInvariant(Entry.Table) ||
        Load->getPointerAddressSpace() != 0 ||
        !(Names.isInRegion(Load) || Names.Fixed.isCurrent(*Load)))
      return std::nullopt;
    Entry.Offset = *Offset;
    return Entry;
  }

  // LLVM keeps a row for the next iteration, which would load it again.
  auto *Phi = dyn_cast<PHINode>(Pointer);
  const Loop *L =
      Phi ? Names.Analyses.LI.getLoopFor(Phi->getParent()) : nullptr;
  std::optional<unsigned> Dim = L ? findDim(L, In) : std::nullopt;
  if (!Dim || L->getHeader() != Phi->getParent() || Depth == MaxHandOvers)
    return std::nullopt;
  std::optional<TableEntry> Entry =
      findEntry(Names.strip(Phi->getIncomingValueForBlock(L->getLoopLatch())),
                In, Depth + 1);
  if (!Entry || Entry->Offset.getDimMask() >> (*Dim + 1) ||
      Entry->Offset.uses(Variable::Atom))
    return std::nullopt;
  Entry->Offset = Entry->Offset.substituteDim(*Dim, Polynomial::dim(*Dim) - 1);
  for (auto [Input, From] : zip(Phi->incoming_values(), Phi->blocks())) {
    if (L->contains(From))
      continue;
    std::optional<TableEntry> Start =
        findEntry(Names.strip(Input), In, Depth + 1);
    if (!Start || Start->Table != Entry->Table ||
        Start->Offset != Entry->Offset.substituteDim(*Dim, Loops[L].First))
      return std::nullopt;
    append_range(Entry->Loads, Start->Loads);
  }
  return Entry;
}

std::optional<Row> Indices::convertRow(Value *Pointer, const Scope &In) {
  std::optional<TableEntry> Entry = findEntry(Pointer, In, 0);
  if (!Entry || !Entry->Offset.isAffine() ||
      Entry->Offset.uses(Variable::Atom) || Entry->Offset.isInvariant())
    return std::nullopt;
  int64_t Constant = Entry->Offset.getConstant();
  uint64_t Stride = (Entry->Offset - Constant).getContent();
  if (!isUInt<16>(Stride) ||
      Names.getMagnitude(Entry->Offset, In) > SafeMagnitude)
    return std::nullopt;
  int64_t Field =
      Constant - divideFloorSigned(Constant, int64_t(Stride)) * Stride;
  return Row{{Entry->Table, int64_t(Stride), Field},
             (Entry->Offset - Field).divideExactly(Stride),
             std::move(Entry->Loads)};
}

std::optional<Row> Indices::getRow(Value *Pointer, const Scope &In) {
  refill();
  return convertRow(Pointer, In);
}

/// The bytes from \p Begin to \p End, if they are the first two pointers of one
/// entry, as in a std::vector. All rows are assumed to be equally long.
Indices::Result Indices::convertLength(Value *End, Value *Begin,
                                       const Scope &In) {
  auto *Load = dyn_cast<LoadInst>(End);
  if (!Load || !isa<LoadInst>(Begin))
    return std::nullopt;
  std::optional<Row> Last = convertRow(End, In), First = convertRow(Begin, In);
  if (!Last || !First || Last->Index != First->Index)
    return std::nullopt;
  Last->Of.Field -= Load->getDataLayout().getPointerSize();
  if (!(Last->Of == First->Of))
    return std::nullopt;
  return Names.getRowLength({First->Of, First->Index, Load, In});
}

/// \p Sum, if it is the distance between two pointers plus other terms. An
/// address by itself would make a poor parameter.
Indices::Result Indices::convertDistance(const SCEV &Sum, const Scope &In) {
  auto GetPointer = [&](const SCEV *S) -> Value * {
    const auto *Cast = dyn_cast<SCEVPtrToIntExpr>(S);
    const auto *Leaf =
        Cast ? dyn_cast<SCEVUnknown>(Cast->getOperand()) : nullptr;
    return Leaf ? Names.strip(Leaf->getValue()) : nullptr;
  };
  Value *End = nullptr, *Begin = nullptr;
  SmallVector<const SCEV *> Others = {SE.getZero(Sum.getType())};
  for (const SCEV *Term : Sum.operands()) {
    if (!End && GetPointer(Term))
      End = GetPointer(Term);
    else if (!Begin && isa<SCEVMulExpr>(Term) && Term->operands().size() == 2 &&
             Term->operands()[0]->isAllOnesValue() &&
             GetPointer(Term->operands()[1]))
      Begin = GetPointer(Term->operands()[1]);
    else
      Others.push_back(Term);
  }
  if (!End || !Begin)
    return std::nullopt;
  const SCEV *Remainder = SE.getAddExpr(Others);
  const SCEV *Distance = SE.getMinusSCEV(&Sum, Remainder);
  if (Names.isInvariant(Distance))
    Names.noteSizes(Distance);
  Result Length = Names.isInvariant(Distance) ? Names.getParameter(Distance)
                                              : convertLength(End, Begin, In);
  Result Rest = Length ? convert(Remainder, In) : std::nullopt;
  return Rest ? Result(*Length + *Rest) : std::nullopt;
}
