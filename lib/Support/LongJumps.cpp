//===- LongJumps.cpp - Stores that a longjmp must not lose ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Support/LongJumps.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

static bool isPrefetched(const Value &Array, const BasicBlock &Block) {
  return any_of(Block, [&](const Instruction &I) {
    return match(&I, m_Intrinsic<Intrinsic::prefetch>(m_Specific(&Array)));
  });
}

void weft::keepStoresBeforeJumps(Function &F) {
  for (BasicBlock &Block : F) {
    auto *Jump =
        dyn_cast_or_null<CallInst>(Block.getTerminator()->getPrevNode());
    if (!isa<UnreachableInst>(Block.getTerminator()) || !Jump ||
        isa<IntrinsicInst>(Jump) || Jump->mayThrow())
      continue;
    // These are the restrict parameters of inlined functions.
    Jump->setMetadata(LLVMContext::MD_noalias, nullptr);
    // A prefetch counts as a read, and cannot fault.
    IRBuilder<> IR(Jump);
    for (Argument &Array : F.args())
      if (Array.hasNoAliasAttr() && !Array.onlyReadsMemory() &&
          !isPrefetched(Array, Block))
        IR.CreateIntrinsic(
            Intrinsic::prefetch, {Array.getType()},
            {&Array, IR.getInt32(0), IR.getInt32(0), IR.getInt32(1)});
  }
}
