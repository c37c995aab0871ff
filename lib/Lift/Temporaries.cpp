//===- Temporaries.cpp - Arrays that nothing reads after a nest -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Temporaries.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/MemoryBuiltins.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace weft;

/// The values that may hold the address of one temporary.
constexpr size_t MaxDerived = 200;

/// Adds to \p Derived what \p U makes of an address. False if it lets the
/// address escape, or reads through it outside the region.
static bool follow(const Use &U, const Symbols &Names,
                   SmallSetVector<Instruction *, 16> &Derived) {
  auto *User = cast<Instruction>(U.getUser());
  if (isa<ICmpInst>(User) || User->isLifetimeStartOrEnd())
    return true;
  if (U->getType()->isIntegerTy()) {
    // The distance between two addresses gives neither away.
    auto *Other = dyn_cast<Instruction>(
        User->getOperand(User->getNumOperands() - 1 - U.getOperandNo()));
    if (User->getOpcode() == Instruction::Sub)
      return Other && Derived.contains(Other);
    if (User->getOpcode() != Instruction::Add ||
        !isa<Constant>(User->getOperand(1)))
      return false;
  } else if (!isa<GetElementPtrInst, PHINode, SelectInst, PtrToIntInst>(User)) {
    if (isa<StoreInst, MemIntrinsic>(User) && !User->isVolatile() &&
        U.getOperandNo() == isa<StoreInst>(User))
      return true;
    if (auto *Call = dyn_cast<CallBase>(User);
        Call && getFreedOperand(Call, &Names.Analyses.TLI) == U &&
        Call->getType()->isVoidTy())
      return true;
    return isa<LoadInst, MemTransferInst>(User) && Names.isInRegion(User);
  }
  Derived.insert(User);
  return true;
}

/// The values that may point into \p Object, or none if it is no temporary.
static SmallSetVector<Instruction *, 16> findDerived(Instruction &Object,
                                                     const Symbols &Names) {
  SmallSetVector<Instruction *, 16> Derived;
  Derived.insert(&Object);
  // A difference may be met before its other operand, so it takes two passes.
  for (bool IsFinal : {false, true})
    for (size_t At = 0; At < Derived.size(); ++At)
      for (const Use &U : Derived[At]->uses())
        if ((!follow(U, Names, Derived) && IsFinal) ||
            Derived.size() > MaxDerived)
          return {};

  // What one run of the region leaves there must not reach the next.
  const Loop *Around = Names.R.Loops.front()->getParentLoop();
  auto IsFresh = [&](Instruction *I) {
    const auto *Marker = dyn_cast<IntrinsicInst>(I);
    return (I == &Object || (Marker && Marker->getIntrinsicID() ==
                                           Intrinsic::lifetime_start)) &&
           Names.Analyses.LI.getLoopFor(I->getParent()) == Around &&
           Names.Analyses.DT.properlyDominates(
               I->getParent(), Names.R.Loops.front()->getHeader());
  };
  if (!IsFresh(&Object) && none_of(Object.users(), [&](User *U) {
        return IsFresh(cast<Instruction>(U));
      }))
    return {};
  return Derived;
}

/// Whether the region lies on a cycle that LoopInfo does not know, or can run
/// again after a longjmp.
static bool mayRepeatUnseen(const Symbols &Names) {
  const Function &F = *Names.R.Blocks.front()->getParent();
  ReversePostOrderTraversal<const Function *> Blocks(&F);
  return F.callsFunctionThatReturnsTwice() ||
         containsIrreducibleCFG<const BasicBlock *>(Blocks, Names.Analyses.LI);
}

void weft::findTemporaries(const Memory &Accesses) {
  Symbols &Names = Accesses.Names;
  Nest &N = Names.N;
  // An overrun of an array that is gone would pass unreported.
  const Function &F = *Names.R.Blocks.front()->getParent();
  if (F.hasFnAttribute(Attribute::SanitizeAddress) ||
      F.hasFnAttribute(Attribute::SanitizeHWAddress))
    return;
  for (auto [Id, A] : enumerate(N.Arrays)) {
    Binding::ArrayOrigin &Origin = Names.Origins.Arrays[Id];
    if (A.Kind != Array::Memory || A.IsCell || A.Rows)
      continue;
    auto *Object = dyn_cast<Instruction>(getUnderlyingObject(Origin.Base));
    auto *Call = dyn_cast_or_null<CallBase>(Object);
    if (!isa_and_nonnull<AllocaInst>(Object) &&
        !(Call && isRemovableAlloc(Call, &Names.Analyses.TLI)))
      continue;
    SmallSetVector<Instruction *, 16> Derived = findDerived(*Object, Names);
    // Each read of it must be one that the model has, under this array's name.
    auto IsForeign = [&, Id = Id](Instruction *I) {
      const auto *Copy = dyn_cast<MemTransferInst>(I);
      const Value *Address = Copy               ? Copy->getRawSource()
                             : isa<LoadInst>(I) ? I->getOperand(0)
                                                : nullptr;
      return Address && is_contained(Derived, Address) &&
             none_of(Accesses.getAccesses(), [&](const ArrayAccess &Made) {
               return Made.Origin == I && !Made.IsWrite &&
                      Made.Element.Array == Id;
             });
    };
    if (Derived.empty() || mayRepeatUnseen(Names) ||
        any_of(Accesses.Control.getInstructions(), IsForeign) ||
        any_of(enumerate(Names.Origins.Arrays),
               [&, Id = Id](const auto &Other) {
                 return Other.index() != Id &&
                        is_contained(Derived, Other.value().Base);
               }))
      continue;
    A.IsTemporary = true;
    Origin.Derived.assign(Derived.begin(), Derived.end());
    for (unsigned Other = 0; Other < N.Arrays.size(); ++Other)
      if (Other != Id)
        N.KnownDisjoint.insert(std::minmax<unsigned>(Id, Other));
  }
}
