//===- DebugScopes.cpp - Breakpoints in each copy of a line ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Support/DebugScopes.h"
#include "weft/Support/Compat.h"
#include "weft/Support/SourceNames.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace weft;

/// Makes a lexical block in the scope of \p First. LLVM and GDB both drop a
/// block that declares nothing, so it gets a variable.
static DILocalScope *openScope(Instruction &First) {
  const DILocation *At = First.getDebugLoc();
  DIBuilder Builder(*First.getModule());
  DILexicalBlock *Scope = Builder.createLexicalBlock(
      At->getScope(), At->getFile(), At->getLine(), At->getColumn());
  DILocalVariable *Variable = Builder.createAutoVariable(
      Scope, "__weft_rewritten", nullptr, 0,
      Builder.createBasicType("bool", 8, dwarf::DW_ATE_boolean),
      /*AlwaysPreserve=*/false, DINode::FlagArtificial);
  LLVMContext &Context = First.getContext();
  First.getParent()->insertDbgRecordBefore(
      DbgVariableRecord::createDbgVariableRecord(
          ConstantInt::get(Type::getInt8Ty(Context), 1), Variable,
          Builder.createExpression(),
          DILocation::get(Context, 0, 0, Scope, At->getInlinedAt())),
      First.getIterator());
  // Sampled profiles tell the parts of a line apart by these.
  if (unsigned Discriminator = At->getDiscriminator())
    return Builder.createLexicalBlockFile(Scope, At->getFile(), Discriminator);
  return Scope;
}

void weft::giveOwnScopes(ArrayRef<BasicBlock *> Blocks) {
  const DISubprogram *Program = Blocks.front()->getParent()->getSubprogram();
  if (!Program ||
      Program->getUnit()->getEmissionKind() != DICompileUnit::FullDebug)
    return;
  // The copies of -weft-report-only have none, and must draw none.
  bool HasAtoms = any_of(
      instructions(*Blocks.front()->getParent()), [](const Instruction &I) {
        return I.getDebugLoc() &&
               getPlainLocation(I.getDebugLoc()) != I.getDebugLoc();
      });
  DenseMap<std::pair<DILocalScope *, DILocation *>, DILocalScope *> Scopes;
  DenseMap<std::pair<DILocalScope *, unsigned>, uint64_t> Groups;
  for (BasicBlock *Block : Blocks)
    for (Instruction &I : *Block) {
      const DILocation *At = I.getDebugLoc();
      if (!At || !At->getLine() || isa<PHINode>(I) || I.isEHPad())
        continue;
      DILocalScope *&Scope = Scopes[{At->getScope(), At->getInlinedAt()}];
      if (!Scope)
        Scope = openScope(I);
      // The store that was the line's stop may have left the loop.
      I.setDebugLoc(
          HasAtoms
              ? compat::makeStop(*At, *Scope, Groups[{Scope, At->getLine()}])
              : DILocation::get(I.getContext(), At->getLine(), At->getColumn(),
                                Scope, At->getInlinedAt(),
                                At->isImplicitCode()));
    }
}
