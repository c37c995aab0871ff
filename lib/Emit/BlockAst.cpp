//===- BlockAst.cpp - The bounds of a tile in registers -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Every set here is { [one value for each loop of the block's path] }. Its
/// constraints become intervals directly: asking isl for code that tells full
/// tiles from partial ones would cost far more time and size.
///
//===----------------------------------------------------------------------===//

#include "weft/Emit/BlockAst.h"
#include "weft/Dependence/InnerLoop.h"
#include <isl/constraint.h>

using namespace llvm;
using namespace weft;

/// Further out than any index, and safe to add to one.
constexpr int64_t Far = int64_t(1) << 59;

/// Each is tested for every tile.
constexpr size_t MaxIrregular = 24;

namespace {

class BlockBuilder {
public:
  BlockBuilder(const CheckedSchedule &Checked, BlockAst &Result,
               const isl::set &Context)
      : Checked(Checked), N(Checked.getNest()), Result(Result),
        Block(Result.Loops), Count(Block.All.size()), Context(Context),
        Magnitudes(IteratorCount) {
    if (Block.Lanes)
      Lane = Count - 1;
    if (Block.Rows)
      Row = Count - 1 - Lane.has_value();
  }

  void boundIterators();
  void boundLoops();
  void addKernel(Kernel Facts);
  bool needsRest() const;
  ArrayRef<double> getMagnitudes() const { return Magnitudes; }

  bool HasFailed = false;

private:
  /// Whether another index of a constraint stands for its worst case in a tile.
  enum Corner : uint8_t { AsIs, Worst };

  isl::set getPoints(unsigned Id) const {
    return getSchedulePoints(N, Id, Block.All).intersect_params(Context);
  }
  isl::set keep(isl::set Set, unsigned Outer,
                std::initializer_list<std::optional<unsigned>> Inner) const;
  Formula getTerm(unsigned Position, int64_t Coefficient, Corner How) const;
  Interval getInterval(const isl::basic_set &Set, unsigned Position,
                       Corner How = AsIs, bool OnlyOwn = false);
  Interval getExact(const isl::set &Set, unsigned Position, Corner How = AsIs,
                    bool OnlyOwn = false);
  std::vector<Interval> getCover(const isl::set &Set, unsigned Position);
  Interval getHull(unsigned Outer, unsigned Position);
  isl::set findInterference(const Kernel &K) const;
  bool hasMixedBounds(const isl::set &Stepping) const;

  const CheckedSchedule &Checked;
  const Nest &N;
  BlockAst &Result;
  const BlockLoops &Block;
  unsigned Count;
  isl::set Context;
  std::optional<unsigned> Row, Lane;
  SmallVector<double> Magnitudes;
  bool IsAlwaysRegular = true;
};

} // namespace

/// Calls \p Visit on functions that are not negative just on \p Set, which has
/// \p Count dimensions and no strides. False if isl fails.
static bool forEachConstraint(const Nest &N, const isl::basic_set &Set,
                              unsigned Count,
                              function_ref<void(const Polynomial &)> Visit) {
  isl::basic_set Aligned = isl::manage(isl_basic_set_align_params(
      isl_basic_set_remove_redundancies(Set.copy()), N.getSpace(0).release()));
  std::unique_ptr<isl_constraint_list, decltype(&isl_constraint_list_free)>
      List(isl_basic_set_get_constraint_list(Aligned.get()),
           &isl_constraint_list_free);
  bool IsValid = List != nullptr;
  auto Get = [&](isl_val *Value) {
    std::optional<int64_t> Number = toInteger(isl::manage(Value));
    IsValid &= Number.has_value();
    return Number.value_or(0);
  };
  for (int At = 0; At < isl_constraint_list_size(List.get()); ++At) {
    std::unique_ptr<isl_constraint, decltype(&isl_constraint_free)> Own(
        isl_constraint_list_get_at(List.get(), At), &isl_constraint_free);
    Polynomial Bound = Get(isl_constraint_get_constant_val(Own.get()));
    for (unsigned P = 0; P < N.Parameters.size(); ++P)
      Bound +=
          Polynomial::parameter(P) *
          Get(isl_constraint_get_coefficient_val(Own.get(), isl_dim_param, P));
    for (unsigned Dim = 0; Dim < Count; ++Dim)
      Bound +=
          Polynomial::dim(Dim) *
          Get(isl_constraint_get_coefficient_val(Own.get(), isl_dim_set, Dim));
    Visit(Bound);
    if (isl_constraint_is_equality(Own.get()) == isl_bool_true)
      Visit(Bound * -1);
  }
  return IsValid;
}

