//===- Bodies.cpp - Emits statements and their accesses -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Bodies.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/MDBuilder.h"

using namespace llvm;
using namespace weft;

BodyEmitter::BodyEmitter(CodeBuilder &Code, const CheckedSchedule &Checked,
                         const Binding &Origins, ArrayRef<Value *> Bases,
                         ArrayRef<Value *> Invariants,
                         const std::set<unsigned> &Emitted)
    : Code(Code), Checked(Checked), N(Checked.getNest()), Origins(Origins),
      Homes(N.Arrays.size()), Invariants(Invariants),
      Paths(getPaths(Checked.getOrder(), N.Statements.size())) {
  for (auto [Id, A] : enumerate(N.Arrays)) {
    const Binding::ArrayOrigin &Origin = Origins.Arrays[Id];
    if (A.Kind == Array::Memory) {
      Homes[Id] = {Bases[Id], nullptr, Origin.Alignment, &A};
    } else if (Checked.getStorage(Id).isRegister()) {
      Homes[Id] = Code.addRegister(Origin.Base->getType());
    } else if (any_of(Checked.getDependences().getUsers(Id),
                      [&](unsigned User) { return Emitted.count(User); })) {
      Homes[Id] = addBuffer(Checked.getStorage(Id).getCellCount() * A.Unit);
      Homes[Id].Alignment = commonAlignment(Homes[Id].Alignment, A.Unit);
    }
  }

  addAliasScopes();
}

Slot BodyEmitter::addBuffer(uint64_t Bytes) {
  if (!SavedStack)
    SavedStack = Code.IR.CreateStackSave();
  return Code.addBuffer(Bytes);
}

void BodyEmitter::finish() {
  if (SavedStack)
    Code.IR.CreateStackRestore(SavedStack);
}

/// Tells LLVM what the guard has shown. The declarations limit that to one run.
void BodyEmitter::addAliasScopes() {
  LLVMContext &Context = Code.IR.getContext();
  MDBuilder Builder(Context);
  MDNode *Domain = Builder.createAnonymousAliasScopeDomain("weft");
  std::map<unsigned, Metadata *> Scopes;
  for (const Statement &S : N.Statements)
    if (unsigned Id = S.Target.Array;
        N.Arrays[Id].Kind == Array::Memory && !Scopes.count(Id)) {
      Scopes[Id] = Builder.createAnonymousAliasScope(Domain);
      Homes[Id].Scopes.Scope = MDNode::get(Context, Scopes[Id]);
      Code.IR.CreateNoAliasScopeDeclaration(Homes[Id].Scopes.Scope);
    }
  AllScopes = MDNode::get(Context, to_vector(make_second_range(Scopes)));
  for (auto [Id, Home] : enumerate(Homes)) {
    SmallVector<Metadata *> Others;
    for (auto [Written, Scope] : Scopes)
      if (Written != Id)
        Others.push_back(Scope);
    if (!Others.empty())
      Home.Scopes.NoAlias = MDNode::get(Context, Others);
  }
}

/// Tells LLVM that no store of the nest hits what \p Load reads.
void BodyEmitter::markUnwritten(Instruction &Load) const {
  if (AllScopes->getNumOperands())
    Load.setMetadata(LLVMContext::MD_noalias, AllScopes);
  Load.setMetadata(LLVMContext::MD_access_group, Code.AccessGroup);
}

Instance BodyEmitter::getInstance(unsigned Statement,
                                  ArrayRef<Value *> Values) const {
  Instance Run{Statement,
               SmallVector<Value *, 8>(N.Statements[Statement].getDepth())};
  for (auto [Loop, Value] : zip(Paths[Statement], Values))
    if (!Loop->isTile())
      Run.Indices[Loop->getDim(Statement)] = Value;
  append_range(Run.Indices, Values);
  return Run;
}

Slot BodyEmitter::getHome(const Access &Element) const {
  Slot Home = Homes[Element.Array];
  Home.Ty = Origins.Types[Element.Type];
  return Home;
}

Value *BodyEmitter::getTableEntry(const Access &Element, const Instance &Run) {
  const RowTable &Table = *N.Arrays[Element.Array].Rows;
  return Code.settle(Code.IR.CreatePtrAdd(
      Homes[Element.Array].Address,
      Code.emit(Element.Subscripts[0] * Table.Stride + Table.Field,
                Run.Indices)));
}

Polynomial BodyEmitter::getStride(const Access &Element, unsigned Dim) const {
  const Array &A = N.Arrays[Element.Array];
  if (A.Kind == Array::Memory)
    return N.getStride(Element, Dim);
  int64_t Stride = A.Unit;
  for (unsigned Count :
       drop_begin(Checked.getStorage(Element.Array).Cells, Dim + 1))
    Stride *= Count;
  return Stride;
}

