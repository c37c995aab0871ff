//===- SoA.cpp - Arrays of structs to arrays of fields --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Gives the fields that hot loops use arrays of their own, within the block
/// that held the structs:
///
///     p = malloc(n * 16);            p = malloc(16 + n * 16); p[0] = n;
///     for (i ...) p[i].b ^= m;   =>  for (i ...) b(p)[i] ^= m;
///
/// The byte at offset Row * Size + Offset moves to a place that depends only on
/// Row, Offset and the size of the block. That is one to one whatever the bytes
/// mean, so no type is trusted. It is legal if
///
///  1. no array escapes to code or to a use that the analysis does not know;
///  2. every access that may reach one of them reaches nothing else;
///  3. each is a static variable, or comes from a known allocating call;
///  4. each access has a known offset within its element, or a known range;
///  5. each address is computed, within its function, from a pointer at a known
///     distance from the start of the block;
///  6. a long copy has the same layout on both sides;
///  7. no access is volatile, atomic, or in a function that is not optimized;
///  8. no rounding depends on which of their loops LLVM vectorizes, or on which
///     constants it forwards through them.
///
/// It does not follow realloc, or the address of one element through a call or
/// through memory.
///
//===----------------------------------------------------------------------===//

#include "weft/Program/SoA.h"
#include "Report.h"
#include "Rewrite.h"
#include "Rounding.h"
#include "StaleFacts.h"
#include "Storage.h"
#include "Wording.h"
#include "weft/Support/Limits.h"
#include "weft/Support/Rewrites.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Scalar/SROA.h"

using namespace llvm;
using namespace weft;
using namespace weft::layout;

#define DEBUG_TYPE "weft-soa"

STATISTIC(NumSplit, "Families of arrays that were split");

/// Each costs a walk over the module.
constexpr unsigned MostSplits = 64;
/// A smaller array stays in the first level of cache as it is.
constexpr uint64_t LeastBytes = 32 * 1024UL;

/// Later passes take quadratic time over the pieces of short copies.
constexpr uint64_t MostPieces = 1024;

/// A short access moves each column of each element on its own. Returns about
/// how many such pieces lie beyond the first element of their access.
static uint64_t countExtraPieces(const Split &S) {
  uint64_t Rows = 0;
  for (const Access &A : S.Arrays.Accesses)
    if (!A.isBulk())
      Rows += (A.Size - 1) / S.Arrays.ElementSize;
  return Rows * S.Layout.All.size();
}

/// LLVM vectorizes the loops of \p Sweeps once the array is split, which takes
/// it long in a function with many.
static bool crowdsFunction(ArrayRef<const Sweep *> Sweeps) {
  DenseMap<const Function *, uint64_t> Counts;
  return any_of(Sweeps, [&](const Sweep *S) {
    return ++Counts[S->L->getHeader()->getParent()] > limits::ChangedLoops;
  });
}

/// A sanitizer checks the bytes of the layout that the source has.
static bool isSupported(const Module &M) {
  const DataLayout &DL = M.getDataLayout();
  return DL.getPointerSize() == Word && DL.getIndexSize(0) == Word &&
         DL.getAllocaAddrSpace() == 0 && none_of(M, [](const Function &F) {
           return any_of(F.getAttributes().getFnAttrs(), [](Attribute A) {
             return A.isEnumAttribute() &&
                    Attribute::getNameFromAttrKind(A.getKindAsEnum())
                        .starts_with("sanitize_");
           });
         });
}

namespace {

/// Decides what to split. It does not change the IR.
class Planner {
public:
  Planner(Module &M, FunctionAnalysisManager &AM, PointsTo &Pointers,
          ArrayRef<Sweep> Sweeps, SoAOptions Options);

  std::vector<Split> run();

private:
  SmallVector<const Sweep *> getSweeps(const Family &F) const;
  std::optional<Refusal> plan(Split &S, ArrayRef<const Sweep *> Own);
  void consider(const Sweep &First);

  FunctionAnalysisManager &AM;
  PointsTo &Pointers;
  ArrayRef<Sweep> Sweeps;
  SoAOptions Options;
  FamilyFinder Finder;
  Frequencies Runs;
  Report Remarks;
  DenseMap<const Object *, SmallVector<const Sweep *>> SweepsOf;
  SmallPtrSet<const Object *, 8> Decided;
  std::vector<Split> Splits;
};

} // namespace

