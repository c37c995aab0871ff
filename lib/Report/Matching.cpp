//===- Matching.cpp - The same loop in two builds -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The edit that slows a loop down often changes its text, so loops are paired
/// in rounds, from the surest evidence to the weakest:
///
/// 1. the same body in the same function;
/// 2. the same body in the same file, as when a function is renamed;
/// 3. a similar body in the same function;
/// 4. the same body anywhere, as when a function is moved;
/// 5. a very similar body in the same file;
/// 6. one body within another in the same function: fused or split by hand;
/// 7. the only two that are left in a function.
///
//===----------------------------------------------------------------------===//

#include "weft/Report/Matching.h"
#include "weft/Support/SourceText.h"
#include "llvm/ADT/StringExtras.h"
#include <cctype>

using namespace llvm;
using namespace weft;

/// The share of names that two bodies must have in common.
constexpr double Similar = 0.5, VerySimilar = 0.75;
/// More pairs than this in a function or file are not compared for similarity.
constexpr size_t MaxPairs = 1'000'000;

namespace {

struct Item {
  const LockedLoop *Loop;
  /// An old loop's file is spelled as in the new build.
  StringRef File;
  /// The tokens, between spaces.
  std::string Text;
  /// Of an old loop.
  Match *Result = nullptr;
  bool IsPaired = false;
};

enum Scope : uint8_t { Anywhere, SameFile, SameFunction };

struct Group {
  std::vector<Item *> Old, New;
};

class Matcher {
public:
  Matcher(const Lock &OldLock, const Lock &NewLock);
  std::vector<Match> run();

private:
  void forEachGroup(Scope Within, bool ByText,
                    function_ref<void(Group &)> Pair);
  void pairEqual(Scope Within);
  void pairSimilar(Scope Within, double Least);
  void pairParts();

  std::vector<Item> Old, New;
  std::vector<Match> Matches;
};

} // namespace

Tally Match::count(Quality Q) const {
  Tally Sum;
  for (const LockedLoop *Part : New) {
    Sum.Good += Part->Has[Q].Good;
    Sum.Total += Part->Has[Q].Total;
  }
  return Sum;
}

bool weft::isWorse(Tally Before, Tally After) {
  if (Before.Good == 0 || After.isAll())
    return false;
  return Before.isAll() || After.Good == 0 ||
         (After.Good < Before.Good &&
          After.Total - After.Good > Before.Total - Before.Good);
}

static std::string normalize(StringRef Body) {
  return " " + join(splitIntoTokens(Body), " ") + " ";
}

/// Outside a git checkout, adding a file can move the root that paths start
/// from. The file is then the one whose path ends alike.
static StringRef findFile(StringRef File, const std::set<StringRef> &Files) {
  auto EndsWith = [](StringRef Long, StringRef Short) {
    while (Short.consume_front("../"))
      ;
    return Long.consume_back(Short) && (Long.empty() || Long.ends_with("/"));
  };
  if (Files.count(File))
    return File;
  auto Found = find_if(Files, [&](StringRef Other) {
    return EndsWith(File, Other) || EndsWith(Other, File);
  });
  return Found == Files.end() ? File : *Found;
}

Matcher::Matcher(const Lock &OldLock, const Lock &NewLock) {
  std::set<StringRef> Files;
  for (const LockedLoop &Loop : NewLock.Loops) {
    Files.insert(Loop.File);
    New.push_back({&Loop, Loop.File, normalize(Loop.Body)});
  }
  Matches.reserve(OldLock.Loops.size());
  for (const LockedLoop &Loop : OldLock.Loops) {
    bool IsSameFile = !Old.empty() && Old.back().Loop->File == Loop.File;
    Old.push_back(
        {&Loop, IsSameFile ? Old.back().File : findFile(Loop.File, Files),
         normalize(Loop.Body), &Matches.emplace_back(Match{&Loop, {}})});
  }
}

static void link(Item &Old, Item &New) {
  Old.Result->New.push_back(New.Loop);
  Old.IsPaired = New.IsPaired = true;
}

