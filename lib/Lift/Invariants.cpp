//===- Invariants.cpp - What does not change in a region ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Invariants.h"
#include "weft/Support/Compat.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace weft;

/// How far in front of the region an equal value is looked for: in operands,
/// in dominating blocks, and in instructions that might overwrite it.
constexpr unsigned MaxOperandDepth = 5;
constexpr unsigned MaxDominators = 8;
constexpr size_t MaxEarlier = 256;
constexpr unsigned MaxScanned = 400;

/// Each round settles the phis of at least one more level of loops.
constexpr unsigned MaxRounds = 12;

/// Whether equal operands give \p I an equal result, wherever it runs.
static bool isPure(const Instruction &I) {
  // Two copies of a freeze need not agree.
  return !isa<PHINode, FreezeInst>(I) && !I.mayReadOrWriteMemory() &&
         compat::isSafeOnAnyOperands(I);
}

Value *Invariants::find(Value *V) const {
  return R.contains(V) ? Numbers.lookup(V) : V;
}

Invariants::Location Invariants::getLocation(LoadInst &Load) const {
  int64_t Offset = 0;
  Value *Base = GetPointerBaseWithConstantOffset(Load.getPointerOperand(),
                                                 Offset, Load.getDataLayout());
  return {find(Base), Offset};
}

/// Walks back from the region's entry. On each path, \p V must have been loaded
/// from where \p Like loads, with no write since that \p Reader would see.
bool Invariants::isCurrent(Value *V, LoadInst &Like, LoadInst &Reader) const {
  Location Where = getLocation(Like);
  // A store may have given the memory another type since the first read.
  MemoryLocation Bytes = getUnscopedLocation(Like);
  Bytes.AATags = getUnscopedLocation(Reader).AATags;
  SmallSetVector<std::pair<BasicBlock *, Value *>, 8> Work;
  for (BasicBlock *Before : predecessors(R.Loops.front()->getHeader()))
    if (!R.Loops.front()->contains(Before))
      Work.insert({Before, V});

  unsigned Scanned = 0;
  for (size_t At = 0; At < Work.size(); ++At) {
    auto [Block, Held] = Work[At];
    auto IsEnd = [&, Held = Held](Instruction &I) {
      return (&I == Held && !isa<PHINode>(I)) || &I == Where.first ||
             ++Scanned > MaxScanned ||
             (I.mayWriteToMemory() &&
              isModSet(Analyses.AA.getModRefInfo(&I, Bytes)));
    };
    if (auto End = find_if(reverse(*Block), IsEnd); End != Block->rend()) {
      auto *Load = dyn_cast<LoadInst>(&*End);
      int64_t Offset = 0;
      if (Load != Held || !Load->isSimple() ||
          GetPointerBaseWithConstantOffset(Load->getPointerOperand(), Offset,
                                           Load->getDataLayout()) !=
              Where.first ||
          Offset != Where.second)
        return false;
      continue;
    }
    if (pred_empty(Block))
      return false;
    for (BasicBlock *Before : predecessors(Block))
      Work.insert({Before, Held->DoPHITranslation(Block, Before)});
  }
  return true;
}

bool Invariants::isCurrent(LoadInst &Load) const {
  return isCurrent(&Load, Load, Load);
}

/// A value that the source has read by the time of the region, from where
/// \p Reader reads.
Value *Invariants::findEarlier(LoadInst &Reader) const {
  Location Where = getLocation(Reader);
  for (Instruction *I : Earlier) {
    // A phi of loads shows its location by any one of them.
    SmallSetVector<Value *, 4> Inputs;
    if (I->getType() == Reader.getType())
      Inputs.insert(I);
    for (size_t At = 0; At < Inputs.size() && At < MaxDominators; ++At) {
      if (auto *Phi = dyn_cast<PHINode>(Inputs[At]))
        Inputs.insert(Phi->value_op_begin(), Phi->value_op_end());
      auto *Load = dyn_cast<LoadInst>(Inputs[At]);
      if (!Load || R.contains(Load))
        continue;
      if (getLocation(*Load) == Where && isCurrent(I, *Load, Reader))
        return I;
      break;
    }
  }
  return nullptr;
}

void Invariants::collectEarlier(Value *V, unsigned Depth) {
  auto *I = dyn_cast<Instruction>(V);
  if (!I || R.contains(I) || Earlier.size() == MaxEarlier ||
      !Analyses.DT.properlyDominates(I->getParent(),
                                     R.Loops.front()->getHeader()) ||
      !Earlier.insert(I) || !isPure(*I) || Depth == MaxOperandDepth)
    return;
  for (Value *Operand : I->operands())
    collectEarlier(Operand, Depth + 1);
}

bool Invariants::mayBeCell(LoadInst &Load) const {
  return (Load.getType()->isIntOrPtrTy() ||
          Load.getType()->isFloatingPointTy()) &&
         Load.getPointerAddressSpace() == 0 && !Data.contains(&Load);
}

