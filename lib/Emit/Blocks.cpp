//===- Blocks.cpp - The IR of a block, and of a stream --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Blocks.h"
#include "llvm/IR/IntrinsicsX86.h"

using namespace llvm;
using namespace weft;

/// Goes through the steps of one tile of rows, handing each kernel its own.
static void emitSteps(CodeBuilder &Code, const BlockAst &Block,
                      MutableArrayRef<KernelEmitter> Kernels,
                      const PanelState &Panel, CodeBuilder::Body EmitRest) {
  IRBuilder<> &IR = Code.IR;
  Value *Low = Code.emit(Block.Steps.Low), *High = Code.emit(Block.Steps.High);
  Code.emitIf(Code.settle(IR.CreateICmpSLE(Low, High)), [&] {
    Slot Next = Code.addRegister(IR.getInt64Ty());
    BranchInst *Latch = Code.emitLoop(Low, High, [&](Value *Step) {
      Code.store(Next, Step);
      for (KernelEmitter &Kernel : Kernels) {
        Value *Starts = Code.settle(IR.CreateICmpEQ(Step, Kernel.First));
        Value *Runs = Code.settle(IR.CreateICmpSLE(Kernel.First, Kernel.Last));
        Code.emitIf(Code.settle(IR.CreateAnd(Starts, Runs)), [&] {
          Value *Worked = Kernel.emit(Panel);
          Code.store(Next, Code.settle(IR.CreateSelect(
                               Worked, Code.add(Kernel.Last, 1), Step)));
        });
      }
      Code.emitIf(Code.settle(IR.CreateICmpEQ(Code.load(Next), Step)), [&] {
        Code.Iterators[FirstBlockIterator + Block.Loops.Sweep] = Step;
        EmitRest();
        Code.store(Next, Code.add(Step, 1));
      });
      return Code.load(Next);
    });
    markFinished(*Latch);
  });
}

void weft::emitBlock(CodeBuilder &Code, BodyEmitter &Bodies,
                     const BlockAst &Block, CodeBuilder::Body EmitRest) {
  IRBuilder<> &IR = Code.IR;
  PanelState Panel;
  if (Block.PanelBytes)
    for (Slot *Register : {&Panel.Kernel, &Panel.FirstColumn, &Panel.LastColumn,
                           &Panel.FirstStep, &Panel.LastStep}) {
      *Register = Code.addRegister(IR.getInt64Ty());
      Code.store(*Register, IR.getInt64(-1));
    }

  auto EmitTile = [&] {
    SmallVector<KernelEmitter, 0> Kernels;
    for (unsigned Number = 0; Number < Block.Kernels.size(); ++Number)
      Kernels.emplace_back(Code, Bodies, Block, Number).bound();
    if (!Block.Rest.empty() || Kernels.size() != 1)
      return emitSteps(Code, Block, Kernels, Panel, EmitRest);
    KernelEmitter &Only = Kernels.front();
    Code.emitIf(Code.settle(IR.CreateICmpSLE(Only.First, Only.Last)),
                [&] { Only.emit(Panel); });
  };
  Bodies.locate(*Block.Loops.All[Block.Loops.Start]);
  if (!Block.Loops.Rows)
    return EmitTile();
  Value *Low = Code.emit(Block.Tiles.Low), *High = Code.emit(Block.Tiles.High);
  Code.emitIf(Code.settle(IR.CreateICmpSLE(Low, High)), [&] {
    markFinished(*Code.emitLoop(Low, High, IR.getInt64(1), [&](Value *Tile) {
      Code.Iterators[FirstBlockIterator + Block.Loops.Start] = Tile;
      EmitTile();
    }));
  });
}

void weft::emitStream(CodeBuilder &Code, BodyEmitter &Bodies,
                      const Instance &Start, Value *Count, unsigned Lanes) {
  IRBuilder<> &IR = Code.IR;
  const Statement &S = Bodies.getNest().Statements[Start.Statement];
  unsigned Dim = S.getDepth() - 1, LineBytes = Lanes * S.Target.Bytes;
  VectorEmitter Vectors(Code, Bodies, Lanes);
  auto EmitVector = [&](Value *Offset) {
    InstanceVector Runs{Start, Dim};
    Runs.First.Indices[Dim] =
        Code.settle(IR.CreateAdd(Start.Indices[Dim], Offset));
    Vectors.begin(Runs);
    return cast<StoreInst>(
        Vectors.store(S.Target, Runs, Vectors.evaluate(S.Value)));
  };

  // The elements in front of the first whole line.
  Value *Address = Code.pin(IR.CreatePtrToInt(
      Bodies.getSlot(S.Target, Start).Address, IR.getInt64Ty()));
  Value *Head =
      Code.pin(IR.CreateLShr(IR.CreateAnd(IR.CreateNeg(Address), LineBytes - 1),
                             Log2_32(S.Target.Bytes)));
  Value *Final = Code.add(Count, -int64_t(Lanes));
  EmitVector(IR.getInt64(0));
  Code.emitIf(Code.pin(IR.CreateICmpSLE(Head, Final)), [&] {
    markFinished(
        *Code.emitLoop(Head, Final, IR.getInt64(Lanes), [&](Value *Offset) {
          StoreInst *Store = EmitVector(Offset);
          // An element that is not aligned itself never starts a line.
          if (Store->getAlign() < S.Target.Bytes)
            return;
          Store->setAlignment(Align(LineBytes));
          Store->setMetadata(
              LLVMContext::MD_nontemporal,
              MDNode::get(IR.getContext(),
                          ConstantAsMetadata::get(IR.getInt32(1))));
        }));
  });
  // Such stores are not ordered with later ones, which may publish the array.
  IR.CreateIntrinsic(IR.getVoidTy(), Intrinsic::x86_sse_sfence, {});
  EmitVector(Final);
}
