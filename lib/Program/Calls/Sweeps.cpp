//===- Sweeps.cpp - Loops that walk along arrays --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Program/Sweeps.h"
#include "weft/Support/Compat.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace weft;

/// How many wrappers may stand between a call and its sweep.
constexpr unsigned MaxWrappers = 3;
/// How many loads may lead from a root to an array, and how many operations
/// from an index to an address.
constexpr unsigned MaxLoads = 3;
constexpr unsigned MaxAddressDepth = 6;

bool weft::overlap(const Roots &A, const Roots &B) {
  return any_of(A, [&](const Value *Root) { return B.contains(Root); });
}

static void addRoots(const Value *Pointer, Roots &Found, unsigned Loads = 0) {
  SmallVector<const Value *, 2> Objects;
  getUnderlyingObjects(Pointer, Objects);
  for (const Value *Object : Objects)
    if (const auto *Load = dyn_cast<LoadInst>(Object); Load && Loads < MaxLoads)
      addRoots(Load->getPointerOperand(), Found, Loads + 1);
    else if (!isa<ConstantData>(Object))
      Found.insert(Object);
}

/// Whether \p Phi is in the header of a loop and moves by a constant.
static bool isIndex(const PHINode &Phi) {
  return any_of(Phi.incoming_values(), [&](const Value *Next) {
    const auto *Step = dyn_cast<Instruction>(Next);
    return Step &&
           (Step->getOpcode() == Instruction::Add ||
            isa<GetElementPtrInst>(Step)) &&
           Step->getOperand(0) == &Phi &&
           all_of(drop_begin(Step->operands()), IsaPred<Constant>);
  });
}

bool weft::followsIndex(const Value *V, const Loop &L, unsigned Depth) {
  const auto *I = dyn_cast<Instruction>(V);
  if (!I || !L.contains(I) || Depth == MaxAddressDepth)
    return false;
  if (const auto *Phi = dyn_cast<PHINode>(I))
    return isIndex(*Phi);
  return isa<GetElementPtrInst, CastInst, BinaryOperator>(I) &&
         any_of(I->operands(), [&](const Value *Operand) {
           return followsIndex(Operand, L, Depth + 1);
         });
}

static bool callsOut(const BasicBlock &Block) {
  return any_of(Block, [](const Instruction &I) {
    const auto *Call = dyn_cast<CallBase>(&I);
    const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
    return Call && !isa<IntrinsicInst>(Call) &&
           (!Callee || Callee->isDeclaration()) && !Call->onlyReadsMemory() &&
           !compat::onlyWritesErrno(*Call);
  });
}

Roots weft::getSweptRoots(const Loop &L) {
  Roots Found;
  const BasicBlock *Latch = L.getLoopLatch();
  if (!Latch || callsOut(*Latch) || callsOut(*L.getHeader()))
    return Found;
  for (const BasicBlock *Block : L.blocks())
    for (const Instruction &I : *Block)
      if (const Value *Address = getLoadStorePointerOperand(&I);
          Address && followsIndex(Address, L))
        addRoots(Address, Found);
  return Found;
}

bool weft::carriesState(const Loop &L) {
  return !all_of(L.getHeader()->phis(), [&](const PHINode &Phi) {
    // LLVM keeps a size or pointer that it reloads in a phi too.
    return isIndex(Phi) || isa<LoadInst, PHINode>(
                               Phi.getIncomingValueForBlock(L.getLoopLatch()));
  });
}

const Roots &SweepIndex::get(Function &F, unsigned Depth) {
  auto [Entry, IsNew] = Known.try_emplace({&F, Depth});
  Roots &Found = Entry->second;
  if (!IsNew)
    return Found;
  const LoopInfo *LI = F.size() > 1 ? &AM.getResult<LoopAnalysis>(F) : nullptr;
  for (BasicBlock &Block : F) {
    if (const Loop *L = LI ? LI->getLoopFor(&Block) : nullptr) {
      if (L->isOutermost() && L->getHeader() == &Block)
        Found.set_union(getSweptRoots(*L));
    } else if (Depth < MaxWrappers) {
      for (Instruction &I : Block)
        if (auto *Call = dyn_cast<CallBase>(&I))
          Found.set_union(get(*Call, Depth + 1));
    }
  }
  Found.remove_if(
      [](const Value *Root) { return !isa<Argument, GlobalValue>(Root); });
  return Found;
}

Roots SweepIndex::get(const CallBase &Call, unsigned Depth) {
  Roots Found;
  Function *Callee = Call.getCalledFunction();
  if (!Callee || Callee->isDeclaration())
    return Found;
  for (const Value *Root : get(*Callee, Depth)) {
    const auto *Parameter = dyn_cast<Argument>(Root);
    addRoots(Parameter ? Call.getArgOperand(Parameter->getArgNo()) : Root,
             Found);
  }
  return Found;
}

bool SweepIndex::mayHaveChain(Function &F) {
  DenseSet<std::pair<const Loop *, const Value *>> Seen;
  auto Repeats = [&](const Loop *Level, const Roots &Swept) {
    return any_of(Swept, [&](const Value *Root) {
      return !Seen.insert({Level, Root}).second;
    });
  };
  const LoopInfo *LI = F.size() > 1 ? &AM.getResult<LoopAnalysis>(F) : nullptr;
  for (BasicBlock &Block : F) {
    const Loop *L = LI ? LI->getLoopFor(&Block) : nullptr;
    if (L && L->getHeader() == &Block &&
        Repeats(L->getParentLoop(), getSweptRoots(*L)))
      return true;
    for (Instruction &I : Block)
      if (auto *Call = dyn_cast<CallBase>(&I); Call && Repeats(L, get(*Call)))
        return true;
  }
  return false;
}
