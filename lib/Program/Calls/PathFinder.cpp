//===- PathFinder.cpp - Choosing the hot path -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Each block is scored by the best way on from it, last block first. A walk
/// then takes, at each branch:
///  1. the side that constant arguments or a profile name;
///  2. both, if they are short and meet again;
///  3. the side for the defaults of the flags, unless an obstacle is there or
///     it gives up the sweeps that are needed;
///  4. the side with the most sweeps, and then the shorter one.
///
//===----------------------------------------------------------------------===//

#include "PathFinder.h"
#include "DataTests.h"
#include "weft/Support/Compat.h"
#include "weft/Support/SourceNames.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include <set>

using namespace llvm;
using namespace weft;

/// The blocks between a branch that is kept and the place where its sides meet.
constexpr unsigned MaxSideBlocks = 6;
/// A variable of the caller loses its lifetime markers if a chain passes one,
/// and so may need stack of its own.
constexpr uint64_t MaxUnmarkedBytes = 256;

void PathFinder::Score::append(const Score &Later) {
  MaySweep |= Later.MaySweep;
  if (!IsClear)
    return;
  Sweeps += Later.Sweeps;
  StatelessSweeps += Later.StatelessSweeps;
  Instructions += Later.Instructions;
  IsClear = Later.IsClear;
}

const Summary &PathFinder::getSummary(CallBase &Call) {
  const Summary *&Known = Called[&Call];
  if (!Known)
    Known = &Callees.get(Call, Arguments);
  return *Known;
}

const Summary *PathFinder::getInlined(Instruction &I) {
  auto *Call = dyn_cast<CallBase>(&I);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  if (!Callee || Callee->isDeclaration() || getSummary(*Call).Refused)
    return nullptr;
  return &getSummary(*Call);
}

/// Whether \p I can be on a path as it is, and means the same in a caller.
bool PathFinder::isPlain(Instruction &I) const {
  if (I.isVolatile() || I.isAtomic() || I.isEHPad() || isa<VAArgInst>(I) ||
      I.getType()->isTokenTy())
    return false;
  if (auto *Variable = dyn_cast<AllocaInst>(&I))
    return IsCallee && Variable->isStaticAlloca();
  if (I.isTerminator())
    return isa<BranchInst, SwitchInst, ReturnInst>(I);
  auto *Call = dyn_cast<CallInst>(&I);
  if (!Call || isa<AssumeInst, NoAliasScopeDeclInst, MemSetInst, MemCpyInst>(I))
    return true;
  if (Call->isLifetimeStartOrEnd()) {
    auto *Variable = dyn_cast<AllocaInst>(*std::prev(Call->arg_end()));
    return Variable && Variable->isStaticAlloca() &&
           (IsCallee || Variable->getAllocationSize(F.getDataLayout())
                                ->getKnownMinValue() <= MaxUnmarkedBytes);
  }
  // Other intrinsics may ask about the frame, or what is constant.
  if (is_contained({Intrinsic::frameaddress, Intrinsic::returnaddress,
                    Intrinsic::addressofreturnaddress, Intrinsic::sponentry,
                    Intrinsic::is_constant, Intrinsic::objectsize},
                   Call->getIntrinsicID()))
    return false;
  // The guard cannot read a flag through a call that stays.
  if (Call->getCalledFunction() &&
      !Call->getCalledFunction()->isDeclaration() && isFlag(*Call))
    return false;
  return (Call->onlyReadsMemory() || compat::onlyWritesErrno(*Call)) &&
         Call->willReturn() && Call->doesNotThrow() &&
         !Call->isMustTailCall() && !Call->hasOperandBundles();
}

PathFinder::Score PathFinder::score(Instruction &I) {
  if (const Summary *Callee = getInlined(I))
    return {Callee->Sweeps, Callee->StatelessSweeps, Callee->Instructions, true,
            Callee->Sweeps != 0};
  auto *Call = dyn_cast<CallBase>(&I);
  bool HidesSweep = Call && !Callees.Index.get(*Call).empty();
  return {0, 0, 1, !HidesSweep && isPlain(I), HidesSweep};
}

PathFinder::Score PathFinder::score(BasicBlock &Block) {
  Score Sum;
  for (Instruction &I : Block)
    Sum.append(score(I));
  return Sum;
}

