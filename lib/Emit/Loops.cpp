//===- Loops.cpp - Emits the loops of a fast version ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Loops.h"
#include "Blocks.h"
#include "LoopEmitter.h"
#include "Workers.h"
#include "weft/Support/LoopMarks.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace weft;

void weft::collectStatements(const LoopAst &Node, std::set<unsigned> &Ids) {
  if (Node.Kind == LoopAst::Run || Node.Kind == LoopAst::Block)
    Ids.insert(Node.Id);
  for (const LoopAst &Child : concat<const LoopAst>(Node.Body, Node.Else))
    collectStatements(Child, Ids);
}

static bool holdsLoop(const LoopAst &Node) {
  return any_of(concat<const LoopAst>(Node.Body, Node.Else),
                [](const LoopAst &Child) {
                  return Child.Kind == LoopAst::For || holdsLoop(Child);
                });
}

static bool isSurelyRead(const Nest &N, const Statement &S,
                         const Access &Element) {
  return any_of(N.getSureExprs(S), [&](ExprId Id) {
    return N[Id].Kind == Expr::Read && N[Id].From == Element;
  });
}

Instance LoopEmitter::getInstance(const LoopAst &Run) {
  SmallVector<Value *> Values;
  for (const Formula &Index : Run.Values)
    Values.push_back(Code.emit(Index));
  return Bodies.getInstance(Run.Id, Values);
}

/// Loads in front of \p For the elements that it can keep in registers. Only an
/// element that each iteration accesses is loaded, and only one that each
/// iteration writes will be stored.
LoopEmitter::WriteBacks LoopEmitter::holdCells(const LoopAst &For,
                                               const InnerLoopFacts &Facts) {
  struct Cell {
    const LoopAst *SureRun = nullptr;
    Access Element;
    bool IsWritten = false, IsSurelyWritten = false;
  };
  std::set<unsigned> Ids;
  collectStatements(For, Ids);
  std::map<unsigned, Cell> Cells;
  for (const auto &[Use, Number] : Facts.Cells) {
    unsigned Id = Use.first;
    const Statement &S = N.Statements[Id];
    auto Run = find_if(For.Body, [&](const LoopAst &Node) {
      return Node.Kind == LoopAst::Run && Node.Id == Id;
    });
    bool IsSure = Run != For.Body.end() && S.Conditions.empty() &&
                  (S.Target == Use.second || isSurelyRead(N, S, Use.second));
    bool Writes = Ids.count(Id) && S.Target == Use.second;
    Cell &C = Cells[Number];
    C.IsWritten |= Writes;
    C.IsSurelyWritten |= Writes && IsSure;
    if (IsSure) {
      C.SureRun = &*Run;
      C.Element = Use.second;
    }
  }

  WriteBacks Pending;
  for (const auto &[Number, C] : Cells) {
    if (!C.SureRun || C.IsWritten != C.IsSurelyWritten)
      continue;
    Slot Home = Bodies.getSlot(C.Element, getInstance(*C.SureRun));
    std::variant<Slot, Value *> Holder = Code.load(Home);
    if (C.IsWritten) {
      Pending.emplace_back(Code.addRegister(Home.Ty), Home);
      Code.store(Pending.back().first, std::get<Value *>(Holder));
      Holder = Pending.back().first;
    }
    for (const auto &[Use, Own] : Facts.Cells)
      if (Own == Number)
        Bodies.Held[Use] = Holder;
  }
  return Pending;
}

/// Loads in front of \p For what its first iteration would take over from one
/// before it.
std::vector<LoopEmitter::Handover>
LoopEmitter::holdRelays(const LoopAst &For, const InnerLoopFacts &Facts) {
  std::vector<Handover> Handovers;
  if (For.Values[2].Value != 1 || any_of(For.Body, [](const LoopAst &Node) {
        return Node.Kind != LoopAst::Run;
      }))
    return Handovers;
  // The first run of an iteration that surely reads, or writes, one of Uses.
  auto FindSure = [&](ArrayRef<std::pair<unsigned, Access>> Uses,
                      bool IsWrite) {
    for (const LoopAst &Run : For.Body)
      for (const auto &[Id, Element] : Uses)
        if (const Statement &S = N.Statements[Id];
            Id == Run.Id &&
            (IsWrite ? S.Conditions.empty() && S.Target == Element
                     : isSurelyRead(N, S, Element)))
          return std::pair(&Run, Element);
    return std::pair<const LoopAst *, Access>();
  };
  for (const InnerLoopFacts::Relay &Relay : Facts.Relays) {
    auto [Reader, Behind] = FindSure(Relay.Later, false);
    auto [Writer, Written] = FindSure(Relay.Earlier, true);
    auto [Run, Element] =
        Writer ? std::pair(Writer, Written) : FindSure(Relay.Earlier, false);
    if (!Reader || !Run)
      continue;
    Slot Home = Bodies.getSlot(Behind, getInstance(*Reader));
    Handover Own{Code.addRegister(Home.Ty), Code.addRegister(Home.Ty), Run,
                 Element, Writer != nullptr};
    Code.store(Own.Previous, Code.load(Home));
    for (const auto &Use : Relay.Later)
      Bodies.Held[Use] = Own.Previous;
    for (const auto &Use : Relay.Earlier) {
      if (Writer)
        Bodies.Held[Use] = Own.Current;
      else
        Bodies.Mirrors[Use] = Own.Current;
    }
    Handovers.push_back(std::move(Own));
  }
  return Handovers;
}

