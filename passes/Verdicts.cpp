//===- Verdicts.cpp - One remark for each nest ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Verdicts.h"
#include "PassTable.h"
#include "PlanText.h"
#include "weft/Support/Remarks.h"
#include "weft/Support/SourceNames.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"

using namespace llvm;
using namespace weft;

Miss weft::describe(const LiftedNest &Lifted, const Obstacle &InWay) {
  if (!InWay.Broken)
    return {InWay.Why, InWay.Wanted};
  const Statement &Sink = Lifted.Model.Statements[InWay.Broken->Sink];
  return {
      {InWay.Why, describeArray(Lifted, InWay.Broken->Array),
       cast<Instruction>(Lifted.Origins.Values[Sink.Origin])->getDebugLoc()},
      InWay.Wanted};
}

Miss weft::describe(const LiftedNest &Lifted, const NoGuard &None) {
  if (None.Why == Reason::InRecursion)
    return {{None.Why, "a buffer"}};
  if (None.Why != Reason::SubscriptLeavesRow)
    return {None.Why};
  return {{None.Why, describeArray(Lifted, None.Array)}};
}

Verdicts::Verdicts(Function &F, const char *PassName)
    : F(F), PassName(PassName),
      IsEnabled(F.getContext().getLLVMRemarkStreamer() ||
                F.getContext().getDiagHandlerPtr()->isAnyRemarkEnabled()) {}

/// weft-nest speaks under the name of the step that a remark is about.
const char *Verdicts::getPassName(std::optional<Step> Lead) const {
  return Lead && PassName == StringRef(NestPassName) ? getStepInfo(*Lead).Pass
                                                     : PassName;
}

void Verdicts::add(const Loop &L, bool IsApplied,
                   std::unique_ptr<DiagnosticInfoIROptimization> Remark) {
  DebugLoc Start = L.getStartLoc();
  const void *Key = L.getHeader();
  if (Start && Start.getLine())
    Key = Start.get();
  Verdict New{{IsApplied, L.getLoopsInPreorder().size()}, std::move(Remark)};
  if (Verdict &Known = ByLoop[Key]; Known.Rank < New.Rank)
    Known = std::move(New);
}

void Verdicts::addApplied(const LiftedNest &Lifted, const Plan &Chosen,
                          const Guard &Test) {
  if (!IsEnabled)
    return;
  std::optional<Step> Lead;
  for (Step S :
       {Step::Distribute, Step::Tile, Step::Fuse, Step::Interchange, Step::Jam,
        Step::Reverse, Step::Skew, Step::Stream, Step::Thread})
    if (Chosen.Steps.contains(S))
      Lead = S;
  const Loop &First = *Lifted.Origins.Outermost.front();
  auto Remark = std::make_unique<OptimizationRemark>(
      getPassName(Lead), "applied", getUserLocation(First.getStartLoc()),
      &F.getEntryBlock());
  *Remark << ore::NV("Steps", describeSteps(Lifted, Chosen));
  if (std::string When = describeGuard(Lifted, Chosen, Test); !When.empty())
    *Remark << "; used when " << ore::NV("Conditions", When);
  *Remark << ore::setExtraArgs();
  for (const Loop *Other : drop_begin(Lifted.Origins.Outermost))
    *Remark << ore::NV("AlsoAt", getUserLocation(Other->getStartLoc()));
  add(First, true, std::move(Remark));
  for (const Binding::LoopOrigin &Origin : Lifted.Origins.Loops)
    if (Origin.Source)
      add(*Origin.Source, true, nullptr);
}

void Verdicts::addMissedFusion(ArrayRef<Loop *> Neighbours,
                               const Miss &Missed) {
  if (!IsEnabled || Missed.Cause.Why == Reason::NoGain)
    return;
  for (auto [Position, L] : enumerate(Neighbours)) {
    std::string Line =
        describeLine(Neighbours[Position ? Position - 1 : 1]->getStartLoc());
    std::string Other = Line.empty() ? "its neighbour" : "the loop at " + Line;
    Unfused.try_emplace(L->getHeader(), "not fused with " + Other, Missed);
  }
}

void Verdicts::addMissed(const Loop &L, const Miss &Missed) {
  if (!IsEnabled)
    return;
  Miss Told = Missed;
  std::string Opening =
      Told.Wanted ? (Twine("loops not ") + getStepInfo(*Told.Wanted).Past).str()
      : L.isInnermost() ? "loop left as it is"
                        : "loops left as they are";
  if (auto Found = Unfused.find(L.getHeader());
      Found != Unfused.end() &&
      is_contained({Reason::NoGain, Reason::SingleLoop}, Told.Cause.Why)) {
    std::tie(Opening, Told) = Found->second;
    Told.Wanted = Step::Fuse;
  }

  add(L, false,
      std::make_unique<OptimizationRemarkMissed>(
          makeMissedRemark(getPassName(Told.Wanted), L.getStartLoc(),
                           &F.getEntryBlock(), Opening, Told.Cause)));
}

void Verdicts::emit() {
  OptimizationRemarkEmitter Emitter(&F);
  // Each inlined copy of a loop has a verdict, but one refusal says it all.
  StringSet<> Said;
  for (const Verdict &V : make_second_range(ByLoop))
    if (V.Remark &&
        (!V.Remark->isMissed() || !V.Remark->isLocationAvailable() ||
         Said.insert(V.Remark->getLocationStr() + V.Remark->getMsg()).second))
      Emitter.emit(*V.Remark);
}