Refusal PathFinder::explain(Instruction &I) {
  if (I.isVolatile() || I.isAtomic())
    return {Reason::VolatileOrAtomic, {}, I.getDebugLoc()};
  auto *Call = dyn_cast<CallBase>(&I);
  if (!Call)
    return {Reason::ControlFlow, {}, I.getDebugLoc()};
  // The source has no name for an intrinsic, such as the one behind va_start.
  if (isa<IntrinsicInst>(Call))
    return IsCallee ? Refusal(Reason::EffectInChain, describeFunction(F),
                              I.getDebugLoc())
                    : Refusal(Reason::ControlFlow);
  return getSummary(*Call).Refused.value_or(
      Refusal(Reason::EffectInChain, describeCallee(*Call), I.getDebugLoc()));
}

const PathFinder::Body &PathFinder::getBody(const Loop &L) {
  auto [Entry, IsNew] = Bodies.try_emplace(&L);
  Body &Made = Entry->second;
  if (!IsNew)
    return Made;
  SmallSetVector<BasicBlock *, 8> Met;
  Met.insert(L.getHeader());
  for (size_t At = 0; At < Met.size(); ++At) {
    BasicBlock *Block = Met[At];
    auto InWay = find_if(*Block, [&](Instruction &I) {
      Score Own = score(I);
      return !Own.IsClear || Own.Sweeps || isa<SwitchInst>(I);
    });
    if (InWay != Block->end()) {
      Made.Obstacle = &*InWay;
      continue;
    }
    Made.Blocks.insert(Block);
    Made.Own.append(score(*Block));
    for (BasicBlock *Next : successors(Block))
      if (L.contains(Next))
        Met.insert(Next);
  }

  BasicBlock *Latch = L.getLoopLatch();
  Made.Exiting = Latch && L.isLoopExiting(Latch) ? Latch : L.getHeader();
  for (BasicBlock *Next : successors(Made.Exiting))
    if (!L.contains(Next))
      Made.Exit = Next;
  Made.Swept = getSweptRoots(L);
  Made.Own.MaySweep = !Made.Swept.empty();
  Made.Own.IsClear = Made.Exit && Made.Blocks.contains(Latch);
  if (Made.Own.IsClear && Made.Own.MaySweep) {
    Made.Own.Sweeps = 1;
    Made.Own.StatelessSweeps = !carriesState(L);
  }
  if (!Made.Obstacle)
    Made.Obstacle = L.getHeader()->getTerminator();
  return Made;
}

const Loop *PathFinder::getLoopEntered(BasicBlock *To) const {
  return LI.isLoopHeader(To) ? LI.getLoopFor(To) : nullptr;
}

/// Whether an edge to \p To remains within one iteration of \p Level.
bool PathFinder::stays(const Loop *Level, BasicBlock *To) const {
  const Loop *Entered = getLoopEntered(To);
  return (Entered ? Entered->getParentLoop() : LI.getLoopFor(To)) == Level;
}

PathFinder::Score PathFinder::scoreFrom(const Loop *Level, BasicBlock *To) {
  if (!stays(Level, To))
    return {};
  const Loop *Entered = getLoopEntered(To);
  if (!Entered)
    return Scores.lookup(To);
  const Body &Inside = getBody(*Entered);
  Score Sum = Inside.Own;
  if (Inside.Exit && Numbers.lookup(Inside.Exit) > Numbers.lookup(To))
    Sum.append(scoreFrom(Level, Inside.Exit));
  return Sum;
}

/// Where the sides of the branch that ends \p From meet, if both are to stay.
BasicBlock *PathFinder::findJoin(BasicBlock &From,
                                 SmallVectorImpl<BasicBlock *> &Sides) {
  auto *Branch = dyn_cast<BranchInst>(From.getTerminator());
  if (!Branch || Branch->isUnconditional() ||
      getExpectedTarget(*Branch, Arguments))
    return nullptr;
  std::set<unsigned> Open;
  for (BasicBlock *Block = &From; Sides.size() <= MaxSideBlocks;
       Sides.push_back(Block)) {
    for (BasicBlock *Next : successors(Block)) {
      if (!stays(LI.getLoopFor(&From), Next) ||
          Numbers.lookup(Next) <= Numbers.lookup(Block))
        return nullptr;
      Open.insert(Numbers.lookup(Next));
    }
    Block = Order[Open.extract(Open.begin()).value()];
    if (Open.empty())
      return Block;
    if (getLoopEntered(Block) || !isa<BranchInst>(Block->getTerminator()) ||
        any_of(*Block, [&](Instruction &I) {
          const Summary *Callee = getInlined(I);
          return !score(I).IsClear ||
                 (Callee && (Callee->Sweeps || Callee->Hot.HasTests)) ||
                 (I.mayWriteToMemory() &&
                  getDefaultTarget(*Branch, Arguments).Block);
        }))
      return nullptr;
  }
  return nullptr;
}

