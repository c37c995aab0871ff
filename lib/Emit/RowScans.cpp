//===- RowScans.cpp - The guard's loops over the rows of jagged arrays ----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Rows that come from an allocator mostly lie at rising addresses. The scan
/// therefore splits one array into runs of rising, disjoint rows, and merges
/// each run with the other array. That takes no memory, and time in proportion
/// to rows times runs; past a number of steps it gives up.
///
//===----------------------------------------------------------------------===//

#include "GuardEmitter.h"
#include "weft/Support/LoopMarks.h"
#include "llvm/Analysis/LoopInfo.h"

using namespace llvm;
using namespace weft;

namespace {

class ScanEmitter {
public:
  ScanEmitter(CodeBuilder &Code, const Nest &N, ArrayRef<Value *> Bases,
              BasicBlock *Original, const Formula &Steps)
      : Code(Code), IR(Code.IR), N(N), Bases(Bases), Original(Original),
        StepsLeft(addVariable(emit(Steps))) {}

  void checkRows(ArrayRef<RowScan> InStep);
  void checkApart(const RowScan &Scan, const RowScan &Runs);

private:
  using Bounds = std::pair<Value *, Value *>;

  /// The last stage has tested each formula for overflow.
  Value *emit(const Formula &F) {
    Value *Overflow = IR.getFalse();
    return Code.emit(F, &Overflow);
  }
  Bounds emit(const Span &S) { return {emit(S.Low), emit(S.High)}; }
  Value *addVariable(Value *Initial) {
    Value *Variable = Code.addRegister(IR.getInt64Ty()).Address;
    IR.CreateStore(Initial, Variable);
    return Variable;
  }
  Value *get(Value *Variable) {
    return IR.CreateLoad(IR.getInt64Ty(), Variable);
  }
  Value *getPointer(const RowScan &Scan, Value *Row, unsigned Position = 0);
  void emitWhile(Value *Variable, Value *Last,
                 function_ref<Value *(Value *)> Body);
  void spend();
  /// \p Spans are the bytes of a row, and then the addresses that it avoids.
  void checkRow(const RowScan &Scan, Value *Row, ArrayRef<Bounds> Spans);

  CodeBuilder &Code;
  IRBuilder<> &IR;
  const Nest &N;
  ArrayRef<Value *> Bases;
  BasicBlock *Original;
  Value *StepsLeft;
};

} // namespace

/// An entry between two that the source reads may hold anything.
Value *ScanEmitter::getPointer(const RowScan &Scan, Value *Row,
                               unsigned Position) {
  const RowTable &Table = *N.Arrays[Scan.Array].Rows;
  Value *Offset = IR.CreateAdd(IR.CreateMul(Row, IR.getInt64(Table.Stride)),
                               IR.getInt64(Table.Field));
  Value *Entry = IR.CreateConstGEP1_32(
      IR.getPtrTy(), IR.CreatePtrAdd(Bases[Scan.Array], Offset), Position);
  return IR.CreateFreeze(IR.CreatePtrToInt(
      IR.CreateAlignedLoad(IR.getPtrTy(), Entry, Align(1)), IR.getInt64Ty()));
}

/// Counts \p Variable up while it is at most \p Last and \p Body yields true.
void ScanEmitter::emitWhile(Value *Variable, Value *Last,
                            function_ref<Value *(Value *)> Body) {
  BasicBlock *After = Code.addBlock("weft.scanned");
  BasicBlock *Header = Code.addBlock("weft.scan");
  IR.CreateBr(Header);
  IR.SetInsertPoint(Header);
  Value *Row = get(Variable);
  Code.require(IR.CreateICmpSLE(Row, Last), After);
  Code.require(Body(Row), After);
  IR.CreateStore(IR.CreateAdd(get(Variable), IR.getInt64(1)), Variable);

  LLVMContext &Context = IR.getContext();
  SmallVector<MDNode *, 2> Marks;
  for (StringRef Mark : {OriginalMark, NoUnrollMark})
    Marks.push_back(MDNode::get(Context, MDString::get(Context, Mark)));
  IR.CreateBr(Header)->setMetadata(
      LLVMContext::MD_loop,
      makePostTransformationMetadata(Context, nullptr, {}, Marks));
  IR.SetInsertPoint(After);
}

void ScanEmitter::spend() {
  Value *Left = IR.CreateSub(get(StepsLeft), IR.getInt64(1));
  IR.CreateStore(Left, StepsLeft);
  Code.require(IR.CreateIsNotNeg(Left), Original);
}

