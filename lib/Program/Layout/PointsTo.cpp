//===- PointsTo.cpp - Where each pointer of a module may point ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PointsTo.h"
#include "Allocators.h"
#include "Lanes.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace weft::layout;

/// The budget. An operation compares two places or two spans.
constexpr uint64_t LeastWork = 4'000'000;
constexpr uint64_t WorkPerInstruction = 400;

/// The elements of a longer initializer share their cells.
constexpr unsigned MostInitialElements = 4;

PointsTo::PointsTo(Module &M, FunctionAnalysisManager &AM)
    : DL(M.getDataLayout()), AM(AM) {
  seed(M);
  solve(LeastWork + WorkPerInstruction * Memory.Stale.size());
}

Places PointsTo::get(Value *V) {
  auto *C = dyn_cast<Constant>(V);
  return C ? evaluate(C) : Values.lookup(V);
}

Places PointsTo::getOutside(Value *V) const {
  Places Outside;
  for (const Lane &L : getLanes(V->getType(), DL))
    if (L.IsWord)
      Outside.push_back(Place::outside(V, L.Offset));
  return Outside;
}

Places PointsTo::evaluate(Constant *C) {
  if (C->isNullValue() || isa<UndefValue>(C))
    return {};
  if (isa<GlobalVariable>(C) && !C->getType()->getPointerAddressSpace())
    return {Place{&Memory.get(C)}};
  if (isa<GlobalValue, ConstantData>(C))
    return getOutside(C);
  if (Address Parts = decompose(C, DL);
      Parts.Root != C && Parts.Terms.empty()) {
    Places Moved = get(Parts.Root);
    for (Place &P : Moved)
      P = P.moved(Parts.Offset);
    return Moved;
  }
  if (Operator::getOpcode(C) == Instruction::PtrToInt &&
      C->getType()->isIntegerTy(Word * 8))
    return get(C->getOperand(0));
  for (Value *Operand : C->operands())
    Memory.escape(get(Operand), C);
  return getOutside(C);
}

void PointsTo::initialize(Place At, Constant *C, GlobalVariable &Global) {
  Type *T = C->getType();
  if (C->isNullValue() || isa<UndefValue>(C))
    return;
  if (!isa<ConstantStruct, ConstantArray>(C)) {
    Places Held = get(C);
    int64_t Size = DL.getTypeStoreSize(T);
    if (Size != Word || Held.empty()) {
      Memory.escape(Held, &Global);
      Held = {Place::outside(&Global)};
    }
    return Memory.write({At, Size}, Held, &Global);
  }
  for (auto [Index, Operand] : enumerate(C->operands())) {
    auto *Part = cast<Constant>(Operand);
    int64_t Size = DL.getTypeAllocSize(Part->getType());
    if (auto *Struct = dyn_cast<StructType>(T))
      initialize(At.moved(DL.getStructLayout(Struct)->getElementOffset(Index)),
                 Part, Global);
    else
      initialize(At.moved(Index * Size,
                          C->getNumOperands() > MostInitialElements ? Size : 0),
                 Part, Global);
  }
}

static bool isPlain(CallBase &Call) {
  return !Call.hasOperandBundles() && !Call.isMustTailCall() &&
         none_of(Call.args(), [](Value *V) {
           return V->getType()->isPointerTy() &&
                  V->getType()->getPointerAddressSpace();
         });
}

static bool isClosed(Function &F) {
  return F.hasLocalLinkage() && !F.hasFnAttribute(Attribute::Naked) &&
         all_of(F.uses(), [&](Use &U) {
           auto *Call = dyn_cast<CallBase>(U.getUser());
           return Call && Call->isCallee(&U) &&
                  Call->getCalledFunction() == &F && isPlain(*Call);
         });
}

void PointsTo::seed(Module &M) {
  for (GlobalVariable &Global : M.globals()) {
    Place Start{&Memory.get(&Global)};
    if (!Global.hasLocalLinkage() || Global.hasSection() ||
        Global.isExternallyInitialized() || Global.getAddressSpace())
      Memory.escape(Start, &Global);
    if (Global.hasInitializer())
      initialize(Start, Global.getInitializer(), Global);
  }
  for (GlobalValue &Other : M.global_values())
    if (!isa<GlobalVariable>(Other))
      for (Value *Operand : Other.operands())
        Memory.escape(get(Operand), &Other);
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    if (isClosed(F))
      Closed.insert(&F);
    for (Argument &Parameter : F.args())
      if (!Closed.contains(&F))
        Values[&Parameter] = getOutside(&Parameter);
      else if (Parameter.hasByValAttr())
        Values[&Parameter] = {Place{&Memory.get(&Parameter)}};
    for (Instruction &I : instructions(F))
      Memory.Stale.insert(&I);
  }
}

