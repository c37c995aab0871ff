//===- Trace.cpp - Copying a chain's hot path -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Trace.h"
#include "weft/Scalar/EarlyRounding.h"
#include "weft/Support/Compat.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/IR/DebugProgramInstruction.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace weft;

/// How much of the arithmetic in front of a chain is repeated in its trace, so
/// that the engine sees how the inputs are related.
constexpr unsigned MaxRepeatedDepth = 4;

ArrayRef<BasicBlock *> Chain::getBlocks() const {
  ArrayRef<BasicBlock *> All = Along.Blocks.getArrayRef();
  const Site &Final = Sites.back();
  const auto *End = find(All, Final.First->getParent()) + 1;
  while (Final.Sweep && End != All.end() && Final.Sweep->contains(*End))
    ++End;
  return {find(All, Begin->getParent()), End};
}

iterator_range<BasicBlock::iterator> Chain::getCode(BasicBlock &Block) const {
  Instruction *Last = Sites.back().Last;
  return {Begin->getParent() == &Block ? Begin->getIterator() : Block.begin(),
          Last->getParent() == &Block ? std::next(Last->getIterator())
                                      : Block.end()};
}

namespace {

/// Copies blocks of a path into another function. An edge that is not on the
/// path leads to a trap.
class PathCopier {
public:
  PathCopier(const Path &Along, Function &Into) : Along(Along), Into(Into) {}

  /// Returns the copy of the block, which lacks a terminator if \p Code does.
  BasicBlock *add(BasicBlock &Block, iterator_range<BasicBlock::iterator> Code);
  /// Once Map has every other value that the code uses. The edge from \p Last
  /// to \p Next, if there is one, leads to \p Exit.
  void link(BasicBlock *Last = nullptr, BasicBlock *Next = nullptr,
            BasicBlock *Exit = nullptr);
  void inlineCalls();

  ValueToValueMapTy Map;
  /// The instructions of the path, each with its copy.
  SmallVector<std::pair<Instruction *, Instruction *>> Copies;

private:
  BasicBlock *getTrap();

  const Path &Along;
  Function &Into;
  BasicBlock *Trap = nullptr;
};

} // namespace

BasicBlock *PathCopier::add(BasicBlock &Block,
                            iterator_range<BasicBlock::iterator> Code) {
  auto *New = BasicBlock::Create(Into.getContext(), Block.getName(), &Into);
  Map[&Block] = New;
  for (Instruction &I : Code) {
    if (I.isLifetimeStartOrEnd())
      continue;
    // A call on a path throws nothing.
    auto *Invoke = dyn_cast<InvokeInst>(&I);
    Instruction *Copy = Invoke ? createCallMatchingInvoke(Invoke) : I.clone();
    Copy->insertInto(New, New->end());
    Copy->setName(I.getName());
    Copy->cloneDebugInfoFrom(&I);
    Map[&I] = Copy;
    Copies.emplace_back(&I, Copy);
    if (Invoke)
      Copies.emplace_back(&I, BranchInst::Create(Invoke->getNormalDest(), New));
    if (auto *Phi = dyn_cast<PHINode>(Copy))
      Phi->removeIncomingValueIf(
          [&](unsigned Index) {
            return !Along.Edges.contains(
                {Phi->getIncomingBlock(Index), &Block});
          },
          /*DeletePHIIfEmpty=*/false);
  }
  return New;
}

BasicBlock *PathCopier::getTrap() {
  if (!Trap) {
    Trap = BasicBlock::Create(Into.getContext(), "cold", &Into);
    IRBuilder<> IR(Trap);
    IR.CreateIntrinsic(Intrinsic::trap, ArrayRef<Type *>(),
                       ArrayRef<Value *>());
    IR.CreateUnreachable();
  }
  return Trap;
}

/// The engine models branches only, so a switch with one way left becomes one.
static void lowerSwitch(SwitchInst &Switch, BasicBlock *Trap) {
  BasicBlock *Block = Switch.getParent(), *Default = Switch.getDefaultDest(),
             *Other = Trap;
  IRBuilder<> IR(&Switch);
  Value *IsOther = IR.getFalse();
  for (auto Case : Switch.cases())
    if (Case.getCaseSuccessor() != Default) {
      Other = Case.getCaseSuccessor();
      IsOther = IR.CreateOr(
          IR.CreateICmpEQ(Switch.getCondition(), Case.getCaseValue()), IsOther);
    }
  for (PHINode &Phi : (Default == Trap ? Other : Default)->phis())
    while (count(Phi.blocks(), Block) > 1)
      Phi.removeIncomingValue(Block);
  IR.CreateCondBr(IsOther, Other, Default);
  Switch.eraseFromParent();
}

