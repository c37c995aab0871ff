//===- Workers.cpp - The function that a team of threads runs -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The iterations of a pipeline end in order, since each last waits for the end
/// of the one before. So one counter says which have ended, and each thread
/// needs one more for the steps that its current iteration has done. It clears
/// that before it counts the iteration as ended, and the thread behind it has
/// seen this count before it starts its next iteration. A step that is
/// published has been waited for, which makes waiting for one iteration enough.
///
//===----------------------------------------------------------------------===//

#include "Workers.h"
#include "Kernels.h"
#include "Outline.h"
#include "Recurrences.h"
#include "weft/Support/DebugScopes.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace weft;

/// More threads than this stay out of a pipeline.
constexpr int64_t MaxStages = 64;
/// Pieces for each thread, if iterations differ in their work.
constexpr int64_t PiecesEach = 16;

/// Offsets in the frame. What lies in front of the inputs starts as zero.
enum : uint16_t {
  /// The pieces that were taken beyond the first of each thread, or the
  /// iterations of a pipeline that have ended.
  CounterAt = 0,
  /// The threads that have started, and that have finished.
  StartedAt = 8,
  FinishedAt = 16,
  IsTeamAt = 24,
  ErrnoAt = 28,
  ProgressAt = 32,
  InputsAt = ProgressAt + 8 * MaxStages
};

/// Added to a step when it is published, so that zero stands for none.
constexpr int64_t StepBias = int64_t(1) << 62;

static Value *callLibrary(IRBuilder<> &IR, StringRef Name, Type *Result,
                          ArrayRef<Value *> Arguments = {}) {
  SmallVector<Type *> Types;
  for (Value *Argument : Arguments)
    Types.push_back(Argument->getType());
  CallInst *Call =
      IR.CreateCall(IR.GetInsertBlock()->getModule()->getOrInsertFunction(
                        Name, FunctionType::get(Result, Types, false)),
                    Arguments);
  Call->setDoesNotThrow();
  return Call;
}

static Value *getField(IRBuilder<> &IR, Value *Frame, uint64_t Offset) {
  return IR.CreateConstInBoundsGEP1_64(IR.getInt8Ty(), Frame, Offset);
}

static Value *acquire(IRBuilder<> &IR, Value *Place) {
  LoadInst *Load = IR.CreateAlignedLoad(IR.getInt64Ty(), Place, Align(8));
  Load->setAtomic(AtomicOrdering::Acquire);
  return Load;
}

static void release(IRBuilder<> &IR, Value *V, Value *Place) {
  IR.CreateAlignedStore(V, Place, Align(8))->setAtomic(AtomicOrdering::Release);
}

Worker::Worker(CodeBuilder &Caller, bool SetsErrno)
    : Code(BasicBlock::Create(
          Caller.IR.getContext(), "",
          &addFunction(*Caller.IR.GetInsertBlock()->getParent(), "parallel",
                       Caller.IR.getVoidTy(), Caller.IR.getPtrTy()))),
      Caller(Caller), F(*Code.IR.GetInsertBlock()->getParent()),
      Frame(F.getArg(0)), FrameBytes(InputsAt) {
  IRBuilder<> &IR = Code.IR;
  IR.SetCurrentDebugLocation(Caller.IR.getCurrentDebugLocation());
  acquire(IR, getField(IR, Frame, StartedAt));
  // Programs define stubs of OpenMP's functions, so no thread's number is taken
  // from those. A count of one from a stub only leaves the others idle.
  Member = count(StartedAt, AtomicOrdering::Monotonic);
  Slot Count = Code.addRegister(IR.getInt32Ty());
  Code.store(Count, IR.getInt32(1));
  // Called directly, it must not take the user's own team for its own.
  Value *IsTeam = IR.CreateLoad(IR.getInt32Ty(), getField(IR, Frame, IsTeamAt));
  Code.emitIf(IR.CreateIsNotNull(IsTeam), [&] {
    Code.store(Count, callLibrary(IR, "omp_get_num_threads", Count.Ty));
  });
  Size = IR.CreateZExt(Code.load(Count), IR.getInt64Ty());
  if (!SetsErrno)
    return;
  Errno = callLibrary(IR, "__errno_location", IR.getPtrTy());
  IR.CreateStore(IR.getInt32(0), Errno);
}

