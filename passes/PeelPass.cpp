//===- PeelPass.cpp - The weft-peel pass ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Peels the first and last iterations of innermost loops.
///
///   for (i = 0; i < n; i++)                   for (i = 0; i < n - 1; i++)
///     b[i] = a[i == n - 1 ? 0 : i + 1];   =>    b[i] = a[i + 1];
///                                             if (n > 0) b[n - 1] = a[0];
///
///  1. The body can be copied; LoopCopier.cpp lists the conditions.
///  2. For last iterations, only the latch leaves the loop, after a number of
///     iterations that is known on entry.
///  3. A test is removed only if its index cannot wrap; see LoopEdges.cpp.
///
//===----------------------------------------------------------------------===//

#include "PeelPass.h"
#include "CountParameters.h"
#include "weft/Support/Remarks.h"
#include "weft/Support/Rewrites.h"
#include "weft/Support/SourceNames.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace weft;

constexpr unsigned MaxCount = 1024;

static OptimizationRemark describe(const Loop &L, const PeelPlan &Plan) {
  OptimizationRemark Remark(PeelPass::PassName, "peeled",
                            getUserLocation(L.getStartLoc()), L.getHeader());
  Remark << "peeled ";
  if (Plan.First)
    Remark << "the first " << ore::NV("First", Plan.First)
           << (Plan.Last ? " and " : "");
  if (Plan.Last)
    Remark << "the last " << ore::NV("Last", Plan.Last);
  Remark << " of the loop's iterations";

  ListSeparator And(" and ");
  if (!Plan.Tests.empty() || !Plan.WrapArounds.empty())
    Remark << ", which frees the rest of ";
  if (!Plan.Tests.empty())
    Remark << And << ore::NV("Tests", Plan.Tests.size())
           << (Plan.Tests.size() == 1 ? " test" : " tests") << " on the index";
  for (const WrapAround &Wrap : Plan.WrapArounds) {
    std::string Name = getVariableName(Wrap.Phi);
    Remark << And;
    if (Name.empty())
      Remark << "a wrap-around variable";
    else
      Remark << "the wrap-around variable "
             << ore::NV("Variable", "'" + Name + "'");
  }
  return Remark;
}

Error PeelPass::parseParameters(StringRef Text, PeelOptions &Options) {
  Options.InPipeline = Text == "pipeline";
  if (Options.InPipeline)
    return Error::success();
  constexpr unsigned Unset = ~0U;
  unsigned Count = Unset, First = Unset, Last = Unset;
  if (Error Bad = parseCounts(Text, {{"first", &First, 0, MaxCount},
                                     {"last", &Last, 0, MaxCount},
                                     {"count", &Count, 0, MaxCount}}))
    return Bad;
  if (Count != Unset && First != Unset)
    return createStringError("'count' is another name for 'first'; give one");
  if (First != Unset || Count != Unset)
    Options.First = std::min(First, Count);
  if (Last != Unset)
    Options.Last = Last;
  return Error::success();
}

void PeelPass::printPipeline(raw_ostream &OS,
                             function_ref<StringRef(StringRef)>) {
  OS << PassName << (Options.InPipeline ? "<pipeline>" : "");
  if (Options.First || Options.Last)
    OS << "<first=" << Options.First.value_or(0)
       << ";last=" << Options.Last.value_or(0) << '>';
}

PreservedAnalyses PeelPass::run(Function &F, FunctionAnalysisManager &AM) {
  if (F.hasOptNone() || F.size() < 2 || AM.getResult<LoopAnalysis>(F).empty())
    return PreservedAnalyses::all();
  LoopCopier Copier(F, AM);
  OptimizationRemarkEmitter Remarks(&F);
  if (!Options.InPipeline)
    Copier.normalizeAndRotateAll();
  for (Loop *L : Copier.LI.getLoopsInPreorder()) {
    if (!L->isInnermost())
      continue;
    OrRefusal<PeelPlan> Plan = planPeel(*L, Copier, Options);
    if (Plan && !mayRewrite(PassName, F, L->getStartLoc()))
      continue;
    if (Plan && Copier.normalize(*L))
      Plan = planPeel(*L, Copier, Options);
    if (Plan && L->isLoopSimplifyForm()) {
      Remarks.emit([&] { return describe(*L, *Plan); });
      peel(*L, *Plan, Copier);
    } else if (!Plan && (!Options.InPipeline ||
                         Plan.getRefusal().Why != Reason::NothingToPeel)) {
      Remarks.emit([&] {
        return makeMissedRemark(PassName, L->getStartLoc(), L->getHeader(),
                                "loop not peeled", Plan.getRefusal());
      });
    }
  }
  return Copier.finish();
}
