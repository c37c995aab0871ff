//===- GuardEmitter.cpp - The IR of the guard -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "GuardEmitter.h"
#include "weft/Support/Compat.h"
#include "weft/Support/Vetoes.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;
using namespace weft;

namespace {

/// Computes in front of the region what is invariant in it.
class InputBuilder : public SCEVRewriteVisitor<InputBuilder> {
public:
  InputBuilder(ScalarEvolution &SE, const Binding &Origins, Instruction *Before)
      : SCEVRewriteVisitor(SE), Origins(Origins), Before(Before),
        Expander(compat::makeExpander(SE, "weft", /*PreserveLCSSA=*/false)) {}

  Value *expand(const SCEV *S) {
    return Expander.expandCodeFor(visit(S), S->getType(), Before);
  }

  Value *get(Value *V) {
    Value *Equal = Origins.Equals.lookup(V);
    auto *I = dyn_cast<Instruction>(Equal ? Equal : V);
    if (!I || !Origins.Blocks.contains(I->getParent()))
      return Equal ? Equal : V;
    if (Value *Known = Copies.lookup(I))
      return Known;
    Instruction *Copy = copy(*I);
    return Copies[I] = Copy;
  }

  void preload(LoadInst &Load) {
    Instruction *Copy = copy(Load);
    Copy->dropUnknownNonDebugMetadata();
    Copies[Origins.Equals.lookup(&Load)] = Copy;
  }

  /// The source may divide only where it knows that the divisor is not zero.
  const SCEV *visitUDivExpr(const SCEVUDivExpr *S) {
    const SCEV *Divisor = visit(S->getRHS());
    if (!isa<SCEVConstant>(Divisor) || Divisor->isZero()) {
      IRBuilder<> IR(Before);
      Value *Frozen = IR.CreateFreeze(expand(S->getRHS()));
      Divisor = SE.getUMaxExpr(SE.getUnknown(Frozen), SE.getOne(S->getType()));
    }
    return SE.getUDivExpr(visit(S->getLHS()), Divisor);
  }

  const SCEV *visitUnknown(const SCEVUnknown *S) {
    return SE.getUnknown(get(S->getValue()));
  }

private:
  Instruction *copy(Instruction &I) {
    Instruction *Copy = I.clone();
    for (Use &Operand : Copy->operands())
      Operand = get(Operand.get());
    Copy->insertBefore(Before->getIterator());
    Copy->updateLocationAfterHoist();
    return Copy;
  }

  const Binding &Origins;
  Instruction *Before;
  SCEVExpander Expander;
  DenseMap<const Value *, Value *> Copies;
};

} // namespace

GuardEmitter::GuardEmitter(const Nest &N, const Binding &Origins,
                           ScalarEvolution &SE, Instruction *Before)
    : Bases(N.Arrays.size()), Values(Origins.Values.size()), N(N),
      Origins(Origins), Parameters(N.Parameters.size()),
      Waiting(N.Preloads.size()) {
  // For now the inputs go in one block, with a marker in front of each preload.
  SmallVector<Instruction *> Markers;
  {
    InputBuilder Inputs(SE, Origins, Before);
    for (unsigned Wave = 0;; ++Wave) {
      for (auto [P, S, Made] :
           zip(N.Parameters, Origins.Parameters, Parameters))
        if (S && P.Wave == Wave)
          Made = Inputs.expand(S);
      for (auto [A, Origin, Base] : zip(N.Arrays, Origins.Arrays, Bases))
        if (A.Kind == Array::Memory && A.Wave == Wave)
          Base = Inputs.get(Origin.Base);
      if (Wave == N.Preloads.size())
        break;
      const Binding::PreloadOrigin &Origin = Origins.Preloads[Wave];
      Tables.push_back(Origin.Table ? Inputs.get(Origin.Table) : nullptr);
      IRBuilder<> IR(Before);
      Markers.push_back(IR.Insert(new FreezeInst(IR.getFalse())));
      if (!Origin.Table)
        Inputs.preload(*Origin.Load);
    }
    for (const Statement &S : N.Statements)
      for (ExprId Id : N.getExprs(S))
        if (N[Id].Kind == Expr::Invariant)
          Values[N[Id].Origin] = Inputs.get(Origins.Values[N[Id].Origin]);
  }
  for (auto [Position, Marker] : enumerate(Markers))
    for (Instruction *I = Marker->getNextNode();
         I != Before && !is_contained(Markers, I); I = I->getNextNode())
      Waiting[Position].push_back(I);
  for (Instruction *Marker : Markers)
    Marker->eraseFromParent();
}

/// The source may not use an input on every path, so it may be poison.
static Value *freezeInput(IRBuilder<> &IR, Value *V) {
  return isGuaranteedNotToBeUndefOrPoison(V) ? V : IR.CreateFreeze(V);
}

/// Makes the first \p Preloads, and the inputs that they allow.
void GuardEmitter::reach(CodeBuilder &Code, unsigned Preloads) {
  IRBuilder<> &IR = Code.IR;
  auto GetAddress = [&](Value *Pointer) {
    return freezeInput(IR, IR.CreatePtrToInt(Pointer, IR.getInt64Ty()));
  };
  for (; NextWave <= Preloads; ++NextWave) {
    if (NextWave && Tables[NextWave - 1]) {
      Value *Entry =
          IR.CreatePtrAdd(Tables[NextWave - 1],
                          Code.emit(Origins.Preloads[NextWave - 1].Offset, {}));
      auto Read = [&](unsigned Position) {
        return GetAddress(IR.CreateAlignedLoad(
            IR.getPtrTy(),
            IR.CreateConstGEP1_32(IR.getPtrTy(), Entry, Position), Align(1)));
      };
      Value *Begin = Read(0);
      Parameters[*N.Preloads[NextWave - 1].Parameter] =
          IR.CreateSub(Read(1), Begin);
    }
    if (NextWave)
      for (Instruction *I : Waiting[NextWave - 1])
        I->moveBefore(*IR.GetInsertBlock(), IR.GetInsertPoint());

    for (auto [P, Made, Wide] : zip(N.Parameters, Parameters, Code.Parameters))
      if (P.Wave == NextWave)
        Wide = P.Definition
                   ? Code.emitFloorDiv(Code.emit(*P.Definition, {}), P.Divisor)
                   : Code.pin(
                         IR.CreateSExt(freezeInput(IR, Made), IR.getInt64Ty()));
    for (auto [Id, Base] : enumerate(Bases)) {
      if (!Base || N.Arrays[Id].Wave != NextWave)
        continue;
      if (const Polynomial &Start = Origins.Arrays[Id].Start; !Start.isZero())
        Base = IR.CreatePtrAdd(Base, Code.emit(Start, {}));
      Code.Addresses[Id] = GetAddress(Base);
    }
  }
}

void GuardEmitter::emit(CodeBuilder &Code, const Guard &Test,
                        BasicBlock *Original) {
  Code.Parameters.resize(N.Parameters.size());
  Code.Addresses.resize(N.Arrays.size());
  Code.require(emitConsent(Code.IR), Original);
  for (const auto &[Preloads, Stage] : Test.Stages) {
    reach(Code, Preloads);
    Value *Overflow = Code.IR.getFalse();
    Value *Passes = Code.emitTest(Stage, &Overflow);
    if (Overflow != Code.IR.getFalse())
      Passes = Code.IR.CreateAnd(Passes, Code.IR.CreateNot(Overflow));
    Code.require(Passes, Original);
  }
  reach(Code, N.Preloads.size());
  emitScans(Code, N, Test, Bases, Original);
  Code.IR.GetInsertBlock()->setName("weft.fast");
}