/// Groups the loops that are not yet paired.
void Matcher::forEachGroup(Scope Within, bool ByText,
                           function_ref<void(Group &)> Pair) {
  std::map<std::tuple<StringRef, StringRef, StringRef>, Group> Groups;
  auto GetGroup = [&](const Item &Each) -> Group & {
    return Groups[{Within >= SameFile ? Each.File : "",
                   Within == SameFunction ? Each.Loop->Function : "",
                   ByText ? StringRef(Each.Text) : ""}];
  };
  for (Item &Each : Old)
    if (!Each.IsPaired)
      GetGroup(Each).Old.push_back(&Each);
  for (Item &Each : New)
    if (!Each.IsPaired)
      GetGroup(Each).New.push_back(&Each);
  for (Group &Each : make_second_range(Groups))
    Pair(Each);
}

/// Loops with one text cannot be told apart, so those with one verdict pair
/// first, and then the best with the best, which is their order in a lock.
void Matcher::pairEqual(Scope Within) {
  forEachGroup(Within, /*ByText=*/true, [&](Group &G) {
    for (bool IsStrict : {true, false})
      for (Item *Before : G.Old)
        for (Item *After : G.New)
          if (!Before->IsPaired && !After->IsPaired &&
              (Within == SameFunction || !Before->Loop->Body.empty()) &&
              (!IsStrict ||
               Before->Loop->getVerdict() == After->Loop->getVerdict()))
            link(*Before, *After);
  });
}

/// Sorted. Punctuation is much the same in all loops.
static std::vector<StringRef> getNames(const Item *Loop) {
  std::vector<StringRef> Names = splitIntoTokens(Loop->Text);
  erase_if(Names, [](StringRef Token) {
    return Token.size() == 1 && std::ispunct(Token.bytes_begin()[0]);
  });
  sort(Names);
  return Names;
}

void Matcher::pairSimilar(Scope Within, double Least) {
  forEachGroup(Within, /*ByText=*/false, [&](Group &G) {
    if (G.Old.empty() || G.Old.size() * G.New.size() > MaxPairs)
      return;
    auto NewNames = to_vector(map_range(G.New, getNames));
    std::vector<std::tuple<double, Item *, Item *>> Pairs;
    for (Item *Before : G.Old) {
      std::vector<StringRef> Names = getNames(Before), Common;
      for (auto [After, Others] : zip(G.New, NewNames)) {
        Common.clear();
        std::set_intersection(Names.begin(), Names.end(), Others.begin(),
                              Others.end(), std::back_inserter(Common));
        double Share = 2.0 * Common.size() /
                       std::max<size_t>(Names.size() + Others.size(), 1);
        if (Share >= Least)
          Pairs.emplace_back(-Share, Before, After);
      }
    }
    stable_sort(Pairs, less_first());
    for (auto [Share, Before, After] : Pairs)
      if (!Before->IsPaired && !After->IsPaired)
        link(*Before, *After);
  });
}

void Matcher::pairParts() {
  std::multimap<std::pair<StringRef, StringRef>, Item *> ByFunction;
  for (Item &After : New)
    ByFunction.emplace(std::pair(After.File, After.Loop->Function), &After);
  for (Item &Before : Old) {
    bool IsIntact = any_of(Before.Result->New, [&](const LockedLoop *After) {
      return normalize(After->Body) == Before.Text;
    });
    if (IsIntact || Before.Loop->Body.empty())
      continue;
    for (Item *After : make_second_range(make_range(
             ByFunction.equal_range({Before.File, Before.Loop->Function}))))
      if ((!Before.IsPaired && StringRef(After->Text).contains(Before.Text)) ||
          (!After->IsPaired && StringRef(Before.Text).contains(After->Text)))
        link(Before, *After);
  }
}

std::vector<Match> Matcher::run() {
  pairEqual(SameFunction);
  pairEqual(SameFile);
  pairSimilar(SameFunction, Similar);
  pairEqual(Anywhere);
  pairSimilar(SameFile, VerySimilar);
  pairParts();
  forEachGroup(SameFunction, /*ByText=*/false, [](Group &G) {
    erase_if(G.New, [](const Item *Each) { return !Each->Loop->hasVerdict(); });
    if (G.Old.size() == 1 && G.New.size() == 1)
      link(*G.Old.front(), *G.New.front());
  });
  for (const Item &Each : New)
    if (!Each.IsPaired)
      Matches.push_back({nullptr, {Each.Loop}});
  return std::move(Matches);
}

std::vector<Match> weft::matchLoops(const Lock &Old, const Lock &New) {
  return Matcher(Old, New).run();
}
