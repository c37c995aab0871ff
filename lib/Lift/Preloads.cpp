//===- Preloads.cpp - What the guard must read from memory ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Up to its first read of a cell, the source depends only on what it has read
/// before. So the guard may read a cell that might be invalid once it knows:
///  1. those earlier cells, which is why it goes in the source's order;
///  2. that they meet the assumptions, and that the read is then reached;
///  3. that no store on the way overwrites one of them, and no exit on the way
///     depends on a later cell.
///
//===----------------------------------------------------------------------===//

#include "Preloads.h"
#include "weft/Support/SourceNames.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/Loads.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;
using namespace weft;

namespace {

class PreloadBuilder {
public:
  explicit PreloadBuilder(const Memory &Accesses)
      : Accesses(Accesses), Control(Accesses.Control), Names(Accesses.Names),
        N(Names.N) {}

  std::optional<Refusal> build();

private:
  bool isAlwaysValid(LoadInst &Load) const;
  std::optional<unsigned> watch(ArrayRef<LoadInst *> Loads);
  void noteEarlierStores(Preload &Read, Point At) const;
  Polynomial atStart(Polynomial P, const Place &At) const;
  isl::set getFirstRuns(const Place &At) const;
  isl::set getRuns(const Place &At) const;
  bool mayExitFirst(const Place &At) const;
  bool add(LoadInst &Load, std::optional<unsigned> Array,
           const RowLength *Length);
  bool addOtherRows();
  unsigned getWave(Value *V) const;
  unsigned getWave(const SCEV *S) const;
  void setWaves();
  void markSizeWriters();

  const Memory &Accesses;
  const Flow &Control;
  Symbols &Names;
  Nest &N;
  /// For the value that stands for a cell: the preloads up to its own.
  DenseMap<const Value *, unsigned> Waves;
  /// The arrays whose stores might overwrite a cell, or the end of a row.
  std::set<unsigned> Suspects;
  /// The uses of lengths so far, and the later ones of each table whose first
  /// row the guard has yet to read.
  SmallVector<RowLength, 0> Lengths, Unread;
};

} // namespace

bool PreloadBuilder::isAlwaysValid(LoadInst &Load) const {
  return !Names.isInRegion(getUnderlyingObject(Load.getPointerOperand())) &&
         isDereferenceableAndAlignedPointer(Load.getPointerOperand(),
                                            Load.getType(), Load.getAlign(),
                                            Load.getDataLayout());
}

/// Adds an array for the cell that \p Loads read, if a store might change it.
std::optional<unsigned> PreloadBuilder::watch(ArrayRef<LoadInst *> Loads) {
  std::set<unsigned> Writers;
  for (LoadInst *Load : Loads)
    Accesses.findWriters(*Load, Writers);
  if (Writers.empty())
    return std::nullopt;
  Suspects.insert(Writers.begin(), Writers.end());

  LoadInst &Load = *Loads.front();
  unsigned Id = N.Arrays.size();
  unsigned Bytes = Load.getDataLayout().getTypeStoreSize(Load.getType());
  N.Arrays.push_back(
      {"c" + std::to_string(Id), Array::Memory, 1, Bytes, {int64_t(Bytes)}});
  N.Arrays.back().IsCell = true;
  Names.Origins.Arrays.push_back(
      {Load.getPointerOperand(), &Load, Load.getAlign()});
  N.Watched.push_back({{{Id, {0}, Bytes}, false}, N.getUniverse(0), 0});
  for (unsigned Other = 0; Other < Id; ++Other)
    if (!Writers.count(Other))
      N.KnownDisjoint.emplace(Other, Id);
  return Id;
}

void PreloadBuilder::noteEarlierStores(Preload &Read, Point At) const {
  unsigned End = At.At->Number;
  for (const ArrayAccess &Made : Accesses.getAccesses()) {
    Point Store = Control.getPoint(Made.Origin);
    if (!Made.IsWrite || !Suspects.count(Made.Element.Array) ||
        (At < Store && (At.dominates(Store) ||
                        !getCommonDepth(At.At->Loops, Store.At->Loops))))
      continue;
    Read.StoredBefore.insert(Made.Element.Array);
    End = std::max(End, Store.At->Number + 1);
  }
  for (auto [Position, Range] : enumerate(N.Ranges))
    if (Range.Place < End)
      Read.Ranges.push_back(Position);
}

/// \p P in the first iteration of each loop around \p At.
Polynomial PreloadBuilder::atStart(Polynomial P, const Place &At) const {
  for (unsigned Dim = At.getDepth(); Dim-- > 0;)
    P = P.substituteDim(Dim, Control.getLoop(At.Loops[Dim]).First);
  return P;
}

