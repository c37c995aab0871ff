//===- SourceNames.cpp - IR in the user's own words -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Support/SourceNames.h"
#include "weft/Support/Compat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/DebugProgramInstruction.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace weft;

std::string weft::getFullPath(const DIFile *File) {
  SmallString<256> Path;
  if (File && !sys::path::is_absolute(File->getFilename()))
    Path = File->getDirectory();
  if (File)
    sys::path::append(Path, File->getFilename());
  sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
  return Path.str().str();
}

bool weft::isSystemFile(const DIFile *File) {
  std::string Full = getFullPath(File);
  StringRef Path = Full;
  return Path.starts_with("/usr/local/include/") ||
         Path.contains("/usr/include/") || Path.contains("/include/c++/") ||
         Path.split("/lib/clang/").second.contains("/include/");
}

DebugLoc weft::getPlainLocation(const DebugLoc &Where) {
  if (!Where)
    return Where;
  return DILocation::get(Where->getContext(), Where.getLine(), Where.getCol(),
                         Where.getScope(), Where.getInlinedAt());
}

DebugLoc weft::getUserLocation(const DebugLoc &Where) {
  for (DILocation *At = Where.get(); At; At = At->getInlinedAt())
    if (!isSystemFile(At->getFile()))
      return At;
  return Where;
}

std::string weft::describeLine(const DebugLoc &Where) {
  DebugLoc At = getUserLocation(Where);
  if (!At || !At.getLine())
    return {};
  std::string Text = "line " + std::to_string(At.getLine());
  if (At->getFilename() == At->getInlinedAtScope()->getFilename())
    return Text;
  return Text + " of " + sys::path::filename(At->getFilename()).str();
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
  SmallVector<DbgVariableRecord *> Records = compat::findDebugRecords(V);
  // Other variables may start from this one, as in "for (j = i; ...)". Its own
  // record is the first one behind it.
  if (auto *Phi = dyn_cast<PHINode>(V))
    for (DbgVariableRecord &Record : reverse(filterDbgVars(
             Phi->getParent()->getFirstNonPHIIt()->getDbgRecordRange())))
      if (is_contained(Records, &Record))
        Records.insert(Records.begin(), &Record);
  // A part of a variable, such as the start of a vector, goes by the whole.
  for (bool MayBePart : {false, true})
    for (DbgVariableRecord *Record : Records)
      if (const DIExpression *How = Record->getExpression();
          (MayBePart ? V->getType()->isPointerTy() : !How->isFragment()) &&
          (!How->isComplex() || isa<PHINode>(V)) &&
          !Record->getVariable()->isArtificial() &&
          !isSystemFile(Record->getVariable()->getFile()))
        return Record->getVariable()->getName().str();
  // So does a pointer that is read from a struct or a table.
  if (auto *Load = dyn_cast<LoadInst>(V); Load && V->getType()->isPointerTy())
    if (Value *Holder = getUnderlyingObject(Load->getPointerOperand());
        isa<Argument, AllocaInst, GlobalVariable>(Holder))
      if (std::string Name = getVariableName(Holder); !Name.empty())
        return Name;
  // Front ends that keep value names add suffixes after a dot.
  StringRef Name = V->getName().split('.').first;
  return Name == "indvars" || Name.starts_with("call") ? "" : Name.str();
}

std::string weft::describeVariable(Value *V, StringRef Noun,
                                   const Instruction *Use) {
  if (std::string Name = V ? getVariableName(V) : ""; !Name.empty())
    return "'" + Name + "'";
  std::string Text = ("the " + Noun).str();
  if (auto *Parameter = dyn_cast_or_null<Argument>(V))
    return Text + " in argument " + std::to_string(Parameter->getArgNo() + 1);
  std::string Line = Use ? describeLine(Use->getDebugLoc()) : "";
  return Line.empty() ? Text : Text + " at " + Line;
}

std::string weft::describeFunction(const Function &F) {
  return "'" + demangle(F.getName()) + "'";
}

std::string weft::describeCallee(const CallBase &Call) {
  if (Call.isInlineAsm())
    return "inline assembly";
  const Function *Callee = Call.getCalledFunction();
  return Callee ? describeFunction(*Callee) : "an indirect call";
}

std::string weft::joinAnd(ArrayRef<std::string> Words) {
  if (Words.size() < 2)
    return join(Words, "");
  return join(Words.drop_back(), ", ") + " and " + Words.back();
}
