//===- Kernels.cpp - The IR of a tile in registers ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Kernels.h"
#include "weft/Dependence/InnerLoop.h"
#include "weft/Support/LoopMarks.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace llvm;
using namespace weft;

void weft::markFinished(BranchInst &Latch, Finish How) {
  LLVMContext &Context = Latch.getContext();
  auto GetHint = [&](StringRef Name) { return MDString::get(Context, Name); };
  SmallVector<Metadata *> Parts = {nullptr};
  if (const DebugLoc &Where = Latch.getDebugLoc())
    Parts.push_back(Where.get());
  for (StringRef Mark :
       {How == Finish::Minor ? OriginalMark : FastMark, NoUnrollMark})
    Parts.push_back(MDNode::get(Context, GetHint(Mark)));
  if (How != Finish::Unrolled)
    Parts.push_back(
        MDNode::get(Context, {GetHint(VectorizedMark),
                              ConstantAsMetadata::get(ConstantInt::get(
                                  Type::getInt32Ty(Context), 1))}));
  MDNode *ID = MDNode::getDistinct(Context, Parts);
  ID->replaceOperandWith(0, ID);
  Latch.setMetadata(LLVMContext::MD_loop, ID);
}

KernelEmitter::KernelEmitter(CodeBuilder &Code, BodyEmitter &Bodies,
                             const BlockAst &Block, unsigned Number)
    : Code(Code), IR(Code.IR), Bodies(Bodies), N(Bodies.getNest()),
      Origins(Bodies.getOrigins()), Block(Block), Loops(Block.Loops),
      K(Block.Kernels[Number]), Number(Number),
      Lanes(Loops.Lanes ? Loops.Lanes->Lanes : 1),
      Vectors(Code, Bodies, Lanes) {}

KernelEmitter::Range KernelEmitter::emitEnds(const Interval &Values) {
  Value *Low = Code.emit(Values.Low);
  return {Low, Code.emit(Values.High)};
}

void KernelEmitter::bound() {

  auto Holds = [&](Range Values, unsigned Count) {
    return Code.settle(
        IR.CreateICmpSLE(Code.add(Values.first, Count - 1), Values.second));
  };
  // The ends of an empty interval are far out, and must not enter a formula.
  Value *Runs = IR.getTrue();
  auto Bind = [&](Range Values, unsigned Iterator, unsigned Least) {
    Value *IsEnough = Holds(Values, Least);
    Runs = Code.settle(IR.CreateAnd(IsEnough, Runs));
    for (Value **End : {&Values.first, &Values.second})
      Code.Iterators[Iterator++] = *End =
          Code.settle(IR.CreateSelect(IsEnough, *End, IR.getInt64(0)));
    return Values;
  };
  if (Loops.Rows) {
    Range All =
        Bind(emitEnds(K.Rows), RowsLow, K.NeedsAllRows ? Loops.Height : 1);
    for (unsigned Row = 0; Row < Loops.Height; ++Row)
      Rows.push_back(K.NeedsAllRows || Row == 0
                         ? Code.add(All.first, Row)
                         : Code.emitMin(Code.add(All.first, Row), All.second));
  }
  if (Loops.Lanes) {
    Columns = Bind(emitEnds(K.Columns), ColumnsLow, 1);
    HasAllLanes = Holds(emitEnds(K.CommonColumns), Loops.Width);
    if (K.NeedsAllLanes)
      Runs = Code.settle(IR.CreateAnd(HasAllLanes, Runs));
  }

  // Of what an irregular part leaves, the steps before it are kept if any.
  std::tie(First, Last) = emitEnds(K.Regular);
  for (const Interval &Part : K.Irregular) {
    auto [Low, High] = emitEnds(Part);
    Value *Meets =
        Holds({Code.emitMax(Low, First), Code.emitMin(High, Last)}, 1);
    Value *IsBehind = Code.settle(IR.CreateICmpSGT(Low, First));
    Value *CutsEnd = Code.settle(IR.CreateAnd(Meets, IsBehind));
    Value *CutsStart = Code.settle(IR.CreateXor(Meets, CutsEnd));
    Last = Code.settle(IR.CreateSelect(CutsEnd, Code.add(Low, -1), Last));
    First = Code.settle(IR.CreateSelect(CutsStart, Code.add(High, 1), First));
  }
  Last = Code.settle(IR.CreateSelect(Runs, Last, Code.add(First, -1)));
}

