//===- ChainRemarks.cpp - The remarks of weft-call-fuse -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ChainRemarks.h"
#include "weft/Support/Remarks.h"
#include "weft/Support/SourceNames.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"

using namespace llvm;
using namespace weft;

void ChainRemarks::reportFused(const Chain &Made, const Trace &Fast,
                               StringRef Conditions) {
  OptimizationRemarkEmitter(&F).emit([&] {
    SmallVector<std::string> Names, Tests(Fast.FlagTests);
    unsigned Sweeps = 0;
    for (const Site &S : Made.Sites) {
      Sweeps += S.Sweeps;
      std::string Name = S.Sweep ? "the code inlined or written here"
                                 : describeCallee(cast<CallBase>(*S.First));
      if (!is_contained(Names, Name))
        Names.push_back(Name);
    }
    OptimizationRemark Remark(CallFusePassName, "applied",
                              getUserLocation(Made.Sites[0].getLocation()),
                              &F.front());
    Remark << ore::NV("Steps", "fused " + utostr(Sweeps) + " loops of " +
                                   joinAnd(Names) +
                                   ", so their data is used while it is near");
    if (!Conditions.empty())
      Tests.emplace_back(Conditions);
    if (!Tests.empty())
      Remark << "; used when "
             << ore::NV("Conditions", Conditions.contains(" and ")
                                          ? join(Tests, ", ")
                                          : joinAnd(Tests));
    return Remark;
  });
}

void ChainRemarks::reportMissed(const DebugLoc &Where, Refusal Why) {
  // A trap stands for the side of a test that the path leaves out.
  if (is_contained({Reason::EarlyExit, Reason::TestBetweenLoops}, Why.Why))
    Why.Why = Reason::FlagMayChange;
  if (!ShouldExplain ||
      is_contained({Reason::NoGain, Reason::TooFewIterations,
                    Reason::ControlFlow, Reason::UnknownTripCount},
                   Why.Why) ||
      !Reported.insert(Why.getCause()).second)
    return;
  OptimizationRemarkEmitter(&F).emit([&] {
    return makeMissedRemark(CallFusePassName, Where, &F.front(),
                            "loops not fused through calls", Why);
  });
}

void ChainRemarks::explainObstacles(ArrayRef<Path> Paths, PathFinder &Finder,
                                    SweepIndex &Index) {
  struct Item {
    Roots Swept;
    DebugLoc Where;
    bool IsCall;
    Instruction *Obstacle;
  };
  SmallVector<Item> Run;
  auto Add = [&](Item New) {
    Instruction *Between = nullptr;
    const Item *Earlier = Run.empty() ? nullptr : &Run.back();
    if (Run.size() >= 2 && Earlier->Swept.empty()) {
      Between = Earlier->Obstacle;
      --Earlier;
    }
    if (Earlier && overlap(Earlier->Swept, New.Swept) &&
        (Earlier->IsCall || New.IsCall))
      for (Instruction *InWay : {Earlier->Obstacle, Between, New.Obstacle})
        if (InWay)
          reportMissed(Earlier->Where, Finder.explain(*InWay));
    Run.push_back(std::move(New));
  };
  for (const Path &Along : Paths) {
    if (!Along.FollowsObstacle)
      Run.clear();
    for (const Site &S : Along.Sites)
      Add({S.Swept, S.getLocation(), !S.Sweep, nullptr});
    if (Instruction *InWay = Along.Obstacle;
        InWay && Along.Spine.contains(InWay->getParent())) {
      auto *Call = dyn_cast<CallBase>(InWay);
      Add({Call ? Index.get(*Call) : Roots(), InWay->getDebugLoc(), true,
           InWay});
    }
  }
}
