//===- Emit.cpp - From a checked schedule to IR ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Emit/Emit.h"
#include "Loops.h"
#include "weft/Support/Compat.h"
#include "weft/Support/LoopMarks.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;
using namespace weft;

std::variant<Blueprint, NoGuard>
weft::makeBlueprint(const CheckedSchedule &Checked, const Threshold &Worth,
                    unsigned AddressBits) {
  const Nest &N = Checked.getNest();
  std::variant<Guard, NoGuard> Test = makeGuard(N, Worth, AddressBits);
  if (auto *Refused = std::get_if<NoGuard>(&Test))
    return *Refused;
  Blueprint Result{&Checked, std::get<Guard>(std::move(Test)), {}, {}};
  std::optional<std::vector<LoopAst>> Ast =
      makeLoopAst(Checked, Result.Test.Context);
  walk(Checked.getOrder(), [&](const ScheduleNode &Node, LoopPathRef Path) {
    if (Ast && Node.isInnermost())
      Result.InnerLoops[&Node.Loop] = analyzeInnerLoop(Checked, Node, Path);
  });
  if (!Ast || N.getIsl().hasFailed())
    return NoGuard{Reason::OverBudget};
  Result.Ast = std::move(*Ast);
  return Result;
}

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
    auto *I = dyn_cast<Instruction>(V);
    if (!I || !Origins.Blocks.contains(I->getParent()))
      return V;
    if (Value *Known = Copies.lookup(I))
      return Known;
    Instruction *Copy = I->clone();
    for (Use &Operand : Copy->operands())
      Operand = get(Operand.get());
    Copy->insertBefore(Before->getIterator());
    Copy->updateLocationAfterHoist();
    return Copies[I] = Copy;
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
  const Binding &Origins;
  Instruction *Before;
  SCEVExpander Expander;
  DenseMap<const Value *, Value *> Copies;
};

} // namespace

/// The source may not use an input on every path, so it may be poison.
static Value *freezeInput(IRBuilder<> &IR, Value *V) {
  return isGuaranteedNotToBeUndefOrPoison(V) ? V : IR.CreateFreeze(V);
}

static void countRun(IRBuilder<> &IR, StringRef Name) {
  Function &F = *IR.GetInsertBlock()->getParent();
  F.removeFnAttr(Attribute::Memory);
  Value *Counter = F.getParent()->getOrInsertGlobal(Name, IR.getInt64Ty());
  Value *Count = IR.CreateLoad(IR.getInt64Ty(), Counter, /*isVolatile=*/true);
  IR.CreateStore(IR.CreateAdd(Count, IR.getInt64(1)), Counter,
                 /*isVolatile=*/true);
}

/// Leaves \p Code where the guard has passed.
static void emitGuard(CodeBuilder &Code, const Guard &Test,
                      BasicBlock *Original) {
  for (const Formula &Stage : Test.Stages) {
    Value *Overflow = Code.IR.getFalse();
    Value *Passes = Code.emitTest(Stage, &Overflow);
    if (Overflow != Code.IR.getFalse())
      Passes = Code.IR.CreateAnd(Passes, Code.IR.CreateNot(Overflow));
    if (Passes == Code.IR.getTrue())
      continue;
    BasicBlock *Next = Code.addBlock("weft.guard");
    Code.IR.CreateCondBr(Passes, Next, Original);
    Code.IR.SetInsertPoint(Next);
  }
  Code.IR.GetInsertBlock()->setName("weft.fast");
}

/// Makes the uses of \p Source see \p Result where they come after \p FastEnd.
static void mergeResult(Instruction &Source, Value *Result,
                        BasicBlock *FastEnd) {
  SSAUpdater Updater;
  Updater.Initialize(Source.getType(), Source.getName());
  Updater.AddAvailableValue(Source.getParent(), &Source);
  Updater.AddAvailableValue(FastEnd, Result);
  for (Use *U : to_vector(make_pointer_range(Source.uses()))) {
    auto *User = cast<Instruction>(U->getUser());
    if (isa<PHINode>(User) || User->getParent() != Source.getParent())
      Updater.RewriteUse(*U);
  }
  Updater.UpdateDebugValues(&Source);
}

