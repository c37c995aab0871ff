//===- LateGlobals.cpp - Globals that a link may find constant ------------===//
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
/// is.
///
//===----------------------------------------------------------------------===//

#include "weft/Program/LateGlobals.h"
#include "ConstantFlow.h"
#include "weft/Scalar/DelicateLoops.h"
#include "weft/Scalar/EarlyRounding.h"
#include "weft/Support/Vetoes.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace weft;

/// Pairs of accesses looked at for one global; beyond them they may overlap.
constexpr unsigned MostPairs = 4096;

namespace {

/// The uses of a global's address, also in the functions that it is passed to.
class GlobalUses {
public:
  /// What the \p Guarded functions do with it may be Weft's doing.
  GlobalUses(GlobalVariable &Global,
             const SmallPtrSetImpl<Function *> &Guarded);

  std::optional<Refusal> checkRounding(ConstantFlow &Flow,
                                       FunctionAnalysisManager &AM) const;
  SetVector<Function *> findHandlers(FunctionAnalysisManager &AM) const;

  /// Whether a use keeps any link from learning something.
  bool Escapes = false;

private:
  /// Nothing if it varies.
  using Offset = std::optional<int64_t>;
  void reach(Value *Pointer, Offset At);
  void visit(Use &U, Offset At);
  void visitCall(CallBase &Call, Use &U, Offset At);
  bool keepsContents(Instruction &Read, Offset At) const;

  GlobalVariable &Global;
  const SmallPtrSetImpl<Function *> &Guarded;
  DenseMap<Value *, Offset> Offsets;
  SmallVector<Value *> Work;
  MapVector<Instruction *, Offset> Accesses;
  /// Where values are stored that no link can know, and whether at an index.
  DenseSet<int64_t> Overwritten;
  bool HoldsData = false;
  /// The functions that are passed the address, or compare it.
  SetVector<Function *> Holders;
};

} // namespace

GlobalUses::GlobalUses(GlobalVariable &Global,
                       const SmallPtrSetImpl<Function *> &Guarded)
    : Global(Global), Guarded(Guarded) {
  reach(&Global, 0);
  while (!Work.empty() && !Escapes) {
    Value *Pointer = Work.pop_back_val();
    for (Use &U : Pointer->uses())
      visit(U, Offsets.lookup(Pointer));
  }
}

void GlobalUses::reach(Value *Pointer, Offset At) {
  auto [Entry, IsNew] = Offsets.try_emplace(Pointer, At);
  if (!IsNew && (!Entry->second || Entry->second == At))
    return;
  if (!IsNew)
    Entry->second.reset();
  Work.push_back(Pointer);
}

void GlobalUses::visit(Use &U, Offset At) {
  User *By = U.getUser();
  auto *I = dyn_cast<Instruction>(By);
  if (auto *Step = dyn_cast<GEPOperator>(By)) {
    const DataLayout &DL = Global.getDataLayout();
    APInt Bytes(DL.getIndexTypeSizeInBits(Step->getType()), At.value_or(0),
                /*isSigned=*/true);
    reach(By, At && Step->accumulateConstantOffset(DL, Bytes)
                  ? Offset(Bytes.getSExtValue())
                  : std::nullopt);
  } else if (isa<ConstantExpr, PHINode, SelectInst, FreezeInst>(By)) {
    // A constant may be the address as a number, which a guard computes with.
    if (By->getType()->isPointerTy() || !I)
      reach(By, At);
    else
      Holders.insert(I->getFunction());
  } else if (!I) {
    Escapes |= isa<GlobalValue>(By) || cast<Constant>(By)->isConstantUsed();
  } else if (auto *Call = dyn_cast<CallBase>(I);
             Call && U->getType()->isPointerTy()) {
    visitCall(*Call, U, At);
  } else if (isa<StoreInst>(I) && U.getOperandNo() == 0) {
    // That is how a thread gets it.
    Escapes |= !Guarded.contains(I->getFunction());
    Holders.insert(I->getFunction());
  } else if (auto *Store = dyn_cast<StoreInst>(I)) {
    Accesses[I] = At;
    HoldsData |= !At;
    if (At && !isa<Constant, Argument>(Store->getValueOperand()))
      Overwritten.insert(*At);
  } else if (isa<LoadInst>(I)) {
    Accesses[I] = At;
  } else if (isa<ReturnInst>(I)) {
    for (User *Caller : I->getFunction()->users())
      if (getDefinedCallee(*Caller) == I->getFunction())
        reach(Caller, At);
  } else {
    Holders.insert(I->getFunction());
  }
}