Instance KernelEmitter::getInstance(unsigned Id, Value *Row,
                                    Value *Column) const {
  SmallVector<Value *> Values(
      ArrayRef(Code.Iterators)
          .slice(FirstBlockIterator, Loops.Sweep + Loops.Sweeps));
  if (Loops.Rows)
    Values.push_back(Row);
  if (Loops.Lanes)
    Values.push_back(Column);
  return Bodies.getInstance(Id, Values);
}

/// The lanes at \p At for something that depends on the indices \p DimMask.
InstanceVector KernelEmitter::getVector(unsigned Id, Spot At, unsigned DimMask,
                                        bool IsMasked) {
  Value *Column = Code.add(PanelColumns.first, int64_t(At.second) * Lanes);
  InstanceVector Runs{
      getInstance(Id, Loops.Rows ? Rows[At.first] : nullptr, Column),
      Loops.Lanes->getDim(Id)};
  auto [Low, High] =
      DimMask & Loops.getRowMask(Id) ? RowColumns[At.first] : Columns;
  if (IsMasked)
    Runs.Mask = Vectors.getMask(
        Column, Low == PanelColumns.first ? nullptr : Low, High);
  return Runs;
}

void KernelEmitter::forEachSpot(function_ref<void(Spot)> Visit) const {
  for (unsigned Row = 0; Row < Loops.Height; ++Row)
    for (unsigned Vector = 0; Vector < Loops.Width / Lanes; ++Vector)
      Visit({Row, Vector});
}

void KernelEmitter::emitSweeps(CodeBuilder::Body Step, unsigned Level) {
  if (Level == Loops.Sweeps)
    return Step();
  unsigned Position = Loops.Sweep + Level;
  Bodies.locate(*Loops.All[Position]);
  Value *Low = Level ? Code.emit(K.InnerSweeps[Level - 1].Low) : First;
  Value *High = Level ? Code.emit(K.InnerSweeps[Level - 1].High) : Last;
  Code.emitIf(
      Level ? Code.settle(IR.CreateICmpSLE(Low, High)) : IR.getTrue(), [&] {
        markFinished(
            *Code.emitLoop(Low, High, IR.getInt64(1),
                           [&](Value *Index) {
                             Code.Iterators[FirstBlockIterator + Position] =
                                 Index;
                             emitSweeps(Step, Level + 1);
                           }),
            Loops.Lanes ? Finish::Vectorized : Finish::Unrolled);
      });
}

/// Whether each step writes the sum \p Number of \p K, or it is no memory.
static bool isSurelyWritten(const Nest &N, const Kernel &K, unsigned Number) {
  return any_of(K.Sums, [&](const auto &Entry) {
    const Statement &S = N.Statements[Entry.first.first];
    return Entry.second == Number && S.Target == Entry.first.second &&
           (S.Conditions.empty() || !N.isMemory(S.Target));
  });
}