/// The parameters for which \p At runs in the first iteration of its loops.
isl::set PreloadBuilder::getFirstRuns(const Place &At) const {
  isl::set First = At.Domain;
  for (auto [Dim, Id] : enumerate(At.Loops))
    First = First.intersect(getNonNegativeSet(Names.toPwAff(
        Control.getLoop(Id).First - Polynomial::dim(Dim), At.getDepth())));
  return First.params();
}

/// The parameters for which \p At runs at all.
isl::set PreloadBuilder::getRuns(const Place &At) const {
  // The header of a loop runs whatever the bound, which may not be known yet.
  isl::set Domain = At.Domain;
  for (unsigned Id : reverse(At.Loops)) {
    const FlowLoop &Loop = Control.getLoop(Id);
    if (Domain.get() != Loop.Header->Domain.get())
      break;
    Domain = Loop.Entered;
  }
  return Domain.params();
}

/// Whether an iteration that skips \p At may go on to abort or throw. That may
/// depend on a cell that the guard reads later.
bool PreloadBuilder::mayExitFirst(const Place &At) const {
  return any_of(Control.getSideExits(), [&](const Place *Exit) {
    unsigned Depth = getCommonDepth(At.Loops, Exit->Loops);
    return Depth && Exit->Number > At.Number && !At.dominates(*Exit) &&
           !isSubset(
               projectOnOuter(Exit->Domain, Depth).intersect_params(N.Context),
               projectOnOuter(At.Domain, Depth));
  });
}

/// \p Load is the source's first read of a cell, or of the end of a row.
bool PreloadBuilder::add(LoadInst &Load, std::optional<unsigned> Array,
                         const RowLength *Length) {
  Point At = Control.getPoint(&Load);
  Preload Read{Array};
  Binding::PreloadOrigin Origin{&Load};
  if (Length || !isAlwaysValid(Load)) {
    // Of the lengths of rows, only the first row's is known so far. Another may
    // take an exit in a loop that runs to its end before this read.
    if (!At.At->Tests.empty() || (!Control.getSideExits().empty() &&
                                  any_of(Lengths, [&](const RowLength &Use) {
                                    return Use.Index.getDimMask() >>
                                           getCommonDepth(Use.In.Loops,
                                                          At.At->Loops);
                                  })))
      return false;
    Read.Runs = Length || !Lengths.empty() || mayExitFirst(*At.At)
                    ? getFirstRuns(*At.At)
                    : getRuns(*At.At);
    if (!Names.assume(*Read.Runs))
      return false;
    noteEarlierStores(Read, At);
  }
  if (Length) {
    Polynomial Index = atStart(Length->Index, *At.At);
    if (!Index.isInvariant())
      return false;
    Origin.Table = Length->Of.Table;
    Origin.Offset = Index * Length->Of.Stride + Length->Of.Field;
    Read.Parameter = Length->Parameter;
    Lengths.push_back(*Length);
    Accesses.findWriters(Load, Suspects);
  }
  N.Preloads.push_back(std::move(Read));
  Names.Origins.Preloads.push_back(Origin);
  Waves[Names.strip(&Load)] = N.Preloads.size();
  return true;
}

/// Rows are assumed to be equally long, but only the scans test that. So the
/// guard first reads each row whose length the source has asked for by now.
bool PreloadBuilder::addOtherRows() {
  auto GetStart = [&](const RowLength &Use) {
    return atStart(Use.Index, *Control.getPoint(Use.Load).At);
  };
  for (RowLength &Use : std::exchange(Unread, {})) {
    if (any_of(Lengths, [&](const RowLength &Old) {
          return Old.Of == Use.Of && GetStart(Old) == GetStart(Use);
        })) {
      Lengths.push_back(Use);
      continue;
    }
    std::optional<unsigned> Own = Names.addEqualLength(Use.Parameter);
    if (!Own)
      return false;
    Use.Parameter = *Own;
    if (!add(*Use.Load, std::nullopt, &Use))
      return false;
  }
  return true;
}

unsigned PreloadBuilder::getWave(Value *V) const {
  SmallSetVector<Value *, 8> Parts;
  Parts.insert(Names.strip(V));
  unsigned Wave = 0;
  for (size_t At = 0; At < Parts.size(); ++At) {
    if (!Names.isInRegion(Parts[At]))
      continue;
    if (isa<LoadInst>(Parts[At]))
      Wave = std::max(Wave, Waves.contains(Parts[At]) ? Waves.at(Parts[At])
                                                      : UINT_MAX);
    else
      for (Value *Operand : cast<Instruction>(Parts[At])->operands())
        Parts.insert(Names.strip(Operand));
  }
  return Wave;
}

