//===- CSE.cpp - Value numbering over the dominator tree ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// One walk down the dominator tree keeps a table from expressions to the
/// instructions that computed them:
///
///     *p = a + b;                     t = a + b;
///     if (n == 1)               =>    *p = t;
///       f((b + a) * n, *p);           if (n == 1) f(t, t);
///
/// An instruction is replaced by an earlier one if
///  1. the earlier one dominates it and has the same expression;
///  2. it is not volatile, atomic, convergent, strictfp or a terminator;
///  3. no write in between can change what it reads, or errno if it sets that;
///  4. the earlier one gives up every promise that the later one did not make.
/// A store counts as a load of its cell that gave the stored value. Nothing is
/// moved or created, so what remains keeps its debug location.
///
/// Partial redundancy and accesses of different types are left to LLVM's GVN.
/// See Briggs, Cooper and Simpson, "Value Numbering", for the walk.
///
//===----------------------------------------------------------------------===//

#include "weft/Scalar/CSE.h"
#include "CSERemarks.h"
#include "Clobbers.h"
#include "EqualRecurrences.h"
#include "Equalities.h"
#include "Expressions.h"
#include "OverwrittenStores.h"
#include "ScopedMap.h"
#include "weft/Support/Compat.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/Analysis/MemorySSA.h"
#include "llvm/Analysis/MemorySSAUpdater.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace weft;
using namespace weft::cse;

/// A merged recurrence earns another walk, which may uncover one in a loop that
/// starts from its result.
constexpr unsigned MaxWalks = 3;

namespace {

/// A reachable block, in a preorder of the dominator tree.
struct Visit {
  BasicBlock *Block;
  unsigned Depth;
  /// Whether an edge comes in from a block that is not earlier in reverse
  /// postorder. Every cycle has such a block, reducible or not.
  bool StartsCycle;
};

/// Makes all removals, so that remarks and MemorySSA keep up.
struct Editor {
  explicit Editor(const CSEAnalyses &Analyses)
      : Analyses(Analyses), Updater(&Analyses.MSSA), Report(Analyses) {}

  void erase(Instruction &I) {
    Updater.removeMemoryAccess(&I, /*OptimizePhis=*/true);
    I.eraseFromParent();
    Changed = true;
  }

  bool isDead(Instruction &I) const {
    return I.use_empty() && !I.isAtomic() &&
           isInstructionTriviallyDead(&I, Analyses.Query.TLI);
  }

  bool eraseIfDead(Instruction &I) {
    if (!isDead(I))
      return false;
    Report.applied(Rewrite::Dead, I);
    salvageDebugInfo(I);
    erase(I);
    return true;
  }

  void replace(Instruction &I, Value *With, Rewrite Kind) {
    Report.applied(Kind, I);
    I.replaceAllUsesWith(With);
    erase(I);
  }

  const CSEAnalyses &Analyses;
  MemorySSAUpdater Updater;
  Reporter Report;
  bool Changed = false;
};

/// One walk. It erases only the instruction that it is visiting, so the tables
/// never refer to one that is gone.
class Numbering {
public:
  Numbering(Editor &Edit, bool ReportsMisses)
      : Edit(Edit), Known(*Edit.Analyses.Query.DT),
        Clobbers(Edit.Analyses.MSSA, Edit.Analyses.AA),
        ReportsMisses(ReportsMisses) {}

  void run(ArrayRef<Visit> Order);

private:
  struct Entry {
    /// What computed, loaded or stored the value.
    Instruction *Source;
    /// When memory was last known to agree.
    unsigned Time;

    Value *getValue() const {
      auto *Store = dyn_cast<StoreInst>(Source);
      return Store ? Store->getValueOperand() : Source;
    }
  };

  void visitPhis(BasicBlock &Block);
  void visit(Instruction &I);
  void visitStore(StoreInst &Store);
  bool trySimplify(Instruction &I);
  bool tryInverse(CmpInst &Compare);
  bool tryReuse(Instruction &I, Purity Kind, const Expression &Key,
                bool IsLastTry);
  void remember(const Expression &Key, Instruction &Source) {
    Table.set(Key.copy(Storage), {&Source, Clobbers.getTime()});
  }

  Editor &Edit;
  BumpPtrAllocator Storage;
  ExpressionBuilder Builder;
  ScopedMap<Expression, Entry, ExpressionInfo> Table;
  Equalities Known;
  ClobberSearch Clobbers;
  bool ReportsMisses;
};

} // namespace