/// The successor to take, after \p Swept sweeps. Null if there is none.
BasicBlock *PathFinder::choose(BasicBlock &From, unsigned Swept) {
  Instruction &Branch = *From.getTerminator();
  if (!isa<BranchInst, SwitchInst>(Branch) || Branch.getNumSuccessors() == 1)
    return Branch.getNumSuccessors() ? Branch.getSuccessor(0) : nullptr;
  if (BasicBlock *Expected = getExpectedTarget(Branch, Arguments))
    return Expected;

  const Loop *Level = LI.getLoopFor(&From);
  auto Rank = [&](BasicBlock *To) {
    Score S = scoreFrom(Level, To);
    // The way on which a callee has nothing to do is not its usual one.
    return std::tuple(IsCallee && !Swept && S.MaySweep, IsCallee && S.IsClear,
                      S.Sweeps, S.IsClear, -int64_t(S.Instructions));
  };
  BasicBlock *Best = Branch.getSuccessor(0);
  for (BasicBlock *To : successors(&From))
    if (Rank(To) > Rank(Best))
      Best = To;
  Score Most = scoreFrom(Level, Best);
  if (!Most.MaySweep)
    return Best;

  DefaultTarget Default = getDefaultTarget(Branch, Arguments);
  if (!Default.Block)
    return Best;
  Score Usual = scoreFrom(Level, Default.Block);
  // Zero is only a guess, which gives way if there would be no chain.
  if (!IsCallee)
    return Usual.Sweeps || Swept >= (Default.IsGlobal ? 1 : 2) ? Default.Block
                                                               : Best;
  // A function with one sweep is called for it. But a recurrence that a global
  // switches on, such as a source of noise, is more likely an extra.
  bool IsExtra = Swept || Usual.Sweeps || !Most.IsClear ||
                 (Default.IsGlobal && !Most.StatelessSweeps);
  return Usual.IsClear && IsExtra ? Default.Block : Best;
}

/// Whether a side other than \p Taken comes back to the sweeps by a way that
/// the nest engine would not leave out.
bool PathFinder::hidesNeighbour(BasicBlock &From, BasicBlock *Taken) {
  return any_of(successors(&From), [&](BasicBlock *To) {
    Score Other = scoreFrom(LI.getLoopFor(&From), To);
    if (To == Taken || !Other.MaySweep || isa<InvokeInst>(From.getTerminator()))
      return false;
    DefaultTarget Default = getDefaultTarget(*From.getTerminator(), Arguments);
    return !Other.Sweeps || (Default.Block && Default.IsGlobal);
  });
}

PathFinder::PathFinder(Function &F, KnownArguments Arguments,
                       Summaries &Callees, bool IsCallee)
    : F(F), Arguments(Arguments), Callees(Callees), IsCallee(IsCallee),
      LI(Callees.AM.getResult<LoopAnalysis>(F)) {
  append_range(Order, ReversePostOrderTraversal<Function *>(&F));
  for (auto [Number, Block] : enumerate(Order))
    Numbers[Block] = Number;
  for (BasicBlock *Block : reverse(Order)) {
    const Loop *Level = LI.getLoopFor(Block);
    if (IsCallee && Level)
      continue;
    Score Sum = score(*Block);
    if (BasicBlock *Next = choose(*Block, Sum.Sweeps))
      Sum.append(scoreFrom(Level, Next));
    for (BasicBlock *Next : successors(Block))
      Sum.MaySweep |= scoreFrom(Level, Next).MaySweep;
    Scores[Block] = Sum;
  }
}

/// Adds \p Blocks with their calls and the edges among them.
void PathFinder::addBlocks(Path &Into, ArrayRef<BasicBlock *> Blocks) {
  Into.Blocks.insert(Blocks.begin(), Blocks.end());
  for (BasicBlock *Block : Blocks) {
    for (Instruction &I : *Block)
      if (const Summary *Callee = getInlined(I))
        Into.Calls[&I] = Callee;
    for (BasicBlock *Next : successors(Block))
      if (is_contained(Blocks, Next))
        Into.Edges.insert({Block, Next});
  }
}