void GlobalUses::visitCall(CallBase &Call, Use &U, Offset At) {
  if (isa<MemIntrinsic>(Call)) {
    Accesses[&Call] = At;
  } else if (isa<IntrinsicInst>(Call)) {
    if (Call.getType()->isPointerTy())
      reach(&Call, At);
  } else if (Function *Callee = getDefinedCallee(Call);
             Callee && U.getOperandNo() < Callee->arg_size()) {
    Holders.insert(Callee);
    reach(Callee->getArg(U.getOperandNo()), At);
  } else {
    Escapes = true;
  }
}

bool GlobalUses::keepsContents(Instruction &Read, Offset At) const {
  if (auto *Copy = dyn_cast<MemTransferInst>(&Read))
    return !HoldsData && Offsets.contains(Copy->getRawSource());
  return !HoldsData && isa<LoadInst>(Read) && !Read.getType()->isPointerTy() &&
         (At ? !Overwritten.contains(*At) : Overwritten.empty());
}

std::optional<Refusal>
GlobalUses::checkRounding(ConstantFlow &Flow,
                          FunctionAnalysisManager &AM) const {
  SetVector<Value *> Loads;
  for (auto [Access, At] : Accesses) {
    if (std::optional<Refusal> Refused =
            DelicateLoops(*Access->getFunction(), AM).checkStores())
      return Refused;
    if (!keepsContents(*Access, At))
      continue;
    if (!isa<LoadInst>(Access)) {
      if (std::optional<Refusal> Refused = Flow.checkReaders(*Access))
        return Refused;
    } else if (Flow.mayBeConstant(Access)) {
      Loads.insert(Access);
    }
  }
  return Flow.follow(std::move(Loads));
}

/// Those that hold the address, and those in which a guard would, be it Weft's
/// or the vectorizer's.
SetVector<Function *>
GlobalUses::findHandlers(FunctionAnalysisManager &AM) const {
  SetVector<Function *> Handlers = Holders;
  unsigned Pairs = 0;
  for (Instruction *Own : make_first_range(Accesses)) {
    Function &F = *Own->getFunction();
    const LoopInfo &LI = AM.getResult<LoopAnalysis>(F);
    if (Handlers.contains(&F) || !LI.getLoopFor(Own->getParent()))
      continue;
    std::optional<MemoryLocation> Bytes = MemoryLocation::getOrNone(Own);
    MemoryLocation Whole = MemoryLocation::getBeforeOrAfter(
        &Global, Bytes ? Bytes->AATags : AAMDNodes());
    auto MayOverlap = [&](Instruction &Other) {
      return isa<LoadInst, StoreInst, MemIntrinsic>(Other) &&
             (Own->mayWriteToMemory() || Other.mayWriteToMemory()) &&
             !Accesses.contains(&Other) &&
             (++Pairs > MostPairs ||
              isModOrRefSet(
                  AM.getResult<AAManager>(F).getModRefInfo(&Other, Whole)));
    };
    if (any_of(LI, [&](const Loop *L) {
          return any_of(L->blocks(), [&](BasicBlock *Block) {
            return any_of(*Block, MayOverlap);
          });
        }))
      Handlers.insert(&F);
  }
  return Handlers;
}

MapVector<Function *, std::string>
weft::findLateGlobals(Module &M, FunctionAnalysisManager &AM) {
  auto Rounds = [](Instruction &I) { return !getRoundedOperands(I).empty(); };
  if (none_of(M, [&](Function &F) { return any_of(instructions(F), Rounds); }))
    return {};
  MapVector<Function *, std::string> Found;
  ConstantFlow Flow(AM, /*IsLast=*/false);
  SmallPtrSet<Function *, 8> Guarded = findOpenGuards(M);
  for (GlobalVariable &Global : M.globals()) {
    if (Global.isConstant())
      continue;
    GlobalUses Uses(Global, Guarded);
    std::optional<Refusal> Refused =
        Uses.Escapes ? std::nullopt : Uses.checkRounding(Flow, AM);
    if (!Refused)
      continue;
    std::string Operation =
        Refused->Why == Reason::EarlyRounding ? Refused->Subject : "arithmetic";
    for (Function *F : Uses.findHandlers(AM))
      Found.try_emplace(F, Operation + " that depends on '" +
                               demangle(Global.getName()) + "'");
  }
  return Found;
}
