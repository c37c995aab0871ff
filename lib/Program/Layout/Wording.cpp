//===- Wording.cpp - The use that keeps a layout, in words ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Wording.h"
#include "weft/Support/SourceNames.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace weft;
using namespace weft::layout;

static std::string describeUse(Instruction &I) {
  if (isa<MemIntrinsic>(I))
    return isa<MemSetInst>(I) ? "a memset" : "a copy";
  if (auto *Call = dyn_cast<CallBase>(&I))
    return (Call->getCalledFunction() ? "a call to " : "") +
           describeCallee(*Call);
  if (isa<LoadInst, StoreInst>(I))
    return isa<LoadInst>(I) ? "a read" : "a write";
  if (I.isAtomic())
    return "an atomic operation";
  return isa<CastInst>(I) ? "a cast" : "a computation with an address";
}

/// The function is named, since under LTO a line may be in any file.
Refusal weft::layout::refuse(Reason Why, Instruction &User) {
  return Refusal(
      Why, describeUse(User) + " in " + describeFunction(*User.getFunction()),
      User.getDebugLoc());
}

static std::string describeGlobal(Value &V) {
  return isa<GlobalValue>(V) ? describeVariable(&V, "variable", nullptr)
                             : "a constant address";
}

Refusal weft::layout::explainEscape(const Object &Lost) {
  auto *I = dyn_cast<Instruction>(Lost.Escape);
  if (Lost.IsBeyondLimits)
    return Refusal(Reason::PointersTooComplex);
  if (!I)
    return Refusal(Reason::StructArrayVisible, describeGlobal(*Lost.Escape));
  if (isa<ReturnInst>(I))
    return Refusal(Reason::StructArrayVisible,
                   "the result of " + describeFunction(*I->getFunction()),
                   I->getDebugLoc());
  if (isa<StoreInst, MemTransferInst>(I))
    return Refusal(Reason::StructArrayVisible,
                   "a pointer that " + describeFunction(*I->getFunction()) +
                       " stores",
                   I->getDebugLoc());
  if (auto *Call = dyn_cast<CallBase>(I); Call && !isa<IntrinsicInst>(I))
    return refuse(Reason::StructArrayPassed, *Call);
  return refuse(Reason::StructBytesUsed, *I);
}

Refusal weft::layout::explainOrigin(Value &Origin) {
  if (auto *Parameter = dyn_cast<Argument>(&Origin))
    return Refusal(Reason::StructArrayVisible,
                   "the parameters of " +
                       describeFunction(*Parameter->getParent()));
  auto *I = dyn_cast<Instruction>(&Origin);
  if (!I)
    return Refusal(Reason::StructArrayVisible, describeGlobal(Origin));
  return refuse(isa<CallBase>(I) ? Reason::StructArrayVisible
                                 : Reason::StructBytesUsed,
                *I);
}

Refusal weft::layout::explainStorage(Value &Site) {
  return Refusal(Reason::StructArrayStorage,
                 isa<GlobalVariable>(Site)
                     ? "in " + describeGlobal(Site) +
                           ", whose definition cannot be rearranged"
                     : "on the stack");
}

Refusal weft::layout::explainElementAddress(Value &Pointer, Instruction &User) {
  auto *Parameter = dyn_cast<Argument>(&Pointer);
  auto *Call = dyn_cast<CallBase>(&Pointer);
  return Refusal(
      Reason::ElementAddressKept,
      Parameter ? "passed to " + describeFunction(*Parameter->getParent())
      : Call    ? "returned by " + describeCallee(*Call)
      : isa<LoadInst>(Pointer)
          ? "kept in memory for " + describeFunction(*User.getFunction())
          : "computed by " + describeFunction(*User.getFunction()) +
                " in a way that Weft does not follow",
      User.getDebugLoc());
}