/// Adds one to the field at \p Offset, and yields what it held.
Value *Worker::count(uint64_t Offset, AtomicOrdering Order) {
  return Code.IR.CreateAtomicRMW(AtomicRMWInst::Add,
                                 getField(Code.IR, Frame, Offset),
                                 Code.IR.getInt64(1), Align(8), Order);
}

Value *Worker::import(Value *V) {
  if (const auto *Fixed = dyn_cast_or_null<Constant>(V);
      !V || (Fixed && !Fixed->isThreadDependent()))
    return V;
  constexpr Align Word = Align::Constant<8>();
  Inputs.emplace_back(V, FrameBytes);
  FrameBytes += alignTo(F.getDataLayout().getTypeAllocSize(V->getType()), Word);
  return Code.IR.CreateAlignedLoad(
      V->getType(), getField(Code.IR, Frame, Inputs.back().second), Word);
}

void Worker::emitPieces(Value *Count, unsigned Grain, bool IsEven,
                        Range Piece) {
  IRBuilder<> &IR = Code.IR;
  Value *One = IR.getInt64(1), *Pieces = Size;
  if (!IsEven)
    Pieces = IR.CreateSelect(IR.CreateICmpEQ(Size, One), One,
                             IR.CreateMul(Size, IR.getInt64(PiecesEach)));
  Pieces = Code.emitMax(
      One, Code.emitMin(Pieces, IR.CreateUDiv(Count, IR.getInt64(Grain))));
  Value *Length = IR.CreateUDiv(Count, Pieces),
        *Longer = IR.CreateURem(Count, Pieces);
  auto GetStart = [&](Value *Number) {
    Value *Whole = Code.settle(IR.CreateMul(Number, Length));
    return Code.settle(IR.CreateAdd(Whole, Code.emitMin(Number, Longer)));
  };
  Value *Last = Code.add(Pieces, -1);
  Code.emitIf(IR.CreateICmpSLE(Member, Last), [&] {
    markFinished(
        *Code.emitLoop(Member, Last,
                       [&](Value *Number) -> Value * {
                         Value *Start = GetStart(Number);
                         Piece(Start,
                               Code.add(GetStart(Code.add(Number, 1)), -1));
                         if (IsEven)
                           return Pieces;
                         return IR.CreateAdd(
                             count(CounterAt, AtomicOrdering::Monotonic), Size);
                       }),
        Finish::Unrolled);
  });
}

Value *Worker::getProgress(Value *Thread) {
  return Code.IR.CreateGEP(Code.IR.getInt64Ty(),
                           getField(Code.IR, Frame, ProgressAt), Thread);
}

void Worker::emitStages(Value *Count, function_ref<void(Value *)> Stage) {
  IRBuilder<> &IR = Code.IR;
  Size = Code.emitMin(Size, IR.getInt64(MaxStages));
  Awaited = Code.addRegister(IR.getInt64Ty());
  Value *Last = Code.add(Count, -1);
  Code.emitIf(IR.CreateICmpSLT(Member, Code.emitMin(Size, Count)), [&] {
    markFinished(
        *Code.emitLoop(Member, Last, Size,
                       [&](Value *Number) {
                         Iteration = Number;
                         Code.store(Awaited, IR.getInt64(0));
                         Stage(Number);
                         release(IR, Code.load(Awaited), getProgress(Member));
                         awaitEnd();
                         release(IR, IR.getInt64(0), getProgress(Member));
                         release(IR, Code.add(Number, 1),
                                 getField(IR, Frame, CounterAt));
                       }),
        Finish::Unrolled);
  });
}

/// Until the iteration before has ended, or has published \p Mark if there is
/// one.
void Worker::waitFor(Value *Mark) {
  IRBuilder<> &IR = Code.IR;
  Value *Ahead = getProgress(IR.CreateSub(
      IR.CreateSelect(IR.CreateIsNull(Member), Size, Member), IR.getInt64(1)));
  // The loop goes round while its index stays zero.
  Value *Zero = IR.getInt64(0);
  BranchInst *Latch = Code.emitLoop(Zero, Zero, [&](Value *) {
    Value *IsFree = IR.CreateICmpSGE(
        acquire(IR, getField(IR, Frame, CounterAt)), Iteration);
    if (Mark)
      IsFree = IR.CreateOr(IsFree, IR.CreateICmpSGE(acquire(IR, Ahead), Mark));
    // There may be more threads than cores.
    Code.emitIf(IR.CreateNot(IsFree),
                [&] { callLibrary(IR, "sched_yield", IR.getInt32Ty()); });
    return IR.CreateZExt(IsFree, IR.getInt64Ty());
  });
  markFinished(*Latch, Finish::Minor);
}

