//===- SourceLoops.cpp - Records of the loops as written ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SourceLoops.h"
#include "weft/Support/SourceNames.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/BranchProbabilityInfo.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace weft;
using Field = RecordWriter::Field;

namespace {

struct Extent {
  const DILocation *First = nullptr, *Last = nullptr;
};

class Inventory {
public:
  explicit Inventory(RecordWriter &Out) : Out(Out) {}
  void add(Function &F);

private:
  bool holdsLibraryLoop(const Function *F);
  bool callsAlgorithm(const Instruction &I);
  void write(const Function &F, Extent Where, const DILocation *Parent);

  RecordWriter &Out;
  DenseMap<const Function *, bool> HoldsLoop;
};

} // namespace

static bool isBefore(const DILocation *A, const DILocation *B) {
  return std::pair(A->getLine(), A->getColumn()) <
         std::pair(B->getLine(), B->getColumn());
}

/// Clang notes where a loop starts and ends; flang and 'goto' leave only the
/// positions of the instructions.
static Extent getExtent(const Loop &L) {
  Loop::LocRange Range = L.getLocRange();
  bool IsNoted = L.getLoopID();
  Extent Found{Range.getStart().get(),
               (IsNoted ? Range.getEnd() : Range.getStart()).get()};
  if (!Found.First || !Found.First->getLine())
    return {};
  const DILocation *Start = Found.First;
  if (!IsNoted)
    Found = {};
  for (const BasicBlock *Block : L.blocks())
    for (const Instruction &I : *Block) {
      const DILocation *At = I.getDebugLoc().get();
      if (!At || !At->getLine() || At->getFile() != Start->getFile() ||
          At->getInlinedAt() != Start->getInlinedAt() || isa<PHINode>(I))
        continue;
      if (!IsNoted && (!Found.First || isBefore(At, Found.First)))
        Found.First = At;
      if (!Found.Last || isBefore(Found.Last, At))
        Found.Last = At;
    }
  return Found;
}

bool Inventory::holdsLibraryLoop(const Function *F) {
  if (!F || F->isDeclaration() || !F->getSubprogram() ||
      Out.isUsers(F->getSubprogram()->getFile()))
    return false;
  if (auto [Known, IsNew] = HoldsLoop.try_emplace(F, false); !IsNew)
    return Known->second;
  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> BackEdges;
  FindFunctionBackedges(*F, BackEdges);
  bool Holds =
      !BackEdges.empty() || any_of(instructions(*F), [&](const Instruction &I) {
        if (const auto *Bulk = dyn_cast<MemIntrinsic>(&I))
          return !isa<Constant>(Bulk->getLength());
        const auto *Call = dyn_cast<CallBase>(&I);
        return Call && holdsLibraryLoop(Call->getCalledFunction());
      });
  return HoldsLoop[F] = Holds;
}

/// The loops inside containers, strings and streams are not the user's.
bool Inventory::callsAlgorithm(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  if (!Callee || !Callee->getSubprogram() || !I.getDebugLoc())
    return false;
  StringRef Header = Callee->getSubprogram()->getFilename();
  Header = Header.substr(Header.rfind("include/"));
  return (Header.contains("algo") || Header.contains("numeric")) &&
         holdsLibraryLoop(Callee);
}

void Inventory::write(const Function &F, Extent Where,
                      const DILocation *Parent) {
  if (!Where.First || !Out.isUsers(Where.First->getFile()))
    return;
  auto Record = Out.begin(records::SourceLoop, F, Where.First);
  Record << Field("At", Out.getPosition(Where.First))
         << Field("LastLine", Where.Last->getLine())
         << Field("LastColumn", Where.Last->getColumn())
         << Field("Name", F.getSubprogram()->getName());
  if (Parent)
    Record << Field("Parent", Out.getPosition(Parent));
  if (const SourceText *Text = Out.getText(Where.First->getFile()))
    Record << Field("Body", Text->getBody(Where.First->getLine(),
                                          Where.First->getColumn(),
                                          Where.Last->getLine()));
  Out.write(Record);
}

void Inventory::add(Function &F) {
  DominatorTree DT(F);
  LoopInfo LI(DT);
  DenseMap<const Loop *, const DILocation *> Starts;
  for (const Loop *L : LI.getLoopsInPreorder()) {
    Extent Where = getExtent(*L);
    write(F, Where, Starts.lookup(L->getParentLoop()));
    Starts[L] = Where.First;
  }
  for (const Instruction &I : instructions(F))
    if (callsAlgorithm(I))
      write(F, {I.getDebugLoc().get(), I.getDebugLoc().get()},
            Starts.lookup(LI.getLoopFor(I.getParent())));
}

void weft::recordSourceLoops(Module &M, RecordWriter &Out) {
  Inventory Loops(Out);
  for (Function &F : M)
    if (!F.isDeclaration() && F.getSubprogram() &&
        Out.isUsers(F.getSubprogram()->getFile()))
      Loops.add(F);
}

void weft::recordHeat(Function &F, RecordWriter &Out) {
  if (!F.hasProfileData())
    return;
  DominatorTree DT(F);
  LoopInfo LI(DT);
  BranchProbabilityInfo Probabilities(F, LI);
  BlockFrequencyInfo Frequencies(F, Probabilities, LI);
  for (const Loop *L : LI.getLoopsInPreorder()) {
    std::optional<uint64_t> Count =
        Frequencies.getBlockProfileCount(L->getHeader());
    if (!Count || !L->isInnermost())
      continue;
    for (const DILocation *Site : Out.getUserSites(L->getStartLoc().get(), F)) {
      auto Record = Out.begin(records::Heat, F, Site);
      Record << Field("At", Out.getPosition(Site))
             << Field("Iterations", utostr(*Count));
      Out.write(Record);
    }
  }
}