void PointsTo::solve(uint64_t Budget) {
  while (!Memory.Stale.empty()) {
    for (Instruction *I : Memory.Stale.takeVector()) {
      if (++Memory.Work > Budget) {
        Memory.Stale.insert(I);
        return;
      }
      visit(*I);
    }
    // Their operands should be complete first.
    if (Memory.Stale.empty())
      for (Instruction *Sub : Differences.takeVector())
        visitDifference(*Sub);
  }
}

void PointsTo::flow(Value *To, ArrayRef<Place> New) {
  if (isa<Instruction>(To) && To->getType()->isPtrOrPtrVectorTy() &&
      any_of(New, std::mem_fn(&Place::IsDistance)) &&
      !std::exchange(DistancesAreAddresses, true))
    Differences.set_union(Distances);
  bool HasGrown = false;
  for (const Place &P : New)
    HasGrown |= Memory.add(Values[To], P, To);
  if (HasGrown)
    for (User *U : To->users())
      Memory.Stale.insert(cast<Instruction>(U));
}

void PointsTo::giveUp(Instruction &I) {
  for (Value *Operand : I.operands())
    Memory.escape(get(Operand), &I);
  flow(&I, getOutside(&I));
}

void PointsTo::visitLoad(LoadInst &Load) {
  Places From = get(Load.getPointerOperand());
  if (Load.getPointerAddressSpace())
    From = {Place::outside(&Load)};
  for (const Lane &L : getLanes(Load.getType(), DL))
    for (const Place &At : From) {
      Span Read{At.moved(L.Offset), L.Size, getContent(Load)};
      if (!L.IsWord)
        Memory.readData(Read, &Load);
      else
        for (const Place &P : Memory.readWord(Read, &Load))
          flow(&Load, P.inLane(L.Offset));
    }
}

void PointsTo::visitStore(StoreInst &Store) {
  Places Stored = get(Store.getValueOperand());
  if (Store.getPointerAddressSpace())
    return Memory.escape(Stored, &Store);
  for (const Lane &L : getLanes(Store.getValueOperand()->getType(), DL)) {
    Places Held = L.IsWord ? Stored : Places{Place::outside(&Store, L.Offset)};
    erase_if(Held, [&](const Place &P) { return P.Lane != L.Offset; });
    for (const Place &At : get(Store.getPointerOperand()))
      Memory.write({At.moved(L.Offset), L.Size, getContent(Store)}, Held,
                   &Store);
  }
}

void PointsTo::visitGEP(Instruction &GEP) {
  Address Parts = decompose(&GEP, DL, /*Depth=*/1);
  if (Parts.Root == &GEP)
    return giveUp(GEP);
  for (Value *Index : drop_begin(GEP.operands()))
    Memory.escape(get(Index), &GEP);
  // A number added to null is how some programs make a pointer of it.
  if (isa<ConstantPointerNull>(Parts.Root)) {
    flow(&GEP, Place::outside(&GEP));
    for (const Term &T : Parts.Terms)
      flow(&GEP, get(T.Index));
  }
  for (Place P : get(Parts.Root)) {
    for (const Term &T : Parts.Terms)
      P = P.moved(0, T.Scale);
    flow(&GEP, P.moved(Parts.Offset));
  }
}

/// The result may still be turned back into a pointer, to any byte.
void PointsTo::visitArithmetic(Instruction &I) {
  if (!I.getType()->isIntegerTy(Word * 8))
    return giveUp(I);
  auto *Addend = I.getOpcode() == Instruction::Add
                     ? dyn_cast<ConstantInt>(I.getOperand(1))
                     : nullptr;
  bool IsShift = Addend && Addend->getValue().abs().ult(MaxOffset);
  if (!IsShift || !isa<PtrToIntInst>(I.getOperand(0)))
    flow(&I, Place::outside(&I));
  // An exact division turns a distance into a number of elements.
  bool IsCount = isa<PossiblyExactOperator>(I) && I.isExact();
  for (Value *Operand : I.operands())
    for (const Place &P : get(Operand))
      if (P.Target || (Operand != Addend && !IsCount))
        flow(&I, IsShift ? P.moved(Addend->getSExtValue()) : P.moved(0, 1));
}

/// The distance between two pointers into the same objects is just a number.
/// But at run time one may be null or in another block, and then the number can
/// lead back to an object.
void PointsTo::visitDifference(Instruction &Sub) {
  Places Left = get(Sub.getOperand(0)), Right = get(Sub.getOperand(1));
  auto IsWithin = [](const Places &Some, const Places &Others) {
    return all_of(Some, [&](const Place &P) {
      return P.Target && any_of(Others, [&](const Place &Other) {
               return Other.Target == P.Target;
             });
    });
  };
  if (DistancesAreAddresses || !IsWithin(Left, Right) || !IsWithin(Right, Left))
    return visitArithmetic(Sub);
  if (Left.empty())
    return;
  Distances.insert(&Sub);
  Place Number = Place::outside(&Sub);
  Number.IsDistance = true;
  flow(&Sub, Number);
}

