//===- Statements.cpp - Statements from stores and phis -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A statement computes its value afresh from memory, indices and invariants,
/// wherever that gives what the IR's value was. This undoes the hoisting and
/// sharing that would tie statements together. A value that cannot be had so is
/// kept in a scalar, written by a statement of its own where the IR defines it.
///
//===----------------------------------------------------------------------===//

#include "Statements.h"
#include "Availability.h"
#include "Operations.h"
#include "weft/Support/Compat.h"
#include "weft/Support/Limits.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace weft;

/// The sides of a choice share no work, so a chain of them takes exponential
/// time.
constexpr unsigned MaxChoices = 200;
/// Nor do statements and their tests, so this bounds the instructions resolved.
constexpr unsigned MaxSteps = 4 * limits::Nodes;

namespace {

class StatementBuilder {
public:
  explicit StatementBuilder(const Memory &Accesses)
      : Accesses(Accesses), Control(Accesses.Control), Names(Accesses.Names),
        N(Names.N), Known(Accesses) {}

  std::optional<Refusal> build();

private:
  /// The values resolved so far for the statement at one point.
  struct Site {
    explicit Site(Point At) : At(At), Reached(At) {}
    Point At;
    /// What is known to have run. A test of the statement is also evaluated
    /// where it fails, so it can rely only on what came before its branch.
    Point Reached;
    DenseMap<const Value *, ExprId> Resolved;
  };

  Access addScalar(Array::KindType Kind, unsigned Rank, Value *Held);
  Statement &addStatement(Site &Here, const Access &Target, ExprId Value,
                          Instruction *Origin);
  void assign(Point At, const Access &Target, Value *V, Instruction *Origin);
  ExprId resolve(Value *V, Site &Here);
  ExprId resolveInstruction(Instruction &I, Site &Here);
  std::optional<ExprId> resolveIndex(Instruction &I, const Place &At);
  ExprId recompute(Instruction &I, Site &Here);
  ExprId choose(PHINode &Phi, ArrayRef<const Place *> Edges, size_t Level,
                const Site &Here);
  Access keep(Instruction &I, unsigned Rank);
  void addVariable(PHINode &Phi);
  Access getFlag(const Place &Block);
  void addBulk(const ArrayAccess &Write);
  bool isFull() const {
    return Made.size() > limits::Statements || Steps > MaxSteps;
  }

  const Memory &Accesses;
  Flow &Control;
  Symbols &Names;
  Nest &N;
  Availability Known;
  std::deque<std::pair<Point, Statement>> Made;
  /// Phis that have a scalar, but not yet the statements that write it.
  SmallVector<std::pair<PHINode *, Access>> Unwritten;
  DenseMap<std::pair<const Value *, unsigned>, Access> Kept;
  std::map<unsigned, Access> Flags;
  std::optional<unsigned> Errno;
  unsigned Choices = 0, Steps = 0;
};

} // namespace

/// Whether \p I must run exactly where and as often as it does.
static bool isPinned(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  return isa<FreezeInst>(I) || (Call && compat::onlyWritesErrno(*Call));
}

/// Slots after a place's instructions, one for each phi that it feeds.
static Point getWritePoint(const Flow &Control, const PhiInput &Input,
                           const PHINode &Phi) {
  return {Input.WrittenAt, Point::End + Control.getPoint(&Phi).Slot};
}

Access StatementBuilder::addScalar(Array::KindType Kind, unsigned Rank,
                                   Value *Held) {
  unsigned Id = N.Arrays.size();
  const DataLayout &DL = Names.R.Blocks.front()->getDataLayout();
  N.Arrays.push_back(
      {"s" + std::to_string(Id),
       Kind,
       Rank,
       std::max<unsigned>(DL.getTypeAllocSize(Held->getType()), 1),
       {}});
  Names.Origins.Arrays.push_back(
      {Held, dyn_cast<Instruction>(Held), DL.getABITypeAlign(Held->getType())});
  Access Element = N.getScalarAccess(Id, Names.getType(Held->getType()));
  Element.IsNumber = isNumber(*Held->getType());
  return Element;
}