/// \p Set without its constraints on all but the \p Outer first values and \p
/// Inner.
isl::set
BlockBuilder::keep(isl::set Set, unsigned Outer,
                   std::initializer_list<std::optional<unsigned>> Inner) const {
  for (unsigned Position = Count; Position-- > Outer;)
    if (find(Inner, Position) == Inner.end())
      Set = Set.eliminate(isl::dim::set, Position, 1);
  return Set;
}

Formula BlockBuilder::getTerm(unsigned Position, int64_t Coefficient,
                              Corner How) const {
  unsigned Iterator = FirstBlockIterator + Position;
  double Magnitude = Magnitudes[Iterator];
  if (How == Worst && (Position == Row || Position == Lane))
    Iterator = (Position == Row ? RowsLow : ColumnsLow) + (Coefficient < 0);
  return Formula(Formula::Iterator, Iterator, Magnitude) * Coefficient;
}

/// The values at \p Position in \p Set, given the others. With \p OnlyOwn, the
/// constraints on the others alone are taken to hold.
Interval BlockBuilder::getInterval(const isl::basic_set &Set, unsigned Position,
                                   Corner How, bool OnlyOwn) {
  std::vector<Formula> Lows, Highs, Tests;
  HasFailed |= !forEachConstraint(N, Set, Count, [&](const Polynomial &Bound) {
    Polynomial Fixed = Bound.substituteDims(SmallVector<Polynomial>(Count));
    Formula Rest = Formula::from(N, Fixed);
    for (unsigned Other = 0; Other < Count; ++Other)
      if (Other != Position)
        Rest =
            Rest +
            getTerm(Other, Bound.getDimCoefficient(Other).getConstant(), How);
    int64_t Own = Bound.getDimCoefficient(Position).getConstant();
    if (std::abs(Own) > 1)
      Rest = Formula::make(Formula::FloorDiv, {Rest, std::abs(Own)});
    if (Own > 0)
      Lows.push_back(0 - Rest);
    else if (Own < 0)
      Highs.push_back(Rest);
    else if (!OnlyOwn &&
             (Bound != Fixed ||
              !isSubset(Context,
                        getNonNegativeSet(N.toAff(Fixed, 0)).params())))
      Tests.push_back(atMost(0, Rest));
  });

  HasFailed |= Lows.empty() || Highs.empty();
  if (HasFailed)
    return {};
  Interval Values{Formula::make(Formula::Max, Lows),
                  Formula::make(Formula::Min, Highs)};
  HasFailed |= std::max(Values.Low.Magnitude, Values.High.Magnitude) > Far;
  if (!Tests.empty()) {
    Formula Exists = Formula::make(Formula::And, Tests);
    Values = {Formula::make(Formula::Select, {Exists, Values.Low, Far}),
              Formula::make(Formula::Select, {Exists, Values.High, -Far})};
  }
  HasFailed |=
      Values.Low.mayOverflowAnywhere() || Values.High.mayOverflowAnywhere();
  return Values;
}

Interval BlockBuilder::getExact(const isl::set &Set, unsigned Position,
                                Corner How, bool OnlyOwn) {
  std::optional<isl::basic_set> Convex = getConvex(Set);
  HasFailed |= !Convex;
  return Convex ? getInterval(*Convex, Position, How, OnlyOwn) : Interval();
}

/// Intervals that together hold at least \p Set.
std::vector<Interval> BlockBuilder::getCover(const isl::set &Set,
                                             unsigned Position) {
  std::vector<Interval> Pieces;
  isl::basic_set_list List = isl::manage(isl_set_remove_divs(Set.copy()))
                                 .coalesce()
                                 .get_basic_set_list();
  for (int At = 0; At < isl_basic_set_list_size(List.get()); ++At)
    if (isl::basic_set Piece =
            isl::manage(isl_basic_set_list_get_at(List.get(), At));
        !isEmpty(isl::set(Piece)))
      Pieces.push_back(getInterval(Piece, Position));
  return Pieces;
}

