//===- FoldEstimate.cpp - What is left after full unrolling ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Runs a nest on what is known at compile time: indices, addresses within
/// constant tables, and whatever follows from them. Each instruction that does
/// not fold leaves a node. A backward sweep then finds the nodes that something
/// needs, so that a pixel multiplied by zero costs neither its load nor its
/// address. The whole nest is run at once, because table[i][j] is known in
/// neither of its loops alone.
///
/// The result guides profit and the search for early rounding; the rewrite does
/// its own folding.
///
//===----------------------------------------------------------------------===//

#include "FoldEstimate.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace weft;

/// Enough for a table of 63 x 63 taps, and no more than a few milliseconds.
constexpr uint64_t MaxStepsPerNest = 60'000;

/// A loop that may stop anywhere keeps a test in each copy, so only very few
/// copies pay.
constexpr unsigned MaxUncertainCount = 4;

/// Instructions looked at behind an address to see if an estimate is
/// worthwhile.
constexpr unsigned MaxAddressSteps = 48;

static GlobalVariable *asTable(Value *V) {
  auto *Global = dyn_cast<GlobalVariable>(V);
  return Global && Global->isConstant() && Global->hasDefinitiveInitializer()
             ? Global
             : nullptr;
}

namespace {

/// What a value is in the iteration being run. With nothing set, it is some
/// value from outside the nest.
struct Fact {
  Constant *Known = nullptr;
  /// Or the address of byte Offset in Table.
  GlobalVariable *Table = nullptr;
  int64_t Offset = 0;
  /// Or the result of this node.
  std::optional<unsigned> Node;
  /// Whether it follows from the loop indices alone.
  bool IsIndex = false;
};

struct Node {
  uint64_t Size;
  bool IsNeeded;
  SmallVector<unsigned, 2> Inputs;
};

class Simulator {
public:
  Simulator(Loop &Nest, LoopCopier &Copier)
      : Nest(Nest), Copier(Copier), DL(Copier.F.getDataLayout()) {}

  std::optional<FoldEstimate> run();

private:
  bool schedule();
  void runLoop(Loop &L);
  void runBlock(BasicBlock &Block);
  void runTerminator(Instruction &Terminator);
  Fact lookUp(Value *V) const;
  std::optional<Fact> foldAddress(GEPOperator &Address) const;
  std::optional<Fact> fold(Instruction &I);
  Fact keep(Instruction &I, bool IsNeeded);
  Fact merge(PHINode &Phi, ArrayRef<BasicBlock *> From);
  void record(const Instruction &I, const Fact &Value);

  struct Schedule {
    unsigned Count;
    /// The loop's own blocks and its children's headers, in reverse postorder.
    SmallVector<BasicBlock *> Blocks;
  };

  Loop &Nest;
  LoopCopier &Copier;
  const DataLayout &DL;
  DenseMap<const Loop *, Schedule> Schedules;
  DenseMap<const Value *, Fact> Facts;
  /// The blocks that may have jumped to a block since it last ran.
  DenseMap<const BasicBlock *, SmallVector<BasicBlock *, 2>> Arrivals;
  std::vector<Node> Nodes;
  FoldEstimate Result;
};

} // namespace

/// Orders the blocks and pays for the whole run in advance.
bool Simulator::schedule() {
  uint64_t Steps = 0;
  DenseMap<const Loop *, uint64_t> Runs = {{Nest.getParentLoop(), 1}};
  for (Loop *L : Nest.getLoopsInPreorder()) {
    Schedule &Own = Schedules[L];
    Own.Count = getFullUnrollCount(*L, Copier.SE);
    uint64_t Times = Runs.lookup(L->getParentLoop()) * Own.Count;
    if (Times == 0 || Times > MaxStepsPerNest)
      return false;
    Runs[L] = Times;
    LoopBlocksRPO Order(L);
    Order.perform(&Copier.LI);
    for (BasicBlock *Block : Order) {
      const Loop *Owner = Copier.LI.getLoopFor(Block);
      if (Owner == L)
        Steps += Times * Block->size();
      if (Owner == L ||
          (Owner->getParentLoop() == L && Owner->getHeader() == Block))
        Own.Blocks.push_back(Block);
    }
  }
  if (Steps > std::min(MaxStepsPerNest, Copier.StepsLeft))
    return false;
  Copier.StepsLeft -= Steps;
  return true;
}

Fact Simulator::lookUp(Value *V) const {
  if (auto It = Facts.find(V); It != Facts.end())
    return It->second;
  Fact Outside;
  if (V->getType()->isPointerTy()) {
    APInt Offset(DL.getIndexTypeSizeInBits(V->getType()), 0);
    Outside.Table = asTable(V->stripAndAccumulateConstantOffsets(
        DL, Offset, /*AllowNonInbounds=*/true));
    Outside.Offset = Offset.trySExtValue().value_or(0);
  } else if (isa<ConstantData, ConstantVector>(V)) {
    Outside.Known = cast<Constant>(V);
  }
  Outside.IsIndex = Outside.Known || Outside.Table;
  return Outside;
}

