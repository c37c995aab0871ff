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
//===----------------------------------------------------------------------===//

#include "weft/Program/LateVariables.h"
#include "ConstantFlow.h"
#include "weft/Scalar/DelicateLoops.h"
#include "weft/Scalar/EarlyRounding.h"
#include "weft/Support/SourceNames.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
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

namespace {

class Finder {
public:
  explicit Finder(FunctionAnalysisManager &AM)
      : AM(AM), Flow(AM, /*IsLast=*/false) {
    Flow.FollowsBranches = true;
  }

  void visit(GlobalVariable &Global);
  void visit(AllocaInst &Local);

  LateFunctions Found;

private:
  std::optional<Refusal> check(const VariableUses &Uses, const Function *Only);
  bool needsGuard(Instruction &Access, GlobalVariable &Global);
  void add(Function &F, const Refusal &Refused, const std::string &Name);

  FunctionAnalysisManager &AM;
  ConstantFlow Flow;
  DenseMap<const Function *, unsigned> Compared;
};

} // namespace

/// Refuses if some rounding depends on what is known of the variable, with
/// \p Only by way of its reads there.
std::optional<Refusal> Finder::check(const VariableUses &Uses,
                                     const Function *Only) {
  // Where data is stored, and where a constant that may be forwarded all the
  // same.
  DenseSet<int64_t> Overwritten, Set;
  bool HoldsData = false;
  for (auto [Access, Where] : Uses.Accesses) {
    if (!Only || Access->getFunction() == Only)
      if (std::optional<Refusal> Refused =
              DelicateLoops(*Access->getFunction(), AM).checkStores())
        return Refused;
    if (!isa<StoreInst>(Access) || !Where.IsSure)
      continue;
    HoldsData |= !Where.At;
    if (Where.At && !Flow.hasConstantValue(*Access))
      Overwritten.insert(*Where.At);
    else if (Where.At && !match(Access->getOperand(0), m_Zero()))
      Set.insert(*Where.At);
  }
  set_subtract(Overwritten, Set);
  if (HoldsData)
    return std::nullopt;
  SetVector<Value *> Reads;
  for (auto [Access, Where] : Uses.Accesses)
    if ((!Only || Access->getFunction() == Only) &&
        (isa<MemTransferInst>(Access) ||
         (isa<LoadInst>(Access) && !Access->getType()->isPointerTy() &&
          !(Where.At && Overwritten.contains(*Where.At)) &&
          Flow.mayBeConstant(Access))))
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
  const VariableUses &Uses = Flow.getUses(Global, F.getDataLayout());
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

bool weft::mayBeInlined(const Function &F) {
  return !F.hasFnAttribute(Attribute::NoInline) && F.getName() != "main";
}

void Finder::visit(GlobalVariable &Global) {
  const VariableUses &Uses = Flow.getUses(Global, Global.getDataLayout());
  std::optional<Refusal> Refused = check(Uses, nullptr);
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

/// A link learns of a local by inlining the functions that it is passed to.
void Finder::visit(AllocaInst &Local) {
  const VariableUses &Uses = Flow.getUses(Local, Local.getDataLayout());
  SmallVector<Function *> Callees;
  copy_if(Uses.Holders, std::back_inserter(Callees), [&](Function *F) {
    return F != Local.getFunction() && mayBeInlined(*F) &&
           !AM.getResult<LoopAnalysis>(*F).empty();
  });
  if (Callees.empty())
    return;
  if (std::optional<Refusal> Refused = check(Uses, Local.getFunction()))
    for (Function *F : Callees)
      add(*F, *Refused,
          "a variable of " + describeFunction(*Local.getFunction()));
}

LateFunctions weft::findLateVariables(Module &M, FunctionAnalysisManager &AM) {
  auto Rounds = [](Instruction &I) { return !getRoundedOperands(I).empty(); };
  if (none_of(M, [&](Function &F) { return any_of(instructions(F), Rounds); }))
    return {};
  Finder Search(AM);
  for (GlobalVariable &Global : M.globals())
    if (!Global.isConstant())
      Search.visit(Global);
  for (Function &F : M)
    if (!F.isDeclaration())
      for (Instruction &I : F.front())
        if (auto *Local = dyn_cast<AllocaInst>(&I))
          Search.visit(*Local);
  return std::move(Search.Found);
}