void PathCopier::link(BasicBlock *Last, BasicBlock *Next, BasicBlock *Exit) {
  constexpr auto Flags =
      RemapFlags(RF_NoModuleLevelChanges | unsigned(RF_IgnoreMissingLocals));
  for (auto [Source, Copy] : Copies) {
    for (unsigned Side = 0;
         Copy->isTerminator() && Side < Copy->getNumSuccessors(); ++Side) {
      BasicBlock *From = Source->getParent(), *To = Copy->getSuccessor(Side);
      if (From == Last && To == Next)
        Copy->setSuccessor(Side, Exit);
      else if (!Along.Edges.contains({From, To}))
        Copy->setSuccessor(Side, getTrap());
    }
    RemapInstruction(Copy, Map, Flags);
    // The records only give names to remarks, so any that need more can go.
    for (DbgRecord &Record : make_early_inc_range(Copy->getDbgRecordRange())) {
      auto *Variable = dyn_cast<DbgVariableRecord>(&Record);
      if (Variable && Variable->isDbgValue() &&
          all_of(Variable->location_ops(),
                 [&](Value *V) { return Map.count(V); }))
        RemapDbgRecord(Into.getParent(), Variable, Map, Flags);
      else
        Record.eraseFromParent();
    }
  }
  for (BasicBlock &Block : Into)
    if (auto *Switch = dyn_cast_or_null<SwitchInst>(Block.getTerminator()))
      lowerSwitch(*Switch, getTrap());
}

/// Keeps the constants that a call passes from being folded into \p I.
static void addFences(Instruction &I) {
  for (Use &Operand : getRoundedOperands(I))
    if (!isa<Constant>(Operand) && Operand->getType()->isFPOrFPVectorTy()) {
      CallInst *Fence =
          IRBuilder<>(&I).CreateArithmeticFence(Operand, Operand->getType());
      Fence->setMetadata(TraceFenceMark, MDNode::get(I.getContext(), {}));
      Operand = Fence;
    }
}

void PathCopier::inlineCalls() {
  for (auto [Source, Copy] : Copies) {
    const Summary *Callee = Along.Calls.lookup(Source);
    if (!Callee || !isa<CallInst>(Copy))
      continue;
    Function &Whole = *Callee->Hot.Begin->getFunction();
    Function *Hot =
        Function::Create(Whole.getFunctionType(), GlobalValue::PrivateLinkage,
                         Whole.getAddressSpace(), "", Into.getParent());
    Hot->setAttributes(Whole.getAttributes());
    PathCopier Inner(Callee->Hot, *Hot);
    for (auto [Old, New] : zip(Whole.args(), Hot->args()))
      Inner.Map[&Old] = &New;
    for (BasicBlock *Block : Callee->Hot.Blocks)
      Inner.add(*Block, *Block);
    Inner.link();
    for (Instruction &I : instructions(*Hot))
      addFences(I);
    Inner.inlineCalls();

    auto &Call = *cast<CallInst>(Copy);
    Call.setCalledFunction(Hot);
    InlineFunctionInfo Unused;
    InlineFunction(Call, Unused, /*MergeAttributes=*/true, nullptr,
                   /*InsertLifetime=*/false);
    Hot->eraseFromParent();
  }
}

/// A function with the parameters and the target of \p Caller, and one more
/// parameter, through which the other inputs and the outputs pass.
static Function *createLike(Function &Caller) {
  LLVMContext &Context = Caller.getContext();
  SmallVector<Type *> Types(Caller.getFunctionType()->params());
  Types.push_back(PointerType::getUnqual(Context));
  Function *F = Function::Create(
      FunctionType::get(Type::getVoidTy(Context), Types, false),
      GlobalValue::PrivateLinkage, Caller.getAddressSpace(),
      Caller.getName() + ".calls", Caller.getParent());
  F->addFnAttrs(AttrBuilder(Context, Caller.getAttributes().getFnAttrs()));
  F->removeFnAttr(Attribute::NoReturn);
  F->setSection(Caller.getSection());

  // Not noalias: an input may be derived from the parameter.
  for (Argument &Parameter : Caller.args())
    for (Attribute::AttrKind Kind :
         {Attribute::Alignment, Attribute::Dereferenceable, Attribute::NonNull})
      if (Parameter.hasAttribute(Kind))
        F->addParamAttr(Parameter.getArgNo(), Parameter.getAttribute(Kind));
  return F;
}

/// Whether the trace computes the input \p I again. It does so for any address:
/// alias analysis may know that a global's address is never taken, and would
/// not expect it from a load.
static bool shouldRepeat(const Instruction &I, unsigned Depth) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return isa<GetElementPtrInst, AddrSpaceCastInst>(I) ||
         (Call && Call->getIntrinsicID() == Intrinsic::threadlocal_address) ||
         (Depth < MaxRepeatedDepth && !I.isIntDivRem() &&
          I.getType()->isIntegerTy() &&
          isa<CastInst, BinaryOperator, ICmpInst>(I));
}