std::optional<Fact> Simulator::foldAddress(GEPOperator &Address) const {
  Fact Base = lookUp(Address.getPointerOperand());
  if (!Base.Table || !Address.getType()->isPointerTy())
    return std::nullopt;
  APInt Offset(DL.getIndexTypeSizeInBits(Address.getType()), 0);
  if (!Address.accumulateConstantOffset(DL, Offset, [&](Value &V, APInt &Out) {
        const auto *Index = dyn_cast_or_null<ConstantInt>(lookUp(&V).Known);
        if (Index)
          Out = Index->getValue();
        return Index != nullptr;
      }))
    return std::nullopt;
  Base.Offset = (Offset.sextOrTrunc(64) + Base.Offset).getSExtValue();
  return Base;
}

std::optional<Fact> Simulator::fold(Instruction &I) {
  if (I.mayHaveSideEffects())
    return std::nullopt;
  if (auto *Address = dyn_cast<GEPOperator>(&I))
    return foldAddress(*Address);
  if (auto *Load = dyn_cast<LoadInst>(&I)) {
    Fact Address = lookUp(Load->getPointerOperand());
    Constant *Element =
        Address.Table ? ConstantFoldLoadFromConst(
                            Address.Table->getInitializer(), I.getType(),
                            APInt(64, Address.Offset, /*isSigned=*/true), DL)
                      : nullptr;
    if (!Element)
      return std::nullopt;
    if (!Result.Table)
      Result.Table = Address.Table;
    Fact Loaded = lookUp(Element);
    Loaded.IsIndex = false;
    return Loaded;
  }
  SmallVector<Value *, 4> Operands;
  bool IsIndex = true;
  for (Value *Operand : I.operands()) {
    Fact Input = lookUp(Operand);
    Operands.push_back(Input.Known ? Input.Known : Operand);
    IsIndex &= Input.IsIndex || isa<Function>(Operand);
  }
  Value *Simpler =
      simplifyInstructionWithOperands(&I, Operands, SimplifyQuery(DL));
  if (!Simpler)
    return std::nullopt;
  Fact Folded = lookUp(Simpler);
  Folded.IsIndex = IsIndex;
  return Folded;
}

Fact Simulator::keep(Instruction &I, bool IsNeeded) {
  Node New{Copier.getSize(I), IsNeeded, {}};
  for (Value *Operand : I.operands())
    if (auto It = Facts.find(Operand); It != Facts.end() && It->second.Node)
      New.Inputs.push_back(*It->second.Node);
  Fact Kept;
  Kept.Node = Nodes.size();
  Nodes.push_back(std::move(New));
  return Kept;
}

Fact Simulator::merge(PHINode &Phi, ArrayRef<BasicBlock *> From) {
  Fact First = lookUp(Phi.getIncomingValueForBlock(From.front()));
  bool AllAgree = all_of(From.drop_front(), [&](const BasicBlock *Other) {
    return First.Known &&
           lookUp(Phi.getIncomingValueForBlock(Other)).Known == First.Known;
  });
  return AllAgree ? First : keep(Phi, /*IsNeeded=*/false);
}

void Simulator::record(const Instruction &I, const Fact &Value) {
  Facts[&I] = Value;
  if (Value.Known && !Value.Known->isNullValue())
    Result.Constants.InCopy.insert(&I);
}

void Simulator::runTerminator(Instruction &Terminator) {
  BasicBlock *Block = Terminator.getParent();
  BasicBlock *Taken = Block->getUniqueSuccessor();
  if (!Taken) {
    Fact Condition = isa<BranchInst, SwitchInst>(Terminator)
                         ? lookUp(Terminator.getOperand(0))
                         : Fact();
    auto *Value = dyn_cast_or_null<ConstantInt>(Condition.Known);
    if (auto *Switch = dyn_cast<SwitchInst>(&Terminator); Switch && Value)
      Taken = Switch->findCaseValue(Value)->getCaseSuccessor();
    else if (Value)
      Taken = Terminator.getSuccessor(Value->isZero());
    // A count that only SCEV knows, as from p to p + 8, folds all the same.
    const Loop *L = Copier.LI.getLoopFor(Block);
    bool IsCounting =
        L->isLoopLatch(Block) && Copier.SE.getSmallConstantTripCount(L, Block);
    if (!Taken && !IsCounting)
      Facts[&Terminator] = keep(Terminator, /*IsNeeded=*/true);
    if (!Condition.IsIndex && !IsCounting)
      Result.Work += Copier.getSize(Terminator);
  }
  for (BasicBlock *Next : successors(Block))
    if (!Taken || Next == Taken)
      Arrivals[Next].push_back(Block);
}

