//===- Verdicts.cpp - One remark for each nest ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Verdicts.h"
#include "PassTable.h"
#include "PlanText.h"
#include "weft/Support/SourceNames.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"

using namespace llvm;
using namespace weft;

Miss weft::describe(const LiftedNest &Lifted, const Obstacle &InWay) {
  const Statement &Sink = Lifted.Model.Statements[InWay.Broken->Sink];
  return {
      {InWay.Why, describeArray(Lifted, InWay.Broken->Array),
       cast<Instruction>(Lifted.Origins.Values[Sink.Origin])->getDebugLoc()},
      InWay.Wanted};
}

Miss weft::describe(const LiftedNest &Lifted, const NoGuard &None) {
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

void Verdicts::add(const Loop &L, Verdict New) {
  DebugLoc Start = L.getStartLoc();
  New.Where = getUserLocation(Start);
  New.Rank.second = L.getLoopsInPreorder().size();
  const void *Key = Start && Start.getLine()
                        ? static_cast<const void *>(Start.get())
                        : L.getHeader();
  auto [Known, IsNew] = ByLoop.try_emplace(Key, New);
  if (!IsNew && Known->second.Rank < New.Rank)
    Known->second = std::move(New);
}

void Verdicts::addApplied(const LiftedNest &Lifted, const Plan &Chosen,
                          const Guard &Test) {
  if (!IsEnabled)
    return;
  std::optional<Step> Lead;
  for (Step S : {Step::Distribute, Step::Tile, Step::Fuse, Step::Interchange})
    if (Chosen.Steps.contains(S))
      Lead = S;
  Verdict New{{true, 0}, getPassName(Lead), "applied", {}, {}};
  New.Parts.emplace_back("Steps", describeSteps(Lifted, Chosen));
  if (std::string When = describeGuard(Lifted, Chosen, Test); !When.empty())
    New.Parts.append({{"String", "; used when "}, {"Conditions", When}});
  add(*Lifted.Origins.Outermost.front(), std::move(New));
  // The verdict covers every loop inside, and the copies of them all.
  for (const Binding::LoopOrigin &Origin : Lifted.Origins.Loops)
    if (Origin.Source)
      add(*Origin.Source, {{true, 0}, nullptr, {}, {}, {}});
}

void Verdicts::addMissedFusion(const Loop &L, ArrayRef<Loop *> Neighbours,
                               const Miss &Missed) {
  if (!IsEnabled || Missed.Cause.Why == Reason::NoGain)
    return;
  size_t Position = find(Neighbours, &L) - Neighbours.begin();
  unsigned Line = getLine(*Neighbours[Position ? Position - 1 : 1]);
  std::string Other =
      Line ? "the loop at line " + std::to_string(Line) : "its neighbour";
  Unfused.try_emplace(L.getHeader(), "not fused with " + Other, Missed);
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

  const ReasonText &Text = getReasonText(Told.Cause.Why);
  Verdict New{{false, 0}, getPassName(Told.Wanted), Text.Code, {}, {}};
  New.Parts.append(
      {{"String", Opening + ": "}, {"Cause", Told.Cause.getCause()}});
  if (DebugLoc At = getUserLocation(Told.Cause.Where);
      At && At.getLine() && At.getLine() != getLine(L))
    New.Parts.append({{"String", ", at line "},
                      {"CauseLine", std::to_string(At.getLine())}});
  New.Parts.append({{"String", "; "},
                    {"Fix", Text.Fix.str()},
                    {"String", " ("},
                    {"Code", Text.Code.str()},
                    {"String", ")"}});
  add(L, std::move(New));
}

void Verdicts::emit() {
  OptimizationRemarkEmitter Emitter(&F);
  for (const Verdict &V : make_second_range(ByLoop)) {
    auto Send = [&](auto Remark) {
      for (const auto &[Key, Text] : V.Parts)
        Remark << ore::NV(Key, Text);
      Emitter.emit(Remark);
    };
    if (!V.Pass)
      continue;
    if (V.Rank.first)
      Send(OptimizationRemark(V.Pass, V.Name, V.Where, &F.getEntryBlock()));
    else
      Send(OptimizationRemarkMissed(V.Pass, V.Name, V.Where,
                                    &F.getEntryBlock()));
  }
}