Statement &StatementBuilder::addStatement(Site &Here, const Access &Target,
                                          ExprId Value, Instruction *Origin) {
  const Place &At = *Here.At.At;
  Statement S{
      At.Loops, At.Domain, {}, Target, Value, {}, Names.getOrigin(Origin)};
  for (const DataTest &Test : At.Tests) {
    Site Testing(Here.At);
    Testing.Reached = {&Control.getPlace(Test.At), Point::End - 1};
    S.Conditions.push_back({Test.Condition
                                ? resolve(Test.Condition, Testing)
                                : N.addRead(getFlag(*Testing.Reached.At)),
                            Test.Expected});
  }
  return Made.emplace_back(Here.At, std::move(S)).second;
}

void StatementBuilder::assign(Point At, const Access &Target, Value *V,
                              Instruction *Origin) {
  Site Here{At};
  addStatement(Here, Target, resolve(V, Here), Origin);
}

Access StatementBuilder::getFlag(const Place &Block) {
  if (auto Found = Flags.find(Block.Number); Found != Flags.end())
    return Found->second;
  Instruction *Origin = Block.Block->getTerminator();
  Value *True = ConstantInt::getTrue(Origin->getContext());
  Access Flag = addScalar(Array::Scalar, Block.Dominator->getDepth(), True);
  Flags[Block.Number] = Flag;
  assign({Block.Dominator, Point::End - 1}, Flag,
         ConstantInt::getFalse(Origin->getContext()), Origin);
  for (const Place *Edge : Block.Incoming)
    assign({Edge, 0}, Flag, True, Origin);
  return Flag;
}

/// Gives \p Phi a scalar that the edges into it write, and makes it a load.
void StatementBuilder::addVariable(PHINode &Phi) {
  Point At = Control.getPoint(&Phi);
  unsigned Rank = At.At->getDepth() - (Control.getLoopAt(*At.At) != nullptr);
  Access Variable = addScalar(Array::Scalar, Rank, &Phi);
  Known.setLoad(&Phi, {Variable, At});
  for (const PhiInput &Input : getInputs(Control, Phi))
    Known.addWrite(Variable, getWritePoint(Control, Input, Phi),
                   Input.Incoming);
  Unwritten.emplace_back(&Phi, Variable);
}

/// A scalar that has the last value of \p I in each iteration of \p Rank loops.
Access StatementBuilder::keep(Instruction &I, unsigned Rank) {
  if (auto Found = Kept.find({&I, Rank}); Found != Kept.end())
    return Found->second;
  Access Scalar = addScalar(Array::Scalar, Rank, &I);
  Kept[{&I, Rank}] = Scalar;
  Site Here{Control.getPoint(&I)};
  unsigned Depth = Here.At.At->getDepth();
  if (isPinned(I) && Rank < Depth) {
    addStatement(Here, Scalar, N.addRead(keep(I, Depth)), &I);
  } else if (Known.isLoad(&I)) {
    addStatement(Here, Scalar, N.addRead(Known.getHolders(&I)[0].Element), &I);
  } else {
    Statement &S = addStatement(Here, Scalar, recompute(I, Here), &I);
    if (isa<CallBase>(I) && isPinned(I))
      S.Errno = Errno;
  }
  return Scalar;
}

