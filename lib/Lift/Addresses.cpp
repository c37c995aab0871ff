//===- Addresses.cpp - From pointers to arrays ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Memory.h"
#include "Rotation.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/MemoryLocation.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace weft;

unsigned Memory::getArray(const Address &At, Instruction &Use) {
  std::optional<RowSource> Source;
  if (At.InRow)
    Source = At.InRow->Of;
  std::vector<Binding::ArrayOrigin> &Arrays = Names.Origins.Arrays;
  for (auto [Id, Known] : enumerate(Arrays))
    if (Known.Base == At.Base && Sources[Id] == Source)
      return Id;
  Arrays.push_back({At.Base, &Use, Align(Value::MaximumAlignment)});
  Sources.push_back(Source);
  return Arrays.size() - 1;
}

/// Whether \p Pointer is one of the region's one ring of swapped pointers.
bool Memory::addRotation(Value *Pointer, Instruction &Use) {
  SmallVector<unsigned, 3> Ring;
  for (PHINode *Phi : findRotation(Names, Pointer))
    Ring.push_back(getArray({getStart(Names, *Phi)}, Use));
  if (Rotating.empty())
    Rotating = Ring;
  // Starting from another pointer, the ring is the same but turned.
  if (Ring.size() < 2 ||
      std::set(Ring.begin(), Ring.end()).size() < Ring.size())
    return false;
  std::rotate(Ring.begin(), find(Ring, Rotating.front()), Ring.end());
  return Ring == Rotating && Control.getLoop(0).First.isInvariant() &&
         !Control.getPoint(&Use).At->Loops.empty();
}

OrRefusal<Memory::Address> Memory::getAddress(Value *Pointer, Instruction &I,
                                              const Scope &In) {
  // The guard compares addresses as integers of one flat space.
  if (Pointer->getType()->getPointerAddressSpace() != 0 ||
      I.getDataLayout().getIndexSizeInBits(0) !=
          I.getDataLayout().getPointerSizeInBits(0))
    return Refusal(Reason::UnsupportedInstruction, "another address space",
                   I.getDebugLoc());
  Address At{nullptr};
  std::optional<Polynomial> Offset =
      Control.Values.getOffset(Pointer, In, At.Base);
  if (!At.Base)
    return refuseAccess(Reason::PointerVaries, At.Base, I);
  if (!Names.isInvariant(At.Base)) {
    At.InRow = Control.Values.getRow(At.Base, In);
    At.IsRotating = !At.InRow && Offset && addRotation(At.Base, I);
    if (At.InRow)
      At.Base = At.InRow->Of.Table;
    else if (At.IsRotating)
      At.Base = getStart(Names, *cast<PHINode>(At.Base));
    else
      return refuseAccess(Reason::PointerVaries, At.Base, I);
  }
  if (!Offset || Offset->uses(Variable::Atom) || Offset->multipliesDims())
    return refuseAccess(Reason::SubscriptNotAffine, At.Base, I);
  At.Offset = *Offset;
  return At;
}

