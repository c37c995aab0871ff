//===- SharedLoops.cpp - Emits a loop that threads share ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LoopEmitter.h"
#include "Loops.h"
#include "Workers.h"
#include "weft/Dependence/Threads.h"

using namespace llvm;
using namespace weft;

/// Whether \p Iterator is the value of the loop at \p Depth in all of \p Node.
/// isl may have scaled or shifted it.
static bool isValueOf(const LoopAst &Node, unsigned Depth, unsigned Iterator) {
  if (Node.Kind == LoopAst::Run || Node.Kind == LoopAst::Block)
    return Node.Values[Depth].Kind == Formula::Iterator &&
           Node.Values[Depth].Value == Iterator;
  return all_of(
      concat<const LoopAst>(Node.Body, Node.Else),
      [&](const LoopAst &Child) { return isValueOf(Child, Depth, Iterator); });
}

/// The statements that \p Node runs, those of its blocks included.
static std::set<unsigned> getStatements(const Blueprint &Plans,
                                        const LoopAst &Node) {
  std::set<unsigned> Found;
  collectStatements(Node, Found);
  for (const auto &[First, Block] : Plans.Blocks)
    if (Found.count(First))
      Found.insert(Block.Loops.Statements.begin(),
                   Block.Loops.Statements.end());
  return Found;
}

/// isl may put a statement that has only the first or the last iteration beside
/// the loop. A thread would then not see what that leaves in a private scalar.
bool weft::runsOnThreads(const Blueprint &Plans, const LoopAst &For) {
  const Dependences &Deps = Plans.Checked->getDependences();
  std::set<unsigned> Inside = getStatements(Plans, For);
  if (Inside.empty())
    return false;
  LoopPath Path = getPaths(Plans.Checked->getOrder(),
                           Deps.getNest().Statements.size())[*Inside.begin()];
  Path.truncate(For.Depth + 1);
  auto IsWhole = [&](const AccessUse &Use) {
    return !isPrivate(Deps, Use.Element.Array, Path) ||
           all_of(Deps.getUsers(Use.Element.Array),
                  [&](unsigned User) { return Inside.count(User); });
  };
  return Path.back()->isShared() && all_of(Inside, [&](unsigned Id) {
           return all_of(Deps.getAccesses(Id), IsWhole);
         });
}

/// Visits the statements, blocks and threaded loops that lie in no such loop.
static void visitOutermost(const Blueprint &Plans, ArrayRef<LoopAst> Nodes,
                           function_ref<void(const LoopAst &)> Visit) {
  for (const LoopAst &Node : Nodes)
    if (Node.Kind == LoopAst::Run || Node.Kind == LoopAst::Block ||
        (Node.Kind == LoopAst::For && runsOnThreads(Plans, Node))) {
      Visit(Node);
    } else {
      visitOutermost(Plans, Node.Body, Visit);
      visitOutermost(Plans, Node.Else, Visit);
    }
}

bool weft::startsThreads(const Blueprint &Plans) {
  bool Starts = false;
  visitOutermost(Plans, Plans.Ast, [&](const LoopAst &Node) {
    Starts |= Node.Kind == LoopAst::For;
  });
  return Starts;
}

std::set<unsigned> weft::findUnshared(const Blueprint &Plans) {
  std::set<unsigned> Found;
  visitOutermost(Plans, Plans.Ast, [&](const LoopAst &Node) {
    if (Node.Kind != LoopAst::For)
      Found.merge(getStatements(Plans, Node));
  });
  return Found;
}

bool LoopEmitter::runsSteps(const LoopAst &Node) const {
  return Node.Kind == LoopAst::For && Node.Depth == StepDepth &&
         isValueOf(Node, StepDepth, Node.Id);
}