Planner::Planner(Module &M, FunctionAnalysisManager &AM, PointsTo &Pointers,
                 ArrayRef<Sweep> Sweeps, SoAOptions Options)
    : AM(AM), Pointers(Pointers), Sweeps(Sweeps), Options(Options),
      Finder(M, Pointers, AM, Options.IsBeforeInliner), Runs(AM), Remarks(M) {
  for (const Sweep &S : Sweeps)
    for (const Place &P : Pointers.get(S.getPointer()))
      SweepsOf[P.Target].push_back(&S);
}

SmallVector<const Sweep *> Planner::getSweeps(const Family &F) const {
  SmallSetVector<const Sweep *, 8> Found;
  for (const Object *Member : F.Members)
    for (const Sweep *S : SweepsOf.lookup(Member))
      if (S->ElementSize == F.ElementSize)
        Found.insert(S);
  return SmallVector<const Sweep *>(Found.getArrayRef());
}

std::optional<Refusal> Planner::plan(Split &S, ArrayRef<const Sweep *> Own) {
  if (std::optional<Refusal> Refused =
          checkRounding(S.Arrays, Options.IsLast, AM))
    return Refused;
  S.Layout = chooseColumns(S.Arrays, Own, Runs, Options.Force);
  for (GlobalVariable *Global : S.Arrays.Globals)
    if (!canRearrange(*Global, S.Arrays, S.Layout))
      return explainStorage(*Global);
  if (Splits.size() == MostSplits || countExtraPieces(S) > MostPieces)
    return Refusal(Reason::PointersTooComplex);
  if (!Options.Force && crowdsFunction(Own))
    return Refusal(Reason::FunctionTooLarge);
  if (!Options.Force && !shouldSplit(S.Arrays, S.Layout, Pointers, Runs, AM))
    return Refusal(Reason::SplitWouldNotPay);
  return std::nullopt;
}

void Planner::consider(const Sweep &First) {
  Split S{Family(First.ElementSize), {}};
  const Family &F = S.Arrays;
  std::optional<Refusal> Refused = Finder.find(First.getPointer(), S.Arrays);
  Decided.insert(F.Members.begin(), F.Members.end());
  if (!Options.Force && Finder.isSmallerThan(F, LeastBytes))
    return;
  if (!Refused)
    Refused = plan(S, getSweeps(F));
  if (Refused) {
    if (!Options.Quiet)
      Remarks.missed(First, *Refused);
  } else if (S.Layout.All.size() > 1 &&
             mayRewrite(SoAPassName, *First.L->getHeader()->getParent(),
                        First.L->getStartLoc())) {
    Remarks.applied(First, S.Layout);
    Splits.push_back(std::move(S));
  }
}

std::vector<Split> Planner::run() {
  // The hottest loop over an array names its element, and gets the remark.
  SmallVector<std::pair<double, const Sweep *>> Gaining;
  for (const Sweep &S : Sweeps)
    if (S.WouldGain)
      Gaining.emplace_back(-Runs.get(*S.L->getHeader()), &S);
  stable_sort(Gaining, less_first());
  for (const Sweep *S : make_second_range(Gaining))
    if (Places All = Pointers.get(S->getPointer());
        !All.empty() && none_of(All, [&](const Place &P) {
          return Decided.contains(P.Target);
        }))
      consider(*S);
  return std::move(Splits);
}

bool weft::splitStructArrays(Module &M, ModuleAnalysisManager &MAM,
                             SoAOptions Options) {
  FunctionAnalysisManager &AM =
      MAM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  std::vector<Sweep> Sweeps = findSweeps(M, AM, Options.Force);
  auto Gaining = make_filter_range(Sweeps, std::mem_fn(&Sweep::WouldGain));
  if (Gaining.empty() || !isSupported(M))
    return false;
  PointsTo Pointers(M, AM);
  if (!Pointers.isComplete()) {
    if (!Options.Quiet)
      Report(M).missed(*Gaining.begin(), Refusal(Reason::PointersTooComplex));
    return false;
  }
  std::vector<Split> Splits = Planner(M, AM, Pointers, Sweeps, Options).run();
  if (Splits.empty())
    return false;
  NumSplit += Splits.size();
  for (const Split &S : Splits) {
    dropStaleAttributes(M, S.Arrays, Pointers);
    hideVariables(M, S.Arrays, Pointers);
  }
  SetVector<Function *> WithTemporaries = rewrite(Splits);
  for (Function &F : M)
    AM.invalidate(F, PreservedAnalyses::none());
  for (Function *F : WithTemporaries)
    AM.invalidate(*F, SROAPass(SROAOptions::PreserveCFG).run(*F, AM));
  return true;
}