/// If an earlier loop has filled the array of \p Load, which was just added,
/// with a function of its index, makes the loaded value known as an index.
void Memory::noteContent(LoadInst &Load) {
  const ArrayAccess &Read = Accesses.back();
  auto Fill = find_if(Accesses, [&](const ArrayAccess &Made) {
    return Made.IsWrite && Made.Element.Array == Read.Element.Array;
  });
  if (Fill == Accesses.end() || !Load.getType()->isIntegerTy() ||
      !isa<StoreInst>(Fill->Origin) ||
      Fill->Element.Type != Read.Element.Type || Sources[Read.Element.Array] ||
      Addresses.back().IsRotating)
    return;
  // With no loop around both, only a store between them could interfere.
  const Place &Filled = *Control.getPoint(Fill->Origin).At;
  const Place &Here = *Control.getPoint(&Load).At;
  if (Filled.getDepth() != 1 || !Filled.Tests.empty() ||
      getCommonDepth(Filled.Loops, Here.Loops))
    return;
  // That there is none is a guess here; build() makes sure.
  const Value *Object = getUnderlyingObject(Addresses.back().Base);
  if (any_of(Control.getInstructions(), [&](Instruction *I) {
        return I != Fill->Origin && isa<StoreInst, MemIntrinsic>(I) &&
               getUnderlyingObject(getUnscopedLocation(*I).Ptr) == Object;
      }))
    return;

  const Polynomial &Written = Addresses[Fill - Accesses.begin()].Offset;
  Polynomial Step = Written.getDimCoefficient(0);
  Polynomial Gap = Addresses.back().Offset - Written.substituteDim(0, 0);
  if (!Step.isConstant() || Step.getContent() < Read.Element.Bytes ||
      !Gap.isAffine() || Gap.getContent() % Step.getContent())
    return;
  Polynomial Index = Gap.divideExactly(Step.getConstant());
  Symbols::Checkpoint Saved = Names.save();
  std::optional<Polynomial> Stored = Control.Values.getValue(
      Names.Analyses.SE.getSCEV(Fill->Origin->getOperand(0)), Filled);
  isl::set Unfilled = Here.Domain.subtract(
      Filled.Domain.apply(Names.N.toMap(Index, Here.getDepth()).reverse()));
  if (Stored && !Stored->uses(Variable::Atom) &&
      Names.assume(Unfilled.params().gist(Names.N.Context).complement())) {
    Control.Values.addContent(&Load, Here, Stored->substituteDims(Index));
    FilledArrays.insert(Read.Element.Array);
  } else {
    Names.restore(Saved);
  }
}

/// Whether the guard can bound what \p Load reads.
bool Memory::addLookup(LoadInst &Load) {
  Symbols::Checkpoint Saved = Names.save();
  const Place &Here = *Control.getPoint(&Load).At;
  std::optional<Lookup> Parts =
      Control.Values.beginLookup(Load.getPointerOperand(), Here);
  OrRefusal<Address> At =
      Parts ? getAddress(Load.getPointerOperand(), Load, Parts->Reach)
            : Refusal(Reason::SubscriptNotAffine);
  Control.Values.endLookup();
  // Whatever its subscript, a read stays within its object.
  auto *Table =
      dyn_cast<GlobalVariable>(getUnderlyingObject(Load.getPointerOperand()));
  if (!At && Table && Table->hasDefinitiveInitializer() &&
      Table->getAddressSpace() == 0) {
    const DataLayout &DL = Load.getDataLayout();
    int64_t Last = DL.getTypeAllocSize(Table->getValueType()) -
                   DL.getTypeStoreSize(Load.getType());
    Parts = {Control.Values.enter(Here, ~0U, 0, std::max<int64_t>(Last, 0)),
             {std::nullopt},
             1U << Here.getDepth()};
    At = Address{Table, Polynomial::dim(Here.getDepth())};
  }
  // Data may pick a column, but rows that it never picks need not exist.
  if (!At || At->IsRotating ||
      (At->InRow && At->InRow->Index.getDimMask() & Parts->DataMask) ||
      any_of(zip(Accesses, Addresses), [&](const auto &Other) {
        return std::get<0>(Other).IsWrite &&
               std::get<1>(Other).Base == At->Base;
      })) {
    Names.restore(Saved);
    return false;
  }
  add({&Load, false, Parts->Reach, {}, true}, *At, Load.getType(),
      Load.getAlign());
  Lookups.try_emplace(&Load, std::move(*Parts));
  return true;
}

/// Whether the source loads the pointer of \p Used in all of \p In, whatever
/// the data, so that the guard may.
bool Memory::isRowSure(const Row &Used, const Scope &In) const {
  auto IsUnconditional = [&](const Row &R) {
    return all_of(R.Loads, [&](LoadInst *Load) {
      const Place *At = Control.getPoint(Load).At;
      return !Names.isInRegion(Load) || (At && At->Tests.empty());
    });
  };
  auto GetRows = [&](const Row &R, const Scope &Of) {
    return Of.Domain.apply(Names.N.toMap(R.Index, Of.getDepth()));
  };
  return IsUnconditional(Used) ||
         any_of(zip(Accesses, Addresses), [&](const auto &Other) {
           const std::optional<Row> &Its = std::get<1>(Other).InRow;
           return Its && Its->Of == Used.Of && IsUnconditional(*Its) &&
                  isSubset(GetRows(Used, In),
                           GetRows(*Its, std::get<0>(Other).In));
         });
}

