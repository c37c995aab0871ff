//===- StaleFacts.cpp - What a split makes untrue -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "StaleFacts.h"
#include "llvm/IR/AttributeMask.h"
#include "llvm/IR/DebugProgramInstruction.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace weft::layout;

/// Applies \p Widen to the effects of \p Changed and of all that call them.
static void widenEffects(SetVector<Function *> Changed,
                         function_ref<MemoryEffects(MemoryEffects)> Widen) {
  for (size_t Index = 0; Index < Changed.size(); ++Index) {
    Function *F = Changed[Index];
    if (F->hasFnAttribute(Attribute::Memory))
      F->setMemoryEffects(Widen(F->getMemoryEffects()));
    for (User *U : F->users())
      if (auto *Call = dyn_cast<CallBase>(U)) {
        Call->removeFnAttr(Attribute::Memory);
        Changed.insert(Call->getFunction());
      }
  }
}

static MemoryEffects addReads(MemoryEffects Effects) {
  for (IRMemLocation Where : MemoryEffects::locations())
    if (isModSet(Effects.getModRef(Where)))
      Effects = Effects.getWithModRef(Where, ModRefInfo::ModRef);
  return Effects;
}

void weft::layout::dropStaleAttributes(Module &M, const Family &F,
                                       PointsTo &Pointers) {
  AttributeMask Stale;
  for (Attribute::AttrKind Kind :
       {Attribute::Initializes, Attribute::Writable, Attribute::WriteOnly})
    Stale.addAttribute(Kind);
  for (Function &Callee : M) {
    for (Argument &Parameter : Callee.args()) {
      if (!F.contains(Pointers.get(&Parameter)))
        continue;
      Parameter.removeAttrs(Stale);
      for (User *Call : Callee.users())
        cast<CallBase>(Call)->removeParamAttrs(Parameter.getArgNo(), Stale);
    }
    // The block that it returns is no longer as large as an argument says.
    if (Callee.hasFnAttribute(Attribute::AllocSize) &&
        F.contains(Pointers.getReturned(Callee))) {
      Callee.removeFnAttr(Attribute::AllocSize);
      for (User *Call : Callee.users())
        cast<CallBase>(Call)->removeFnAttr(Attribute::AllocSize);
    }
  }
  if (F.Length)
    return;
  SetVector<Function *> Readers, Writers;
  for (const Access &A : F.Accesses)
    Readers.insert(A.getUser()->getFunction());
  for (const Allocation &A : F.Allocations)
    Writers.insert(A.Call->getFunction());
  widenEffects(std::move(Readers), addReads);
  widenEffects(std::move(Writers), [](MemoryEffects Effects) {
    return Effects.getWithModRef(IRMemLocation::Other, ModRefInfo::ModRef);
  });
}

/// The members of \p F, and the objects that lead to them.
static SmallSetVector<const Object *, 2> getHolders(const Family &F,
                                                    const PointsTo &Pointers) {
  DenseMap<const Object *, SmallVector<const Object *, 1>> HeldBy;
  for (const Object &Holder : Pointers.getObjects())
    for (const Cell &C : Holder.Cells)
      for (const Place &P : C.Held)
        HeldBy[P.Target].push_back(&Holder);
  SmallSetVector<const Object *, 2> Holders = F.Members;
  for (size_t Index = 0; Index < Holders.size(); ++Index)
    for (const Object *Holder : HeldBy.lookup(Holders[Index]))
      Holders.insert(Holder);
  return Holders;
}

void weft::layout::hideVariables(Module &M, const Family &F,
                                 PointsTo &Pointers) {
  if (!M.getNamedMetadata("llvm.dbg.cu"))
    return;
  SmallSetVector<const Object *, 2> Holders = getHolders(F, Pointers);
  auto Leads = [&](Value *V) {
    // The analysis would take any other constant for a use.
    if (isa_and_nonnull<Constant>(V))
      V = decompose(V, M.getDataLayout()).Root;
    return V && (!isa<Constant>(V) || isa<GlobalVariable>(V)) &&
           any_of(Pointers.get(V),
                  [&](const Place &P) { return Holders.contains(P.Target); });
  };
  for (GlobalVariable &Global : M.globals())
    if (Leads(&Global))
      Global.eraseMetadata(LLVMContext::MD_dbg);
  for (Function &Parent : M)
    for (Instruction &I : instructions(Parent))
      for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange())) {
        if (none_of(Record.location_ops(), Leads) &&
            !(Record.isDbgAssign() && Leads(Record.getAddress())))
          continue;
        // Without its address, an assigned value would seem to last for ever.
        Record.setKillLocation();
        if (Record.isDbgAssign())
          Record.setKillAddress();
      }
}