/// A kernel without lanes is the statements themselves, once for each row.
void KernelEmitter::emitRows() {
  std::vector<std::pair<Slot, Slot>> WriteBacks;
  for (const auto &[Use, Sum] : K.Facts.Sums)
    for (auto [Row, Index] : enumerate(Rows)) {
      if (!isSurelyWritten(N, K.Facts, Sum) || Sums.count({Sum, {Row, 0}}))
        continue;
      Slot Home =
          Bodies.getSlot(Use.second, getInstance(Use.first, Index, nullptr));
      Slot Register = Sums[{Sum, {Row, 0}}] = Code.addRegister(Home.Ty);
      Code.store(Register, Code.load(Home));
      WriteBacks.emplace_back(Register, Home);
    }
  // By statement and row, what was stored in the step before.
  std::map<std::pair<unsigned, unsigned>, Slot> Latest;
  for (const Kernel::Relay &Relay : K.Facts.Relays)
    for (unsigned Row = Relay.RowsUp; Row < Rows.size(); ++Row) {
      Slot Home = Bodies.getSlot(Relay.Element,
                                 getInstance(Relay.Reader, Rows[Row], nullptr));
      auto [Known, IsNew] =
          Latest.try_emplace({Relay.Writer, Row - Relay.RowsUp});
      if (IsNew)
        Code.store(Known->second = Code.addRegister(Home.Ty), Code.load(Home));
    }
  emitSweeps([&] {
    std::map<std::pair<unsigned, unsigned>, Value *> Before;
    for (const auto &[Key, Register] : Latest)
      Before[Key] = Code.load(Register);
    for (auto [Row, Index] : enumerate(Rows)) {
      Bodies.Held.clear();
      Bodies.Mirrors.clear();
      for (const Kernel::Relay &Relay : K.Facts.Relays) {
        if (Row >= Relay.RowsUp)
          Bodies.Held[{Relay.Reader, Relay.Element}] =
              Before.at({Relay.Writer, Row - Relay.RowsUp});
        if (auto Own = Latest.find({Relay.Writer, Row}); Own != Latest.end())
          Bodies.Mirrors[{Relay.Writer, N.Statements[Relay.Writer].Target}] =
              Own->second;
      }
      for (const auto &[Use, Sum] : K.Facts.Sums)
        if (auto Held = Sums.find({Sum, {Row, 0}}); Held != Sums.end())
          Bodies.Held[Use] = Held->second;
      for (unsigned Id : K.Facts.Statements)
        Bodies.emit(getInstance(Id, Index, nullptr));
    }
    // Otherwise LLVM joins the rows into a vector, and gathers their operands.
    for (const Slot &Register : make_second_range(Sums))
      if (Register.Ty->isFloatingPointTy())
        Code.store(Register, Code.pin(IR.CreateArithmeticFence(
                                 Code.load(Register), Register.Ty)));
  });
  Bodies.Held.clear();
  Bodies.Mirrors.clear();
  for (const auto &[Register, Home] : WriteBacks)
    Code.store(Home, Code.load(Register));
}

Value *KernelEmitter::read(unsigned Id, const Access &Element, Spot At) {
  if (auto Sum = K.Facts.Sums.find({Id, Element}); Sum != K.Facts.Sums.end())
    return Code.load(Sums.at({Sum->second, At}));
  if (K.Facts.Locals.count(Element.Array)) {
    Value *&Held = Locals[Element.Array];
    return Held ? Held
                : PoisonValue::get(Vectors.widen(Origins.Types[Element.Type]));
  }
  unsigned Mask = Element.getDimMask();
  if (!(Mask & Loops.getRowMask(Id)))
    At.first = 0;
  Value *&Known = Loaded[{inScheduleTerms(Element, Id, Loops.All), At}];
  if (!Known)
    Known = Vectors.load(Element, getVector(Id, At, Mask, !K.NeedsAllLanes));
  return Known;
}

void KernelEmitter::emitStatement(unsigned Id, Spot At) {
  const Statement &S = N.Statements[Id];
  auto Find = [&](ExprId Node) -> Value * {
    if (Value *Packed = findPacked(Id, Node, At))
      return Packed;
    const Expr &E = N[Node];
    return E.Kind == Expr::Read && E.DimMask & Loops.getLaneMask(Id)
               ? read(Id, E.From, At)
               : nullptr;
  };
  bool IsSwept = K.Facts.storesAtOnce(Id, S.Target);
  InstanceVector Runs = getVector(
      Id, At, ~0U, !K.NeedsAllLanes && (IsSwept || K.Facts.MayGiveUp));
  Vectors.begin(Runs, Find);

  Value *Passes = nullptr;
  for (const Condition &Test : S.Conditions) {
    Value *Holds = Vectors.evaluate(Test.Value);
    Passes = Vectors.intersect(
        Passes, Test.Expected ? Holds : Code.settle(IR.CreateNot(Holds)));
  }
  Value *Result = Vectors.evaluate(S.Value);
  if (Passes)
    Result =
        Code.settle(IR.CreateSelect(Passes, Result, read(Id, S.Target, At)));
  if (Value *Bad = Vectors.takeWrong())
    Code.store(Wrong, Code.settle(IR.CreateOr(Code.load(Wrong), Bad)));

  if (IsSwept) {
    Vectors.store(S.Target, Runs, Result);
    for (auto &[Key, Known] : Loaded)
      if (Key.first.Array == S.Target.Array)
        Known = nullptr;
    Loaded[{inScheduleTerms(S.Target, Id, Loops.All), At}] = Result;
  } else if (K.Facts.Locals.count(S.Target.Array)) {
    Locals[S.Target.Array] = Result;
  } else {
    Code.store(Sums.at({K.Facts.Sums.at({Id, S.Target}), At}), Result);
  }
}