std::optional<Refusal> Memory::checkRows() {
  Nest &N = Names.N;
  for (auto [Made, At] : zip(Accesses, Addresses)) {
    if (!At.InRow)
      continue;
    if (!isRowSure(*At.InRow, Made.In))
      return Refusal(Reason::ReloadedUnderCondition, {},
                     Made.Origin->getDebugLoc());
  }
  for (const RowLength &Use : Names.getLengths()) {
    unsigned Id = find(Sources, Use.Of) - Sources.begin();
    const Place *At = Control.getPoint(Use.Load).At;
    if (Id == Sources.size() || !At || !At->Tests.empty() ||
        getCommonDepth(At->Loops, Use.In.Loops) < At->getDepth())
      return Refusal(Reason::BoundNotAffine, {}, Use.Load->getDebugLoc());
    Array &A = N.Arrays[Id];
    A.Rows->Length = Use.Parameter;
    Access Start{Id, SmallVector<Polynomial, 2>(A.Rank), A.Unit};
    Start.Subscripts.front() = Use.Index;
    N.Watched.push_back({{Start, false}, Use.In.Domain, Use.In.getDepth()});
  }
  vouchForTables();
  return std::nullopt;
}

/// The source's own distance from \p Table to another pointer, as in size().
static Value *findExtent(const Flow &Control, Value *Table) {
  Symbols &Names = Control.Names;
  const BasicBlock *Header = Names.R.Loops.front()->getHeader();
  for (BasicBlock &Block : *Names.R.Blocks.front()->getParent())
    for (Instruction &I : Block)
      if (Value *Begin = nullptr;
          match(&I, m_Sub(m_PtrToInt(m_Value()), m_PtrToInt(m_Value(Begin)))) &&
          Names.strip(Begin) == Table && Names.isInvariant(&I) &&
          (Control.getPoint(&I).At ||
           Names.Analyses.DT.properlyDominates(&Block, Header)))
        return &I;
  return nullptr;
}

/// A short row of one table may keep the source from the later entries of
/// another, which then need not exist. Notes the tables where that cannot be.
void Memory::vouchForTables() {
  Nest &N = Names.N;
  if (Names.getLengths().empty() ||
      Sources.size() - count(Sources, std::nullopt) < 2)
    return;
  auto GetRows = [&](const Polynomial &Index, const Scope &In) {
    return In.Domain.apply(N.toMap(Index, In.getDepth()))
        .intersect_params(N.Context);
  };
  for (auto [Id, Source] : enumerate(Sources)) {
    if (!Source)
      continue;
    isl::set Rows = isl::set::empty(N.getSpace(1));
    for (const ArrayAccess &Made : Accesses)
      if (Made.Element.Array == Id)
        Rows = Rows.unite(GetRows(Made.Element.Subscripts[0], Made.In));
    const RowLength *First = nullptr;
    for (const RowLength &Use : Names.getLengths())
      if (Use.Of == *Source) {
        Rows = Rows.unite(GetRows(Use.Index, Use.In));
        First = First ? First : &Use;
      }
    RowTable &Table = *N.Arrays[Id].Rows;
    Table.IsReadThrough = First && Control.getSideExits().empty() &&
                          isSubset(Rows, GetRows(First->Index, First->In));
    Value *Extent = findExtent(Control, Source->Table);
    if (!Extent)
      continue;
    Polynomial Entry = Polynomial::dim(0) * Table.Stride + Table.Field;
    Polynomial Bytes = Names.getParameter(Names.Analyses.SE.getSCEV(Extent));
    isl::set Outside = getNonNegativeSet(N.toAff(Entry - Bytes, 1));
    Table.IsWhole = Names.assume(
        Rows.intersect(Outside).params().gist(N.Context).complement());
  }
}
