//===- CSERemarks.cpp - What weft-cse tells the user ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CSERemarks.h"
#include "Expressions.h"
#include "weft/Support/Remarks.h"
#include "weft/Support/SourceNames.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace weft;
using namespace weft::cse;

#define DEBUG_TYPE "weft-cse"

STATISTIC(NumRewrites, "Instructions removed or replaced");

static std::string describeSubject(Instruction &I) {
  if (auto *Call = dyn_cast<CallBase>(&I))
    return describeCallee(*Call);
  if (Value *Pointer = getLoadStorePointerOperand(&I))
    return describeVariable(getUnderlyingObject(Pointer), "pointer", &I);
  return describeVariable(&I, "variable", &I);
}

void Reporter::applied(Rewrite Kind, Instruction &I) {
  ++NumRewrites;
  auto Emit = [&](StringRef Name, StringRef Before, StringRef After) {
    Analyses.ORE.emit([&] {
      DebugLoc Where = I.getDebugLoc();
      if (!Where)
        Where = I.getParent()->getTerminator()->getDebugLoc();
      return OptimizationRemark(CSEPassName, Name, getUserLocation(Where),
                                I.getParent())
             << Before << ore::NV("Subject", describeSubject(I)) << After;
    });
  };
  switch (Kind) {
  case Rewrite::Dead:
    ++Dead;
    return;
  case Rewrite::Simplified:
    ++Simplified;
    return;
  case Rewrite::Repeated:
    ++Repeated;
    return;
  case Rewrite::LoadReused:
    return Emit("load-reused", "removed a read through ",
                ": the value was read before");
  case Rewrite::StoreForwarded:
    return Emit("store-forwarded", "removed a read through ",
                ": the value was stored before");
  case Rewrite::CallReused:
    return Emit("call-reused", "reused the earlier result of ", "");
  case Rewrite::NoOpStore:
    return Emit("no-op-store", "removed a store through ",
                ": the value is already there");
  case Rewrite::OverwrittenStore:
    return Emit("overwritten-store", "removed a store through ",
                ": it is overwritten before it is read");
  case Rewrite::RecurrenceMerged:
    return Emit("recurrence-merged", "merged ",
                " with a variable that is equal in every iteration");
  }
}

static Refusal explain(Instruction &I, Instruction *Writer) {
  if (!Writer)
    return Reason::TooFarApart;
  const DebugLoc &Where = Writer->getDebugLoc();
  if (Writer->isAtomic() || Writer->isVolatile())
    return {Reason::SynchronizedBetween, "", Where};
  if (getPurity(I) == Purity::SetsErrno)
    return {Reason::ErrnoOrder, "", Where};
  if (getPurity(*Writer) == Purity::SetsErrno)
    return {Reason::ErrnoBetween, describeSubject(*Writer), Where};
  if (isa<StoreInst>(Writer))
    return {Reason::OverwrittenBetween, describeSubject(*Writer), Where};
  return {Reason::CallHasEffects,
          isa<CallBase>(Writer) ? describeSubject(*Writer)
                                : "an operation in between",
          Where};
}

void Reporter::missed(Instruction &I, Clobber InTheWay) {
  // After an assignment to the cell itself, reading it again misses nothing.
  if (auto *Store = dyn_cast_or_null<StoreInst>(InTheWay.Writer))
    if (Store->getPointerOperand() == getLoadStorePointerOperand(&I))
      return;
  Analyses.ORE.emit([&] {
    std::string Opening =
        isa<LoadInst>(I) ? "repeated read through " : "repeated call to ";
    return makeMissedRemark(CSEPassName, I.getDebugLoc(), I.getParent(),
                            Opening + describeSubject(I) + " not removed",
                            explain(I, InTheWay.Writer));
  });
}

void Reporter::summarize(const Function &F) {
  if (Repeated + Simplified + Dead == 0)
    return;
  Analyses.ORE.emit([&] {
    return OptimizationRemark(CSEPassName, "operations-removed", &F)
           << "removed operations: " << ore::NV("Repeated", Repeated)
           << " repeated, " << ore::NV("Simplified", Simplified)
           << " simplified, " << ore::NV("Unused", Dead) << " unused";
  });
}
