//===- VariableUses.cpp - Where the address of a variable goes ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "VariableUses.h"
#include "weft/Support/Rewrites.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/GlobalAlias.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace weft;

Function *weft::getDefinedCallee(Value &V) {
  auto *Call = dyn_cast<CallBase>(&V);
  auto *Callee =
      Call ? dyn_cast<Function>(
                 Call->getCalledOperand()->stripPointerCastsAndAliases())
           : nullptr;
  return Callee && !Callee->isDeclaration() &&
                 Callee->getFunctionType() == Call->getFunctionType()
             ? Callee
             : nullptr;
}

SmallVector<CallBase *> weft::getCallsOf(Function &F) {
  SmallVector<CallBase *> Calls;
  SmallVector<Value *, 2> Names = {&F};
  while (!Names.empty())
    for (Use &U : Names.pop_back_val()->uses()) {
      auto *Call = dyn_cast<CallBase>(U.getUser());
      if (isa<GlobalAlias>(U.getUser()))
        Names.push_back(U.getUser());
      else if (Call && Call->isCallee(&U) && getDefinedCallee(*Call) &&
               !Call->getFunction()->hasFnAttribute(TwinMark))
        Calls.push_back(Call);
    }
  return Calls;
}

bool weft::isVariable(const Value &V) {
  return isa<GlobalVariable, AllocaInst>(V) || isNoAliasCall(&V);
}

bool weft::holdsNumbers(const GlobalVariable &Global) {
  bool IsLiteral =
      Global.hasPrivateLinkage() && Global.getName().starts_with(".str");
  if (!Global.hasInitializer() || IsLiteral ||
      (Global.getInitializer()->isNullValue() && !Global.isConstant()))
    return false;
  SetVector<Type *> Parts;
  Parts.insert(Global.getValueType());
  for (size_t At = 0; At < Parts.size(); ++At)
    Parts.insert(Parts[At]->subtype_begin(), Parts[At]->subtype_end());
  return any_of(Parts, [](Type *Part) {
    return Part->isFloatingPointTy() || Part->isIntegerTy();
  });
}

bool weft::leadsInto(Value *Pointer, bool (*Test)(const Value &),
                     unsigned Depth) {
  // More calls are not looked at.
  constexpr unsigned MostCalls = 8;
  Value *Object = getUnderlyingObject(Pointer);
  auto *Parameter = dyn_cast<Argument>(Object);
  if (!Parameter)
    return Test(*Object);
  Function &F = *Parameter->getParent();
  return Depth && !F.hasNUsesOrMore(MostCalls + 1) && !F.hasAddressTaken() &&
         all_of(getCallsOf(F), [&](CallBase *Call) {
           return leadsInto(Call->getArgOperand(Parameter->getArgNo()), Test,
                            Depth - 1);
         });
}

VariableUses::VariableUses(Value &Variable, bool FollowsMemory)
    : DL(isa<Instruction>(Variable)
             ? cast<Instruction>(Variable).getDataLayout()
             : cast<GlobalVariable>(Variable).getDataLayout()) {
  reach(&Variable, 0);
  drain();
  if (!FollowsMemory)
    return;
  IsSure = false;
  for (Value *Keeper : Keepers)
    for (const auto &Entry : VariableUses(*Keeper, false).Accesses)
      if (Entry.first->getType()->isPointerTy())
        reach(Entry.first, std::nullopt);
  drain();
}

void VariableUses::reach(Value *Pointer, Offset At) {
  auto [Entry, IsNew] = Offsets.try_emplace(Pointer, At);
  if (!IsNew && (!Entry->second || Entry->second == At))
    return;
  if (!IsNew)
    Entry->second.reset();
  Work.push_back(Pointer);
}

void VariableUses::drain() {
  while (!Work.empty()) {
    Value *Pointer = Work.pop_back_val();
    for (Use &U : Pointer->uses())
      visit(U, Offsets.lookup(Pointer));
  }
}

void VariableUses::visit(Use &U, Offset At) {
  User *By = U.getUser();
  auto *I = dyn_cast<Instruction>(By);
  if (I && I->getFunction()->hasFnAttribute(TwinMark))
    return;
  bool IsAddress = U->getType()->isPointerTy();
  if (auto *Step = dyn_cast<GEPOperator>(By)) {
    APInt Bytes(DL.getIndexTypeSizeInBits(Step->getType()), 0);
    reach(By, At && Step->accumulateConstantOffset(DL, Bytes)
                  ? Offset(*At + Bytes.getSExtValue())
                  : std::nullopt);
  } else if (isa<GlobalVariable>(By)) {
    Escapes = IsKept = true;
    Keepers.insert(By);
  } else if (!I || (IsAddress && isa<PHINode, SelectInst, FreezeInst>(I))) {
    // A constant may be part of an initializer, or the address as a number.
    reach(By, At);
  } else if (auto *Call = dyn_cast<CallBase>(I); Call && IsAddress) {
    visitCall(*Call, U, At);
  } else if (isa<ReturnInst>(I) && IsAddress) {
    for (CallBase *Caller : getCallsOf(*I->getFunction()))
      reach(Caller, At);
  } else if (isa<LoadInst>(I) || (isa<StoreInst>(I) && U.getOperandNo() == 1)) {
    Accesses[I] = {At, IsSure};
  } else {
    Escapes |= !isa<ICmpInst>(I);
    IsKept |= !isa<ICmpInst>(I);
    Holders.insert(I->getFunction());
    if (Value *To = getLoadStorePointerOperand(I);
        To && isVariable(*getUnderlyingObject(To)))
      Keepers.insert(getUnderlyingObject(To));
  }
}

void VariableUses::visitCall(CallBase &Call, Use &U, Offset At) {
  if (isa<MemIntrinsic>(Call)) {
    Accesses[&Call] = {At, IsSure};
  } else if (isa<IntrinsicInst>(Call)) {
    if (Call.getType()->isPointerTy())
      reach(&Call, At);
  } else if (Function *Callee = getDefinedCallee(Call);
             Callee && U.getOperandNo() < Callee->arg_size()) {
    Holders.insert(Callee);
    reach(Callee->getArg(U.getOperandNo()), At);
  } else {
    Escapes = true;
    IsCalledOn |= Call.isIndirectCall();
  }
}
