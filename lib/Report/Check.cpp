//===- Check.cpp - Judges a build by pins and a baseline ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Report/Check.h"
#include "Pins.h"
#include "Wording.h"
#include "weft/Report/Matching.h"
#include "weft/Report/Names.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace weft;

namespace {

struct NestedLoop {
  const SourceNest *Nest;
  const SourceLoop *Loop;
};

class Checker {
public:
  explicit Checker(const Build &Whole) : Whole(Whole) {}
  CheckResult run(const Lock *Baseline, StringRef LockPath);

private:
  void cannotTell(const Place &At, StringRef Code, const Twine &Message,
                  const Twine &Fix) {
    Result.Findings.push_back(
        {Finding::CannotTell, At, Code, Message.str(), {{"fix", Fix.str()}}});
  }
  void addRegression(NestedLoop Slow, Quality Q, const Twine &Claim);
  void addNoCode(const SourceLoop &Loop, StringRef Which);
  void checkPin(const Pin &P, StringRef Path, const SourceText &Source);
  void checkPins();
  bool isSameSetting(const Lock &Baseline, StringRef LockPath);
  void checkMatch(const Match &Pair, StringRef LockPath);

  const Build &Whole;
  std::map<Place, NestedLoop> Loops;
  /// A loop that is both pinned and in the baseline is reported once.
  std::set<std::pair<const SourceLoop *, Quality>> Reported;
  CheckResult Result;
};

} // namespace

unsigned CheckResult::count(Finding::KindType Kind) const {
  return count_if(Findings, [&](const Finding &F) { return F.Kind == Kind; });
}

void Checker::addRegression(NestedLoop Slow, Quality Q, const Twine &Claim) {
  std::vector<Shortfall> Causes = getShortfalls(*Slow.Loop, Q);
  if (Causes.empty() || !Reported.insert({Slow.Loop, Q}).second)
    return;
  Finding Found{Finding::Regression, Slow.Loop->At, Causes.front().Code,
                ("the loop in '" + Slow.Nest->Function + "' " + Claim).str()};
  if (!Slow.Loop->Body.empty())
    Found.Details.emplace_back("loop", Slow.Loop->Body.str());
  for (const Shortfall &Each : Causes) {
    Found.Details.emplace_back("cause", Each.describe());
    Found.Details.emplace_back("fix", Each.Fix.str());
  }
  // What kept Weft from putting it right.
  for (const Note &Each : Slow.Nest->Notes)
    if (!Each.isApplied()) {
      Found.Details.emplace_back("weft",
                                 (Each.Text + " (" + Each.Code + ")").str());
      Found.Details.emplace_back("fix", Each.Fix.str());
    }
  Result.Findings.push_back(std::move(Found));
}

void Checker::addNoCode(const SourceLoop &Loop, StringRef Which) {
  if (Loop.AwaitsLink)
    cannotTell(Loop.At, "no-link-records",
               "link-time records are missing for " + Which, LinkFix);
  else
    cannotTell(
        Loop.At, "loop-not-found",
        Which + " is not in the final code: it is unused, folded or "
                "fully unrolled",
        "if that is intended, remove its pin or run 'weft baseline' again");
}

void Checker::checkPin(const Pin &P, StringRef Path, const SourceText &Source) {
  ++Result.Pinned;
  Place At{Path, P.Line};
  if (P.Wanted.empty())
    return cannotTell(At, "bad-pin", "this pin is not understood",
                      "write 'weft: expect' and then 'vectorized', "
                      "'contiguous' or both");
  // An OpenMP loop starts at its pragma, which may be above the pin.
  Place From = At;
  while (Source.getCode(From.Line - 1).ltrim().starts_with("#pragma"))
    --From.Line;
  auto First = Loops.lower_bound(From);
  if (First == Loops.end() || First->first.Path != Path ||
      !isPinned(P, First->first.Line, Source))
    return cannotTell(At, "loop-not-found", "the pinned loop was not found",
                      "put the pin just above a loop in a function that is "
                      "compiled and used");
  auto [Nest, Outer] = First->second;
  for (const SourceLoop &Loop : Nest->Loops) {
    if (!Loop.IsInnermost || Loop.At < Outer->At || Outer->Last < Loop.At)
      continue;
    if (Loop.Copies.empty())
      addNoCode(Loop, "the pinned loop");
    for (Quality Q : P.Wanted)
      addRegression({Nest, &Loop}, Q,
                    "is not " + getName(Q) + ", though the pin at line " +
                        Twine(P.Line) + " expects it");
  }
}

