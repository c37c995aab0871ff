//===- LateVariables.cpp - Variables that a link may find constant --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
///     double weights[3] = {0.3, 0.1, 0.3};
///     blur(out, in, weights);
///     print(weights[1] * 10 - 1);
///
/// A link that sees all uses of `weights` finds that nothing writes it, and
/// folds the multiply-add. It does not if a guard in `blur` compares the
/// address, or if `blur` has grown too large to be inlined. The same goes for
/// the link's proof that a store to a global leaves some stored constant as it
/// is. A use that seems to rule all that out, such as a call of fwrite, may
/// turn out to be dead.
///
/// With the count of a loop it may learn more; see Unrolling.cpp.
///
/// Inlining brings constants to an operation in more ways than can be listed.
/// So where its operands may be constant, and come from memory or calls, no
/// function may change that could be inlined beside it: its size may decide
/// that, and its loops whether a store is forwarded past them.
///
//===----------------------------------------------------------------------===//

#include "weft/Program/LateVariables.h"
#include "ConstantFlow.h"
#include "Inlining.h"
#include "Unrolling.h"
#include "weft/Scalar/DelicateLoops.h"
#include "weft/Scalar/EarlyRounding.h"
#include "weft/Support/Recursion.h"
#include "weft/Support/Rewrites.h"
#include "weft/Support/SourceNames.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace weft;

/// Pairs of accesses looked at for one function; beyond them they may overlap.
constexpr unsigned MostPairs = 1 << 16;

/// Values that the search of a module may pass; beyond them no function
/// changes.
constexpr uint64_t LeastWork = 1 << 18, WorkPerInstruction = 16;

namespace {

class Finder {
public:
  Finder(Module &M, FunctionAnalysisManager &AM)
      : AM(AM), Flow(AM, /*IsLast=*/false), Calls(M, AM) {
    Flow.MostWork = LeastWork + WorkPerInstruction * M.getInstructionCount();
    Flow.FollowsBranches = true;
    Flow.MayRead = [this](Instruction &I) { return Calls.mayDecide(I, Flow); };
  }

  void findUnrolled(ArrayRef<Function *> Functions,
                    ArrayRef<Value *> Variables) {
    while (!isSpent() && addUnrolled(Flow, Functions, Variables, AM))
      ;
  }
  void followVariable(Value &Variable);
  void followUnrolled(Function &F);
  void followCarried(Function &F);
  void keepInlining(ArrayRef<Function *> Functions);
  bool isSpent() const { return Flow.isSpent(); }

  LateFunctions Found;

private:
  void visit(GlobalVariable &Global);
  void visit(Instruction &Allocation);
  std::optional<Refusal> check(const VariableUses &Uses);
  SmallPtrSet<Function *, 16> findStoring(ArrayRef<Function *> Functions,
                                          bool CountsZeros);
  bool isOnTheFence(Function &F);
  bool needsGuard(Instruction &Access, GlobalVariable &Global);
  void add(Function &F, const Refusal &Refused, const std::string &Name);

  FunctionAnalysisManager &AM;
  ConstantFlow Flow;
  Inlining Calls;
  DenseMap<const Function *, unsigned> Compared;
};

} // namespace

/// Refuses if some rounding depends on what is known of the variable.
std::optional<Refusal> Finder::check(const VariableUses &Uses) {
  // Where data is stored, and where a constant that may be forwarded all the
  // same.
  DenseSet<int64_t> Overwritten, Set;
  bool HoldsData = false, IsForwarded = false;
  for (auto [Access, Where] : Uses.Accesses) {
    if (std::optional<Refusal> Refused =
            DelicateLoops(*Access->getFunction(), AM).checkStores())
      return Refused;
    if (!isa<StoreInst>(Access) || !Where.IsSure)
      continue;
    HoldsData |= !Where.At;
    if (!Flow.hasConstantValue(*Access)) {
      if (Where.At)
        Overwritten.insert(*Where.At);
    } else if (!match(Access->getOperand(0), m_Zero())) {
      if (Where.At)
        Set.insert(*Where.At);
      IsForwarded |= Flow.mayBeForwarded(*Access, Access->getOperand(1));
    }
  }
  set_subtract(Overwritten, Set);
  if (HoldsData && !IsForwarded)
    return std::nullopt;
  SetVector<Value *> Reads;
  for (auto [Access, Where] : Uses.Accesses)
    if (isa<MemTransferInst>(Access) ||
        (isa<LoadInst>(Access) && !Access->getType()->isPointerTy() &&
         !(Where.At && Overwritten.contains(*Where.At)) &&
         Flow.mayBeConstant(Access)))
      Reads.insert(Access);
  return Flow.follow(std::move(Reads));
}