Value *Invariants::numberLoad(LoadInst &Load) {
  Location Where = getLocation(Load);
  if (!Where.first || !find(Load.getPointerOperand()) || !mayBeCell(Load))
    return nullptr;
  Value *&Content = Cells[{Where, Load.getType()}];
  if (!Content)
    Content = findEarlier(Load);
  return Content ? Content : Content = &Load;
}

Value *Invariants::numberOperation(Instruction &I) {
  SmallVector<Value *, 3> Operands;
  for (Value *Operand : I.operands())
    Operands.push_back(find(Operand));
  if (is_contained(Operands, nullptr) || !isPure(I))
    return nullptr;
  // One that promises more may be poison where this one is not.
  for (Instruction *Same : ByOperands[Operands])
    if (Same->isSameOperationAs(&I) && Same->hasSameSubclassOptionalData(&I))
      return Same;
  ByOperands[Operands].push_back(&I);
  return &I;
}

/// Hopes that the inputs that have not been reached will agree.
Value *Invariants::numberPhi(PHINode &Phi) const {
  Value *Common = nullptr;
  for (auto [Input, From] : zip(Phi.incoming_values(), Phi.blocks())) {
    bool IsModelled = R.Blocks.contains(From) ||
                      Phi.getParent() == R.Loops.front()->getHeader();
    if (!IsModelled || (R.contains(Input) && !Numbers.contains(Input)))
      continue;
    Value *Own = find(Input);
    if (!Own || (Common && Own != Common))
      return nullptr;
    Common = Own;
  }
  return Common;
}

/// Whether the numbers settled.
bool Invariants::numberAll() {
  Numbers.clear();
  for (unsigned Round = 0; Round < MaxRounds; ++Round) {
    Cells.clear();
    ByOperands.clear();
    for (Instruction *I : Earlier)
      numberOperation(*I);
    bool Changed = false;
    for (Instruction *I : Order) {
      Value *Number = isa<PHINode>(I)    ? numberPhi(*cast<PHINode>(I))
                      : isa<LoadInst>(I) ? numberLoad(*cast<LoadInst>(I))
                                         : numberOperation(*I);
      auto [Known, IsNew] = Numbers.try_emplace(I, Number);
      Changed |= IsNew || std::exchange(Known->second, Number) != Number;
    }
    if (!Changed)
      return true;
  }
  return false;
}

/// Keeps only the cells on which an address, the end of a loop or a way out
/// that aborts depends, and that no store is sure to hit. The others are better
/// modelled as data.
void Invariants::dropDataCells() {
  SmallSetVector<Value *, 32> Needed;
  SmallVector<MemoryLocation> Stores;
  for (Instruction *I : Order) {
    const Loop *L = Analyses.LI.getLoopFor(I->getParent());
    auto IsSideExit = [&](BasicBlock *To) {
      return !R.Blocks.contains(To) && isDeadEnd(*To);
    };
    if (Value *Address = getLoadStorePointerOperand(I))
      Needed.insert(Address);
    else if (isa<MemIntrinsic>(I) ||
             (I->isTerminator() && ((L && L->isLoopExiting(I->getParent())) ||
                                    any_of(successors(I), IsSideExit))))
      Needed.insert(I);
    if (isa<StoreInst>(I))
      Stores.push_back(getUnscopedLocation(*I));
  }
  for (size_t At = 0; At < Needed.size(); ++At)
    if (auto *I = dyn_cast<Instruction>(Needed[At]); I && R.contains(I)) {
      Needed.insert(I->value_op_begin(), I->value_op_end());
      if (Value *Number = find(I))
        Needed.insert(Number);
    }

  BatchAAResults Aliases(Analyses.AA);
  for (Instruction *I : Order) {
    auto *Load = dyn_cast<LoadInst>(I);
    auto Hits = [&](const MemoryLocation &Store) {
      AliasResult Result = Aliases.alias(Store, getUnscopedLocation(*I));
      return Result == AliasResult::MustAlias ||
             Result == AliasResult::PartialAlias;
    };
    if (Load && find(Load) &&
        (!Needed.contains(find(Load)) || any_of(Stores, Hits)))
      Data.insert(Load);
  }
}

Invariants::Invariants(const Region &R, const LiftAnalyses &Analyses)
    : R(R), Analyses(Analyses) {
  for (BasicBlock *Block : R.getReversePostOrder())
    for (Instruction &I : *Block)
      Order.push_back(&I);
  for (Instruction *I : Order)
    for (Value *Operand : I->operands())
      collectEarlier(Operand, 0);
  const DomTreeNode *Node = Analyses.DT[R.Loops.front()->getHeader()];
  for (unsigned Up = 0; Up < MaxDominators && Node->getIDom(); ++Up) {
    Node = Node->getIDom();
    for (Instruction &I : reverse(*Node->getBlock()))
      if (isa<LoadInst>(I))
        collectEarlier(&I, 0);
  }

  bool IsSettled = numberAll();
  dropDataCells();
  if (!Data.empty())
    IsSettled = numberAll();
  if (!IsSettled)
    Numbers.clear();
}
