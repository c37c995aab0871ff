//===- Flow.cpp - When each block and edge runs ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Flow.h"
#include "Strides.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace weft;

/// Each piece of a domain multiplies the work of every later phase.
constexpr unsigned MaxDomainPieces = 8;

bool Place::dominates(const Place &Other) const {
  const Place *At = &Other;
  while (At && At->Number > Number)
    At = At->Dominator;
  return At == this;
}

const FlowLoop *Flow::getLoopAt(const Place &Block) const {
  if (Block.Loops.empty() || Loops[Block.Loops.back()].Header != &Block)
    return nullptr;
  return &Loops[Block.Loops.back()];
}

Place &Flow::addPlace(const Place &Like) {
  Place &New = Places.emplace_back(Like);
  New.Number = Places.size() - 1;
  return New;
}

Place &Flow::addEdge(const Place &From, BasicBlock *To) {
  Place &Edge = addPlace(From);
  Edge.Dominator = &From;
  Edge.Incoming.clear();
  Open.emplace_back(&Edge, To);
  return Edge;
}

/// The place that the open edges into \p Block lead to. They are closed.
Place Flow::join(BasicBlock *Block) {
  SmallVector<const Place *, 2> Edges;
  erase_if(Open, [&](const auto &Entry) {
    if (Entry.second == Block)
      Edges.push_back(Entry.first);
    return Entry.second == Block;
  });
  if (Edges.empty())
    return {};

  const Place *Dominator = Edges.front();
  for (const Place *Edge : Edges)
    while (!Dominator->dominates(*Edge))
      Dominator = Dominator->Dominator;
  Place Joined = *Dominator;
  Joined.Dominator = Dominator;
  Joined.Incoming = Edges;
  // If no path from the dominator goes elsewhere, both run together.
  bool IsOnlyWay = none_of(Open,
                           [&](const auto &Entry) {
                             return Dominator->dominates(*Entry.first);
                           }) &&
                   none_of(Closed, [&](const auto &Entry) {
                     return Dominator->dominates(*Entry.first) &&
                            !Dominator->dominates(*Entry.second);
                   });
  for (const Place *Edge : Edges)
    Closed.emplace_back(Edge, Dominator);
  if (IsOnlyWay)
    return Joined;

  Joined.Domain = Edges.front()->Domain;
  for (const Place *Edge : drop_begin(Edges))
    Joined.Domain = Joined.Domain.unite(Edge->Domain).coalesce();
  if (any_of(Edges, [&](const Place *E) { return E->Tests != Joined.Tests; }))
    Joined.Tests.push_back({nullptr, true, unsigned(Places.size())});
  return Joined;
}

/// The way that the invariant \p Test nearly always goes, if its form shows it.
static std::optional<bool> getUsualOutcome(Value *Test) {
  using namespace PatternMatch;
  Value *A = nullptr, *B = nullptr;
  if (match(Test, m_LogicalAnd(m_Value(A), m_Value(B))) && isa<ICmpInst>(B))
    return getUsualOutcome(B) == true && getUsualOutcome(A) == true
               ? std::optional(true)
               : std::nullopt;
  auto *Comparison = dyn_cast<ICmpInst>(Test);
  if (!Comparison || !Comparison->isEquality())
    return std::nullopt;
  A = Comparison->getOperand(0);
  B = Comparison->getOperand(1);
  // A range of iterators is not empty, and a Fortran array is contiguous.
  if (A->getType()->isPointerTy() && !isa<Constant>(B))
    return !Comparison->isTrueWhenEqual();
  if (isFirstFortranStride(A) && isa<Constant>(B))
    return Comparison->isTrueWhenEqual();
  return std::nullopt;
}

/// The invariants that \p V is one of, unless control takes \p Edge.
static std::optional<SmallSetVector<Value *, 8>>
getInvariantInputs(Symbols &Names, Value *V, const BasicBlockEdge &Edge) {
  SmallSetVector<Value *, 8> Inputs, Invariants;
  Inputs.insert(V);
  for (size_t At = 0; At < Inputs.size(); ++At) {
    auto *Phi = dyn_cast<PHINode>(Inputs[At]);
    if (Names.isInvariant(Inputs[At])) {
      Invariants.insert(Names.strip(Inputs[At]));
      continue;
    }
    if (!Phi)
      return std::nullopt;
    for (Use &Input : Phi->incoming_values())
      if (!Names.Analyses.DT.dominates(Edge, Input))
        Inputs.insert(Input);
  }
  return Invariants;
}

