//===- Exposure.cpp - Constants that a fused chain lets out ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Exposure.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace weft;

static void addConstantStores(const Path &Hot, ConstantFlow &Flow,
                              SetVector<Value *> &Stores) {
  for (BasicBlock *Block : Hot.Blocks)
    for (Instruction &I : *Block)
      if (const Summary *Callee = Hot.Calls.lookup(&I))
        addConstantStores(Callee->Hot, Flow, Stores);
      else if (Flow.storesConstant(I))
        Stores.insert(&I);
}

std::optional<Refusal> weft::checkExposure(const Chain &Candidate,
                                           ConstantFlow &Flow,
                                           bool IsBeforeInliner) {
  SetVector<Value *> Exposed, Stores;
  for (BasicBlock *Block : Candidate.getBlocks())
    for (Instruction &I : Candidate.getCode(*Block))
      if (const Summary *Callee = Candidate.Along.Calls.lookup(&I)) {
        addConstantStores(Callee->Hot, Flow, Stores);
        if (!I.use_empty() && Flow.mayBeConstant(&I))
          Exposed.insert(&I);
      }
  if (IsBeforeInliner)
    Exposed.set_union(Stores);
  else if (!Stores.empty())
    if (std::optional<Refusal> Refused =
            Flow.checkFolding(*Candidate.Begin->getFunction()))
      return Refused;
  return Flow.follow(std::move(Exposed));
}
