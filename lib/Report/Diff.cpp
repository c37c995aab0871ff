//===- Diff.cpp - What changed between two builds -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Report/Diff.h"
#include "Wording.h"
#include "weft/Report/Matching.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace weft;

namespace {
enum Change : uint8_t { Worse, Better, Changed, Added, Removed, Same };
} // namespace

constexpr StringLiteral ChangeNames[] = {"worse", "better",  "changed",
                                         "added", "removed", "the same"};

/// The words of a remark hold line numbers; the name of its pass does not.
static std::string listPasses(const SourceNest &Nest) {
  std::set<StringRef> Passes;
  for (const Note &Each : Nest.Notes)
    if (Each.isApplied() && !Each.IsAdvice)
      Passes.insert(Each.Pass);
  return Passes.empty() ? "nothing" : join(Passes, ", ");
}

/// A lock file does not say what was done.
static bool hasOtherPasses(const Match &Pair) {
  return Pair.Old->Nest && Pair.New.front()->Nest &&
         listPasses(*Pair.Old->Nest) != listPasses(*Pair.New.front()->Nest);
}

static Change classify(const Match &Pair) {
  bool Was = Pair.Old && Pair.Old->hasVerdict();
  bool Is = Pair.count(Vectorized).Total != 0;
  if (!Was || !Is)
    return Was ? Removed : Is ? Added : Same;
  if (any_of(Qualities, [&](Quality Q) {
        return isWorse(Pair.Old->Has[Q], Pair.count(Q));
      }))
    return Worse;
  if (any_of(Qualities, [&](Quality Q) {
        return isWorse(Pair.count(Q), Pair.Old->Has[Q]);
      }))
    return Better;
  return hasOtherPasses(Pair) ? Changed : Same;
}

static void printChange(const Match &Pair, Change Kind, raw_ostream &OS) {
  const LockedLoop &Shown = Kind == Removed ? *Pair.Old : *Pair.New.front();
  OS << (Shown.Loop ? describePlace(Shown.Loop->At) : Shown.File) << ": "
     << ChangeNames[Kind] << ": " << Shown.Function << '\n';
  if (Kind != Added)
    OS << "  - " << Pair.Old->getVerdict() << ": " << Pair.Old->Body << '\n';
  if (Kind == Removed)
    return;
  for (const LockedLoop *New : Pair.New)
    OS << "  + " << New->getVerdict() << ": " << New->Body << '\n';
  if (Kind != Added && hasOtherPasses(Pair))
    OS << "  done: was " << listPasses(*Pair.Old->Nest) << ", now "
       << listPasses(*Shown.Nest) << '\n';
  for (const LockedLoop *New : Pair.New)
    if (New->Loop && Kind == Worse)
      for (const Shortfall &Each : getShortfalls(*New->Loop))
        OS << "  cause: " << Each.describe() << "\n  fix: " << Each.Fix << '\n';
}

bool weft::printDiff(const Lock &Old, const Lock &New, raw_ostream &OS) {
  auto Compare = [&](StringRef What, const std::set<StringRef> &Before,
                     const std::set<StringRef> &After) {
    if (Before != After)
      OS << What << ": was " << join(Before, "; ") << ", now "
         << join(After, "; ") << '\n';
    return Before != After;
  };
  bool Differs = Compare("compiler", Old.Compilers, New.Compilers);
  Differs |= Compare("cpu", Old.CPUs, New.CPUs);

  std::vector<Match> Matches = matchLoops(Old, New);
  std::vector<const Match *> ByKind[std::size(ChangeNames)];
  for (const Match &Pair : Matches)
    ByKind[classify(Pair)].push_back(&Pair);
  SmallVector<std::string> Counts;
  for (auto [Kind, Pairs] : enumerate(ByKind)) {
    Counts.push_back(utostr(Pairs.size()) + " " + ChangeNames[Kind].str());
    if (Kind == Same)
      continue;
    Differs |= !Pairs.empty();
    for (const Match *Pair : Pairs)
      printChange(*Pair, Change(Kind), OS);
  }
  OS << "weft: " << join(Counts, ", ") << '\n';
  return Differs;
}