/// LLVM tests a reloaded bound for zero, or a reloaded end for its beginning,
/// through phis that also carry what it knows on the side for an empty range.
/// If no invariant among their other inputs makes the range empty, that side is
/// never taken. Yields the other one.
static BasicBlock *assumeNotEmpty(Indices &Values, BranchInst &Branch,
                                  const Scope &In) {
  using namespace PatternMatch;
  Symbols &Names = Values.Names;
  ScalarEvolution &SE = Names.Analyses.SE;
  auto *Test = dyn_cast<ICmpInst>(Branch.getCondition());
  if (!Test || !Test->isEquality() || !isa<PHINode>(Test->getOperand(0)) ||
      Names.isInvariant(Test))
    return nullptr;
  Value *Begin = Test->getOperand(1);
  bool IsPointer = Begin->getType()->isPointerTy();
  if (!Names.isInvariant(Begin) ||
      (IsPointer ? isa<Constant>(Begin) : !match(Begin, m_ZeroInt())))
    return nullptr;
  BasicBlockEdge IfEmpty(Branch.getParent(),
                         Branch.getSuccessor(!Test->isTrueWhenEqual()));
  auto Ends = getInvariantInputs(Names, Test->getOperand(0), IfEmpty);
  if (!Ends)
    return nullptr;
  auto GetNumber = [&](Value *V) {
    return IsPointer ? SE.getLosslessPtrToIntExpr(SE.getSCEV(V))
                     : SE.getSCEV(V);
  };
  Symbols::Checkpoint Saved = Names.save();
  for (Value *End : *Ends) {
    const SCEV *High = GetNumber(End), *Low = GetNumber(Names.strip(Begin));
    std::optional<Polynomial> Size;
    if (!isa<SCEVCouldNotCompute>(High) && !isa<SCEVCouldNotCompute>(Low))
      Size = Values.getCount(SE.getMinusSCEV(High, Low), In);
    if (!Size || !Size->isInvariant() ||
        !Names.involvesOnlySizes(
            getNonNegativeSet(Names.toPwAff(*Size, 0)).params()) ||
        !Names.assume(
            getNonNegativeSet(Names.toPwAff(*Size - 1, 0)).params())) {
      Names.restore(Saved);
      return nullptr;
    }
  }
  return Branch.getSuccessor(Test->isTrueWhenEqual());
}

std::optional<Refusal> Flow::visitBranch(const Place &From,
                                         BranchInst &Branch) {
  BasicBlock *Taken = Branch.getSuccessor(0);
  if (Branch.isUnconditional() || Taken == Branch.getSuccessor(1)) {
    addEdge(From, Taken);
    return std::nullopt;
  }
  if (BasicBlock *Only = assumeNotEmpty(Values, Branch, From)) {
    addEdge(From, Only);
    return std::nullopt;
  }
  Value *Test = Names.strip(Branch.getCondition());
  // Unswitching freezes a test. Of poison, the branch may go either way.
  if (auto *Frozen = dyn_cast<FreezeInst>(Test); Frozen && Frozen->hasOneUse())
    Test = Names.strip(Frozen->getOperand(0));
  for (unsigned Side : {0, 1}) {
    BasicBlock *To = Branch.getSuccessor(Side);
    bool IsSideExit = !Names.R.Blocks.contains(To) && isDeadEnd(*To);
    bool IsUnusual = Names.isInvariant(Test) && getUsualOutcome(Test) == Side;
    if (!IsSideExit && !IsUnusual)
      continue;
    if (Values.assumeCondition(Test, Side, From)) {
      if (IsSideExit)
        SideExits.push_back(&From);
      addEdge(From, Branch.getSuccessor(1 - Side));
      return std::nullopt;
    }
    if (IsSideExit)
      return Refusal(Reason::EarlyExit, {}, Branch.getDebugLoc());
  }

  std::optional<isl::set> Holds = Values.getCondition(Test, From);
  if (!Holds) {
    addEdge(From, Taken)
        .Tests.push_back({Branch.getCondition(), true, From.Number});
    addEdge(From, Branch.getSuccessor(1))
        .Tests.push_back({Branch.getCondition(), false, From.Number});
    return std::nullopt;
  }

  if (isl_set_involves_dims(Holds->get(), isl_dim_set, 0, From.getDepth()) ==
          isl_bool_false &&
      Names.involvesOnlySizes(*Holds))
    if (std::optional<bool> Likely = Names.askSamples(Holds->params()))
      Names.assume(*Likely ? Holds->params() : Holds->params().complement());
  isl::set Sides[] = {From.Domain.intersect(*Holds).coalesce(),
                      From.Domain.subtract(*Holds).coalesce()};
  for (unsigned Side : {0, 1}) {
    if (isEmpty(Sides[Side].intersect_params(Names.N.Context)))
      Sides[1 - Side] = From.Domain;
    else if (countPieces(Sides[Side]) > MaxDomainPieces)
      return Refusal(Reason::OverBudget, {}, Branch.getDebugLoc());
    else
      continue;
    addEdge(From, Branch.getSuccessor(1 - Side));
    return std::nullopt;
  }
  for (unsigned Side : {0, 1})
    addEdge(From, Branch.getSuccessor(Side)).Domain = Sides[Side];
  return std::nullopt;
}