void Worker::await(Value *Step) {
  Value *Mark = Code.add(Step, StepBias), *Done = Code.load(Awaited);
  Code.emitIf(Code.IR.CreateICmpSLT(Done, Mark), [&] {
    release(Code.IR, Done, getProgress(Member));
    Code.store(Awaited, Mark);
    waitFor(Mark);
  });
}

void Worker::awaitEnd() { waitFor(nullptr); }

void Worker::emitCall(Value *IsLarge) {
  IRBuilder<> &IR = Caller.IR;
  Function &Home = *IR.GetInsertBlock()->getParent();
  for (Attribute::AttrKind Stale : {Attribute::Memory, Attribute::NoFree,
                                    Attribute::NoSync, Attribute::NoCallback})
    Home.removeFnAttr(Stale);
  Caller.forgetAll();
  Value *Stack = IR.CreateStackSave();
  Value *Own = Caller.addBuffer(FrameBytes).Address;
  IR.CreateMemSet(Own, IR.getInt8(0), Iteration ? InputsAt : ProgressAt,
                  Align(8));
  for (auto [V, Offset] : Inputs)
    IR.CreateAlignedStore(V, getField(IR, Own, Offset), Align(8));
  // The runtime may set errno as it starts threads.
  Value *Place = callLibrary(IR, "__errno_location", IR.getPtrTy());
  Value *Before = IR.CreateLoad(IR.getInt32Ty(), Place);

  Value *IsTeam = getField(IR, Own, IsTeamAt);
  Caller.emitIf(IsLarge, [&] {
    Value *IsAlone =
        IR.CreateIsNull(callLibrary(IR, "omp_in_parallel", IR.getInt32Ty()));
    IR.CreateStore(IR.CreateZExt(IsAlone, IR.getInt32Ty()), IsTeam);
  });
  Caller.emitIf(
      IR.CreateIsNull(IR.CreateLoad(IR.getInt32Ty(), IsTeam)),
      [&] { IR.CreateCall(&F, Own); },
      [&] {
        // The runtime orders these too, but ThreadSanitizer cannot see into it.
        release(IR, IR.getInt64(0), getField(IR, Own, StartedAt));
        callLibrary(IR, "GOMP_parallel", IR.getVoidTy(),
                    {&F, Own, IR.getInt32(0), IR.getInt32(0)});
        acquire(IR, getField(IR, Own, FinishedAt));
        IR.CreateStore(Before, Place);
      });
  if (Errno) {
    Value *Set = IR.CreateLoad(IR.getInt32Ty(), getField(IR, Own, ErrnoAt));
    IR.CreateStore(IR.CreateSelect(IR.CreateIsNull(Set), Before, Set), Place);
  }
  IR.CreateStackRestore(Stack);
}

void Worker::finish(Value *IsLarge, ArrayRef<BranchInst *> Relaying) {
  IRBuilder<> &IR = Code.IR;
  if (Errno) {
    Value *Set = IR.CreateLoad(IR.getInt32Ty(), Errno);
    Code.emitIf(IR.CreateIsNotNull(Set), [&] {
      IR.CreateStore(Set, getField(IR, Frame, ErrnoAt))
          ->setAtomic(AtomicOrdering::Monotonic);
    });
  }
  count(FinishedAt, AtomicOrdering::Release);
  IR.CreateRetVoid();

  SmallVector<WeakTrackingVH> Unused;
  for (Instruction &I : instructions(F))
    Unused.push_back(&I);
  DominatorTree DT(F);
  PromoteMemToReg(Code.getRegisters(), DT);
  for (BranchInst *Latch : Relaying)
    shortenRecurrences(*Latch);
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Unused);
  moveLocations(F, *Caller.IR.GetInsertBlock()->getParent());
  for (BasicBlock &Block : F)
    giveOwnScopes(&Block);
  emitCall(IsLarge);
}