void Simulator::runBlock(BasicBlock &Block) {
  SmallVector<BasicBlock *, 2> From = std::exchange(Arrivals[&Block], {});
  if (From.empty())
    return;
  // The phis of a block all read before any of them writes.
  SmallVector<std::pair<PHINode *, Fact>> Merged;
  for (PHINode &Phi : Block.phis())
    Merged.emplace_back(&Phi, merge(Phi, From));
  for (const auto &[Phi, Value] : Merged)
    record(*Phi, Value);

  for (Instruction &I : make_range(Block.getFirstNonPHIIt(),
                                   Block.getTerminator()->getIterator())) {
    std::optional<Fact> Folded = fold(I);
    Fact Value = Folded ? *Folded : keep(I, I.mayHaveSideEffects());
    record(I, Value);
    if (!Value.IsIndex)
      Result.Work += Copier.getSize(I);
  }
  runTerminator(*Block.getTerminator());
}

void Simulator::runLoop(Loop &L) {
  const Schedule &Own = Schedules.find(&L)->second;
  for (unsigned Iteration = 0; Iteration < Own.Count; ++Iteration)
    for (BasicBlock *Block : Own.Blocks) {
      if (Loop *Owner = Copier.LI.getLoopFor(Block); Owner != &L)
        runLoop(*Owner);
      else
        runBlock(*Block);
    }
  Arrivals[L.getHeader()].clear();
}

std::optional<FoldEstimate> Simulator::run() {
  if (!schedule())
    return std::nullopt;
  for (BasicBlock *Entry : predecessors(Nest.getHeader()))
    if (!Nest.contains(Entry))
      Arrivals[Nest.getHeader()].push_back(Entry);
  runLoop(Nest);

  auto &AtEnd = Result.Constants.AtEnd.emplace();
  for (const auto &[V, Last] : Facts) {
    if (Last.Known || Last.Table)
      AtEnd.insert(V);
    if (Last.Node && any_of(V->users(), [&](const User *U) {
          return !Nest.contains(cast<Instruction>(U));
        }))
      Nodes[*Last.Node].IsNeeded = true;
  }
  for (const Node &N : reverse(Nodes)) {
    if (!N.IsNeeded)
      continue;
    Result.Left += N.Size;
    for (unsigned Input : N.Inputs)
      Nodes[Input].IsNeeded = true;
  }
  return Result;
}

unsigned weft::getFullUnrollCount(const Loop &L, ScalarEvolution &SE) {
  unsigned Most = SE.getSmallConstantMaxTripCount(&L);
  const BasicBlock *Latch = L.getLoopLatch();
  bool IsCounted = SE.getSmallConstantTripCount(&L) ||
                   (Latch && L.isLoopExiting(Latch) &&
                    SE.getSmallConstantTripCount(&L, Latch));
  return IsCounted || Most <= MaxUncertainCount ? Most : 0;
}

/// Whether \p V may follow from constants, tables and the indices of \p L. Past
/// the budget \p Steps it is taken to.
static bool isFromIndices(Value *V, const Loop &L, unsigned &Steps) {
  auto *I = dyn_cast<Instruction>(V);
  if (!I || !L.contains(I))
    return isa<ConstantData>(V) || asTable(V->stripInBoundsConstantOffsets());
  if (++Steps > MaxAddressSteps)
    return true;
  auto Recurse = [&](Value *Input) { return isFromIndices(Input, L, Steps); };
  // Of an index only the start matters, which does not lead back to the phi.
  if (auto *Phi = dyn_cast<PHINode>(I))
    return any_of(Phi->incoming_values(), [&](Value *Incoming) {
      return !is_contained(Phi->users(), Incoming) && Recurse(Incoming);
    });
  return all_of(I->operands(), [&](Value *Operand) {
    return isa<Function>(Operand) || Recurse(Operand);
  });
}

bool weft::isReadingTable(const Loop &L) {
  for (BasicBlock *Block : L.blocks())
    for (Instruction &I : *Block)
      if (auto *Load = dyn_cast<LoadInst>(&I)) {
        Value *Address = Load->getPointerOperand();
        Value *Base = getUnderlyingObject(Address);
        unsigned Steps = 0;
        if ((asTable(Base) || isa<PHINode>(Base)) &&
            isFromIndices(Address, L, Steps))
          return true;
      }
  return false;
}

std::optional<FoldEstimate> weft::estimateFolding(Loop &Nest,
                                                  LoopCopier &Copier) {
  return Simulator(Nest, Copier).run();
}
