//===- Funclets.cpp - Handlers that are compiled as functions -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Support/Funclets.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/EHPersonalities.h"

using namespace llvm;

bool weft::hasFunclets(const Function &F) {
  return F.hasPersonalityFn() &&
         isScopedEHPersonality(classifyEHPersonality(F.getPersonalityFn()));
}

bool weft::mayBeInFunclet(BasicBlock &Block, FunctionAnalysisManager &AM) {
  Function &F = *Block.getParent();
  if (!hasFunclets(F))
    return false;
  const DomTreeNode *Node =
      AM.getResult<DominatorTreeAnalysis>(F).getNode(&Block);
  while (Node && !Node->getBlock()->isEHPad())
    Node = Node->getIDom();
  return Node;
}
