//===- UnrollPass.cpp - The weft-unroll pass ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Unrolls loops fully, partially, or with a remainder loop.
///
///   static const int k[3] = {1, 0, 2};
///   for (i = 0; i < 3; i++)          =>    s += a[0];
///     s += k[i] * a[i];                    s += 2 * a[2];
///
/// LoopCopier.cpp lists the legality conditions, and UnrollPlan.cpp holds the
/// costs. Unless a pragma asks for it, a loop that holds others is unrolled
/// only fully, together with all of them.
///
//===----------------------------------------------------------------------===//

#include "UnrollPass.h"
#include "CountParameters.h"
#include "weft/Support/Remarks.h"
#include "weft/Support/Rewrites.h"
#include "weft/Support/SourceNames.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/GlobalVariable.h"

using namespace llvm;
using namespace weft;

using Shape = UnrollPlan::Shape;

constexpr unsigned MaxCount = 1024;

static OptimizationRemark describe(const Loop &L, const UnrollPlan &Plan) {
  bool IsFull = Plan.Kind == Shape::Full || Plan.Kind == Shape::FullNest;
  OptimizationRemark Remark(UnrollPass::PassName,
                            IsFull ? "unrolled-fully" : "unrolled",
                            getUserLocation(L.getStartLoc()), L.getHeader());
  ore::NV Count("Count", Plan.Count);
  if (IsFull)
    Remark << "unrolled the loop fully (" << Count
           << (Plan.Count == 1 ? " iteration)" : " iterations)");
  else
    Remark << "unrolled the loop by a factor of " << Count;
  if (Plan.Kind == Shape::FullNest && !L.isInnermost())
    Remark << ", with the loops in it";
  if (Plan.Kind == Shape::WithRemainder)
    Remark << ", with a remainder for the iterations left over";
  if (Plan.Kind == Shape::WithExits)
    Remark << ", keeping the exit tests in each copy";
  if (Plan.Table)
    Remark << ", so that the constant table "
           << ore::NV("Table", "'" + getVariableName(Plan.Table) + "'")
           << " folds away";
  return Remark;
}

namespace {

struct Unroller {
  void visit(Loop &L);
  bool attempt(Loop &L);

  LoopCopier Copier;
  const UnrollOptions &Options;
  OptimizationRemarkEmitter Remarks;
};

} // namespace

/// Returns whether \p L was rewritten, in which case it may be gone.
bool Unroller::attempt(Loop &L) {
  OrRefusal<UnrollPlan> Plan = planUnroll(L, Copier, Options);
  if (Plan && !mayRewrite(UnrollPass::PassName, *L.getHeader()->getParent(),
                          L.getStartLoc()))
    return false;
  if (Plan && Copier.normalize(L))
    Plan = planUnroll(L, Copier, Options);
  if (!Plan) {
    const Refusal &Refused = Plan.getRefusal();
    if (Options.InPipeline ? Refused.Why != Reason::NoUnrollGain
                           : L.isInnermost() || hasUnrollRequest(L))
      Remarks.emit([&] {
        return makeMissedRemark(UnrollPass::PassName, L.getStartLoc(),
                                L.getHeader(), "loop not unrolled", Refused);
      });
    return false;
  }
  // Said first, because the blocks that the remark names may not survive.
  Remarks.emit([&] { return describe(L, *Plan); });
  unroll(L, *Plan, Copier);
  return true;
}

void Unroller::visit(Loop &L) {
  // A request is served last, so that it copies finished inner loops.
  bool IsRequested = !Options.InPipeline && hasUnrollRequest(L);
  bool IsByCost = !IsRequested && !Options.Count;
  if (L.isInnermost()) {
    attempt(L);
    return;
  }
  if (IsByCost && attempt(L))
    return;
  for (Loop *Inner : to_vector(L))
    visit(*Inner);
  if (IsRequested || (IsByCost && !Options.InPipeline && L.isInnermost()))
    attempt(L);
}

Error UnrollPass::parseParameters(StringRef Text, UnrollOptions &Options) {
  Options.InPipeline = Text == "pipeline";
  if (Options.InPipeline)
    return Error::success();
  return parseCounts(Text, {{"count", &Options.Count, 2, MaxCount}});
}

void UnrollPass::printPipeline(raw_ostream &OS,
                               function_ref<StringRef(StringRef)>) {
  OS << PassName << (Options.InPipeline ? "<pipeline>" : "");
  if (Options.Count)
    OS << "<count=" << Options.Count << '>';
}

PreservedAnalyses UnrollPass::run(Function &F, FunctionAnalysisManager &AM) {
  if (F.hasOptNone() || F.size() < 2 || AM.getResult<LoopAnalysis>(F).empty())
    return PreservedAnalyses::all();
  Unroller Pass{LoopCopier(F, AM), Options, OptimizationRemarkEmitter(&F)};
  if (!Options.InPipeline)
    Pass.Copier.normalizeAndRotateAll();
  // LoopInfo lists the outermost loops backwards.
  for (Loop *L : to_vector(reverse(Pass.Copier.LI)))
    Pass.visit(*L);
  return Pass.Copier.finish();
}