void Flow::visitMerge(PHINode &Phi, const Place &Here) {
  Indices::MergeInputs Inputs;
  for (const Place *Edge : Here.Incoming)
    Inputs.emplace_back(Names.strip(Phi.getIncomingValueForBlock(Edge->Block)),
                        Edge);
  if (all_equal(make_first_range(Inputs)))
    Names.addAlias(&Phi, Inputs.front().first);
  else if (Phi.getType()->isIntOrPtrTy())
    Values.addMerge(&Phi, std::move(Inputs));
}

std::optional<Refusal> Flow::visitBlock(Place Entered, BasicBlock *Block) {
  Entered.Block = Block;
  const Place &Here = addPlace(Entered);
  const Loop *L = Names.Analyses.LI.getLoopFor(Block);
  bool IsInLoop = !Here.Loops.empty();
  bool IsHeader = IsInLoop && L->getHeader() == Block;
  for (auto [Slot, I] : enumerate(*Block)) {
    Live.push_back(&I);
    Points[&I] = {&Here, unsigned(Slot)};
    if (auto *Phi = dyn_cast<PHINode>(&I); Phi && !IsHeader)
      visitMerge(*Phi, Here);
  }
  if (IsHeader)
    Loops[Here.Loops.back()].Header = &Here;

  auto &Branch = *cast<BranchInst>(Block->getTerminator());
  if (!IsInLoop || Block != weft::getExit(*L)->Exiting)
    return visitBranch(Here, Branch);
  // The trip count says all that the exit test does.
  FlowLoop &Own = Loops[Here.Loops.back()];
  Own.Exiting = &Here;
  Place &Staying =
      addEdge(Here, Branch.getSuccessor(!L->contains(Branch.getSuccessor(0))));
  Polynomial Left = Own.Last - Polynomial::dim(Here.getDepth() - 1);
  Staying.Domain = Here.Domain
                       .intersect(getNonNegativeSet(
                           Names.toPwAff(Left - 1, Here.getDepth())))
                       .coalesce();
  return std::nullopt;
}

/// The busiest induction variable of \p L that steps by one, either way.
static PHINode *findIndex(const Loop &L, ScalarEvolution &SE) {
  PHINode *Best = nullptr;
  for (PHINode &Phi : L.getHeader()->phis()) {
    if (!Phi.getType()->isIntegerTy())
      continue;
    const auto *S = dyn_cast<SCEVAddRecExpr>(SE.getSCEV(&Phi));
    if (S && S->getLoop() == &L && S->isAffine() &&
        (S->getOperand(1)->isOne() || S->getOperand(1)->isAllOnesValue()) &&
        (!Best || Phi.getNumUses() > Best->getNumUses()))
      Best = &Phi;
  }
  return Best;
}

