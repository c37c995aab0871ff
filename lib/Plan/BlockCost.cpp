//===- BlockCost.cpp - The cycles of a tile in registers ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// One step of a kernel takes as long as its arithmetic, its loads or its
/// recurrence, whichever is longest. Each value is computed once for each row
/// and each vector that it depends on.
///
//===----------------------------------------------------------------------===//

#include "Cost.h"
#include "weft/Dependence/InnerLoop.h"
#include <cmath>

using namespace llvm;
using namespace weft;

// Cycles, on a recent out-of-order core.
constexpr double LoadCycles = 0.5;
/// A vector as wide as a cache line nearly always lies in two.
constexpr double SplitLoadCycles = 1;
constexpr double StoreCycles = 1;
/// One element of a vector that is not contiguous in memory.
constexpr double GatherCycles = 2.5;
constexpr double ForwardingLatency = 7;
/// To work out the bounds of one tile, and to enter and leave its loop.
constexpr double TileCycles = 40;
constexpr double StepCycles = 0.5;
/// One instance of a statement that runs in the plain loops of a block.
constexpr double EdgeCycles = 3;
constexpr double SlopeCycles = 1;
/// Integer registers that can hold the addresses of rows.
constexpr double AddressRegisters = 11;

const std::vector<Kernel> *
CostModel::getKernels(const BlockLoops &Block) const {
  std::vector<unsigned> Key(Block.Statements.begin(), Block.Statements.end());
  for (auto [Position, Loop] : enumerate(Block.All))
    if (!Loop->isTile()) {
      append_values(Key, ~0U, Loop->Role, Position >= Block.Start);
      for (unsigned Id : Block.Statements)
        Key.push_back(Loop->getDim(Id));
    }
  auto [Known, IsNew] = Kernels.try_emplace(Key);
  if (IsNew)
    Known->second = findKernels(Deps, Block);
  return Known->second ? &*Known->second : nullptr;
}

namespace {

/// The cycles of a kernel, by what they are paid for.
struct KernelWork {
  double Arithmetic = 0, Loads = 0, Latency = 0;
  double PerTile = TileCycles;
  /// For each step, to fill its row of the panel.
  double Packing = 0;
  double Registers = 2, Addresses = 0;
};

} // namespace

/// The cycles to move one vector of \p Element, whose lanes are \p Dim.
static double getVectorCycles(const Nest &N, const Access &Element,
                              unsigned Dim, unsigned Lanes) {
  if (!N.isMemory(Element))
    return Dim + 1 == Element.Subscripts.size() ? LoadCycles
                                                : GatherCycles * Lanes;
  Polynomial Stride = N.getStride(Element, Dim);
  int64_t Steps = Stride.getConstant() / Element.Bytes;
  if (Stride != Steps * Element.Bytes || Steps < 1 || Steps > MaxSpacing)
    return GatherCycles * Lanes;
  return (Element.Bytes * Lanes >= 64 ? SplitLoadCycles : LoadCycles) *
         (2 * Steps - 1);
}