Slot BodyEmitter::getSlot(const Access &Element, const Instance &Run) {
  const Array &A = N.Arrays[Element.Array];
  Slot Result = getHome(Element);
  auto Advance = [&](const Polynomial &Steps, unsigned Bytes) {
    Type *Byte = Code.IR.getInt8Ty();
    if (!Steps.isZero())
      Result.Address = Code.settle(
          Code.IR.CreateGEP(Bytes == 1 ? Byte : ArrayType::get(Byte, Bytes),
                            Result.Address, Code.emit(Steps, Run.Indices)));
  };

  if (A.Rows) {
    LoadInst *Pointer = Code.IR.CreateAlignedLoad(
        Code.IR.getPtrTy(), getTableEntry(Element, Run), Align(1));
    markUnwritten(*Pointer);
    Result.Address = Code.settle(Pointer);
  }
  if (A.Kind == Array::Memory) {
    Advance(N.getOffset(Element) - Element.Subscripts.back() * A.Unit, 1);
    Advance(Element.Subscripts.back(), A.Unit);
    return Result;
  }

  unsigned Id = Run.Statement, Depth = N.Statements[Id].getDepth();
  Polynomial Cell;
  for (auto [Dim, Count] : enumerate(Checked.getStorage(Element.Array).Cells)) {
    const auto *Strips = find_if(
        Paths[Id], [&, Dim = Dim, Count = Count](const ScheduleLoop *Loop) {
          return Loop->TileSize == Count && Loop->getDim(Id) == Dim;
        });
    if (Count > 1)
      Cell = Cell * Count + Polynomial::dim(Dim) -
             Polynomial::dim(Depth + (Strips - Paths[Id].begin())) * Count;
  }
  Advance(Cell, A.Unit);
  return Result;
}

/// A store that is forwarded, or an index that a piece of a loop or a tile
/// fixes, makes new constants. LLVM would then compute a fused product without
/// fusing, and a math function with the host's library.
void BodyEmitter::keepFromFolding(const Expr &E,
                                  MutableArrayRef<Value *> Arguments) {
  const auto &Call = *cast<CallBase>(Origins.Values[E.Origin]);
  auto Hide = [&](Value *&V) {
    V = Code.settle(Code.IR.CreateArithmeticFence(V, V->getType()));
  };
  auto IsFixed = [&](const Value *V) { return Code.mayBecomeConstant(*V); };
  if (Call.getIntrinsicID() != Intrinsic::fmuladd) {
    auto IsReal = [](Value *V) { return V->getType()->isFPOrFPVectorTy(); };
    for (auto [Old, New] : zip(Call.args(), Arguments)) {
      if (isa<Constant>(Old) ||
          !(E.Op == Operation::Call ? IsFixed(New) : isa<Constant>(New)))
        continue;
      // There is no fence for an integer, such as the exponent of powi.
      if (IsReal(New))
        Hide(New);
      else if (IsReal(Arguments.front()))
        Hide(Arguments.front());
    }
    return;
  }
  if (Call.hasAllowReassoc())
    return;
  // A fence in a loop keeps it from being vectorized. That around a constant is
  // hoisted, so it is there even if the other factor seems to vary.
  MutableArrayRef<Value *> Factors = Arguments.take_front(2);
  for (Value *&Factor : Factors)
    if (isa<Constant>(Factor))
      Hide(Factor);
  if (all_of(Factors, IsFixed))
    Hide(Factors.front());
}

Value *BodyEmitter::choose(const Expr &E, Evaluation &State) {
  for (ExprId Shared : E.Shared)
    evaluate(Shared, State);
  Slot Result = Code.addRegister(Origins.Values[E.Origin]->getType());
  auto EmitSide = [&](unsigned Position) {
    Evaluation Own = State;
    Code.store(Result, evaluate(E.Operands[Position], Own));
  };
  Code.emitIf(
      evaluate(E.Operands[0], State), [&] { EmitSide(1); },
      [&] { EmitSide(2); });
  return Code.load(Result);
}