void Checker::checkPins() {
  for (const SourceNest &Nest : Whole.Nests)
    for (const SourceLoop &Loop : Nest.Loops)
      Loops[Loop.At] = {&Nest, &Loop};
  for (const auto &[Path, File] : Whole.Sources) {
    ErrorOr<SourceText> Source = SourceText::read(Path);
    if (!Source)
      cannotTell({Path}, "no-source",
                 "cannot look for pins: " + Source.getError().message(),
                 "check where the sources were compiled, and delete the "
                 "records of files that are gone");
    else if (!File.Hash.empty() && Source->getHash() != File.Hash)
      cannotTell({Path}, "stale-records",
                 "the file has changed since it was compiled", "build again");
    else
      for (const Pin &P : findPins(*Source))
        checkPin(P, Path, *Source);
  }
}

bool Checker::isSameSetting(const Lock &Baseline, StringRef LockPath) {
  auto Compare = [&](StringRef Code, StringRef What,
                     const std::set<StringRef> &Old,
                     const std::set<StringRef> &New) {
    if (Old != New)
      cannotTell(
          {LockPath}, Code,
          "the baseline is for the " + What + " '" + join(Old, "' and '") +
              "', but this build is for '" + join(New, "' and '") + "'",
          "build as the baseline was built, or run 'weft baseline' again");
    return Old == New;
  };
  bool IsSameCompiler = Compare("other-compiler", "compiler",
                                Baseline.Compilers, Whole.Compilers);
  return Compare("other-cpu", "CPU", Baseline.CPUs, Whole.CPUs) &&
         IsSameCompiler;
}

void Checker::checkMatch(const Match &Pair, StringRef LockPath) {
  const LockedLoop &Old = *Pair.Old;
  // Of a loop that was slow in every way, there is nothing to lose.
  bool WasGood = any_of(Old.Has, [](Tally T) { return T.Good != 0; });
  if (Pair.count(Vectorized).Total == 0) {
    if (WasGood && Pair.New.empty()) {
      cannotTell(
          {LockPath, Old.LockLine}, "loop-not-found",
          "a loop in '" + Old.Function + "' of " + Old.File +
              " was not found: " + Old.Body,
          "build its file; if it was removed, run 'weft baseline' again");
    } else if (WasGood) {
      addNoCode(*Pair.New.front()->Loop, "a loop of the baseline");
    }
    return;
  }
  ++Result.Compared;
  for (Quality Q : Qualities) {
    const LockedLoop &First = *Pair.New.front();
    if (isWorse(Old.Has[Q], Pair.count(Q)))
      for (const LockedLoop *New : Pair.New)
        addRegression({New->Nest, New->Loop}, Q, "is no longer " + getName(Q));
    else if (isWorse(Pair.count(Q), Old.Has[Q]) && Pair.count(Q).isAll())
      Result.Findings.push_back(
          {Finding::Notice, First.Loop->At, "improved",
           ("the loop in '" + First.Function + "' is now " + getName(Q) +
            "; run 'weft baseline' again to keep it so")
               .str()});
  }
}

CheckResult Checker::run(const Lock *Baseline, StringRef LockPath) {
  for (const Gap &Each : Whole.Gaps)
    cannotTell({}, Each.Code, Each.Cause, Each.Fix);
  if (!Whole.Gaps.empty())
    return Result;
  // On another CPU, a pin may fail for no fault of the code.
  if (Baseline && !isSameSetting(*Baseline, LockPath))
    return Result;
  checkPins();
  if (Baseline) {
    Lock Now = makeLock(Whole);
    for (const Match &Pair : matchLoops(*Baseline, Now))
      if (Pair.Old)
        checkMatch(Pair, LockPath);
  }
  if (Result.Findings.empty() && !Result.Compared && !Result.Pinned)
    cannotTell({}, "nothing-to-check",
               "no loop is pinned, and none is in a baseline",
               "write '// weft: expect vectorized' above a loop, or run 'weft "
               "baseline DIR > weft.lock'");
  stable_sort(Result.Findings, [](const Finding &A, const Finding &B) {
    return std::tie(A.Kind, A.At) < std::tie(B.Kind, B.At);
  });
  return Result;
}

CheckResult weft::check(const Build &Whole, const Lock *Baseline,
                        StringRef LockPath) {
  return Checker(Whole).run(Baseline, LockPath);
}