/// At least the values at \p Position of all statements, given the \p Outer
/// first.
Interval BlockBuilder::getHull(unsigned Outer, unsigned Position) {
  isl::set All = isl::set::empty(N.getSpace(Count));
  for (unsigned Id : Block.Statements)
    All = All.unite(keep(getPoints(Id), Outer, {Position}));
  std::vector<Formula> Lows = {Far}, Highs = {-Far};
  for (const Interval &Piece : getCover(All, Position)) {
    Lows.push_back(Piece.Low);
    Highs.push_back(Piece.High);
  }
  return {Formula::make(Formula::Min, Lows),
          Formula::make(Formula::Max, Highs)};
}

void BlockBuilder::boundIterators() {
  double Most = 0;
  for (unsigned Id : Block.Statements) {
    isl::set Domain = N.withinLimits(N.Statements[Id].Domain);
    for (unsigned Dim = 0; Dim < N.Statements[Id].getDepth(); ++Dim)
      for (const isl::val &End :
           {Domain.dim_min_val(Dim), Domain.dim_max_val(Dim)})
        Most = std::max(Most, std::abs(double(toInteger(End).value_or(Far))));
  }
  // Loops over tiles may go a little past the statements.
  constexpr double Slack = 4096;
  for (auto [Position, Loop] : enumerate(Block.All))
    Magnitudes[FirstBlockIterator + Position] =
        Most / std::max(Loop->TileSize, 1U) + Slack;
}

void BlockBuilder::boundLoops() {
  if (Block.Rows)
    Result.Tiles = getHull(Block.Start, Block.Start);
  Result.Steps = getHull(Block.Sweep, Block.Sweep);
}

/// The points of \p K that, in their tile, touch a sum by another name.
isl::set BlockBuilder::findInterference(const Kernel &K) const {
  isl::set Points = isl::set::empty(N.getSpace(Count));
  std::set<unsigned> Done;
  for (const auto &[Use, Number] : K.Sums) {
    auto [Writer, Sum] = Use;
    if (!Done.insert(Number).second)
      continue;
    for (unsigned Id : K.Statements)
      for (const AccessUse &Other : Checked.getDependences().getAccesses(Id)) {
        if (Other.Element.Array != Sum.Array || !N.isMemory(Sum))
          continue;
        isl::map Pairs =
            equateOuter(N.getConflicts(Other.Element, N.Statements[Id].Domain,
                                       Sum, N.Statements[Writer].Domain)
                            .apply_domain(getScheduleMap(N, Id, Block.All))
                            .apply_range(getScheduleMap(N, Writer, Block.All)),
                        Block.Sweep);
        auto Own = K.Sums.find({Id, Other.Element});
        if (Own != K.Sums.end() && Own->second == Number) {
          isl::map Same = Pairs;
          for (unsigned At = Block.Sweep + Block.Sweeps; At < Count; ++At)
            Same = Same.equate(isl::dim::in, At, isl::dim::out, At);
          Pairs = Pairs.subtract(Same);
        }
        Points = Points.unite(Pairs.domain());
      }
  }
  return Points.intersect_params(Context);
}

/// Whether a bound on the first sweep depends on the row or the lane.
bool BlockBuilder::hasMixedBounds(const isl::set &Stepping) const {
  bool IsMixed = false;
  forEachConstraint(N, getConvex(Stepping).value_or(isl::basic_set()), Count,
                    [&](const Polynomial &Bound) {
                      unsigned Mask = Bound.getDimMask() >> Block.Sweep;
                      IsMixed |= Mask & 1 && Mask != 1;
                    });
  return IsMixed;
}