void LoopEmitter::emitShared(const LoopAst &For, Value *First, Value *Last) {
  const ScheduleLoop &Loop = getLoop(For);
  unsigned Lead = Loop.Members.front().Statement;
  const Blueprint::Team &Size = Plans.Teams.at(Lead);
  const Dependences &Deps = Plans.Checked->getDependences();
  IRBuilder<> &IR = Code.IR;
  Value *Step = Code.emit(For.Values[2]);
  Value *Count = Code.add(
      Code.pin(IR.CreateUDiv(Code.pin(IR.CreateSub(Last, First)), Step)), 1);
  Value *Work = IR.getInt64(Size.Work);
  Value *Trips = Code.emitMin(Count, Work), *Each = Code.emit(Size.Each);
  Value *IsLarge = IR.CreateICmpSGE(IR.CreateMul(Trips, Each), Work);
  IsLarge = IR.CreateAnd(IsLarge, IR.CreateICmpSGT(Count, IR.getInt64(1)));

  Worker Team(Code, any_of(Loop.Members, [&](const ScheduleLoop::Member &M) {
                return any_of(
                    N.getExprs(N.Statements[M.Statement]), [&](ExprId Id) {
                      return N[Id].Kind == Expr::Apply &&
                             cast<Instruction>(Origins.Values[N[Id].Origin])
                                 ->mayWriteToMemory();
                    });
              }));
  CodeBuilder &Inside = Team.Code;
  for (Value *Parameter : Code.Parameters)
    Inside.Parameters.push_back(Team.import(Parameter));
  Inside.Iterators.resize(IteratorCount);
  for (unsigned Id : Enclosing)
    Inside.Iterators[Id] = Team.import(Code.Iterators[Id]);
  for (Value **Bound : {&First, &Step, &Count})
    *Bound = Team.import(*Bound);
  SmallVector<Value *> Bases(N.Arrays.size()),
      Invariants(Origins.Values.size());
  std::map<unsigned, Value *> Copies;
  std::set<unsigned> Emitted;
  LoopPathRef Path = Bodies.getPath(Lead).take_front(For.Depth + 1);
  for (const ScheduleLoop::Member &M : Loop.Members) {
    Emitted.insert(M.Statement);
    for (const AccessUse &Use : Deps.getAccesses(M.Statement)) {
      unsigned Id = Use.Element.Array;
      Array::KindType Kind = N.Arrays[Id].Kind;
      if (Kind == Array::Memory && !Bases[Id])
        Bases[Id] = Team.import(Bodies.getStart(Id).Address);
      else if (Kind != Array::Memory && Kind != Array::Errno &&
               !Copies.count(Id) && !isPrivate(Deps, Id, Path))
        Copies[Id] = Team.import(Code.load(Bodies.getStart(Id)));
    }
    for (ExprId Id : N.getExprs(N.Statements[M.Statement]))
      if (const Expr &E = N[Id];
          E.Kind == Expr::Invariant && !Invariants[E.Origin])
        Invariants[E.Origin] = Team.import(Bodies.getInvariant(E.Origin));
  }

  BodyEmitter Statements(Inside, *Plans.Checked, Origins, Bases, Invariants,
                         Emitted);
  for (auto [Id, Copy] : Copies)
    Inside.store(Statements.getStart(Id), Copy);
  if (any_of(Plans.Blocks, [&](const auto &Entry) {
        return Entry.second.PanelBytes && Loop.findDim(Entry.first);
      }))
    Statements.Panel = Statements.addBuffer(Plans.PanelBytes);
  LoopEmitter Own(Inside, Statements, Plans, Origins);
  Own.IsInWorker = true;
  auto GetIndex = [&](Value *Number) {
    Value *Offset = Inside.settle(Inside.IR.CreateNSWMul(Number, Step));
    return Inside.settle(Inside.IR.CreateNSWAdd(First, Offset));
  };
  if (Loop.Threads == ScheduleLoop::Split) {
    // A stream needs a whole vector.
    Team.emitPieces(Count, Loop.Role == ScheduleLoop::Stream ? Loop.Lanes : 1,
                    Size.IsEven, [&](Value *From, Value *To) {
                      Value *Low = GetIndex(From);
                      Own.emitRange(For, Low, GetIndex(To));
                    });
  } else {
    Own.Stage = &Team;
    Own.StepDepth = For.Depth + 1;
    Team.emitStages(Count, [&](Value *Number) {
      Inside.Iterators[For.Id] = GetIndex(Number);
      Own.emit(For.Body);
    });
  }
  Statements.finish();
  Team.finish(IsLarge, Own.Relaying);
}