/// Siblings come in reverse postorder, so that the inputs of a phi have been
/// numbered before it, except along a cycle.
static SmallVector<Visit, 16> getVisitOrder(Function &F,
                                            const DominatorTree &DT) {
  struct Node {
    BasicBlock *FirstChild = nullptr;
    BasicBlock *NextSibling = nullptr;
    bool IsFinished = false;
    bool StartsCycle = false;
  };
  compat::BlockTable<Node> Nodes(F);
  for (BasicBlock *Block : post_order(&F)) {
    for (BasicBlock *Next : successors(Block))
      if (Node &Target = Nodes[Next]; !Target.IsFinished)
        Target.StartsCycle = true;
    Nodes[Block].IsFinished = true;
    if (DomTreeNode *Parent = DT.getNode(Block)->getIDom()) {
      BasicBlock *Sibling =
          std::exchange(Nodes[Parent->getBlock()].FirstChild, Block);
      Nodes[Block].NextSibling = Sibling;
    }
  }
  SmallVector<Visit, 16> Order;
  SmallVector<std::pair<BasicBlock *, unsigned>, 16> Pending = {
      {&F.getEntryBlock(), 0}};
  while (!Pending.empty()) {
    auto [Block, Depth] = Pending.pop_back_val();
    const Node &Self = Nodes[Block];
    Order.push_back({Block, Depth, Self.StartsCycle});
    if (Self.NextSibling)
      Pending.emplace_back(Self.NextSibling, Depth);
    if (Self.FirstChild)
      Pending.emplace_back(Self.FirstChild, Depth + 1);
  }
  return Order;
}

bool Numbering::trySimplify(Instruction &I) {
  if (I.use_empty())
    return false;
  if (auto *Call = dyn_cast<CallBase>(&I); Call && Call->isStrictFP())
    return false;
  if (I.isAtomic())
    return false;
  Value *Simpler = simplifyInstruction(&I, Edit.Analyses.Query);
  if (!Simpler)
    return false;
  I.replaceAllUsesWith(Simpler);
  Edit.Changed = true;
  if (!Edit.isDead(I))
    return false;
  Edit.replace(I, Simpler, Rewrite::Simplified);
  return true;
}

/// Where "a < b" is known, so is "a >= b".
bool Numbering::tryInverse(CmpInst &Compare) {
  const Entry *Inverse = Table.find(Builder.describeInverse(Compare));
  if (!Inverse)
    return false;
  auto *Truth = dyn_cast<ConstantInt>(Known.resolve(Inverse->Source));
  if (!Truth)
    return false;
  Edit.replace(Compare,
               ConstantInt::getBool(Compare.getType(), Truth->isZero()),
               Rewrite::Simplified);
  return true;
}

bool Numbering::tryReuse(Instruction &I, Purity Kind, const Expression &Key,
                         bool IsLastTry) {
  const Entry *Found = Table.find(Key);
  if (!Found)
    return false;
  Entry Earlier = *Found;
  if (Kind != Purity::Pure)
    if (auto InTheWay = Clobbers.find(I, Earlier.Time, Earlier.getValue())) {
      if (ReportsMisses && IsLastTry)
        Edit.Report.missed(I, *InTheWay);
      return false;
    }
  bool IsStored = isa<StoreInst>(Earlier.Source);
  if (!IsStored && !weakenToMatch(*Earlier.Source, I))
    return false;
  // The next search need not go over the same writes again.
  if (Kind != Purity::Pure && Earlier.Time != Clobbers.getTime())
    remember(Key, *Earlier.Source);
  Edit.replace(I, Earlier.getValue(),
               IsStored           ? Rewrite::StoreForwarded
               : isa<LoadInst>(I) ? Rewrite::LoadReused
               : isa<CallInst>(I) ? Rewrite::CallReused
                                  : Rewrite::Repeated);
  return true;
}

/// Whether \p Store may give its cell another type than \p Earlier read there.
/// Without the store, later loads would seem unrelated to the cell's writer.
static bool mayChangeType(const StoreInst &Store, const Instruction &Earlier) {
  return isa<LoadInst>(Earlier) &&
         Earlier.getAAMetadata().TBAA != Store.getAAMetadata().TBAA;
}

void Numbering::visitStore(StoreInst &Store) {
  Value *Stored = Store.getValueOperand();
  Expression Key =
      Builder.describeLoad(Store.getPointerOperand(), Stored->getType());
  const Entry *Earlier = Table.find(Key);
  if (Earlier && Known.resolve(Earlier->getValue()) == Stored &&
      !mayChangeType(Store, *Earlier->Source) &&
      !Clobbers.find(Store, Earlier->Time, Stored)) {
    // The earlier store now also serves the readers of this one.
    if (isa<StoreInst>(Earlier->Source))
      Earlier->Source->setAAMetadata(
          Earlier->Source->getAAMetadata().merge(Store.getAAMetadata()));
    Edit.Report.applied(Rewrite::NoOpStore, Store);
    Edit.erase(Store);
    return;
  }
  Clobbers.pass(Store);
  remember(Key, Store);
}