std::optional<ExprId> StatementBuilder::resolveIndex(Instruction &I,
                                                     const Place &At) {
  if (!I.getType()->isIntegerTy())
    return std::nullopt;
  // Data may have any value, so it must not add parameters or assumptions.
  Symbols::Checkpoint Saved = Names.save();
  std::optional<Polynomial> Value =
      Control.Values.getValue(Names.Analyses.SE.getSCEV(&I), At);
  bool IsFree = Saved.Parameters == N.Parameters.size() &&
                Saved.Ranges == N.Ranges.size() &&
                Saved.Lengths == Names.getLengths().size() &&
                Saved.Context.get() == N.Context.get();
  Names.restore(Saved);
  if (!Value || !IsFree || Value->uses(Variable::Atom))
    return std::nullopt;
  Expr E;
  E.Kind = Expr::Index;
  E.Origin = Names.getType(I.getType());
  E.Value = *Value;
  return N.add(std::move(E));
}

ExprId StatementBuilder::recompute(Instruction &I, Site &Here) {
  Expr E = describe(I, Names.Analyses.TLI);
  E.Origin = Names.getOrigin(&I);
  for (Value *Operand : I.operands())
    E.Operands.push_back(resolve(Operand, Here));

  // One lane of a vector in memory is an element in its own right.
  auto *Lane = isa<ExtractElementInst>(I) && I.getType()->isFloatTy()
                   ? dyn_cast<ConstantInt>(I.getOperand(1))
                   : nullptr;
  if (Access Part = Lane ? N[E.Operands[0]].From : Access();
      Lane && N[E.Operands[0]].Kind == Expr::Read && N.isMemory(Part) &&
      N.Arrays[Part.Array].Unit == E.Bytes &&
      Lane->getValue().ult(Part.Bytes / E.Bytes)) {
    Part.Subscripts.back() += Lane->getZExtValue();
    return N.addRead(
        {Part.Array, Part.Subscripts, E.Bytes, Names.getType(I.getType())});
  }
  return N.add(std::move(E));
}

/// Whether only tests on data pick the input of \p Phi, and nothing on the way
/// to it has to run in a statement of its own.
static bool isPlainChoice(const Flow &Control, PHINode &Phi) {
  const Place &Block = *Control.getPoint(&Phi).At;
  if (Control.getLoopAt(Block) || Block.Tests != Block.Dominator->Tests)
    return false;
  for (unsigned At = Block.Dominator->Number + 1; At < Block.Number; ++At) {
    const Place &Between = Control.getPlace(At);
    bool IsBlock = !Between.Incoming.empty();
    if (Between.Domain.get() != Block.Domain.get() ||
        Between.Incoming.size() > 1 ||
        (IsBlock && any_of(*Between.Block, [&](Instruction &I) {
           const auto *Call = dyn_cast<CallBase>(&I);
           return isPinned(I) ||
                  (I.mayReadOrWriteMemory() && !Control.Names.isInvariant(&I) &&
                   !(Call && isComplexArithmetic(*Call)));
         })))
      return false;
  }
  return true;
}

/// The value of \p Phi along \p Edges, whose first \p Level tests agree.
ExprId StatementBuilder::choose(PHINode &Phi, ArrayRef<const Place *> Edges,
                                size_t Level, const Site &Here) {
  // Each side starts afresh, so that it uses nothing that only the other has.
  Site Side(Here.At);
  Side.Reached = std::min(
      Here.Reached, {Control.getPoint(&Phi).At->Dominator, Point::End - 1});
  if (Edges.size() == 1)
    return resolve(Phi.getIncomingValueForBlock(Edges.front()->Block), Side);

  Expr E = describe(Phi, Names.Analyses.TLI);
  E.Origin = Names.getOrigin(&Phi);
  E.Operands = {resolve(Edges.front()->Tests[Level].Condition, Side)};
  for (bool Expected : {true, false}) {
    SmallVector<const Place *> Own;
    copy_if(Edges, std::back_inserter(Own), [&](const Place *Edge) {
      return Edge->Tests[Level].Expected == Expected;
    });
    E.Operands.push_back(choose(Phi, Own, Level + 1, Here));
    if (any_of(N.getExprs(E.Operands.back()), [&](ExprId Id) {
          const auto *Call =
              N[Id].Op == Operation::Call
                  ? dyn_cast<CallBase>(Names.Origins.Values[N[Id].Origin])
                  : nullptr;
          return Call && isComplexArithmetic(*Call) &&
                 is_contained(map_range(Own, std::mem_fn(&Place::Block)),
                              Call->getParent());
        }))
      E.Op = Expected ? Operation::RareThen : Operation::RareElse;
  }
  return N.add(std::move(E));
}