std::optional<Refusal> Flow::visitLoop(Loop &L) {
  Place Entry = join(L.getHeader());
  if (Entry.Incoming.empty()) {
    erase_if(Pending, [&](BasicBlock *Block) { return L.contains(Block); });
    return std::nullopt;
  }
  if (!Entry.Tests.empty())
    return Refusal(Entry.Loops.empty() ? Reason::TestBetweenLoops
                                       : Reason::LoopUnderCondition,
                   {}, L.getStartLoc());
  ScalarEvolution &SE = Names.Analyses.SE;
  LoopExit End = *weft::getExit(L);

  // Any first value is right. The source's own keeps subscripts simple, and
  // a falling index is negated so that all indices rise.
  Polynomial First;
  PHINode *Index = findIndex(L, SE);
  if (Index) {
    const auto *S = cast<SCEVAddRecExpr>(SE.getSCEV(Index));
    First = Values.getValue(S->getStart(), Entry).value_or(0) *
            (S->getOperand(1)->isOne() ? 1 : -1);
    if (!First.isAffine() || Names.getMagnitude(First, Entry) > SafeMagnitude)
      First = 0;
  }
  std::optional<Polynomial> Steps = Values.getSteps(L, Entry, First);
  if (!Steps)
    return Refusal(isa<SCEVCouldNotCompute>(SE.getExitCount(&L, End.Exiting))
                       ? Reason::UnknownTripCount
                       : Reason::BoundNotAffine,
                   {}, L.getStartLoc());
  Place Header = Entry;
  static_cast<Scope &>(Header) = Values.addLoop(
      Entry, {&L, Index ? Index : &L.getHeader()->front()}, First, *Steps);
  unsigned Id = Loops.size();
  Loops.push_back(
      {nullptr, nullptr, nullptr, First, First + *Steps, Entry.Domain});
  if (countPieces(Header.Domain) > MaxDomainPieces)
    return Refusal(Reason::OverBudget, {}, L.getStartLoc());

  if (std::optional<Refusal> Refused = visitBlock(Header, L.getHeader()))
    return Refused;
  if (std::optional<Refusal> Refused = visitBody(&L))
    return Refused;
  Place Back = join(L.getHeader());
  if (Back.Incoming.size() != 1 || Back.Incoming[0] != &Places.back() ||
      !Loops[Id].Exiting)
    return Refusal(Reason::ControlFlow, {}, L.getStartLoc());
  Loops[Id].BackEdge = Back.Incoming[0];
  Place &Leaving = addEdge(*Loops[Id].Exiting, End.Exit);
  Entry.Number = Leaving.Number;
  static_cast<Scope &>(Leaving) = Entry;
  return std::nullopt;
}

/// Visits what is left of \p L, or of the region if that is null.
std::optional<Refusal> Flow::visitBody(const Loop *L) {
  auto IsInside = [&](BasicBlock *Block) { return !L || L->contains(Block); };
  for (auto *Next = find_if(Pending, IsInside); Next != Pending.end();
       Next = find_if(Pending, IsInside)) {
    BasicBlock *Block = *Next;
    Pending.erase(Next);
    std::optional<Refusal> Refused;
    if (Names.Analyses.LI.isLoopHeader(Block))
      Refused = visitLoop(*Names.Analyses.LI.getLoopFor(Block));
    else if (Place Entered = join(Block); !Entered.Incoming.empty())
      Refused = visitBlock(std::move(Entered), Block);
    if (Refused)
      return Refused;
    if (Names.N.getIsl().hasFailed())
      return Refusal(Reason::OverBudget);
  }
  return std::nullopt;
}

std::optional<Refusal> Flow::build() {
  const Region &R = Names.R;
  Loop &First = *R.Loops.front();
  Pending = R.getReversePostOrder();

  // The edges into the first loop count as one, so they must agree.
  Place Entry;
  Entry.Domain = Names.N.getUniverse(0);
  for (BasicBlock *Before : predecessors(First.getHeader())) {
    if (First.contains(Before))
      continue;
    if (!isa<BranchInst, SwitchInst, InvokeInst>(Before->getTerminator()) ||
        (Entry.Block && any_of(First.getHeader()->phis(), [&](PHINode &Phi) {
           return Phi.getIncomingValueForBlock(Before) !=
                  Phi.getIncomingValueForBlock(Entry.Block);
         })))
      return Refusal(Reason::ControlFlow);
    Entry.Block = Before;
  }
  Open.emplace_back(&addPlace(Entry), First.getHeader());
  if (std::optional<Refusal> Refused = visitBody(nullptr))
    return Refused;

  // Any other open edge leaves between the loops, or closes a cycle that is no
  // loop.
  if (Open.size() != 1 || Places.back().Block != Names.Origins.Exiting ||
      R.Blocks.contains(Open[0].second))
    return Refusal(R.Loops.size() > 1 ? Reason::TestBetweenLoops
                                      : Reason::ControlFlow);
  return std::nullopt;
}