unsigned PreloadBuilder::getWave(const SCEV *S) const {
  unsigned Wave = 0;
  SCEVExprContains(S, [&](const SCEV *Part) {
    if (const auto *Leaf = dyn_cast<SCEVUnknown>(Part))
      Wave = std::max(Wave, getWave(Leaf->getValue()));
    return false;
  });
  return Wave;
}

void PreloadBuilder::setWaves() {
  for (auto [Position, Read] : enumerate(N.Preloads))
    if (Read.Parameter)
      N.Parameters[*Read.Parameter].Wave = Position + 1;
  for (auto [P, Origin] : zip(N.Parameters, Names.Origins.Parameters))
    if (Origin)
      P.Wave = getWave(Origin);
    else if (P.Definition)
      P.Wave = N.getWave(*P.Definition);
  for (auto [A, Origin] : zip(N.Arrays, Names.Origins.Arrays))
    if (A.Kind == Array::Memory)
      A.Wave = std::max(getWave(Origin.Base), N.getWave(Origin.Start));
}

void PreloadBuilder::markSizeWriters() {
  SmallSetVector<Value *, 16> Parts;
  for (const SCEV *Origin : Names.Origins.Parameters)
    if (Origin)
      SCEVExprContains(Origin, [&](const SCEV *Part) {
        if (const auto *Leaf = dyn_cast<SCEVUnknown>(Part))
          Parts.insert(Names.strip(Leaf->getValue()));
        return false;
      });
  std::set<unsigned> Writers;
  for (const RowLength &Use : Names.getLengths()) {
    Parts.insert(Names.strip(Use.Of.Table));
    Accesses.findWriters(*Use.Load, Writers);
  }
  for (size_t At = 0; At < Parts.size(); ++At)
    if (Names.isInRegion(Parts[At]))
      for (Value *Operand : cast<Instruction>(Parts[At])->operands())
        Parts.insert(Names.strip(Operand));
  for (Instruction *I : Control.getInstructions())
    if (isa<LoadInst>(I) && Parts.contains(Names.strip(I)))
      Accesses.findWriters(*cast<LoadInst>(I), Writers);
  for (unsigned Id : Writers)
    if (std::optional<RowTable> &Table = N.Arrays[Id].Rows)
      Table->MayHitSizes = true;
}

std::optional<Refusal> PreloadBuilder::build() {
  MapVector<Value *, SmallVector<LoadInst *, 2>> Cells;
  SmallVector<LoadInst *> Order;
  for (Instruction *I : Control.getInstructions())
    if (auto *Load = dyn_cast<LoadInst>(I); Load && Names.isCell(*Load)) {
      Cells[Names.strip(Load)].push_back(Load);
      Order.push_back(Load);
    } else if (Load && Names.findLength(*Load)) {
      Order.push_back(Load);
    }
  DenseMap<Value *, std::optional<unsigned>> Arrays;
  for (const auto &[Content, Loads] : Cells)
    Arrays[Content] = watch(Loads);

  // What is known without a risk comes first, so that it can vouch for the
  // rest.
  std::stable_partition(Order.begin(), Order.end(), [&](LoadInst *Load) {
    return !Names.isInRegion(Names.strip(Load)) || isAlwaysValid(*Load);
  });
  std::set<unsigned> Measured;
  for (LoadInst *Load : Order) {
    const RowLength *Length = Names.findLength(*Load);
    Value *Content = Names.strip(Load);
    if (Length && !Measured.insert(Length->Parameter).second) {
      Unread.push_back(*Length);
      continue;
    }
    if (!Length && (!Names.isInRegion(Content) || Waves.contains(Content)))
      continue;
    Value *Address = Length ? Length->Of.Table : Load->getPointerOperand();
    if (getWave(Address) > N.Preloads.size() || !addOtherRows() ||
        !add(*Load, Arrays.lookup(Content), Length))
      return Refusal(Reason::ReloadedUnderCondition, {}, Load->getDebugLoc());
  }
  setWaves();
  for (unsigned Id : Suspects)
    N.Arrays[Id].MayHitCells = true;
  if (!Lengths.empty())
    markSizeWriters();
  bool IsKnown =
      all_of(N.Parameters,
             [&](const Parameter &P) { return P.Wave <= N.Preloads.size(); }) &&
      all_of(N.Arrays,
             [&](const Array &A) { return A.Wave <= N.Preloads.size(); }) &&
      all_of(enumerate(Names.Origins.Preloads), [&](const auto &Entry) {
        return N.getWave(Entry.value().Offset) <= Entry.index();
      });
  if (!IsKnown)
    return Refusal(Reason::ReloadedUnderCondition);
  return std::nullopt;
}

std::optional<Refusal> weft::addPreloads(const Memory &Accesses) {
  return PreloadBuilder(Accesses).build();
}
