//===- Report.cpp - The remarks of weft-licm ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Report.h"
#include "Motion.h"
#include "weft/Scalar/LICM.h"
#include "weft/Support/Remarks.h"
#include "weft/Support/SourceNames.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace weft;
using namespace weft::licm;

/// The variable from which \p Pointer is reached, as 'a' for a->b->c[i], and
/// whether it points into that variable itself.
static std::pair<std::string, bool> getRootName(Value *Pointer) {
  constexpr unsigned MaxLinks = 4;
  for (unsigned Links = 0; Pointer && Links != MaxLinks; ++Links) {
    Value *Base = getUnderlyingObject(Pointer);
    if (std::string Name = getVariableName(Base); !Name.empty())
      return {Name, Links == 0 && isa<GlobalVariable, AllocaInst>(Base)};
    Pointer = getLoadStorePointerOperand(Base);
  }
  return {};
}

/// The memory that the load or store \p Access touches.
static std::string describeCell(Instruction &Access) {
  auto [Name, IsVariable] = getRootName(getLoadStorePointerOperand(&Access));
  if (Name.empty())
    return describeVariable(nullptr, "value", &Access);
  return (IsVariable ? "'" : "a value behind '") + Name + "'";
}

static OptimizationRemark makeRemark(StringRef Name, const Instruction &At) {
  return {LICMPassName, Name, getUserLocation(At.getDebugLoc()),
          At.getParent()};
}

static OptimizationRemark makeRemark(StringRef Name, const Loop &L) {
  return {LICMPassName, Name, getUserLocation(L.getStartLoc()), L.getHeader()};
}

void licm::reportLoop(const Loop &L, StringRef Name, StringRef Message,
                      const Context &C) {
  C.Remarks.emit([&] { return makeRemark(Name, L) << Message; });
}

void licm::reportMoved(Instruction &I, bool IsHoisted, const Context &C) {
  // Addresses and conversions are not operations of the source.
  if (isa<GetElementPtrInst, CastInst, FreezeInst>(I))
    return;
  C.Remarks.emit([&] {
    std::string What = "a computation";
    if (isa<LoadInst>(I))
      What = "the read of " + describeCell(I);
    else if (isa<CallBase>(I) && !isa<IntrinsicInst>(I))
      What = "the call of " + describeCallee(cast<CallBase>(I));
    return makeRemark(IsHoisted ? "hoisted" : "sunk", I)
           << "moved " << ore::NV("Subject", What)
           << (IsHoisted ? " before the loop, which does not change it"
                         : " after the loop, which does not use it");
  });
}

void licm::reportPromoted(Instruction &Store, bool SinksStores,
                          const Context &C) {
  C.Remarks.emit([&] {
    return makeRemark("promoted", Store)
           << "kept " << ore::NV("Subject", describeCell(Store))
           << " in a register"
           << (SinksStores ? ", and stored it once after the loop"
                           : "; its stores stay in the loop");
  });
}

void licm::reportVersioned(const Loop &L, ArrayRef<Instruction *> Freed,
                           unsigned MinTrips, const Context &C) {
  C.Remarks.emit([&] {
    SmallVector<std::string, 4> Names;
    for (Instruction *Access : Freed)
      if (std::string Name = describeCell(*Access); !is_contained(Names, Name))
        Names.push_back(std::move(Name));
    OptimizationRemark Remark = makeRemark("versioned", L);
    Remark << "made a version of the loop that keeps "
           << ore::NV("Subject", join(Names, " and "))
           << " in registers; used when a check finds no overlap";
    if (MinTrips > 1)
      Remark << " and at least " << ore::NV("MinTrips", MinTrips)
             << " iterations";
    return Remark;
  });
}

void licm::reportNotVersioned(const Loop &L, const Refusal &Refused,
                              const Context &C) {
  C.Remarks.emit([&] {
    return makeMissedRemark(LICMPassName, L.getStartLoc(), L.getHeader(),
                            "loop not versioned", Refused);
  });
}

Refusal licm::blame(Instruction &Obstacle, Reason Why) {
  const DebugLoc &Where = Obstacle.getDebugLoc();
  if (Obstacle.isVolatile() || Obstacle.isAtomic())
    return {Reason::VolatileOrAtomic, {}, Where};
  if (isa<CallBase>(Obstacle) && !isa<MemIntrinsic>(Obstacle))
    return {Reason::CallHasEffects, describeCallee(cast<CallBase>(Obstacle)),
            Where};
  Value *Pointer = isa<MemIntrinsic>(Obstacle)
                       ? Obstacle.getOperand(0)
                       : getLoadStorePointerOperand(&Obstacle);
  auto [Name, IsVariable] = getRootName(Pointer);
  bool IsWrite = Why == Reason::StoreMayAlias;
  std::string Subject = IsWrite ? "the store" : "the read";
  if (!Name.empty())
    Subject += (!IsVariable ? " through '"
                : IsWrite   ? " to '"
                            : " of '") +
               Name + "'";
  if (std::string Line = describeLine(Where); !Line.empty())
    Subject += " at " + Line;
  return {Why, Subject, Where};
}

static void reportKept(Instruction &Access, const Refusal &Why,
                       const Context &C) {
  OptimizationRemarkMissed Remark =
      makeMissedRemark(LICMPassName, Access.getDebugLoc(), Access.getParent(),
                       describeCell(Access) +
                           (isa<LoadInst>(Access) ? " is read" : " is stored") +
                           " inside the loop",
                       Why);
  C.Remarks.emit(Remark);
}

void licm::reportReload(Instruction &Load, Instruction &Obstacle,
                        const Context &C) {
  if (C.Remarks.allowExtraAnalysis(LICMPassName))
    reportKept(Load, blame(Obstacle, Reason::StoreMayAlias), C);
}

void licm::reportLeftovers(Loop &L, const Context &C) {
  Effects Summary(L, C);
  DenseSet<Place> Explained;
  auto IsNews = [&](Instruction &Access) {
    return C.LI.getLoopFor(Access.getParent()) == &L &&
           Explained.insert(getPlace(getLoadStorePointerOperand(&Access), C.DL))
               .second;
  };
  for (auto &[Store, Why] : explainStores(L, Summary, C))
    if (IsNews(*Store))
      reportKept(*Store, Why, C);
  for (Instruction *I : Summary.getAccesses()) {
    if (!isa<LoadInst>(I) || !isPlainAccess(*I) ||
        !L.hasLoopInvariantOperands(I) || !IsNews(*I))
      continue;
    Instruction *Obstacle = Summary.findClobber(*I);
    if (Summary.isOverBudget())
      return reportKept(*I, Reason::OverBudget, C);
    if (Obstacle)
      reportReload(*I, *Obstacle, C);
    else if (!Summary.isCertain(*I))
      reportKept(*I, Reason::ConditionalAccess, C);
  }
}
