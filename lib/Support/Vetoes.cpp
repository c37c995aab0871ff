//===- Vetoes.cpp - Guards that a link may overrule -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The test is `llvm.allow.runtime.check`, which the optimizer leaves open.
///
//===----------------------------------------------------------------------===//

#include "weft/Support/Vetoes.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

constexpr StringLiteral VetoMark = "weft.veto";

void weft::allowVetoes(Module &M, bool IsAllowed) {
  NamedMDNode *Mark = M.getOrInsertNamedMetadata(VetoMark);
  if (!IsAllowed)
    Mark->eraseFromParent();
}

static Value *getTag(LLVMContext &Context) {
  return MetadataAsValue::get(Context, MDString::get(Context, VetoMark));
}

Value *weft::emitConsent(IRBuilderBase &IR) {
  if (!IR.GetInsertBlock()->getModule()->getNamedMetadata(VetoMark))
    return IR.getTrue();
  return IR.CreateIntrinsic(Intrinsic::allow_runtime_check, {},
                            {getTag(IR.getContext())});
}

static bool isConsent(const Value &V) {
  const auto *Test = dyn_cast<IntrinsicInst>(&V);
  return Test && Test->getIntrinsicID() == Intrinsic::allow_runtime_check &&
         Test->getArgOperand(0) == getTag(V.getContext());
}

SmallVector<Function *> weft::findOpenGuards(Module &M) {
  SetVector<Function *> Found;
  if (Function *Test =
          M.getFunction(Intrinsic::getName(Intrinsic::allow_runtime_check)))
    for (User *U : Test->users())
      if (isConsent(*U))
        Found.insert(cast<Instruction>(U)->getFunction());
  return Found.takeVector();
}

void weft::answerGuards(Function &F, bool Consents) {
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (isConsent(I)) {
      I.replaceAllUsesWith(ConstantInt::getBool(F.getContext(), Consents));
      I.eraseFromParent();
    }
}
