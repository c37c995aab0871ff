//===- Lift.cpp - From IR to the model ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Preloads.h"
#include "Rotation.h"
#include "Statements.h"
#include "Temporaries.h"
#include "weft/Support/Limits.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace weft;

/// Why \p R is past the limits that screen() applies to each of its loops.
static std::optional<Refusal> checkSize(const Region &R) {
  size_t Instructions = 0, Loops = 0;
  size_t Writes = 0;
  for (const BasicBlock *Block : R.Blocks) {
    Instructions += Block->size();
    Writes += count_if(*Block, IsaPred<StoreInst, MemIntrinsic>);
  }
  for (const Loop *L : R.Loops)
    Loops += L->getLoopsInPreorder().size();
  if (Instructions > limits::Instructions)
    return Refusal(Reason::TooLarge, "instructions");
  if (Writes > limits::Statements)
    return Refusal(Reason::TooLarge, "statements");
  if (Loops > limits::Loops)
    return Refusal(Reason::TooLarge, "loops");
  return std::nullopt;
}

static std::optional<Refusal> build(LiftedNest &Lifted, const Region &R,
                                    const LiftAnalyses &Analyses) {
  Symbols Names(Lifted, R, Analyses);
  Indices Values(Names);
  Flow Control(Values);
  Memory Accesses(Control);
  std::optional<Refusal> Refused = Control.build();
  if (!Refused)
    Refused = Accesses.build();
  if (!Refused)
    Refused = buildStatements(Accesses);
  if (!Refused)
    Refused = addPreloads(Accesses);
  if (Names.isFull())
    return Refusal(Reason::TooLarge, "run-time sizes and offsets");
  if (Refused)
    return Refused;
  Nest &N = Lifted.Model;
  if (Accesses.getRotating().empty())
    findTemporaries(Accesses);
  else
    unrollRotation(Lifted, Accesses.getRotating(), Control.getLoop(0).First);
  if (N.Statements.size() > limits::Statements)
    return Refusal(Reason::TooLarge, "statements");
  if (N.isLargerThan(N.Statements, limits::Nodes))
    return Refusal(Reason::TooLarge, "instructions");
  Names.setEstimates();
  N.Context = N.Context.align_params(N.getSpace(0)).coalesce();
  // The statements of a block have one domain.
  isl::set Before, After;
  for (Statement &S : N.Statements) {
    if (S.Domain.get() != Before.get()) {
      Before = S.Domain;
      After =
          Before.align_params(N.getSpace(0)).gist_params(N.Context).coalesce();
    }
    S.Domain = After;
  }
  return std::nullopt;
}

OrRefusal<LiftedNest> weft::lift(IslContext &Isl, const Region &R,
                                 const LiftAnalyses &Analyses) {
  if (std::optional<Refusal> Refused = checkSize(R))
    return *Refused;
  LiftedNest Lifted{Nest(Isl), Binding()};
  Lifted.Origins.Outermost = R.Loops;
  Lifted.Origins.Blocks = R.Blocks;
  LoopExit End = *getExit(*R.Loops.back());
  Lifted.Origins.Exiting = End.Exiting;
  Lifted.Origins.Exit = End.Exit;
  std::optional<Refusal> Refused = build(Lifted, R, Analyses);
  if (Isl.hasFailed())
    return Refusal(Reason::OverBudget);
  if (Refused)
    return *Refused;
  return Lifted;
}