void PointsTo::visitPart(Instruction &I) {
  std::optional<int64_t> Offset = getPartOffset(I, DL);
  if (!Offset)
    return giveUp(I);
  bool IsInsert = isa<InsertValueInst, InsertElementInst>(I);
  int64_t Size =
      DL.getTypeStoreSize(IsInsert ? I.getOperand(1)->getType() : I.getType());
  for (const Place &P : get(I.getOperand(0)))
    if (IsInsert != (P.Lane >= *Offset && P.Lane < *Offset + Size))
      flow(&I, IsInsert ? P : P.inLane(P.Lane - *Offset));
  if (IsInsert)
    for (const Place &P : get(I.getOperand(1)))
      flow(&I, P.inLane(P.Lane + *Offset));
}

void PointsTo::visitCall(CallBase &Call) {
  switch (Call.getIntrinsicID()) {
  case Intrinsic::assume:
  case Intrinsic::lifetime_start:
  case Intrinsic::lifetime_end:
  case Intrinsic::prefetch:
  // A repeated byte is no pointer that could be used.
  case Intrinsic::memset:
    return;
  case Intrinsic::smax:
  case Intrinsic::smin:
  case Intrinsic::umax:
  case Intrinsic::umin:
    return visitArithmetic(Call);
  default:
    break;
  }
  if (!isPlain(Call))
    return giveUp(Call);
  if (isa<MemTransferInst>(Call)) {
    SmallVector<Touch, 2> Touches = getTouches(Call);
    if (!Touches.empty())
      for (const Place &To : get(Call.getArgOperand(0)))
        for (const Place &From : get(Call.getArgOperand(1)))
          Memory.copy(To, From, Touches[0].Size, &Call);
    return;
  }
  if (getAllocation(Call, AM))
    return flow(&Call, Place{&Memory.get(&Call)});
  if (getRelease(Call, AM))
    return;
  Function *Callee = Call.getCalledFunction();
  bool IsClosed = Closed.contains(Callee);
  for (auto [Index, Operand] : enumerate(Call.args())) {
    Argument *Parameter = IsClosed && Index < Callee->arg_size()
                              ? Callee->getArg(Index)
                              : nullptr;
    if (Call.isByValArgument(Index)) {
      Place Copy = Parameter && Parameter->hasByValAttr()
                       ? Place{&Memory.get(Parameter)}
                       : Place::outside(&Call);
      for (const Place &From : get(Operand))
        Memory.copy(Copy, From,
                    DL.getTypeAllocSize(Call.getParamByValType(Index)), &Call);
    } else if (Parameter) {
      flow(Parameter, get(Operand));
    } else {
      Memory.escape(get(Operand), &Call);
    }
  }
  Memory.escape(get(Call.getCalledOperand()), &Call);
  flow(&Call, IsClosed ? Values.lookup(Callee) : getOutside(&Call));
}

void PointsTo::visit(Instruction &I) {
  switch (I.getOpcode()) {
  case Instruction::ICmp:
  case Instruction::Switch:
    return;
  case Instruction::Alloca:
    if (!I.getType()->getPointerAddressSpace())
      flow(&I, Place{&Memory.get(&I)});
    return;
  case Instruction::Load:
    return visitLoad(cast<LoadInst>(I));
  case Instruction::Store:
    return visitStore(cast<StoreInst>(I));
  case Instruction::GetElementPtr:
    return visitGEP(I);
  case Instruction::Call:
  case Instruction::Invoke:
    return visitCall(cast<CallBase>(I));
  case Instruction::ExtractElement:
  case Instruction::ExtractValue:
  case Instruction::InsertElement:
  case Instruction::InsertValue:
    return visitPart(I);
  case Instruction::Ret:
    if (!Closed.contains(I.getFunction()) || !I.getNumOperands())
      return giveUp(I);
    return flow(I.getFunction(), get(I.getOperand(0)));
  case Instruction::IntToPtr:
  case Instruction::PtrToInt:
    if (getOutside(&I).empty() || getOutside(I.getOperand(0)).empty())
      return giveUp(I);
    [[fallthrough]];
  case Instruction::Freeze:
  case Instruction::PHI:
  case Instruction::Select:
    for (Value *Operand : I.operands())
      flow(&I, get(Operand));
    return;
  case Instruction::Sub:
    if (!I.getType()->isIntegerTy(Word * 8))
      return giveUp(I);
    Differences.insert(&I);
    return flow(&I, Place::outside(&I));
  default:
    return I.isBinaryOp() ? visitArithmetic(I) : giveUp(I);
  }
}
