//===- Inlining.cpp - What a link may inline into what --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Inlining.h"
#include "ConstantFlow.h"
#include "weft/Scalar/EarlyRounding.h"
#include "weft/Support/Recursion.h"
#include "weft/Support/Rewrites.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace weft;

/// LLVM inlines the one call of a local function up to about twice this many
/// instructions, of which a call counts as several.
constexpr uint64_t MostInlinedOnce = 1500, CallSize = 8;
/// The most that it inlines for any other call, with a profile.
constexpr uint64_t MostInlined = 600;

/// Values looked at behind an operation; beyond them inlining may matter.
constexpr size_t MostSources = 128;

/// A bound on the size of \p F once its calls are inlined. LLVM inlines nothing
/// that allocates on the stack as it runs, as a panel does.
uint64_t Inlining::getSize(Function &F) {
  constexpr uint64_t TooLarge = MostInlinedOnce + 1;
  if (auto [Known, IsNew] = Sizes.try_emplace(&F, TooLarge); !IsNew)
    return Known->second;
  uint64_t Size = 0;
  for (Instruction &I : instructions(F)) {
    auto *Local = dyn_cast<AllocaInst>(&I);
    Size += isa<CallBase>(I) && !isa<IntrinsicInst>(I) ? CallSize : 1;
    if (Function *Callee = getDefinedCallee(I); Callee && mayBeInlined(*Callee))
      Size +=
          CalledOnce.contains(Callee)
              ? getSize(*Callee)
              : std::min<uint64_t>(Callee->getInstructionCount(), MostInlined);
    if (Size > MostInlinedOnce || (Local && !Local->isStaticAlloca()))
      return TooLarge;
  }
  return Sizes[&F] = Size;
}

void Inlining::addEdge(Node Caller, Node Callee) {
  Callers[Callee].push_back(Caller);
  Callees[Caller].push_back(Callee);
}

/// Any call may be inlined, since the link may find most of a callee dead.
Inlining::Inlining(Module &M, FunctionAnalysisManager &AM) : AM(AM) {
  for (Function &F : M) {
    if (F.isDeclaration() || F.hasFnAttribute(TwinMark))
      continue;
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallBase>(&I); Call && Call->isIndirectCall())
        addEdge(&F, Call->getFunctionType());
    if (!mayBeInlined(F))
      continue;
    SmallVector<CallBase *> Calls = getCallsOf(F);
    if (F.hasAddressTaken())
      addEdge(F.getFunctionType(), &F);
    else if (F.hasLocalLinkage() && Calls.size() == 1)
      CalledOnce.insert(&F);
    for (CallBase *Call : Calls)
      addEdge(Call->getFunction(), &F);
  }
}

SmallVector<Function *> Inlining::takeCompany(Function &F) {
  size_t FirstHost = Hosts.size(), First = Company.size();
  auto Spread = [](SetVector<Node> &Reached, size_t At, Edges &Along) {
    for (; At < Reached.size(); ++At)
      for (Node Next : Along[Reached[At]])
        Reached.insert(Next);
  };
  Hosts.insert(&F);
  Spread(Hosts, FirstHost, Callers);
  Company.insert(Hosts.begin() + FirstHost, Hosts.end());
  Spread(Company, First, Callees);
  SmallVector<Function *> Found;
  for (Node Each : drop_begin(Company, First))
    if (auto *Member = dyn_cast<Function *>(Each))
      Found.push_back(Member);
  return Found;
}

bool Inlining::isSteady(Function &F) {
  Function *Host = &F;
  while (CalledOnce.contains(Host) && getSize(*Host) <= MostInlinedOnce)
    Host = cast<Function *>(Callers[Host].front());
  return Callers[Host].empty();
}

/// Whether \p Read is of a part of a global that nothing writes or points to.
static bool readsInitialValue(LoadInst &Read, ConstantFlow &Flow) {
  auto *Global = dyn_cast<GlobalVariable>(
      Read.getPointerOperand()->stripInBoundsConstantOffsets());
  if (!Global)
    return false;
  const VariableUses &Uses = Flow.getUses(*Global);
  VariableUses::Offset At = Uses.Accesses.lookup(&Read).At;
  auto GetEnd = [&](Instruction &Access, int64_t Start) {
    return Start + int64_t(Read.getDataLayout().getTypeStoreSize(
                       getLoadStoreType(&Access)));
  };
  return At && !Uses.Escapes && Uses.Holders.empty() &&
         all_of(Uses.Accesses, [&](const auto &Entry) {
           auto [Access, Where] = Entry;
           return isa<LoadInst>(Access) ||
                  (isa<StoreInst>(Access) && Where.At &&
                   (GetEnd(*Access, *Where.At) <= *At ||
                    GetEnd(Read, *At) <= *Where.At));
         });
}

/// Adds the tests that pick among the inputs of \p Phi. Fails if there are
/// many, or if what is inlined into its loop could decide that this is
/// unrolled.
static bool addDeciders(PHINode &Phi, SetVector<Value *> &Sources,
                        FunctionAnalysisManager &AM) {
  Function &F = *Phi.getFunction();
  const DomTreeNode *Node =
      AM.getResult<DominatorTreeAnalysis>(F).getNode(Phi.getParent());
  if (!Node)
    return false;
  SetVector<BasicBlock *> Between(Phi.block_begin(), Phi.block_end());
  for (size_t At = 0; At < Between.size(); ++At) {
    BasicBlock *Block = Between[At];
    Instruction *End = Block->getTerminator();
    if (isa<BranchInst, SwitchInst>(End) && End->getNumSuccessors() > 1)
      Sources.insert(End->getOperand(0));
    if (Block == Node->getIDom()->getBlock())
      continue;
    if (At >= MostSources || any_of(*Block, getDefinedCallee))
      return false;
    Between.insert(pred_begin(Block), pred_end(Block));
  }
  return true;
}

bool Inlining::mayDecide(Instruction &Operation, ConstantFlow &Flow) {
  SetVector<Value *> Sources;
  for (Value *Operand : getRoundedOperands(Operation))
    Sources.insert(Operand);
  for (size_t At = 0; At < Sources.size(); ++At) {
    Value *V = Sources[At];
    if (isa<Constant>(V) || !Flow.mayBeConstant(V))
      continue;
    if (At >= MostSources)
      return true;
    if (auto *Parameter = dyn_cast<Argument>(V)) {
      Function &F = *Parameter->getParent();
      if (F.hasAddressTaken() || !isSteady(F))
        return true;
      for (CallBase *Call : getCallsOf(F))
        Sources.insert(Call->getArgOperand(Parameter->getArgNo()));
    } else if (auto *Read = dyn_cast<LoadInst>(V)) {
      if (!readsInitialValue(*Read, Flow))
        return true;
    } else if (isa<CallBase>(V) && !isa<IntrinsicInst>(V)) {
      return true;
    } else if (auto *Phi = dyn_cast<PHINode>(V)) {
      if (!addDeciders(*Phi, Sources, AM))
        return true;
      Sources.insert(Phi->value_op_begin(), Phi->value_op_end());
    } else if (auto *Step = dyn_cast<Instruction>(V)) {
      Sources.insert(Step->value_op_begin(), Step->value_op_end());
    }
  }
  return false;
}