Path PathFinder::walk(Instruction &Begin, Score &Total) {
  Path Made;
  Made.Begin = &Begin;
  const Loop *Level = LI.getLoopFor(Begin.getParent());
  bool HasCut = false;
  for (Instruction *From = &Begin;;) {
    BasicBlock *Block = From->getParent();
    Made.Blocks.insert(Block);
    Made.Spine.insert(Block);
    Walked.insert(Block);
    for (Instruction &I : make_range(From->getIterator(), Block->end())) {
      Score Own = score(I);
      Total.append(Own);
      if (!Own.IsClear) {
        Made.Obstacle = &I;
        return Made;
      }
      if (const Summary *Callee = getInlined(I)) {
        Made.Calls[&I] = Callee;
        Made.HasTests |= Callee->Hot.HasTests;
      }
      if (Own.Sweeps)
        Made.Sites.push_back(
            {&I, &I, I.isTerminator() ? I.getSuccessor(0) : nullptr, nullptr,
             Own.Sweeps, Callees.Index.get(cast<CallBase>(I)),
             std::exchange(HasCut, false)});
    }

    SmallVector<BasicBlock *, MaxSideBlocks> Sides;
    BasicBlock *Next = findJoin(*Block, Sides);
    if (Next) {
      addBlocks(Made, Sides);
      for (BasicBlock *Side : Sides)
        Total.append(score(*Side));
      Sides.push_back(Block);
      for (BasicBlock *Side : Sides)
        for (BasicBlock *To : successors(Side))
          Made.Edges.insert({Side, To});
    } else if (Next = choose(*Block, Total.Sweeps); Next) {
      Made.Edges.insert({Block, Next});
      Made.HasTests |= !Block->getUniqueSuccessor();
      HasCut |= hidesNeighbour(*Block, Next);
    }

    while (Next && stays(Level, Next) && getLoopEntered(Next)) {
      const Loop &L = *getLoopEntered(Next);
      if (!Reached.insert(&L).second)
        return Made;
      const Body &Inside = getBody(L);
      Total.append(Inside.Own);
      if (!Inside.Own.IsClear) {
        Made.Obstacle = Inside.Obstacle;
        return Made;
      }
      addBlocks(Made, Inside.Blocks.getArrayRef());
      Made.Edges.insert({Inside.Exiting, Inside.Exit});
      Made.HasTests = true;
      if (Inside.Own.Sweeps)
        Made.Sites.push_back({&Next->front(), Inside.Exiting->getTerminator(),
                              Inside.Exit, &L, 1, Inside.Swept,
                              std::exchange(HasCut, false)});
      Next = Inside.Exit;
    }
    if (!Next || !stays(Level, Next) || Walked.contains(Next))
      return Made;
    From = &Next->front();
  }
}

Summary PathFinder::summarize() {
  Score Total;
  Summary Made{walk(F.getEntryBlock().front(), Total)};
  Instruction *Last = Made.Hot.Blocks.back()->getTerminator();
  if (Made.Hot.Obstacle || !isa<ReturnInst>(Last))
    Made.Refused = explain(Made.Hot.Obstacle ? *Made.Hot.Obstacle : *Last);
  else if (hasLabel(Made.Hot.Blocks.getArrayRef()))
    Made.Refused = Refusal(Reason::ControlFlow);
  else
    Made.Refused = checkTests(
        Made.Hot, Made.Hot.Blocks.getArrayRef(),
        [](BasicBlock &Block) {
          return make_range(Block.begin(), Block.end());
        },
        LI, Arguments);
  Made.Sweeps = Total.Sweeps;
  Made.StatelessSweeps = Total.StatelessSweeps;
  Made.Instructions = Total.Instructions;
  return Made;
}

std::vector<Path> PathFinder::cover() {
  std::vector<Path> Paths;
  for (BasicBlock *Block : Order) {
    Instruction *Begin =
        Walked.contains(Block) ? nullptr : &*Block->getFirstNonPHIIt();
    for (bool IsFirst = true; Begin; IsFirst = false) {
      Score Total;
      Path &Made = Paths.emplace_back(walk(*Begin, Total));
      Made.FollowsObstacle = !IsFirst;
      Instruction *InWay = Made.Obstacle;
      Begin = nullptr;
      if (!InWay || !Made.Spine.contains(InWay->getParent()))
        break;
      Begin = InWay->getNextNode();
      if (auto *Invoke = dyn_cast<InvokeInst>(InWay))
        if (BasicBlock *Next = Invoke->getNormalDest();
            !Walked.contains(Next) && !getLoopEntered(Next))
          Begin = &*Next->getFirstNonPHIIt();
    }
  }
  return Paths;
}
