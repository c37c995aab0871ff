//===- Report.cpp - A build, nest by nest ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Report/Report.h"
#include "Wording.h"
#include "weft/Report/Names.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace weft;

/// Rises when a member of the JSON report is removed or changes its meaning.
constexpr int JsonVersion = 1;

void weft::keepFunctions(Build &Whole, const Regex &Pattern) {
  auto HasCopy = [&](const SourceLoop &Loop) {
    return any_of(Loop.Copies, [&](const Copy &Each) {
      return Pattern.match(demangleSymbol(Each.Symbol));
    });
  };
  erase_if(Whole.Nests, [&](const SourceNest &Nest) {
    return !Pattern.match(Nest.Function) && none_of(Nest.Loops, HasCopy);
  });
}

static void printLoop(const SourceLoop &Loop, raw_ostream &OS) {
  OS << "  line " << Loop.At.Line << ": " << Loop.Body << "\n    ";
  if (Loop.Copies.empty()) {
    OS << describeAbsence(Loop) << '\n';
    return;
  }
  OS << describeQuality(Loop, Vectorized) << ", "
     << describeQuality(Loop, Contiguous) << '\n';
  for (const Shortfall &Each : getShortfalls(Loop))
    OS << "    cause: " << Each.describe() << "\n    fix: " << Each.Fix << '\n';
}

void weft::printReportAsText(const Build &Whole, raw_ostream &OS) {
  for (const SourceNest &Nest : Whole.Nests) {
    OS << describePlace(Nest.getPlace()) << ": " << Nest.Function;
    if (Nest.Iterations)
      OS << " (" << countOf(*Nest.Iterations, "iteration") << ')';
    OS << '\n';
    for (const Note &Each : Nest.Notes) {
      OS << "  " << getLabel(Each) << ": " << Each.Text << " ("
         << (Each.isApplied() ? Each.Pass : Each.Code) << ")\n";
      if (!Each.Conditions.empty())
        OS << "    used " << Each.Conditions << '\n';
      if (!Each.isApplied())
        OS << "    fix: " << Each.Fix << '\n';
    }
    for (const SourceLoop &Loop : Nest.Loops)
      if (Loop.IsInnermost)
        printLoop(Loop, OS);
    OS << '\n';
  }
  OS << summarize(Whole) << '\n';
}

static json::Object toJson(const Note &Each) {
  json::Object Entry{{"line", Each.At.Line},
                     {"pass", Each.Pass},
                     {"status", getLabel(Each)},
                     {"text", Each.Text}};
  if (!Each.Conditions.empty())
    Entry["conditions"] = Each.Conditions;
  if (!Each.isApplied()) {
    Entry["code"] = Each.Code;
    Entry["fix"] = Each.Fix;
  }
  return Entry;
}

static json::Object toJson(const SourceLoop &Loop) {
  json::Array Copies, Reasons;
  for (const Copy &Each : Loop.Copies) {
    json::Object Entry{{"function", demangleSymbol(Each.Symbol)},
                       {"lanes", Each.Lanes}};
    for (Quality Q : Qualities)
      Entry[getName(Q)] = Each.Lacks[Q].Code.empty();
    Copies.push_back(std::move(Entry));
  }
  json::Object Entry{{"line", Loop.At.Line},
                     {"column", Loop.At.Column},
                     {"body", Loop.Body},
                     {"copies", std::move(Copies)}};
  for (Quality Q : Qualities) {
    Entry[getName(Q)] =
        Loop.Copies.empty() ? json::Value(nullptr) : Loop.count(Q).isAll();
    for (const Shortfall &Each : getShortfalls(Loop, Q))
      Reasons.push_back(json::Object{{"not", getName(Q)},
                                     {"code", Each.Code},
                                     {"cause", Each.Cause},
                                     {"fix", Each.Fix}});
  }
  Entry["reasons"] = std::move(Reasons);
  return Entry;
}

static json::Object toJson(const SourceNest &Nest) {
  json::Array Notes, Loops;
  for (const Note &Each : Nest.Notes)
    Notes.push_back(toJson(Each));
  for (const SourceLoop &Loop : Nest.Loops)
    if (Loop.IsInnermost)
      Loops.push_back(toJson(Loop));
  const Place &At = Nest.getPlace();
  return json::Object{
      {"file", getShownPath(At.Path)}, {"line", At.Line},
      {"column", At.Column},           {"function", Nest.Function},
      {"iterations", Nest.Iterations}, {"remarks", std::move(Notes)},
      {"loops", std::move(Loops)}};
}

void weft::printReportAsJson(const Build &Whole, raw_ostream &OS) {
  json::OStream Out(OS, 2);
  Out.object([&] {
    Out.attribute("version", JsonVersion);
    Out.attribute("compilers", json::Array(Whole.Compilers));
    Out.attribute("cpus", json::Array(Whole.CPUs));
    Out.attributeArray("gaps", [&] {
      for (const Gap &Each : Whole.Gaps)
        Out.value(json::Object{
            {"code", Each.Code}, {"cause", Each.Cause}, {"fix", Each.Fix}});
    });
    Out.attributeArray("nests", [&] {
      for (const SourceNest &Nest : Whole.Nests)
        Out.value(toJson(Nest));
    });
  });
  OS << '\n';
}
