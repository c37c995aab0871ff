//===- Emit.cpp - From a checked schedule to IR ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Emit/Emit.h"
#include "Allocations.h"
#include "GuardEmitter.h"
#include "Loops.h"
#include "Outline.h"
#include "Recurrences.h"
#include "weft/Support/DebugScopes.h"
#include "weft/Support/Limits.h"
#include "weft/Support/LoopMarks.h"
#include "weft/Support/Rewrites.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

using namespace llvm;
using namespace weft;

static Formula clamp(const Formula &Value, int64_t Most) {
  Formula Result = Formula::make(
      Formula::Min, {Formula::make(Formula::Max, {Value, 0}), Most});
  Result.Magnitude = Most;
  return Result;
}

static Blueprint::Team planTeam(const Nest &N, const Team &Size,
                                const isl::set &Context) {
  Formula Each = Size.Each;
  for (const auto &[Extent, Room] : Size.Extents) {
    // Where it is not defined, the loop has no work, and any value will do.
    isl::ast_build Build =
        isl::manage(isl_ast_build_from_context(Context.copy()));
    std::optional<Formula> Own =
        Formula::from(N, isl::manage(isl_ast_build_expr_from_pw_aff(
                             Build.get(), Extent.copy())));
    int64_t Most = Room ? Room : Size.Work;
    Formula Factor =
        Own && !Own->mayOverflowAnywhere() ? clamp(*Own, Most) : Most;
    Each = clamp(Each * Factor, Size.Work);
  }
  return {Each, Size.Work, Size.IsEven};
}

/// Whether \p Plans has a buffer on the stack during a call that may lead back
/// to the nest, so that each level of a recursion would have one.
static bool mayPileUpBuffers(const Blueprint &Plans) {
  const Nest &N = Plans.Checked->getNest();
  bool HasBuffer = Plans.PanelBytes;
  for (auto [Id, A] : enumerate(N.Arrays))
    HasBuffer |=
        A.Kind == Array::Scalar && !Plans.Checked->getStorage(Id).isRegister();
  return HasBuffer && any_of(N.Statements, [&](const Statement &S) {
           return any_of(N.getExprs(S),
                         [&](ExprId Id) { return N[Id].NeedsOwnThread; });
         });
}

std::variant<Blueprint, NoGuard>
weft::makeBlueprint(const CheckedSchedule &Checked, const Threshold &Worth,
                    unsigned AddressBits, bool HasMasks) {
  const Nest &N = Checked.getNest();
  std::variant<Guard, NoGuard> Test = makeGuard(N, Worth, AddressBits);
  if (auto *Refused = std::get_if<NoGuard>(&Test))
    return *Refused;
  Blueprint Result{&Checked, std::get<Guard>(std::move(Test))};
  std::optional<std::vector<LoopAst>> Ast =
      makeLoopAst(Checked, Result.Test.Context);
  walk(Checked.getOrder(), [&](const ScheduleNode &Node, LoopPathRef Path) {
    if (Ast && Node.isInnermost())
      Result.InnerLoops[&Node.Loop] = analyzeInnerLoop(Checked, Node, Path);
    if (!Ast || !Node.Loop.StartsBlock)
      return;
    std::optional<BlockAst> Block =
        makeBlockAst(Checked, Node, Path, Result.Test.Context, HasMasks);
    if (!Block)
      return Ast.reset();
    Result.PanelBytes = std::max(Result.PanelBytes, Block->PanelBytes);
    Result.Blocks.emplace(Node.getStatement(), std::move(*Block));
  });
  if (Result.PanelBytes + BufferAlignment > limits::StackBytes ||
      (Result.PanelBytes &&
       findOversized(N,
                     getStorage(Checked.getDependences(), Checked.getOrder()),
                     Result.PanelBytes)))
    return NoGuard{Reason::NoRoom};
  if (mayPileUpBuffers(Result))
    return NoGuard{Reason::InRecursion};
  if (!Ast)
    return NoGuard{Reason::OverBudget};
  for (const auto &[Id, Size] : Worth.Teams)
    Result.Teams[Id] = planTeam(N, Size, Result.Test.Context);
  if (N.getIsl().hasFailed())
    return NoGuard{Reason::OverBudget};
  Result.Ast = std::move(*Ast);
  return Result;
}

static void countRun(IRBuilder<> &IR, StringRef Name) {
  Function &F = *IR.GetInsertBlock()->getParent();
  F.removeFnAttr(Attribute::Memory);
  Value *Counter = F.getParent()->getOrInsertGlobal(Name, IR.getInt64Ty());
  Value *Count = IR.CreateLoad(IR.getInt64Ty(), Counter, /*isVolatile=*/true);
  IR.CreateStore(IR.CreateAdd(Count, IR.getInt64(1)), Counter,
                 /*isVolatile=*/true);
}

