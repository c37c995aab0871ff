//===- Wording.cpp - Sentences that all outputs share ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Wording.h"
#include "weft/Report/Explain.h"
#include "weft/Report/Names.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace weft;

/// How many of the functions that hold a slow copy are named.
constexpr size_t MaxFunctions = 2;

std::string Shortfall::describe() const {
  std::string Text = Cause.str();
  if (!Functions.empty())
    Text += ", in '" +
            join(ArrayRef(Functions).take_front(MaxFunctions), "' and '") + "'";
  if (Functions.size() > MaxFunctions)
    Text += " and " + utostr(Functions.size() - MaxFunctions) + " more";
  return Text + " (" + Code.str() + ")";
}

static StringRef getFix(StringRef Code) {
  for (const Explanation &Each : getExplanations())
    if (Each.Code == Code)
      return Each.Fix;
  return "this weft does not know the code; use the one that came with the "
         "plugin";
}

std::vector<Shortfall> weft::getShortfalls(const SourceLoop &Loop, Quality Q) {
  std::vector<Shortfall> All;
  for (const Copy &Each : Loop.Copies) {
    const Lack &Why = Each.Lacks[Q];
    if (Why.Code.empty())
      continue;
    auto Same =
        find_if(All, [&](const Shortfall &S) { return S.Code == Why.Code; });
    if (Same == All.end())
      Same = All.insert(Same, {Why.Code, Why.Cause, getFix(Why.Code)});
    Same->Functions.push_back(demangleSymbol(Each.Symbol));
  }
  if (All.size() == 1 && All.front().Functions.size() == Loop.Copies.size())
    All.front().Functions.clear();
  return All;
}

std::vector<Shortfall> weft::getShortfalls(const SourceLoop &Loop) {
  std::vector<Shortfall> All;
  for (Quality Q : Qualities)
    for (const Shortfall &Each : getShortfalls(Loop, Q))
      if (none_of(All, [&](const Shortfall &S) { return S.Code == Each.Code; }))
        All.push_back(Each);
  return All;
}

std::string weft::describeQuality(const SourceLoop &Loop, Quality Q) {
  Tally Count = Loop.count(Q);
  std::string Text = getName(Q).str();
  if (Count.Good == 0)
    return "not " + Text;
  if (!Count.isAll())
    return Text + " in " + utostr(Count.Good) + " of " + utostr(Count.Total) +
           " copies";
  unsigned Lanes = 0;
  for (const Copy &Each : Loop.Copies)
    Lanes = std::max(Lanes, Each.Lanes);
  if (Q == Vectorized)
    Text += Lanes ? " (" + countOf(Lanes, "lane") + ")" : " (a library call)";
  return Text;
}

StringRef weft::describeAbsence(const SourceLoop &Loop) {
  return Loop.AwaitsLink
             ? "no verdict: its link-time records are missing"
             : "no loop remains: it is unused, folded or fully unrolled";
}

StringRef weft::getLabel(const Note &Remark) {
  return !Remark.isApplied() ? "not done"
         : Remark.IsAdvice   ? "would do"
                             : "done";
}

std::string weft::describePlace(const Place &At) {
  std::string Text = makePrintable(getShownPath(At.Path));
  for (unsigned Number : {At.Line, At.Column})
    if (Number)
      Text += ":" + utostr(Number);
  return Text;
}

std::string weft::countOf(uint64_t Count, StringRef Noun) {
  return utostr(Count) + " " + Noun.str() + (Count == 1 ? "" : "s");
}

bool weft::lacks(const SourceNest &Nest, Quality Q) {
  return any_of(Nest.Loops, [&](const SourceLoop &Loop) {
    return !Loop.Copies.empty() && !Loop.count(Q).isAll();
  });
}

bool weft::isChanged(const SourceNest &Nest) {
  return any_of(Nest.Notes, [](const Note &Each) {
    return Each.isApplied() && !Each.IsAdvice;
  });
}

std::string weft::summarize(const Build &Whole) {
  std::string Text = countOf(Whole.Nests.size(), "nest") + ": " +
                     utostr(count_if(Whole.Nests, isChanged)) +
                     " changed by Weft";
  for (Quality Q : Qualities)
    Text += ", " +
            utostr(count_if(
                Whole.Nests,
                [&](const SourceNest &Nest) { return lacks(Nest, Q); })) +
            " not " + getName(Q).str();
  return Text;
}