ExprId StatementBuilder::resolveInstruction(Instruction &I, Site &Here) {
  const Place &Defined = *Control.getPoint(&I).At;
  unsigned Depth = getCommonDepth(Defined.Loops, Here.At.At->Loops);
  bool HasEscaped = Depth < Defined.getDepth();
  auto *Phi = dyn_cast<PHINode>(&I);
  if (Phi || HasEscaped)
    if (std::optional<ExprId> Index = resolveIndex(I, *Here.At.At))
      return *Index;
  if (Phi && !Known.isLoad(Phi)) {
    if (!HasEscaped && ++Choices <= MaxChoices && isPlainChoice(Control, *Phi))
      return choose(*Phi, Defined.Incoming, Defined.Tests.size(), Here);
    addVariable(*Phi);
  }
  // The value that goes round a loop is in its phi's scalar afterwards.
  if (HasEscaped)
    for (PHINode &Carrier :
         Control.getLoop(Defined.Loops[Depth]).Header->Block->phis())
      if (!Known.isLoad(&Carrier) &&
          getInputs(Control, Carrier).back().Incoming == &I)
        addVariable(Carrier);

  // Reading back a scalar that holds a mere copy would tie the two statements.
  for (const Holder &H : Known.getHolders(&I)) {
    bool IsOwn =
        H.Since.At == &Defined && H.Since.Slot == Control.getPoint(&I).Slot;
    if ((IsOwn || HasEscaped || N.isMemory(H.Element)) &&
        H.Since.dominates(Here.Reached) && Known.isIntact(H, Here.At))
      return N.addRead(H.Element);
  }
  if (HasEscaped || Known.isLoad(&I) || isPinned(I))
    return N.addRead(keep(I, Depth));
  return recompute(I, Here);
}

ExprId StatementBuilder::resolve(Value *V, Site &Here) {
  V = Names.strip(V);
  if (auto Found = Here.Resolved.find(V); Found != Here.Resolved.end())
    return Found->second;
  // Once the nest is refused, any answer will do.
  if (!Names.isInvariant(V) && !isFull()) {
    ++Steps;
    ExprId Id = resolveInstruction(*cast<Instruction>(V), Here);
    return Here.Resolved[V] = Id;
  }
  Expr E;
  E.Origin = Names.getOrigin(V);
  return N.add(std::move(E));
}

void StatementBuilder::addBulk(const ArrayAccess &Write) {
  Site Here{Control.getPoint(Write.Origin)};
  ExprId Value = 0;
  if (auto *Fill = dyn_cast<MemSetInst>(Write.Origin)) {
    llvm::Value *Filler = Fill->getValue();
    Type *Ty = Names.Origins.Types[Write.Element.Type];
    if (auto *Byte = dyn_cast<ConstantInt>(Filler))
      Filler = ConstantExpr::getBitCast(
          ConstantInt::get(
              Fill->getContext(),
              APInt::getSplat(8 * Write.Element.Bytes, Byte->getValue())),
          Ty);
    // The loop may overwrite what its value was computed from.
    auto *Computed = dyn_cast<Instruction>(Names.strip(Filler));
    if (Computed && !Names.isInvariant(Computed)) {
      Access Copy = addScalar(Array::Scalar, Here.At.At->getDepth(), Computed);
      assign(Here.At, Copy, Computed, Fill);
      Value = N.addRead(Copy);
    } else {
      Value = resolve(Filler, Here);
    }
  } else {
    Value = N.addRead((&Write)[-1].Element);
  }
  Statement &S = addStatement(Here, Write.Element, Value, Write.Origin);
  S.Loops = Write.In.Loops;
  S.Domain = Write.In.Domain;
}

