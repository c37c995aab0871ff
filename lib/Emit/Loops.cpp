//===- Loops.cpp - Emits the loops of a fast version ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Loops.h"
#include "weft/Support/LoopMarks.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace llvm;
using namespace weft;

namespace {

class LoopEmitter {
public:
  LoopEmitter(CodeBuilder &Code, BodyEmitter &Bodies, const Blueprint &Plans,
              const Binding &Origins)
      : Code(Code), Bodies(Bodies), Plans(Plans), Origins(Origins),
        N(Plans.Checked->getNest()),
        Paths(getPaths(Plans.Checked->getOrder(), N.Statements.size())) {}

  void emit(ArrayRef<LoopAst> Nodes);

private:
  /// An element's register, and where it goes back to after the loop.
  using WriteBacks = SmallVector<std::pair<Slot, Slot>>;

  Instance getInstance(const LoopAst &Run);
  WriteBacks holdCells(const LoopAst &For, const InnerLoopFacts &Facts);
  MDNode *getLoopID(const ScheduleLoop &Loop, const DebugLoc &Where) const;
  void emitFor(const LoopAst &For);

  CodeBuilder &Code;
  BodyEmitter &Bodies;
  const Blueprint &Plans;
  const Binding &Origins;
  const Nest &N;
  std::vector<LoopPath> Paths;
};

} // namespace

static void collectStatements(const LoopAst &Node, std::set<unsigned> &Ids) {
  if (Node.Kind == LoopAst::Run)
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

Instance LoopEmitter::getInstance(const LoopAst &Run) {
  Instance Result{Run.Id, {}};
  for (const Formula &Index : Run.Values)
    Result.Indices.push_back(Code.emit(Index));
  return Result;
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
    bool IsSure = Run != For.Body.end() && S.Conditions.empty();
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
      Pending.emplace_back(Bodies.addRegister(Home.Ty), Home);
      Code.store(Pending.back().first, std::get<Value *>(Holder));
      Holder = Pending.back().first;
    }
    for (const auto &[Use, Own] : Facts.Cells)
      if (Own == Number)
        Bodies.Held[Use] = Holder;
  }
  return Pending;
}

MDNode *LoopEmitter::getLoopID(const ScheduleLoop &Loop,
                               const DebugLoc &Where) const {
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
  Add(FastMark);
  if (any_of(Loop.Members, [&](const ScheduleLoop::Member &M) {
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

void LoopEmitter::emitFor(const LoopAst &For) {
  std::set<unsigned> Ids;
  collectStatements(For, Ids);
  unsigned Id = *Ids.begin();
  const ScheduleLoop &Loop = *Paths[Id][For.Depth];
  const Binding::LoopOrigin &Origin =
      Origins.Loops[N.Statements[Id].Loops[Loop.getDim(Id)]];
  DebugLoc Where = Origin.Source ? Origin.Source->getStartLoc()
                                 : Origin.Index->getDebugLoc();
  Code.IR.SetCurrentDebugLocation(Where);

  Value *First = Code.emit(For.Values[0]), *Last = Code.emit(For.Values[1]);
  Code.emitIf(Code.settle(Code.IR.CreateICmpSLE(First, Last)), [&] {
    Code.Iterators.resize(For.Id + 1);
    Code.Iterators[For.Id] = First;
    WriteBacks Pending;
    auto Inner = Plans.InnerLoops.find(&Loop);
    if (Inner != Plans.InnerLoops.end() && !holdsLoop(For)) {
      Pending = holdCells(For, Inner->second);
      if (Inner->second.IsParallel)
        Code.AccessGroup = MDNode::getDistinct(Code.IR.getContext(), {});
    }
    BranchInst *Latch =
        Code.emitLoop(First, Last, Code.emit(For.Values[2]), [&](Value *Index) {
          Code.Iterators[For.Id] = Index;
          emit(For.Body);
        });
    Latch->setMetadata(LLVMContext::MD_loop, getLoopID(Loop, Where));
    Code.AccessGroup = nullptr;
    Bodies.Held.clear();
    for (const auto &[Register, Home] : Pending)
      Code.store(Home, Code.load(Register));
  });
}

void LoopEmitter::emit(ArrayRef<LoopAst> Nodes) {
  for (const LoopAst &Node : Nodes) {
    auto Then = [&] { emit(Node.Body); };
    auto Else = [&] { emit(Node.Else); };
    if (Node.Kind == LoopAst::For)
      emitFor(Node);
    else if (Node.Kind == LoopAst::Run)
      Bodies.emit(getInstance(Node));
    else
      Code.emitIf(Code.emitTest(Node.Values[0]), Then,
                  Node.Else.empty() ? CodeBuilder::Body() : Else);
  }
}

void weft::emitLoops(CodeBuilder &Code, BodyEmitter &Bodies,
                     const Blueprint &Plans, const Binding &Origins) {
  LoopEmitter(Code, Bodies, Plans, Origins).emit(Plans.Ast);
}
