//===- LongJumps.cpp - Stores that a longjmp must not lose ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Support/LongJumps.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

void weft::keepStoresBeforeJumps(Function &F) {
  for (BasicBlock &Block : F) {
    auto *Jump =
        dyn_cast_or_null<CallInst>(Block.getTerminator()->getPrevNode());
    if (!isa<UnreachableInst>(Block.getTerminator()) || !Jump ||
        isa<IntrinsicInst>(Jump) || Jump->mayThrow())
      continue;
    // These are the restrict parameters of inlined functions.
    Jump->setMetadata(LLVMContext::MD_noalias, nullptr);
    if (auto *Before = dyn_cast_or_null<IntrinsicInst>(Jump->getPrevNode());
        Before && Before->getIntrinsicID() == Intrinsic::prefetch)
      continue;
    // A prefetch counts as a read, and cannot fault.
    IRBuilder<> IR(Jump);
    for (Argument &Array : F.args())
      if (Array.hasNoAliasAttr() && !Array.onlyReadsMemory())
        IR.CreateIntrinsic(
            Intrinsic::prefetch, {Array.getType()},
            {&Array, IR.getInt32(0), IR.getInt32(0), IR.getInt32(1)});
  }
}