/// A piece of a loop may make \p Result a constant, which LLVM would fold into
/// a multiply-add behind the nest.
static Value *seal(IRBuilder<> &IR, Value *Result) {
  if (Result->getType()->isFPOrFPVectorTy())
    return IR.CreateArithmeticFence(Result, Result->getType());
  return Result->getType()->isIntegerTy() ? hide(IR, Result) : Result;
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
                const EmitAnalyses &Analyses, const EmitOptions &Options) {
  const Nest &N = Plans.Checked->getNest();
  Loop &First = *Origins.Outermost.front();
  DebugLoc Where = First.getStartLoc();
  // A call needs a location, and LLVM may have lost that of a loop.
  if (DISubprogram *Program = First.getHeader()->getParent()->getSubprogram();
      Program && !Where)
    Where = DILocation::get(Program->getContext(), 0, 0, Program);
  SmallSetVector<BasicBlock *, 2> Entries;
  for (BasicBlock *Before : predecessors(First.getHeader()))
    if (!First.contains(Before))
      Entries.insert(Before);
  BasicBlock *Entry = SplitBlockPredecessors(
      First.getHeader(), Entries.getArrayRef(), "", &Analyses.DT, &Analyses.LI);

  Instruction *Enter = Entry->getTerminator();
  std::vector<UnusedAllocation> Allocations =
      findUnusedAllocations(N, Origins, *Entry, Analyses.DT);
  GuardEmitter Inputs(N, Origins, Analyses.SE, Enter);

  for (Loop *Outermost : Origins.Outermost)
    for (Loop *L : Outermost->getLoopsInPreorder())
      addMark(*L, OriginalMark);
  BasicBlock *Exit = SplitBlockPredecessors(Origins.Exit, Origins.Exiting, "");
  BasicBlock *Original = Entry->splitBasicBlock(Enter, "weft.original");
  Entry->setName("weft.entry");
  Exit->setName("weft.exit");
  Entry->getTerminator()->eraseFromParent();

  CodeBuilder Code(Entry);
  IRBuilder<> &IR = Code.IR;
  IR.SetCurrentDebugLocation(Where);
  Inputs.emit(Code, Plans.Test, Original);
  if (Options.CountRuns) {
    IRBuilder<> InOriginal(Enter);
    countRun(InOriginal, "weft_original_runs");
    countRun(IR, "weft_fast_runs");
  }

  // A pass of one step meets the new function again, and must come to an end.
  bool IsApart =
      Options.IsApart && !Entry->getParent()->hasFnAttribute(OutlinedMark);
  auto Cut = [&] {
    BasicBlock *Ended = IR.GetInsertBlock();
    if (IsApart)
      IR.SetInsertPoint(IR.CreateBr(Code.addBlock(""))->getSuccessor(0));
    return Ended;
  };
  BasicBlock *Passed = Cut();
  BodyEmitter Bodies(Code, *Plans.Checked, Origins, Inputs.Bases, Inputs.Values,
                     findUnshared(Plans));
  SmallVector<BranchInst *> Relaying = emitLoops(Code, Bodies, Plans, Origins);
  IR.SetCurrentDebugLocation(Where);
  Bodies.finish();
  SmallVector<std::pair<Instruction *, Value *>> Results;
  for (auto [Id, A] : enumerate(N.Arrays))
    if (A.Kind == Array::Result)
      Results.emplace_back(cast<Instruction>(Origins.Arrays[Id].Base),
                           seal(IR, Bodies.loadResult(Id)));
  Cut();
  IR.CreateBr(Exit);
  for (auto [Source, Result] : Results)
    mergeResult(*Source, Result, IR.GetInsertBlock());

  moveAllocations(Allocations, Origins, *Enter);

  SmallVector<WeakTrackingVH> Unused;
  for (BasicBlock *Block = Entry; Block != Original;
       Block = Block->getNextNode())
    append_range(Unused, make_pointer_range(*Block));
  Analyses.DT.recalculate(*Entry->getParent());
  PromoteMemToReg(Code.getRegisters(), Analyses.DT);
  for (BranchInst *Latch : Relaying)
    shortenRecurrences(*Latch);
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Unused);
  if (IsApart)
    for (BasicBlock &Block : outline(*Passed, *IR.GetInsertBlock()))
      giveOwnScopes(&Block);
  // Which of the copies of a statement run depends on the sizes.
  for (BasicBlock *Block = Entry->getNextNode(); Block != Original;
       Block = Block->getNextNode())
    giveOwnScopes(Block);
}