/// Whether a use of \p I can be reached over the edge that leaves the nest
/// without passing \p I again.
static bool isLiveOut(const Instruction &I, const Binding &Origins) {
  const BasicBlock *From = Origins.Exiting, *To = Origins.Exit;
  SmallVector<const BasicBlock *> Work;
  SmallPtrSet<const BasicBlock *, 8> Seen = {I.getParent()};
  for (const Use &U : I.uses()) {
    const BasicBlock *Block = cast<Instruction>(U.getUser())->getParent();
    if (const auto *Phi = dyn_cast<PHINode>(U.getUser())) {
      if (Block == To && Phi->getIncomingBlock(U) == From)
        return true;
      Block = Phi->getIncomingBlock(U);
    }
    Work.push_back(Block);
  }
  while (!Work.empty()) {
    const BasicBlock *Block = Work.pop_back_val();
    if (!Seen.insert(Block).second)
      continue;
    if (Block == To)
      return true;
    append_range(Work, predecessors(Block));
  }
  return false;
}

std::optional<Refusal> StatementBuilder::build() {
  findHomes(Known);
  SmallVector<CallBase *> ErrnoCalls;
  for (Instruction *I : Control.getInstructions())
    if (isa<CallBase>(I) && isPinned(*I))
      ErrnoCalls.push_back(cast<CallBase>(I));
  // sqrt sets errno to EDOM or not at all, so it cannot matter which goes last.
  if (any_of(ErrnoCalls, [&](CallBase *Call) {
        return !isSquareRoot(*Call, Names.Analyses.TLI);
      }))
    Errno = addScalar(Array::Errno, 0, ErrnoCalls.front()).Array;
  for (CallBase *Call : ErrnoCalls)
    keep(*Call, Control.getPoint(Call).At->getDepth());

  for (const ArrayAccess &Write : Accesses.getAccesses())
    if (auto *Store = dyn_cast<StoreInst>(Write.Origin))
      assign(Control.getPoint(Store), Write.Element, Store->getValueOperand(),
             Store);
    else if (Write.IsWrite && isa<MemMoveInst>(Write.Origin) &&
             (&Write)[-1].Element.Array == Write.Element.Array)
      return Refusal(Reason::UnsupportedInstruction,
                     "a memmove within one array", Write.Origin->getDebugLoc());
    else if (Write.IsWrite)
      addBulk(Write);
  for (Instruction *I : Control.getInstructions())
    if (isLiveOut(*I, Names.Origins))
      assign({&Control.getExit(), 0}, addScalar(Array::Result, 0, I), I, I);

  while (!Unwritten.empty()) {
    auto [Phi, Variable] = Unwritten.pop_back_val();
    const Place &Block = *Control.getPoint(Phi).At;
    // Otherwise LLVM would see a path on which the last iteration's value
    // stays.
    if (any_of(Block.Incoming,
               [](const Place *E) { return !E->Tests.empty(); }))
      assign({Block.Dominator, Point::End - 1}, Variable,
             PoisonValue::get(Phi->getType()), Phi);
    for (const PhiInput &Input : getInputs(Control, *Phi))
      assign(getWritePoint(Control, Input, *Phi), Variable, Input.Incoming,
             Phi);
  }
  if (isFull())
    return Refusal(Reason::TooLarge,
                   Steps > MaxSteps ? "instructions" : "statements");

  stable_sort(Made, less_first());
  for (auto &[At, S] : Made)
    N.Statements.push_back(std::move(S));
  return std::nullopt;
}

std::optional<Refusal> weft::buildStatements(const Memory &Accesses) {
  return StatementBuilder(Accesses).build();
}
