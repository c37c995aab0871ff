//===- Reminders.cpp - A warning from a link without Weft -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A plugin that is not loaded cannot complain, so the complaint travels in the
/// bitcode. A pipeline that leaves Weft's turn to the link leaves behind
///
///     void __weft_link_reminder() { asm(".warning \"...\""); }
///
/// and one in which Weft runs takes it out again. Nothing calls the function.
/// Its copies merge, so that a link warns once.
///
//===----------------------------------------------------------------------===//

#include "Reminders.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace weft;

constexpr StringLiteral Warning =
    ".warning \"Weft did not run: under LTO, link at -O2 or -O3 with the "
    "flags from 'weft flags --link', or compile with -mllvm "
    "-weft-before-link\"";

static StringRef getName(LinkKind Kind) {
  return Kind == LinkKind::Thin ? "__weft_link_reminder"
                                : "__weft_full_link_reminder";
}

void weft::addReminder(Module &M, LinkKind Kind) {
  if (M.getFunction(getName(Kind)))
    return;
  IRBuilder<> Builder(M.getContext());
  FunctionType *Type = FunctionType::get(Builder.getVoidTy(), false);
  Function *Reminder =
      Function::Create(Type, GlobalValue::LinkOnceODRLinkage, getName(Kind), M);
  Reminder->setVisibility(GlobalValue::HiddenVisibility);
  Reminder->setDoesNotThrow();
  // A table of instrumented functions would keep it from being removed.
  Reminder->addFnAttr(Attribute::NoSanitizeCoverage);
  Reminder->addFnAttr(Attribute::DisableSanitizerInstrumentation);
  Reminder->addFnAttr(Attribute::NoProfile);
  Builder.SetInsertPoint(BasicBlock::Create(M.getContext(), "", Reminder));
  Builder.CreateCall(
      InlineAsm::get(Type, Warning, "", /*hasSideEffects=*/true));
  Builder.CreateRetVoid();
  appendToCompilerUsed(M, Reminder);
}

bool weft::removeReminder(Module &M, LinkKind Kind) {
  Function *Reminder = M.getFunction(getName(Kind));
  if (!Reminder)
    return false;
  removeFromUsedLists(M, [&](Constant *Used) { return Used == Reminder; });
  Reminder->removeDeadConstantUsers();
  if (Reminder->use_empty())
    Reminder->eraseFromParent();
  return true;
}