/// Whether a guard would compare the address of \p Global for the sake of
/// \p Access, be it Weft's guard or the vectorizer's.
bool Finder::needsGuard(Instruction &Access, GlobalVariable &Global) {
  Function &F = *Access.getFunction();
  const LoopInfo &LI = AM.getResult<LoopAnalysis>(F);
  if (!LI.getLoopFor(Access.getParent()))
    return false;
  const VariableUses &Uses = Flow.getUses(Global);
  MemoryLocation Whole =
      MemoryLocation::getBeforeOrAfter(&Global, Access.getAAMetadata());
  unsigned &Pairs = Compared[&F];
  auto MayOverlap = [&](Instruction &Other) {
    return isa<LoadInst, StoreInst, MemIntrinsic>(Other) &&
           (++Pairs > MostPairs ||
            ((Access.mayWriteToMemory() || Other.mayWriteToMemory()) &&
             !Uses.Accesses.lookup(&Other).IsSure &&
             isModOrRefSet(
                 AM.getResult<AAManager>(F).getModRefInfo(&Other, Whole))));
  };
  return any_of(LI, [&](const Loop *L) {
    return any_of(L->blocks(), [&](BasicBlock *Block) {
      return any_of(*Block, MayOverlap);
    });
  });
}

void Finder::add(Function &F, const Refusal &Refused, const std::string &Name) {
  Found.try_emplace(&F, (Refused.Why == Reason::EarlyRounding ? Refused.Subject
                                                              : "arithmetic") +
                            " that depends on " + Name);
}

/// Whether a link unrolls a loop depends on its form, inlined or not.
void Finder::followUnrolled(Function &F) {
  SetVector<Value *> Known;
  const LoopInfo &LI = AM.getResult<LoopAnalysis>(F);
  for (Instruction &I : instructions(F))
    if (Flow.Elements.contains(&I) ||
        (isa<PHINode>(I) && !I.getType()->isPointerTy() &&
         LI.isLoopHeader(I.getParent()) &&
         Flow.Counted.contains(LI.getLoopFor(I.getParent())) &&
         Flow.mayBeConstant(&I)))
      Known.insert(&I);
  if (std::optional<Refusal> Refused = Flow.follow(std::move(Known)))
    add(F, *Refused, "the count of a loop");
}

void Finder::visit(GlobalVariable &Global) {
  if (Global.isConstant())
    return;
  const VariableUses &Uses = Flow.getUses(Global);
  std::optional<Refusal> Refused = check(Uses);
  if (!Refused)
    return;
  std::string Name = "'" + demangle(Global.getName()) + "'";
  for (Function *F : Uses.Holders)
    add(*F, *Refused, Name);

  for (Instruction *Access : make_first_range(Uses.Accesses)) {
    Function &F = *Access->getFunction();
    // Once F is inlined, a constant that it stores may be forwarded.
    if (!Found.contains(&F) && ((isa<StoreInst>(Access) && mayBeInlined(F) &&
                                 Flow.hasConstantValue(*Access)) ||
                                needsGuard(*Access, Global)))
      add(F, *Refused, Name);
  }
}

/// Whether a change to the loops of \p F could decide that it is inlined.
bool Finder::isOnTheFence(Function &F) {
  return !F.isDeclaration() && mayBeInlined(F) && !F.hasFnAttribute(TwinMark) &&
         !AM.getResult<LoopAnalysis>(F).empty();
}

/// A link learns of a local, or of an object on the heap, by inlining the
/// functions that it is passed to or comes from. For the heap, keepInlining
/// covers those that are not steady.
void Finder::visit(Instruction &Allocation) {
  const VariableUses &Uses = Flow.getUses(Allocation);
  Function &Owner = *Allocation.getFunction();
  SmallSetVector<Function *, 4> Callees;
  for (Function *F : Uses.Holders)
    if (F != &Owner && isOnTheFence(*F) &&
        (isa<AllocaInst>(Allocation) || Calls.isSteady(*F)))
      Callees.insert(F);
  if (!isa<AllocaInst>(Allocation) && isOnTheFence(Owner) &&
      any_of(make_first_range(Uses.Accesses), [&](Instruction *Access) {
        return Access->getFunction() != &Owner;
      }))
    Callees.insert(&Owner);
  if (Callees.empty())
    return;
  if (std::optional<Refusal> Refused = check(Uses))
    for (Function *F : Callees)
      add(*F, *Refused, "a variable of " + describeFunction(Owner));
}

void Finder::followVariable(Value &Variable) {
  if (auto *Global = dyn_cast<GlobalVariable>(&Variable))
    visit(*Global);
  else
    visit(cast<Instruction>(Variable));
}

/// Inlining also carries constants into \p F and out of it.
void Finder::followCarried(Function &F) {
  if (Found.contains(&F) || !isOnTheFence(F))
    return;
  auto IsNumber = [&](Value *V) {
    return V && !V->getType()->isPointerTy() && Flow.mayBeConstant(V);
  };
  SetVector<Value *> Carried;
  for (Argument &Parameter : F.args())
    if (IsNumber(&Parameter))
      Carried.insert(&Parameter);
  if (any_of(F, [&](BasicBlock &Block) {
        auto *Return = dyn_cast<ReturnInst>(Block.getTerminator());
        return Return && IsNumber(Return->getReturnValue());
      }))
    for (CallBase *Call : getCallsOf(F))
      Carried.insert(Call);
  if (std::optional<Refusal> Refused = Flow.follow(std::move(Carried)))
    add(F, *Refused, "a parameter or the result of " + describeFunction(F));
}