void Numbering::visit(Instruction &I) {
  if (Edit.eraseIfDead(I))
    return;
  Purity Kind = getPurity(I);
  if (Known.canSubstitute(I)) {
    // Where x is 5, an earlier x + y is still better than a new 5 + y.
    if (Kind != Purity::None &&
        tryReuse(I, Kind, Builder.describe(I), /*IsLastTry=*/false))
      return;
    Known.substitute(I);
    Edit.Changed = true;
  }
  if (trySimplify(I))
    return;
  if (auto *Store = dyn_cast<StoreInst>(&I); Store && Store->isSimple()) {
    visitStore(*Store);
    return;
  }
  if (Kind == Purity::None) {
    if (auto *Assume = dyn_cast<AssumeInst>(&I))
      Known.learn(Assume->getArgOperand(0), true);
    Clobbers.pass(I);
    return;
  }
  if (auto *Compare = dyn_cast<CmpInst>(&I); Compare && tryInverse(*Compare))
    return;
  Expression Key = Builder.describe(I);
  if (tryReuse(I, Kind, Key, /*IsLastTry=*/true))
    return;
  if (Kind != Purity::Pure)
    Clobbers.pass(I);
  remember(Key, I);
}

void Numbering::visitPhis(BasicBlock &Block) {
  for (PHINode &Phi : make_early_inc_range(Block.phis()))
    if (!Edit.eraseIfDead(Phi))
      trySimplify(Phi);
  if (!hasNItemsOrMore(Block.phis(), 2))
    return;
  // Phis may name one another, so none is erased while the table holds any.
  size_t Mark = Table.getMark();
  SmallVector<std::pair<PHINode *, Instruction *>, 4> Twins;
  for (PHINode &Phi : Block.phis()) {
    Expression Key = Builder.describe(Phi);
    const Entry *Earlier = Table.find(Key);
    if (Earlier && weakenToMatch(*Earlier->Source, Phi))
      Twins.emplace_back(&Phi, Earlier->Source);
    else
      remember(Key, Phi);
  }
  Table.rollBack(Mark);
  for (auto [Phi, Earlier] : Twins)
    Edit.replace(*Phi, Earlier, Rewrite::Repeated);
}

void Numbering::run(ArrayRef<Visit> Order) {
  SmallVector<std::pair<size_t, size_t>, 16> Marks;
  for (const Visit &Next : Order) {
    if (Next.Depth < Marks.size()) {
      Table.rollBack(Marks[Next.Depth].first);
      Known.rollBack(Marks[Next.Depth].second);
      Marks.truncate(Next.Depth);
    }
    Marks.emplace_back(Table.getMark(), Known.getMark());
    BasicBlock &Block = *Next.Block;
    Known.enter(Block);
    Clobbers.pass(Block);
    visitPhis(Block);
    for (Instruction &I : make_early_inc_range(
             make_range(Block.getFirstNonPHIIt(), Block.end())))
      visit(I);
    Edit.Changed |= Known.substituteInPhisAfter(Block);
  }
}

static bool mergeRecurrences(ArrayRef<Visit> Order, Editor &Edit) {
  bool Merged = false;
  for (const Visit &Next : Order)
    if (Next.StartsCycle)
      Merged |= mergeEqualRecurrences(*Next.Block, [&](PHINode &Phi) {
        Edit.Report.applied(Rewrite::RecurrenceMerged, Phi);
      });
  Edit.Changed |= Merged;
  return Merged;
}

/// Going backwards meets each user before its operands, except along a cycle.
static void eraseDeadCode(ArrayRef<Visit> Order, Editor &Edit) {
  for (const Visit &Next : reverse(Order))
    for (Instruction &I : make_early_inc_range(reverse(*Next.Block)))
      Edit.eraseIfDead(I);
}

static bool eraseOverwrittenStores(ArrayRef<Visit> Order, Editor &Edit) {
  bool Erased = false;
  for (const Visit &Next : Order) {
    auto *Writes = Edit.Analyses.MSSA.getBlockDefs(Next.Block);
    if (!Writes || !hasNItemsOrMore(*Writes, 2))
      continue;
    for (StoreInst *Store :
         findOverwrittenStores(*Next.Block, Edit.Analyses.AA)) {
      Edit.Report.applied(Rewrite::OverwrittenStore, *Store);
      Edit.erase(*Store);
      Erased = true;
    }
  }
  return Erased;
}

bool weft::eliminateCommonSubexpressions(Function &F,
                                         const CSEAnalyses &Analyses) {
  Editor Edit(Analyses);
  SmallVector<Visit, 16> Order = getVisitOrder(F, *Analyses.Query.DT);
  for (unsigned Walk = 1;; ++Walk) {
    Numbering(Edit, /*ReportsMisses=*/Walk == 1).run(Order);
    if (Walk == MaxWalks || !mergeRecurrences(Order, Edit))
      break;
  }
  if (Edit.Changed)
    eraseDeadCode(Order, Edit);
  if (eraseOverwrittenStores(Order, Edit))
    eraseDeadCode(Order, Edit);
  Edit.Report.summarize(F);
  return Edit.Changed;
}
