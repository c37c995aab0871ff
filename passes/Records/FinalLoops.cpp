//===- FinalLoops.cpp - Records of the loops that remain ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "FinalLoops.h"
#include "Versions.h"
#include "weft/Support/LoopMarks.h"
#include "weft/Support/SourceNames.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include <set>

using namespace llvm;
using namespace weft;
using Field = RecordWriter::Field;
using Record = RecordWriter::Record;

/// The vectorizer and the unroller drop the position from a loop's metadata.
/// That of the latch is then the nearest to the loop's own.
static const DILocation *getStart(const Loop &L) {
  if (const MDNode *ID = L.getLoopID())
    for (const MDOperand &Part : ID->operands())
      if (const auto *At = dyn_cast_or_null<DILocation>(Part.get()))
        return At;
  if (const BasicBlock *Latch = L.getLoopLatch())
    if (const DILocation *At = Latch->getTerminator()->getDebugLoc().get();
        At && At->getLine())
      return At;
  for (const BasicBlock *Block : L.blocks())
    for (const Instruction &I : *Block)
      if (const DILocation *At = I.getDebugLoc().get(); At && At->getLine())
        return At;
  return nullptr;
}

/// The user's positions whose work \p L does. Helpers that were inlined into
/// the loop count, but not the calls through which the loop itself was inlined.
static std::set<std::string>
getWork(const Loop &L, ArrayRef<const DILocation *> Sites, RecordWriter &Out) {
  SmallPtrSet<const DILocation *, 16> Seen;
  for (const DILocation *Site : Sites)
    while ((Site = Site->getInlinedAt()))
      Seen.insert(Site);
  std::set<std::string> Work;
  for (const BasicBlock *Block : L.blocks())
    for (const Instruction &I : make_filter_range(*Block, isWork))
      for (const DILocation *At = I.getDebugLoc().get();
           At && Seen.insert(At).second; At = At->getInlinedAt())
        if (At->getLine() && Out.isUsers(At->getFile()))
          Work.insert(Out.getPosition(At));
  // A loop that Weft built may start where one with other statements did.
  if (Work.empty() || !hasMark(L, FastMark))
    for (const DILocation *Site : Sites)
      Work.insert(Out.getPosition(Site));
  return Work;
}

/// The vectorizer's remarks know nothing of inlining, so they are matched by
/// the lines that the instructions have in whatever file.
static void addClues(const Loop &L, Record &Into) {
  MapVector<StringRef, std::set<unsigned>> Lines;
  const CallBase *Opaque = nullptr;
  for (const BasicBlock *Block : L.blocks())
    for (const Instruction &I : *Block) {
      if (const DILocation *At = I.getDebugLoc().get())
        Lines[At->getFilename()].insert(At->getLine());
      if (!Opaque && isa<CallBase>(I) && !isa<IntrinsicInst>(I))
        Opaque = cast<CallBase>(&I);
    }
  const DILocation *Start = getStart(L);
  Lines[Start->getFilename()].insert(Start->getLine());
  for (const auto &[File, Numbers] : Lines) {
    std::string Text;
    raw_string_ostream OS(Text);
    interleave(Numbers, OS, ",");
    Into << Field("Lines", Text + ":" + File.str());
  }
  if (Opaque)
    Into << Field("Callee", describeCallee(*Opaque));
}

static void addReason(StringRef Prefix, const Refusal &Why, Record &Into) {
  const ReasonText &Text = getReasonText(Why.Why);
  std::string Cause = Why.getCause(), Line = describeLine(Why.Where);
  if (!Line.empty() && !StringRef(Why.Subject).ends_with(Line))
    Cause += ", at " + Line;
  Into << " (" << Field((Prefix + "Code").str(), Text.Code) << ": "
       << Field((Prefix + "Cause").str(), Cause) << ")";
}

static void addWalk(const Walk &Memory, const Function &F, Record &Into) {
  Into << Field("Walk", Memory.Scattered ? "not contiguous" : "contiguous");
  // Without optimization, even the index is read from memory.
  if (Memory.Scattered)
    addReason("Walk", F.hasOptNone() ? Reason::NotOptimized : *Memory.Scattered,
              Into);
}

static void recordVersion(const Version &V, const Function &F, bool IsOptimized,
                          RecordWriter &Out) {
  auto Sites = Out.getUserSites(getStart(*V.L), F);
  if (Sites.empty())
    return;
  Record Final = Out.begin(records::FinalLoop, F, Sites.front());
  Final << "the version of this loop that normally runs is "
        << Field("Vectors", V.IsVectorized ? "vectorized" : "not vectorized");
  if (!V.IsVectorized && !IsOptimized)
    addReason("Vector", Reason::NotOptimized, Final);
  else if (!V.IsVectorized && V.HasStrideTest)
    addReason("Vector", {Reason::StrideTest, V.Memory.RunTimeArray}, Final);
  else if (!V.IsVectorized &&
           getIntLoopAttribute(V.L, "llvm.loop.vectorize.width") == 1)
    addReason("Vector", Reason::VectorDisabled, Final);
  Final << ", and is ";
  addWalk(V.Memory, F, Final);
  Final << DiagnosticInfoOptimizationBase::setExtraArgs();
  if (V.IsVectorized)
    Final << Field("Lanes", V.Lanes);
  else
    addClues(*V.L, Final);
  if (!Out.isUsers(getStart(*V.L)->getFile()))
    for (const DILocation *Site : Sites)
      Final << Field("Through", Out.getPosition(Site));
  for (const std::string &Position : getWork(*V.L, Sites, Out))
    Final << Field("At", Position);
  F.getContext().diagnose(Final);
}

static void recordPlace(StringRef Name, const DebugLoc &Where,
                        const Walk &Memory, const Function &F,
                        RecordWriter &Out) {
  for (const DILocation *Site : Out.getUserSites(Where.get(), F)) {
    Record Place = Out.begin(Name, F, Site);
    if (!Out.isUsers(Where->getFile()))
      Place << Field("Through", Out.getPosition(Site));
    Place << Field("At", Out.getPosition(Site));
    addWalk(Memory, F, Place);
    Out.write(Place);
  }
}

void weft::recordFinalLoops(Function &F, TargetLibraryInfo &TLI,
                            bool IsOptimized, RecordWriter &Out) {
  // Analyses of its own leave no trace in those that later passes use.
  DominatorTree DT(F);
  LoopInfo LI(DT);
  AssumptionCache Assumptions(F);
  ScalarEvolution SE(F, TLI, Assumptions, DT, LI);
  for (const Version &V : findNormalVersions(LI, SE))
    recordVersion(V, F, IsOptimized && !F.hasOptNone(), Out);
  for (const Loop *L : LI.getLoopsInPreorder())
    if (!L->isInnermost() && !isOriginal(L))
      recordPlace(records::OuterLoop, getStart(*L), judgeWalk(*L, SE), F, Out);
  for (const Instruction &I : instructions(F))
    if (isBulkCall(I) && !isOriginal(LI.getLoopFor(I.getParent())))
      recordPlace(records::BulkCall, I.getDebugLoc(), Walk(), F, Out);
}
