//===- Recursion.cpp - Functions whose frames pile up ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Support/Recursion.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/GlobalAlias.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstrTypes.h"

using namespace llvm;

bool weft::isRecursive(const Function &F) {
  if (F.doesNotRecurse())
    return false;
  bool CallsPointer = any_of(instructions(F), [](const Instruction &I) {
    return isa<CallBase>(I) && cast<CallBase>(I).isIndirectCall();
  });
  SetVector<const Value *> Callers;
  Callers.insert(&F);
  for (size_t At = 0; At < Callers.size(); ++At)
    for (const Use &U : Callers[At]->uses()) {
      const auto *Call = dyn_cast<CallBase>(U.getUser());
      if (Call && Call->isCallee(&U)) {
        if (Call->getFunction() == &F)
          return true;
        Callers.insert(Call->getFunction());
      } else if (isa<GlobalAlias>(U.getUser())) {
        Callers.insert(U.getUser());
      } else if (CallsPointer) {
        return true;
      }
    }
  return false;
}
