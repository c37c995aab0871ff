//===- Panels.cpp - Copies the operands that all rows share ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A panel has one row for each step of the sweep's tile, as wide as the
/// kernel. A row is filled when a tile first needs it, so no element is read
/// sooner than its final value is there, and none that the source does not
/// read.
///
//===----------------------------------------------------------------------===//

#include "Kernels.h"
#include "weft/Dependence/InnerLoop.h"

using namespace llvm;
using namespace weft;

/// The place of the packed value \p Packed for the current step, and the lane
/// \p Column of the tile.
Slot KernelEmitter::getPanelSlot(unsigned Packed, Value *Column) {
  Kernel Before;
  append_range(Before.Packed, ArrayRef(K.Facts.Packed).take_front(Packed));
  const Expr &E = N[K.Facts.Packed[Packed].second];
  Slot Place = Bodies.Panel;
  Place.Ty = E.Kind == Expr::Read ? Origins.Types[E.From.Type]
                                  : Origins.Values[E.Origin]->getType();
  Place.Alignment = Align(getBytes(E));
  Value *Step = Code.settle(IR.CreateSub(
      Code.Iterators[FirstBlockIterator + Loops.Sweep], PanelOrigin));
  Place.Address = Code.settle(IR.CreatePtrAdd(
      Place.Address, IR.getInt64(getPanelBytes(N, Before, Loops))));
  Place.Address = Code.settle(
      IR.CreateGEP(ArrayType::get(Place.Ty, Loops.Width), Place.Address, Step));
  Place.Address = Code.settle(IR.CreateGEP(Place.Ty, Place.Address, Column));
  return Place;
}

static Slot widen(Slot Place, const VectorEmitter &Vectors, unsigned Lanes) {
  Place.Alignment =
      commonAlignment(Align(BufferAlignment), Place.Alignment.value() * Lanes);
  Place.Ty = Vectors.widen(Place.Ty);
  return Place;
}

Value *KernelEmitter::findPacked(unsigned Id, ExprId Node, Spot At) {
  std::optional<unsigned> Packed = K.Facts.findPacked(Loops, Id, Node);
  if (!Packed)
    return nullptr;
  return Code.load(
      widen(getPanelSlot(*Packed, IR.getInt64(uint64_t(At.second) * Lanes)),
            Vectors, Lanes));
}

/// Fills the rows from \p From on, for one value.
void KernelEmitter::packSteps(unsigned Packed, Value *From) {
  unsigned Id = K.Facts.Packed[Packed].first, Dim = Loops.Lanes->getDim(Id);
  ExprId Part = K.Facts.Packed[Packed].second;
  auto EmitSteps = [&](CodeBuilder::Body Step) {
    BranchInst *Latch =
        Code.emitLoop(From, Last, IR.getInt64(1), [&](Value *Index) {
          Code.Iterators[FirstBlockIterator + Loops.Sweep] = Index;
          Step();
        });
    markFinished(*Latch, Finish::Minor);
  };
  auto FillRow = [&](function_ref<Value *(unsigned)> GetVector) {
    for (unsigned Lane = 0; Lane < Loops.Width; Lane += Lanes) {
      Value *Filler = GetVector(Lane);
      Slot Place =
          widen(getPanelSlot(Packed, IR.getInt64(Lane)), Vectors, Lanes);
      Code.store(Place, Filler ? Filler : Constant::getNullValue(Place.Ty));
    }
  };

  if (all_of(N.getExprs(Part), [&](ExprId Node) {
        const Expr &E = N[Node];
        return E.Kind != Expr::Read || !(E.DimMask >> Dim & 1) ||
               Vectors.isDense(E.From, Dim);
      }))
    return EmitSteps([&] {
      FillRow([&](unsigned Lane) {
        Value *Column = Code.add(PanelColumns.first, Lane);
        Vectors.begin({getInstance(Id, Rows.front(), Column), Dim,
                       Vectors.getMask(Column, nullptr, PanelColumns.second)});
        return Vectors.evaluate(Part);
      });
    });

  // What is left on the stack may be a denormal number, which is slow to use.
  Value *Used =
      Code.settle(IR.CreateSub(PanelColumns.second, PanelColumns.first));
  Code.emitIf(
      Code.settle(IR.CreateICmpSLT(Used, IR.getInt64(Loops.Width - 1))),
      [&] { EmitSteps([&] { FillRow([](unsigned) { return nullptr; }); }); });
  // Several lanes at a time, so that as many streams are read side by side.
  constexpr unsigned Together = 4;
  markFinished(
      *Code.emitLoop(
          IR.getInt64(0), Used, IR.getInt64(Together),
          [&](Value *Lane) {
            SmallVector<Value *, Together> Places;
            for (unsigned Next = 0; Next < Together; ++Next)
              Places.push_back(Code.emitMin(Code.add(Lane, Next), Used));
            EmitSteps([&] {
              for (Value *Place : Places) {
                Value *Column =
                    Code.settle(IR.CreateAdd(PanelColumns.first, Place));
                Value *V = Bodies.evaluate(
                    Part, getInstance(Id, Rows.front(), Column));
                Code.store(getPanelSlot(Packed, Place), V);
              }
            });
          }),
      Finish::Minor);
}

void KernelEmitter::pack(const PanelState &Panel) {
  PanelOrigin = Code.settle(IR.CreateMul(Code.emitFloorDiv(First, Loops.Length),
                                         IR.getInt64(Loops.Length)));
  std::pair<Slot, Value *> Keys[] = {{Panel.Kernel, IR.getInt64(Number)},
                                     {Panel.FirstColumn, PanelColumns.first},
                                     {Panel.LastColumn, PanelColumns.second}};
  Value *Oldest = Code.load(Panel.FirstStep),
        *Newest = Code.load(Panel.LastStep);
  Value *Missing = Code.add(Newest, 1);
  Value *GoesOn = Code.settle(IR.CreateICmpSLE(Oldest, First));
  GoesOn = Code.settle(
      IR.CreateAnd(GoesOn, Code.settle(IR.CreateICmpSLE(First, Missing))));
  for (auto [Register, Key] : Keys) {
    Value *IsSame = Code.settle(IR.CreateICmpEQ(Code.load(Register), Key));
    GoesOn = Code.settle(IR.CreateAnd(GoesOn, IsSame));
  }
  Value *From = Code.settle(IR.CreateSelect(GoesOn, Missing, First));
  Code.emitIf(Code.settle(IR.CreateICmpSLE(From, Last)), [&] {
    for (auto [Register, Key] : Keys)
      Code.store(Register, Key);
    Code.store(Panel.FirstStep,
               Code.settle(IR.CreateSelect(GoesOn, Oldest, First)));
    Code.store(Panel.LastStep, Last);
    for (unsigned Packed = 0; Packed < K.Facts.Packed.size(); ++Packed)
      packSteps(Packed, From);
  });
  Code.Iterators[FirstBlockIterator + Loops.Sweep] = First;
}
