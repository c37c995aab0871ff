//===- SourceNames.cpp - IR in the user's own words -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Support/SourceNames.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/DebugProgramInstruction.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace weft;

DebugLoc weft::getUserLocation(const DebugLoc &Where) {
  for (DILocation *At = Where.get(); At; At = At->getInlinedAt()) {
    StringRef File = At->getFilename();
    if (!File.starts_with("/usr/include/") && !File.contains("/include/c++/"))
      return At;
  }
  return Where;
}

std::string weft::getVariableName(Value *V) {
  if (auto *Global = dyn_cast<GlobalVariable>(V)) {
    SmallVector<DIGlobalVariableExpression *, 1> Variables;
    Global->getDebugInfo(Variables);
    return Variables.empty() ? demangle(Global->getName())
                             : Variables[0]->getVariable()->getName().str();
  }
  if (isa<Constant>(V))
    return {};
  SmallVector<DbgVariableRecord *> Records;
  findDbgUsers(V, Records);
  // Other variables may start from this one, as in "for (j = i; ...)". Its own
  // record is the one in the block that defines it.
  if (auto *I = dyn_cast<Instruction>(V))
    std::stable_partition(Records.begin(), Records.end(),
                          [&](const DbgVariableRecord *Record) {
                            return Record->getParent() == I->getParent();
                          });
  for (DbgVariableRecord *Record : Records)
    if (!Record->getExpression()->isFragment() &&
        (!Record->getExpression()->isComplex() || isa<PHINode>(V)) &&
        !Record->getVariable()->isArtificial())
      return Record->getVariable()->getName().str();
  // Front ends that keep value names add suffixes after a dot.
  StringRef Name = V->getName().split('.').first;
  return Name == "indvars" || Name.starts_with("call") ? "" : Name.str();
}

std::string weft::describeVariable(Value *V, StringRef Noun,
                                   const Instruction *Use) {
  if (std::string Name = V ? getVariableName(V) : ""; !Name.empty())
    return "'" + Name + "'";
  DebugLoc Where = Use ? getUserLocation(Use->getDebugLoc()) : DebugLoc();
  std::string Text = ("the " + Noun).str();
  if (auto *Parameter = dyn_cast_or_null<Argument>(V))
    return Text + " in argument " + std::to_string(Parameter->getArgNo() + 1);
  if (Where && Where.getLine())
    return Text + " at line " + std::to_string(Where.getLine());
  return Text;
}

std::string weft::describeCallee(const CallBase &Call) {
  if (Call.isInlineAsm())
    return "inline assembly";
  const Function *Callee = Call.getCalledFunction();
  return Callee ? "'" + demangle(Callee->getName()) + "'" : "an indirect call";
}