Value *BodyEmitter::apply(ExprId Id, Evaluation &State) {
  if (N[Id].isChoice())
    return choose(N[Id], State);
  auto *Source = cast<Instruction>(Origins.Values[N[Id].Origin]);
  SmallVector<Value *, 4> Operands;
  for (ExprId Operand : N[Id].Operands)
    Operands.push_back(evaluate(Operand, State));
  if (isa<CallBase>(Source))
    keepFromFolding(N[Id], Operands);
  // The copy sees the operands that the source saw, so its flags still hold,
  // unless it is part of a sum that may now run in another order.
  Instruction *Copy = Source->clone();
  for (auto [Position, Operand] : enumerate(Operands))
    Copy->setOperand(Position, Operand);
  Copy->dropUnknownNonDebugMetadata({LLVMContext::MD_fpmath});
  // Vector code makes such a call whether or not the tests around it pass.
  if (isa<CallBase>(Copy) && N[Id].CanSpeculate)
    Copy->dropUBImplyingAttrsAndUnknownMetadata({LLVMContext::MD_fpmath});
  if (isa<LoadInst>(Copy))
    markUnwritten(*Copy);
  if (is_contained(State.Reordered, Id)) {
    Copy->dropPoisonGeneratingAnnotations();
    Copy->dropUBImplyingAttrsAndMetadata();
  }
  Copy->insertInto(Code.IR.GetInsertBlock(), Code.IR.GetInsertPoint());
  if (Constant *Folded =
          isa<CallBase, LoadInst>(Copy)
              ? nullptr
              : ConstantFoldInstruction(Copy, Source->getDataLayout())) {
    Copy->eraseFromParent();
    return Folded;
  }
  if (isa<FreezeInst>(Copy) || Copy->mayWriteToMemory())
    return Code.pin(Copy);
  return Code.settle(Copy);
}

Value *BodyEmitter::evaluate(ExprId Id, Evaluation &State) {
  if (Value *Known = State.Values[Id])
    return Known;
  const Expr &E = N[Id];
  Value *Result = nullptr;
  if (E.Kind == Expr::Invariant) {
    Result = Invariants[E.Origin];
  } else if (E.Kind == Expr::Index) {
    Result = Code.settle(Code.IR.CreateTrunc(
        Code.emit(E.Value, State.Run.Indices), Origins.Types[E.Origin]));
  } else if (E.Kind == Expr::Apply) {
    Result = apply(Id, State);
  } else if (auto Kept = Held.find({State.Run.Statement, E.From});
             Kept == Held.end()) {
    Result = Code.load(getSlot(E.From, State.Run));
    // LLVM 22 turns a store of an element or something else into a masked
    // store, which without AVX-512 may take ten times as long.
    if (const Statement &S = N.Statements[State.Run.Statement];
        E.From == S.Target && N.isMemory(E.From) &&
        N[S.Value].Kind == Expr::Apply &&
        isa<SelectInst>(Origins.Values[N[S.Value].Origin]) &&
        is_contained(N[S.Value].Operands, Id))
      Result = Code.pin(Code.IR.CreateFreeze(Result));
  } else if (const Slot *Register = std::get_if<Slot>(&Kept->second)) {
    Result = Code.load(*Register);
  } else {
    Result = std::get<Value *>(Kept->second);
  }
  return State.Values[Id] = Result;
}

void BodyEmitter::emitUnder(ArrayRef<Condition> Conditions, Evaluation &State) {
  if (!Conditions.empty()) {
    Value *Test = evaluate(Conditions.front().Value, State);
    if (!Conditions.front().Expected)
      Test = Code.settle(Code.IR.CreateNot(Test));
    Code.emitIf(Test, [&] { emitUnder(Conditions.drop_front(), State); });
    return;
  }
  const Statement &S = N.Statements[State.Run.Statement];
  Value *Stored = evaluate(S.Value, State);
  auto Kept = Held.find({State.Run.Statement, S.Target});
  Code.store(Kept == Held.end() ? getSlot(S.Target, State.Run)
                                : std::get<Slot>(Kept->second),
             Stored);
  if (auto Copy = Mirrors.find({State.Run.Statement, S.Target});
      Copy != Mirrors.end())
    Code.store(Copy->second, Stored);
}

void BodyEmitter::locate(unsigned Statement) {
  if (DebugLoc Where =
          cast<Instruction>(Origins.Values[N.Statements[Statement].Origin])
              ->getDebugLoc())
    Code.IR.SetCurrentDebugLocation(Where);
}

DebugLoc BodyEmitter::locate(const ScheduleLoop &Loop) {
  const ScheduleLoop::Member &M = Loop.Members.front();
  DebugLoc Where =
      Origins.Loops[N.Statements[M.Statement].Loops[M.Dim]].getLocation();
  if (Where)
    Code.IR.SetCurrentDebugLocation(Where);
  return Where;
}

Value *BodyEmitter::evaluate(ExprId Id, const Instance &Run) {
  Evaluation State{Run, {}, {}};
  return evaluate(Id, State);
}

void BodyEmitter::emit(const Instance &Run) {
  const Statement &S = N.Statements[Run.Statement];
  locate(Run.Statement);
  Evaluation State{Run, N.getReductionPath(S), {}};
  emitUnder(ArrayRef(S.Conditions).drop_front(Passed), State);
}