void weft::emit(const Blueprint &Plans, const Binding &Origins,
                const EmitAnalyses &Analyses, bool CountRuns) {
  const Nest &N = Plans.Checked->getNest();
  Loop &First = *Origins.Outermost.front(), &Last = *Origins.Outermost.back();
  DebugLoc Where = First.getStartLoc();
  SmallSetVector<BasicBlock *, 2> Entries;
  for (BasicBlock *Before : predecessors(First.getHeader()))
    if (!First.contains(Before))
      Entries.insert(Before);
  BasicBlock *Entry = SplitBlockPredecessors(
      First.getHeader(), Entries.getArrayRef(), "", &Analyses.DT, &Analyses.LI);

  // The expander needs the analyses, so it goes before any other change.
  Instruction *Enter = Entry->getTerminator();
  SmallVector<Value *> Parameters, Bases;
  {
    InputBuilder Inputs(Analyses.SE, Origins, Enter);
    for (const SCEV *S : Origins.Parameters)
      Parameters.push_back(S ? Inputs.expand(S) : nullptr);
    for (auto [A, Origin] : zip(N.Arrays, Origins.Arrays))
      Bases.push_back(A.Kind == Array::Memory ? Inputs.get(Origin.Base)
                                              : nullptr);
  }
  for (Loop *Outermost : Origins.Outermost)
    for (Loop *L : Outermost->getLoopsInPreorder())
      addMark(*L, OriginalMark);

  BasicBlock *Exit =
      SplitBlockPredecessors(Last.getExitBlock(), Last.getExitingBlock(), "");
  BasicBlock *Original = Entry->splitBasicBlock(Enter, "weft.original");
  Entry->setName("weft.entry");
  Exit->setName("weft.exit");
  Entry->getTerminator()->eraseFromParent();
  CodeBuilder Code(Entry);
  IRBuilder<> &IR = Code.IR;
  IR.SetCurrentDebugLocation(Where);
  for (auto [P, Value] : zip(N.Parameters, Parameters))
    Code.Parameters.push_back(
        P.Definition
            ? Code.emitFloorDiv(Code.emit(*P.Definition, {}), P.Divisor)
            : Code.pin(IR.CreateSExt(freezeInput(IR, Value), IR.getInt64Ty())));
  for (auto [Base, Origin] : zip(Bases, Origins.Arrays)) {
    if (!Origin.Start.isZero())
      Base = IR.CreatePtrAdd(Base, Code.emit(Origin.Start, {}));
    Code.Addresses.push_back(
        Base ? freezeInput(IR, IR.CreatePtrToInt(Base, IR.getInt64Ty()))
             : nullptr);
  }
  emitGuard(Code, Plans.Test, Original);
  if (CountRuns) {
    IRBuilder<> InOriginal(Enter);
    countRun(InOriginal, "weft_original_runs");
    countRun(IR, "weft_fast_runs");
  }

  BodyEmitter Bodies(Code, *Plans.Checked, Origins, Bases);
  emitLoops(Code, Bodies, Plans, Origins);
  IR.SetCurrentDebugLocation(Where);
  Bodies.finish();
  SmallVector<std::pair<Instruction *, Value *>> Results;
  for (auto [Id, A] : enumerate(N.Arrays))
    if (A.Kind == Array::Result)
      Results.emplace_back(cast<Instruction>(Origins.Arrays[Id].Base),
                           Bodies.loadResult(Id));
  IR.CreateBr(Exit);
  for (auto [Source, Result] : Results)
    mergeResult(*Source, Result, IR.GetInsertBlock());

  SmallVector<WeakTrackingVH> Unused;
  for (BasicBlock *Block = Entry; Block != Original;
       Block = Block->getNextNode())
    append_range(Unused, make_pointer_range(*Block));
  Analyses.DT.recalculate(*Entry->getParent());
  PromoteMemToReg(Bodies.getRegisters(), Analyses.DT);
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Unused);
}
