//===- Shape.cpp - Preheaders, exits and copies of a loop -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Shape.h"
#include "../LoopVersions.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace weft;
using namespace weft::licm;

bool licm::insertPreheader(Loop &L, const Context &C) {
  return !L.getLoopPreheader() && !L.getHeader()->isEHPad() &&
         InsertPreheaderForLoop(&L, &C.DT, &C.LI, nullptr,
                                /*PreserveLCSSA=*/false);
}

bool licm::insertDedicatedExits(Loop &L, const Context &C) {
  return formDedicatedExitBlocks(&L, &C.DT, &C.LI, nullptr,
                                 /*PreserveLCSSA=*/false);
}

bool licm::canCopy(const Loop &L, unsigned MaxSize) {
  return !checkTwoVersions(L, MaxSize) &&
         all_of(L.blocks(), [](const BasicBlock *Block) {
           return !Block->isEHPad() &&
                  isa<BranchInst, SwitchInst>(Block->getTerminator());
         });
}

Loop &licm::copyUnder(Value *Condition, Loop &L, StringRef Suffix,
                      ValueToValueMapTy &Copies, const Context &C) {
  Loop &Copy = addVersion(L, Condition, /*When=*/true, Suffix, Copies,
                          {C.DT, C.LI, C.AC});
  insertDedicatedExits(L, C);
  insertDedicatedExits(Copy, C);
  return Copy;
}