/// The values of \p Source that the code behind it may use.
static SmallVector<Instruction *> findResults(const Chain &Source,
                                              const DominatorTree &DT) {
  const Site &Final = Source.Sites.back();
  BasicBlock *End = Final.Last->getParent();
  SmallSetVector<BasicBlock *, 16> Later;
  auto Reach = [&](BasicBlock *Block) {
    if (Block != Source.Begin->getParent())
      Later.insert(Block);
  };
  for (BasicBlock *Block : successors(End))
    if (!Final.Next || Block == Final.Next)
      Reach(Block);
  for (size_t At = 0; At < Later.size(); ++At)
    for_each(successors(Later[At]), Reach);

  auto IsLater = [&](const Use &U) {
    auto *User = cast<Instruction>(U.getUser());
    auto *Phi = dyn_cast<PHINode>(User);
    BasicBlock *Block = Phi ? Phi->getIncomingBlock(U) : User->getParent();
    if (Later.contains(Block))
      return true;
    return Block == End && (Phi ? !Final.Next || Phi->getParent() == Final.Next
                                : Final.Last->comesBefore(User));
  };
  // A later trace may compute a result again from its operands.
  SmallSetVector<Instruction *, 8> Results;
  auto IsNeeded = [&](const Use &U) {
    auto *User = cast<Instruction>(U.getUser());
    return IsLater(U) || (Results.contains(User) && shouldRepeat(*User, 0));
  };
  for (BasicBlock *Block : reverse(Source.getBlocks()))
    if (DT.dominates(Block, End))
      for (Instruction &I : reverse(Source.getCode(*Block)))
        if (any_of(I.uses(), IsNeeded))
          Results.insert(&I);
  return to_vector(Results);
}

Trace::Trace(const Chain &Source, FunctionAnalysisManager &AM)
    : Caller(*Source.Begin->getFunction()), AM(AM), F(createLike(Caller)),
      Begin(Source.Begin), Last(Source.Sites.back().Last),
      Next(Source.Sites.back().Next),
      Where(Source.Sites.front().getLocation()) {
  // By this the engine tells cold loops from hot ones.
  if (Caller.getEntryCount())
    F->setEntryCount(AM.getResult<BlockFrequencyAnalysis>(Caller)
                         .getBlockProfileCount(Begin->getParent())
                         .value_or(0));
  Value *Border = F->getArg(Caller.arg_size());
  IRBuilder<> IR(BasicBlock::Create(F->getContext(), "weft.chain", F));
  IR.SetCurrentDebugLocation(Where);
  PathCopier Copier(Source.Along, *F);
  ValueToValueMapTy &Map = Copier.Map;
  for (BasicBlock *Block : Source.getBlocks()) {
    Copier.add(*Block, Source.getCode(*Block));
    for (Instruction &I : Source.getCode(*Block))
      if (I.isLifetimeStartOrEnd())
        Unmarked.insert(*std::prev(cast<CallInst>(I).arg_end()));
  }

  // A variable keeps its name in the trace.
  auto Name = [&](Value &Outside, Value *Inside) {
    Map[&Outside] = Inside;
    for (DbgVariableRecord *Record : compat::findDebugRecords(&Outside))
      if (Record->isDbgValue() && !Record->hasArgList() &&
          Record->getFunction() == &Caller) {
        DbgVariableRecord *Copy = Record->clone();
        Copy->replaceVariableLocationOp(&Outside, Inside);
        F->front().insertDbgRecordBefore(Copy, F->front().back().getIterator());
      }
  };
  IR.SetInsertPoint(IR.CreateBr(cast<BasicBlock>(Map[Begin->getParent()])));
  for (auto [Outside, Inside] : zip(Caller.args(), F->args()))
    Name(Outside, &Inside);
  auto Import = [&](auto &Self, Instruction &User, unsigned Depth) -> void {
    for (Value *Operand : User.operands()) {
      auto *I = dyn_cast<Instruction>(Operand);
      if (!I || Map.count(I))
        continue;
      if (shouldRepeat(*I, Depth)) {
        Self(Self, *I, Depth + 1);
        Instruction *Copy = IR.Insert(I->clone());
        RemapInstruction(Copy, Map, RF_NoModuleLevelChanges);
        Name(*I, Copy);
      } else {
        Inputs.emplace_back(I, IR.CreateLoad(I->getType(), Border, true));
        Name(*I, Inputs.back().second);
      }
    }
  };
  for (Instruction *Copy : make_second_range(Copier.Copies))
    Import(Import, *Copy, 0);

  // The edge that ends the chain leads out of the trace.
  auto *End = cast<BasicBlock>(Map[Last->getParent()]);
  auto *Return = BasicBlock::Create(F->getContext(), "weft.chain.end", F);
  Done = Return;
  Copier.link(Last->getParent(), Next, Return);
  if (!Next)
    BranchInst::Create(Return, End);
  IR.SetInsertPoint(Return);
  for (Instruction *Result :
       findResults(Source, AM.getResult<DominatorTreeAnalysis>(Caller)))
    Outputs.emplace_back(Result, IR.CreateStore(Map[Result], Border, true));
  IR.CreateRetVoid();

  for (const Site &S : Source.Sites) {
    auto *Start = cast<Instruction>(Map[S.First]);
    Parts.emplace_back(S.Sweep ? Start->getParent()
                               : Start->getParent()->splitBasicBlock(Start));
  }
  Copier.inlineCalls();
}

Trace::~Trace() {
  AM.clear(*F, F->getName());
  F->eraseFromParent();
}