/// An element that is surely written is stored once, however many conditional
/// stores follow. The load of one that is not read goes away again.
void LoopEmitter::emitIteration(const LoopAst &For,
                                ArrayRef<Handover> Handovers) {
  for (const Handover &Own : Handovers)
    Code.store(Own.Current,
               Code.load(Bodies.getSlot(Own.Element, getInstance(*Own.Run))));
  emit(For.Body);
  for (const Handover &Own : Handovers) {
    Value *Final = Code.load(Own.Current);
    if (Own.IsSurelyWritten)
      Code.store(Bodies.getSlot(Own.Element, getInstance(*Own.Run)), Final);
    Code.store(Own.Previous, Final);
  }
}

void LoopEmitter::emitBlock(const LoopAst &Start) {
  for (auto [Position, Value] : enumerate(Start.Values))
    Code.Iterators[FirstBlockIterator + Position] = Code.emit(Value);
  const BlockAst &Block = Plans.Blocks.at(Start.Id);
  SaveAndRestore Outer(Code.Iterators);
  SaveAndRestore Inside(IsInBlock, true);
  // A panel here must be gone when a worker puts its own on the same stack.
  Value *Stack = Block.PanelBytes && !Bodies.Panel.Address
                     ? Code.IR.CreateStackSave()
                     : nullptr;
  SaveAndRestore Panel(Bodies.Panel,
                       Stack ? Code.addBuffer(Block.PanelBytes) : Bodies.Panel);
  weft::emitBlock(Code, Bodies, Block, [&] { emit(Block.Rest); });
  if (Stack)
    Code.IR.CreateStackRestore(Stack);
}

MDNode *LoopEmitter::getLoopID(const ScheduleLoop &Loop, const DebugLoc &Where,
                               bool HasRelays) const {
  LLVMContext &Context = Code.IR.getContext();
  SmallVector<Metadata *> Parts = {nullptr};
  if (Where)
    Parts.push_back(Where.get());
  auto Add = [&](StringRef Name, ArrayRef<Metadata *> Values = {}) {
    SmallVector<Metadata *, 2> Hint = {MDString::get(Context, Name)};
    append_range(Hint, Values);
    Parts.push_back(MDNode::get(Context, Hint));
  };
  Add("llvm.loop.mustprogress");
  Add(IsInBlock ? OriginalMark : FastMark);
  if (Loop.Role == ScheduleLoop::Plain && Loop.Lanes > 1)
    Add("llvm.loop.vectorize.width",
        ConstantAsMetadata::get(Code.IR.getInt32(Loop.Lanes)));
  if (IsInBlock)
    Add("llvm.loop.interleave.count",
        ConstantAsMetadata::get(Code.IR.getInt32(1)));
  // In an unrolled recurrence, the x86 back end turns selections into branches.
  if (IsInBlock || HasRelays ||
      any_of(Loop.Members, [&](const ScheduleLoop::Member &M) {
        const llvm::Loop *Source =
            Origins.Loops[N.Statements[M.Statement].Loops[M.Dim]].Source;
        return Source && hasMark(*Source, NoUnrollMark);
      }))
    Add(NoUnrollMark);
  if (Code.AccessGroup)
    Add("llvm.loop.parallel_accesses", Code.AccessGroup);
  MDNode *ID = MDNode::getDistinct(Context, Parts);
  ID->replaceOperandWith(0, ID);
  return ID;
}

const ScheduleLoop &LoopEmitter::getLoop(const LoopAst &For) const {
  std::set<unsigned> Ids;
  collectStatements(For, Ids);
  return *Bodies.getPath(*Ids.begin())[For.Depth];
}

/// Whether \p For runs one statement, whose next condition depends only on
/// elements that the loop neither moves nor writes.
bool LoopEmitter::hasFixedTest(const LoopAst &For) const {
  const LoopAst &Run = For.Body.front();
  if (For.Body.size() != 1 || Run.Kind != LoopAst::Run)
    return false;
  const Statement &S = N.Statements[Run.Id];
  const ScheduleLoop &Loop = getLoop(For);
  auto Inner = Plans.InnerLoops.find(&Loop);
  if (Inner == Plans.InnerLoops.end() || S.Conditions.size() <= Bodies.Passed)
    return false;
  return none_of(N.getExprs(S.Conditions[Bodies.Passed].Value), [&](ExprId Id) {
    const Expr &E = N[Id];
    return E.DimMask >> Loop.getDim(Run.Id) & 1 ||
           (E.Kind == Expr::Apply && !E.CanSpeculate) ||
           (E.Kind == Expr::Read &&
            (E.From == S.Target ||
             !Inner->second.Cells.count({Run.Id, E.From})));
  });
}