/// Loads the sums into their registers, or stores them from there.
void KernelEmitter::moveSums(bool AreStored) {
  auto Move = [&](bool IsMasked) {
    std::set<unsigned> Done;
    for (const auto &Entry : K.Facts.Sums) {
      unsigned Sum = Entry.second, Id = Entry.first.first;
      const Access &Element = Entry.first.second;
      if (!Done.insert(Sum).second)
        continue;
      forEachSpot([&](Spot At) {
        InstanceVector Runs = getVector(Id, At, ~0U, IsMasked);
        const Slot &Register = Sums.at({Sum, At});
        if (!AreStored)
          return Code.store(Register, Vectors.load(Element, Runs));
        Value *Result = Code.load(Register);
        // An element that has other bits than before has been stored to.
        if (!isSurelyWritten(N, K.Facts, Sum)) {
          auto GetBits = [&](Value *V) {
            Type *Bits = VectorType::getInteger(cast<VectorType>(V->getType()));
            return IR.CreateFreeze(IR.CreateBitCast(V, Bits));
          };
          Value *Before = GetBits(Vectors.load(Element, Runs));
          Runs.Mask = Vectors.intersect(
              Runs.Mask, Code.pin(IR.CreateICmpNE(Before, GetBits(Result))));
        }
        Vectors.store(Element, Runs, Result);
      });
    }
  };
  if (K.NeedsAllLanes || Block.HasMasks)
    return Move(!K.NeedsAllLanes);
  Code.emitIf(HasAllLanes, [&] { Move(false); }, [&] { Move(true); });
}

Value *KernelEmitter::emitLanes() {
  for (const auto &Entry : K.Facts.Sums)
    forEachSpot([&](Spot At) {
      if (!Sums.count({Entry.second, At}))
        Sums[{Entry.second, At}] = Code.addRegister(
            Vectors.widen(Origins.Types[Entry.first.second.Type]));
    });
  moveSums(false);
  if (K.Facts.MayGiveUp) {
    Wrong = Code.addRegister(Vectors.widen(IR.getInt1Ty()));
    Code.store(Wrong, Constant::getNullValue(Wrong.Ty));
  }
  // What no step moves is loaded once.
  for (unsigned Id : K.Facts.Statements)
    for (ExprId Node : N.getUsualExprs(N.Statements[Id]))
      if (const Expr &E = N[Node]; E.Kind == Expr::Read &&
                                   E.DimMask & Loops.getLaneMask(Id) &&
                                   !(E.DimMask & Loops.getSweepMask(Id)) &&
                                   !K.Facts.Swept.count(E.From.Array))
        forEachSpot([&](Spot At) { read(Id, E.From, At); });

  emitSweeps([&] {
    forEachSpot([&](Spot At) {
      Locals.clear();
      for (unsigned Id : K.Facts.Statements)
        emitStatement(Id, At);
    });
  });
  Value *IsRight =
      K.Facts.MayGiveUp
          ? Code.pin(IR.CreateNot(IR.CreateOrReduce(Code.load(Wrong))))
          : IR.getTrue();
  Code.emitIf(IsRight, [&] { moveSums(true); });
  return IsRight;
}

Value *KernelEmitter::emit(const PanelState &Panel) {
  // Until the sweeps start, their iterators only fill their places.
  for (unsigned Level = 0; Level < Loops.Sweeps; ++Level)
    Code.Iterators[FirstBlockIterator + Loops.Sweep + Level] = First;
  if (!Loops.Lanes) {
    emitRows();
    return IR.getTrue();
  }

  PanelColumns = K.Facts.Packed.empty() ? Columns : emitEnds(K.PanelColumns);
  for (Value *Row : Rows) {
    Code.Iterators[FirstBlockIterator + Loops.Sweep + Loops.Sweeps] = Row;
    RowColumns.push_back(emitEnds(K.RowColumns));
  }
  if (!K.Facts.Packed.empty())
    pack(Panel);
  return emitLanes();
}