/// Whether \p V is computed from memory that a parameter leads to and that has
/// no initializer. In a function that is never inlined, it takes another store
/// to make that known.
static bool needsStore(Value *V, unsigned Depth = 4) {
  if (auto *Read = dyn_cast<LoadInst>(V))
    return isa<Argument>(getUnderlyingObject(Read->getPointerOperand())) &&
           leadsInto(Read->getPointerOperand(), [](const Value &Object) {
             const auto *Global = dyn_cast<GlobalVariable>(&Object);
             return Global ? !holdsNumbers(*Global) : isVariable(Object);
           });
  return Depth && isa<BinaryOperator, CastInst, IntrinsicInst>(V) &&
         any_of(cast<User>(V)->operands(),
                [&](Value *Operand) { return needsStore(Operand, Depth - 1); });
}

/// Whether a zero in memory may make an operand of \p I another constant.
static bool computesOperand(Instruction &I) {
  return !match(&I, m_Intrinsic<Intrinsic::fmuladd>()) ||
         any_of(getRoundedOperands(I), [](Value *Operand) {
           while (auto *Cast = dyn_cast<CastInst>(Operand))
             Operand = Cast->getOperand(0);
           // The zero may be an index.
           if (auto *Read = dyn_cast<LoadInst>(Operand))
             return isa<GetElementPtrInst>(
                 Read->getPointerOperand()->stripInBoundsConstantOffsets());
           return !isa<Constant>(Operand);
         });
}

/// The functions that may come to hold the store of a constant.
SmallPtrSet<Function *, 16> Finder::findStoring(ArrayRef<Function *> Functions,
                                                bool CountsZeros) {
  auto Stores = [&](Instruction &I) {
    return Flow.storesNumber(I, CountsZeros) &&
           (isa<MemSetInst>(I) || mayBeInlined(*I.getFunction()) ||
            !needsStore(I.getOperand(0)));
  };
  SmallPtrSet<Function *, 16> Storing;
  for (Function *F : Functions)
    if (any_of(instructions(*F), Stores))
      set_union(Storing, Calls.takeCompany(*F));
  Calls.forgetCompany();
  return Storing;
}

void Finder::keepInlining(ArrayRef<Function *> Functions) {
  MapVector<Function *, std::string> Decided;
  bool CountsZeros = false;
  for (Function *F : Functions)
    for (Instruction &I : instructions(*F)) {
      if (isSpent())
        return;
      if (Decided.contains(F) && (CountsZeros || !computesOperand(I)))
        continue;
      if (std::optional<Refusal> Refused = Flow.checkFolding(I);
          Refused && Calls.mayDecide(I, Flow)) {
        Decided.try_emplace(F,
                            Refused->Subject + " in " + describeFunction(*F));
        CountsZeros |= computesOperand(I);
      }
    }
  if (Decided.empty())
    return;
  auto Storing = findStoring(Functions, CountsZeros);
  for (auto &[F, Operation] : Decided)
    for (Function *Other : Calls.takeCompany(*F))
      if (Storing.contains(Other) || !Calls.isSteady(*Other))
        Found.try_emplace(Other, Operation);
}

LateFunctions weft::findLateVariables(Module &M, FunctionAnalysisManager &AM) {
  auto Rounds = [](Instruction &I) { return !getRoundedOperands(I).empty(); };
  if (none_of(M, [&](Function &F) { return any_of(instructions(F), Rounds); }))
    return {};
  SmallVector<Value *> Variables(make_pointer_range(M.globals()));
  SmallVector<Function *> Functions;
  for (Function &F : M)
    if (!F.isDeclaration() && !F.hasFnAttribute(TwinMark))
      Functions.push_back(&F);
  for (Function *F : Functions)
    for (Instruction &I : instructions(*F))
      if (isVariable(I))
        Variables.push_back(&I);

  Finder Search(M, AM);
  auto ForEach = [&](const auto &All, auto Step) {
    for (auto *Each : All)
      if (!Search.isSpent())
        (Search.*Step)(*Each);
  };
  Search.findUnrolled(Functions, Variables);
  ForEach(Variables, &Finder::followVariable);
  ForEach(Functions, &Finder::followUnrolled);
  ForEach(Functions, &Finder::followCarried);
  if (!Search.isSpent())
    Search.keepInlining(Functions);
  for (Function &F : M)
    if (Search.isSpent() && !F.isDeclaration())
      Search.Found.try_emplace(&F,
                               "arithmetic in a program too tangled to search");
    else if (F.hasFnAttribute(OutlinedMark) && Search.Found.contains(&F))
      for (CallBase *Call : getCallsOf(F))
        Search.Found.try_emplace(Call->getFunction(), Search.Found.lookup(&F));
  return std::move(Search.Found);
}