/// No pass before the vectorizer moves such a test out of the loop, and it
/// would make a masked store of it.
void LoopEmitter::emitTested(const LoopAst &For, CodeBuilder::Body Loop) {
  if (!hasFixedTest(For))
    return Loop();
  const LoopAst &Run = For.Body.front();
  const Condition &Test = N.Statements[Run.Id].Conditions[Bodies.Passed];
  Value *Holds = Bodies.evaluate(Test.Value, getInstance(Run));
  SaveAndRestore Next(Bodies.Passed, Bodies.Passed + 1);
  Code.emitIf(Test.Expected ? Holds : Code.settle(Code.IR.CreateNot(Holds)),
              [&] { emitTested(For, Loop); });
}

void LoopEmitter::emitRange(const LoopAst &For, Value *First, Value *Last) {
  const ScheduleLoop &Loop = getLoop(For);
  DebugLoc Where = Bodies.locate(Loop);
  Code.Iterators[For.Id] = First;
  if (Loop.Role == ScheduleLoop::Stream &&
      For.Body.front().Kind == LoopAst::Run)
    return emitStream(Code, Bodies, getInstance(For.Body.front()),
                      Code.add(Code.settle(Code.IR.CreateSub(Last, First)), 1),
                      Loop.Lanes);
  std::vector<Handover> Handovers;
  WriteBacks Pending;
  auto Inner = Plans.InnerLoops.find(&Loop);
  if (Inner != Plans.InnerLoops.end() && !holdsLoop(For)) {
    Pending = holdCells(For, Inner->second);
    Handovers = holdRelays(For, Inner->second);
    if (Inner->second.IsParallel)
      Code.AccessGroup = MDNode::getDistinct(Code.IR.getContext(), {});
  }
  SaveAndRestore<Worker *> Steps(Stage, nullptr);
  Enclosing.push_back(For.Id);
  auto EmitLoop = [&] {
    BranchInst *Latch =
        Code.emitLoop(First, Last, Code.emit(For.Values[2]), [&](Value *Index) {
          Code.Iterators[For.Id] = Index;
          if (Worker *Own = Steps.get())
            Own->await(Index);
          emitIteration(For, Handovers);
        });
    Latch->setMetadata(LLVMContext::MD_loop,
                       getLoopID(Loop, Where, !Handovers.empty()));
    if (!Handovers.empty())
      Relaying.push_back(Latch);
  };
  // A stage of a pipeline must pass its steps in any case.
  if (Steps.get())
    EmitLoop();
  else
    emitTested(For, EmitLoop);
  Enclosing.pop_back();
  Code.AccessGroup = nullptr;
  Bodies.Held.clear();
  Bodies.Mirrors.clear();
  for (const auto &[Register, Home] : Pending)
    Code.store(Home, Code.load(Register));
}

void LoopEmitter::emitFor(const LoopAst &For) {
  const ScheduleLoop &Loop = getLoop(For);
  Bodies.locate(Loop);
  Value *First = Code.emit(For.Values[0]), *Last = Code.emit(For.Values[1]);
  Code.emitIf(Code.settle(Code.IR.CreateICmpSLE(First, Last)), [&] {
    if (Loop.isShared() && !IsInWorker && runsOnThreads(Plans, For))
      emitShared(For, First, Last);
    else
      emitRange(For, First, Last);
  });
}

void LoopEmitter::emit(ArrayRef<LoopAst> Nodes) {
  for (const LoopAst &Node : Nodes) {
    // What is no loop over the steps of a pipeline waits for all of them.
    bool IsStep = Node.Kind == LoopAst::If || (Stage && runsSteps(Node));
    if (Stage && !IsStep)
      Stage->awaitEnd();
    SaveAndRestore<Worker *> Steps(Stage, IsStep ? Stage : nullptr);
    auto Then = [&] { emit(Node.Body); };
    auto Else = [&] { emit(Node.Else); };
    if (Node.Kind == LoopAst::For)
      emitFor(Node);
    else if (Node.Kind == LoopAst::Block)
      emitBlock(Node);
    else if (Node.Kind == LoopAst::Run)
      Bodies.emit(getInstance(Node));
    else
      Code.emitIf(Code.emitTest(Node.Values[0]), Then,
                  Node.Else.empty() ? CodeBuilder::Body() : Else);
  }
}

SmallVector<BranchInst *> weft::emitLoops(CodeBuilder &Code,
                                          BodyEmitter &Bodies,
                                          const Blueprint &Plans,
                                          const Binding &Origins) {
  LoopEmitter Emitter(Code, Bodies, Plans, Origins);
  if (Plans.PanelBytes && Plans.Teams.empty())
    Bodies.Panel = Bodies.addBuffer(Plans.PanelBytes);
  Emitter.emit(Plans.Ast);
  return std::move(Emitter.Relaying);
}