void ScanEmitter::checkRow(const RowScan &Scan, Value *Row,
                           ArrayRef<Bounds> Spans) {
  // With this limit on it, no sum of a pointer and an offset overflows.
  Value *Pointer = getPointer(Scan, Row);
  Value *Passes = IR.CreateICmpULT(Pointer, IR.getInt64(int64_t(1) << 62));
  Value *Begin = IR.CreateAdd(Pointer, Spans.front().first);
  Value *End = IR.CreateAdd(Pointer, Spans.front().second);
  for (auto [ItsBegin, ItsEnd] : Spans.drop_front()) {
    Value *IsBefore = IR.CreateICmpSLE(End, ItsBegin);
    Passes = IR.CreateAnd(
        Passes, IR.CreateOr(IsBefore, IR.CreateICmpSLE(ItsEnd, Begin)));
  }
  if (std::optional<unsigned> Length = N.Arrays[Scan.Array].Rows->Length)
    Passes = IR.CreateAnd(
        Passes, IR.CreateICmpEQ(IR.CreateSub(getPointer(Scan, Row, 1), Pointer),
                                Code.Parameters[*Length]));
  Code.require(Passes, Original);
}

void ScanEmitter::checkRows(ArrayRef<RowScan> InStep) {
  SmallVector<SmallVector<Bounds>, 2> Spans;
  for (const RowScan &Scan : InStep) {
    Spans.push_back({emit(Scan.Bytes)});
    for (const Span &Other : Scan.Avoided)
      Spans.back().push_back(emit(Other));
  }
  Value *Last = emit(InStep.front().Last);
  emitWhile(addVariable(emit(InStep.front().First)), Last, [&](Value *Row) {
    for (auto [Scan, Own] : zip(InStep, Spans))
      checkRow(Scan, Row, Own);
    return IR.getTrue();
  });
}

/// Tests each row of \p Scan against each of \p Runs. If they are one array,
/// the rows before each run are enough.
void ScanEmitter::checkApart(const RowScan &Scan, const RowScan &Runs) {
  Value *First = emit(Scan.First), *Last = emit(Scan.Last);
  Value *Low = emit(Scan.Bytes.Low), *High = emit(Scan.Bytes.High);
  Value *RunLow = emit(Runs.Bytes.Low), *RunHigh = emit(Runs.Bytes.High);
  Value *RunsLast = emit(Runs.Last), *One = IR.getInt64(1);
  auto EndsBy = [&](Value *Row, Value *Address) {
    return IR.CreateICmpSLE(IR.CreateAdd(getPointer(Runs, Row), RunHigh),
                            Address);
  };

  Value *RunEnd = addVariable(emit(Runs.First));
  emitWhile(RunEnd, RunsLast, [&](Value *Start) {
    emitWhile(RunEnd, IR.CreateSub(RunsLast, One), [&](Value *Row) {
      return EndsBy(
          Row, IR.CreateAdd(getPointer(Runs, IR.CreateAdd(Row, One)), RunLow));
    });
    Value *End = get(RunEnd), *Cursor = addVariable(Start);
    Value *Previous = addVariable(IR.getInt64(0));
    Value *Limit = &Scan == &Runs ? IR.CreateSub(Start, One) : Last;
    emitWhile(addVariable(First), Limit, [&](Value *Row) {
      spend();
      Value *Pointer = getPointer(Scan, Row);
      Value *Falls = IR.CreateICmpSLT(Pointer, get(Previous));
      IR.CreateStore(IR.CreateSelect(Falls, Start, get(Cursor)), Cursor);
      IR.CreateStore(Pointer, Previous);
      // The first row of the run that ends behind this one's start decides.
      emitWhile(Cursor, End, [&](Value *Other) {
        spend();
        Value *IsBefore = EndsBy(Other, IR.CreateAdd(Pointer, Low));
        Value *Begin = IR.CreateAdd(getPointer(Runs, Other), RunLow);
        Code.require(
            IR.CreateOr(IsBefore,
                        IR.CreateICmpSLE(IR.CreateAdd(Pointer, High), Begin)),
            Original);
        return IsBefore;
      });
      return IR.getTrue();
    });
    return IR.getTrue();
  });
}

void weft::emitScans(CodeBuilder &Code, const Nest &N, const Guard &Test,
                     ArrayRef<Value *> Bases, BasicBlock *Original) {
  if (Test.Scans.empty())
    return;
  ScanEmitter Emitter(Code, N, Bases, Original, Test.ScanSteps);
  for (ArrayRef<RowScan> Left = Test.Scans; !Left.empty();) {
    size_t Count =
        1 +
        Left.drop_front().take_while(std::mem_fn(&RowScan::IsInStep)).size();
    Emitter.checkRows(Left.take_front(Count));
    Left = Left.drop_front(Count);
  }
  for (const RowScan &Scan : Test.Scans)
    for (unsigned Other : Scan.Apart)
      Emitter.checkApart(Scan, Test.Scans[Other]);
}