double CostModel::estimateKernel(const Kernel &K,
                                 const BlockLoops &Block) const {
  unsigned Lanes = Block.Lanes ? Block.Lanes->Lanes : 1;
  double Rows = Block.Height, Vectors = double(Block.Width) / Lanes;
  KernelWork Work;
  Work.Registers += K.SumCount * Rows * Vectors;
  std::set<Access> SeenAccesses;
  std::set<ExprId> Seen;
  double Chain = 0;

  for (unsigned Id : K.Statements) {
    const Statement &S = N.Statements[Id];
    unsigned RowMask = Block.getRowMask(Id), LaneMask = Block.getLaneMask(Id);
    auto GetCopies = [&](unsigned Mask) {
      return (Mask & RowMask ? Rows : 1) * (Mask & LaneMask ? Vectors : 1);
    };
    auto GetCycles = [&](const Access &Element) {
      return Element.getDimMask() & LaneMask
                 ? getVectorCycles(N, Element, Block.Lanes->getDim(Id), Lanes)
                 : LoadCycles;
    };

    // What only a packed value needs is computed as the panel is filled.
    std::vector<ExprId> Exprs = N.getUsualExprs(S);
    std::set<ExprId> InLoop = {S.Value};
    for (const Condition &Test : S.Conditions)
      InLoop.insert(Test.Value);
    Work.Arithmetic += S.Conditions.size() * Rows * Vectors * LoadCycles;
    for (ExprId Node : reverse(Exprs)) {
      const Expr &E = N[Node];
      bool IsPacked = is_contained(make_second_range(K.Packed), Node);
      if (InLoop.count(Node) && !IsPacked)
        InLoop.insert(E.Operands.begin(), E.Operands.end());
      bool IsRead = E.Kind == Expr::Read;
      if (E.Kind == Expr::Invariant || !Seen.insert(Node).second ||
          (IsRead &&
           (K.Sums.count({Id, E.From}) || K.Locals.count(E.From.Array))))
        continue;
      double Copies = GetCopies(E.DimMask);
      double Cycles =
          Copies * (IsRead ? GetCycles(E.From) : getInfo(E.Op).Cycles);
      bool IsSwept = E.DimMask & Block.getSweepMask(Id);
      if (IsPacked || !InLoop.count(Node))
        Work.Packing += Cycles + (IsPacked ? Copies * StoreCycles : 0);
      if (!InLoop.count(Node))
        continue;
      if (IsPacked)
        Work.Loads += Copies * LoadCycles;
      else if (IsRead)
        (IsSwept ? Work.Loads : Work.PerTile) += Cycles;
      else if (IsSwept || any_of(E.Operands, [&](ExprId Op) {
                 return N[Op].Kind != Expr::Invariant;
               }))
        Work.Arithmetic += Cycles;
      // A value that all rows share is held while they are worked through.
      if ((IsRead || IsPacked) && E.DimMask & LaneMask &&
          (!IsSwept || (Block.Rows && !(E.DimMask & RowMask))))
        Work.Registers += Copies;
      if (IsRead && IsSwept && E.DimMask & RowMask && Work.Addresses < Rows)
        Work.Addresses = Rows;
      else if (IsRead && IsSwept && E.DimMask & RowMask &&
               !K.Swept.count(E.From.Array))
        Work.Addresses += Rows;
    }

    bool IsNew =
        SeenAccesses.insert(inScheduleTerms(S.Target, Id, Block.All)).second;
    double Moves = Rows * Vectors * std::max(GetCycles(S.Target), StoreCycles);
    if (K.Swept.count(S.Target.Array))
      Work.Loads += Moves * (GetCycles(S.Target) > Lanes ? 2 : 1);
    else if (IsNew && !K.Locals.count(S.Target.Array))
      Work.PerTile += 2 * Moves;
    if (!feedsItself(Id, [&](unsigned Other) {
          return is_contained(K.Statements, Other);
        }))
      continue;
    // Statements that pass a value on through a local lie on one chain.
    double Latency = 0;
    for (auto [Array, Own] : Profiles[Id].Latencies)
      if (any_of(K.Statements, [&, Array = Array](unsigned Writer) {
            return N.Statements[Writer].Target.Array == Array;
          }))
        Latency =
            std::max(Latency, Own + (K.Swept.count(Array) && K.Relays.empty()
                                         ? ForwardingLatency
                                         : 0));
    Chain = K.Locals.empty() ? std::max(Chain, Latency) : Chain + Latency / 2;
  }
  // Rows that wait for each other overlap only as far as the core looks ahead.
  constexpr double OverlappedSteps = 3;
  Work.Latency =
      Chain * (K.HasChainedRows ? std::max(1.0, Rows / OverlappedSteps) : 1);

  // Each value that finds no register is stored and loaded again.
  Work.Loads += 2 * std::max(0.0, Work.Registers - Target.VectorRegisters) +
                LoadCycles * std::max(0.0, Work.Addresses - AddressRegisters);
  double Step = StepCycles +
                std::max({Work.Arithmetic, Work.Loads, Work.Latency}) +
                0.2 * std::min(Work.Arithmetic, Work.Loads);
  // Scalar rows with no recurrence to hide take as long as in a plain loop.
  if (double Plain = Work.Arithmetic + Work.Loads;
      !Block.Lanes && Chain * Rows <= Plain)
    Step = StepCycles + Plain;

  unsigned Id = K.Statements.front();
  SmallVector<double, 4> Ranges =
      getRanges(Sizes[Id], Id, LoopPathRef(Block.All).take_front(Block.Start));
  double Steps = 1, InnerSteps = 1, RowTiles = 1, Share = 1;
  for (const ScheduleLoop *Loop :
       ArrayRef(Block.All).slice(Block.Sweep, Block.Sweeps))
    Steps *= InnerSteps = Ranges[Loop->getDim(Id)];
  // The part of a tile that is of use, where its side does not divide the
  // range.
  auto Fill = [&](const ScheduleLoop *Loop, double Size, unsigned Outer) {
    double Range =
        getRanges(Sizes[Id], Id,
                  LoopPathRef(Block.All).take_front(Outer))[Loop->getDim(Id)];
    Share *= Range / Size / std::ceil(Range / Size);
    return std::ceil(Range / Size);
  };
  if (Block.Rows)
    RowTiles = Fill(Block.Rows, Rows, Block.Start);
  if (Block.Lanes)
    Fill(Block.Lanes, Block.Width, Block.Start - 1);
  double Tiles = Sizes[Id].Instances / (Rows * Block.Width * Share * Steps);
  // Along a slope, a triangle of each tile is left to the plain loops.
  double Whole = Sizes[Id].Trips[Block.All[Block.Sweep]->getDim(Id)];
  double Sloping = std::min(
      1.0, (K.RowSlopes * Rows + K.LaneSlopes * Block.Width) / 2 / Whole);
  return Sloping * Sizes[Id].Instances *
             (Block.Lanes ? SlopeCycles : EdgeCycles) +
         Tiles * (Work.PerTile + Steps * (Step + Work.Packing / RowTiles) +
                  Steps / InnerSteps * StepCycles * 8);
}

double CostModel::estimateBlock(const BlockLoops &Block) const {
  const std::vector<Kernel> *Found = getKernels(Block);
  double Cycles = 0;
  for (unsigned Id : Block.Statements)
    if (!Found || none_of(*Found, [&](const Kernel &K) {
          return is_contained(K.Statements, Id);
        }))
      Cycles += EdgeCycles * Sizes[Id].Instances;
  for (const Kernel &K : Found ? ArrayRef(*Found) : ArrayRef<Kernel>())
    Cycles += estimateKernel(K, Block);
  return Cycles;
}