void BlockBuilder::addKernel(Kernel Facts) {
  isl::set Points = getPoints(Facts.Statements.front());
  if (isEmpty(Points))
    return;
  unsigned Sweep = Block.Sweep;
  KernelAst K{std::move(Facts)};
  isl::set Face = keep(Points, Sweep, {Row, Lane});
  if (Row)
    K.Rows = getExact(keep(Face, Sweep, {Row}), *Row);
  if (Lane) {
    K.Columns = K.PanelColumns = getExact(keep(Face, Sweep, {Lane}), *Lane);
    K.RowColumns = getExact(Face, *Lane, AsIs, true);
    K.CommonColumns = getExact(Face, *Lane, Worst, true);
  }
  isl::set Stepping = keep(Points, Sweep + 1, {Row, Lane});
  K.Regular = getExact(Stepping, Sweep, Worst, true);
  for (unsigned Inner = Sweep + 1; Inner < Sweep + Block.Sweeps; ++Inner)
    K.InnerSweeps.push_back(getExact(keep(Points, Inner + 1, {}), Inner));

  isl::set Irregular = findInterference(K.Facts);
  for (unsigned Id : Block.Statements)
    if (!is_contained(K.Facts.Statements, Id))
      Irregular = Irregular.unite(getPoints(Id));
  K.Irregular = getCover(keep(Irregular, Sweep + 1, {}), Sweep);
  HasFailed |= K.Irregular.size() > MaxIrregular;

  // In a triangle, one panel can serve all tiles of rows.
  if (!K.Facts.Packed.empty() && K.Facts.IsPanelConstant) {
    isl::set Read = keep(Points, Block.Start, {Sweep, Lane});
    isl::set Columns = keep(Read, Block.Start, {Lane});
    if (getConvex(Columns) &&
        isSubset(Columns.intersect(keep(Read, Block.Start, {Sweep})), Read))
      K.PanelColumns = getExact(Columns, *Lane, AsIs, true);
  }

  K.NeedsAllRows = Row && (!Lane || !K.Facts.Swept.empty());
  for (unsigned Id : K.Facts.Statements)
    for (const auto &[Element, IsWrite] :
         Checked.getDependences().getAccesses(Id))
      K.NeedsAllLanes |= Lane && !Result.HasMasks && N.isMemory(Element) &&
                         Element.getDimMask() & Block.getLaneMask(Id) &&
                         Element.getDimMask() & Block.getSweepMask(Id) &&
                         (K.Facts.Packed.empty() ||
                          Element.getDimMask() & Block.getRowMask(Id));
  IsAlwaysRegular &= K.Irregular.empty() && !K.NeedsAllRows &&
                     !K.NeedsAllLanes && !K.Facts.MayGiveUp && !HasFailed &&
                     !hasMixedBounds(Stepping);
  Result.PanelBytes =
      std::max(Result.PanelBytes, getPanelBytes(N, K.Facts, Block));
  Result.Kernels.push_back(std::move(K));
}

bool BlockBuilder::needsRest() const {
  return !IsAlwaysRegular || Result.Kernels.size() != 1;
}

std::optional<BlockAst>
weft::makeBlockAst(const CheckedSchedule &Checked, const ScheduleNode &Node,
                   LoopPathRef Path, const isl::set &Context, bool HasMasks) {
  BlockAst Result{BlockLoops(Node, Path)};
  Result.HasMasks = HasMasks;
  std::optional<std::vector<Kernel>> Kernels =
      findKernels(Checked.getDependences(), Result.Loops);
  if (!Kernels)
    return std::nullopt;
  BlockBuilder Builder(Checked, Result, Context);
  Builder.boundIterators();
  Builder.boundLoops();
  for (Kernel &K : *Kernels)
    Builder.addKernel(std::move(K));
  if (Builder.HasFailed)
    return std::nullopt;
  if (!Builder.needsRest())
    return Result;

  const ScheduleNode &Sweep = Result.Loops.Rows ? Node.Body.front() : Node;
  std::optional<std::vector<LoopAst>> Rest = makeLoopAst(
      Checked, Context, Sweep.Body,
      LoopPathRef(Result.Loops.All).take_front(Result.Loops.Sweep + 1),
      Builder.getMagnitudes());
  if (!Rest)
    return std::nullopt;
  Result.Rest = std::move(*Rest);
  return Result;
}
