//===- HtmlReport.cpp - The report as one page ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "HtmlAssets.h"
#include "Wording.h"
#include "weft/Report/Names.h"
#include "weft/Report/Report.h"
#include "weft/Support/SourceText.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace weft;

/// Of a longer nest, only the lines near its innermost loops are shown.
constexpr unsigned MaxWholeLines = 40, NearLines = 8;

namespace {

/// Everything that does not come from this file goes through here.
struct Escaped {
  StringRef Text;
};

class Page {
public:
  Page(const Build &Whole, raw_ostream &OS) : Whole(Whole), OS(OS) {}
  void print();

private:
  void printFilters();
  void printSource(const SourceNest &Nest);
  void printNote(const Note &Each);
  void printLoop(const SourceLoop &Loop);
  void printNest(const SourceNest &Nest);

  const Build &Whole;
  raw_ostream &OS;
  /// The file of the last nest.
  StringRef OpenPath;
  ErrorOr<SourceText> Source = std::error_code(ENOENT, std::generic_category());
  bool IsStale = false;
};

} // namespace

static raw_ostream &operator<<(raw_ostream &OS, Escaped Value) {
  printHTMLEscaped(makePrintable(Value.Text), OS);
  return OS;
}

static std::set<StringRef> getCodes(const SourceNest &Nest) {
  std::set<StringRef> Codes;
  for (const Note &Each : Nest.Notes)
    Codes.insert(Each.Code);
  for (const SourceLoop &Loop : Nest.Loops)
    for (const Copy &Each : Loop.Copies)
      for (const Lack &Why : Each.Lacks)
        Codes.insert(Why.Code);
  Codes.erase("");
  return Codes;
}

void Page::printFilters() {
  OS << "<form><input type=search name=words aria-label=Search "
        "placeholder='Function, file or text'>\n"
        "<label><input type=checkbox name=tag value=changed> changed by "
        "Weft</label>\n";
  for (Quality Q : Qualities)
    OS << "<label><input type=checkbox name=tag value=not-" << getName(Q)
       << "> not " << getName(Q) << "</label>\n";
  std::map<StringRef, unsigned> Counts;
  for (const SourceNest &Nest : Whole.Nests)
    for (StringRef Code : getCodes(Nest))
      ++Counts[Code];
  OS << "<select name=tag aria-label=Reason><option value=''>any reason";
  for (auto [Code, Count] : Counts)
    OS << "<option value='" << Escaped{Code} << "'>" << Escaped{Code} << " ("
       << Count << ')';
  OS << "</select><output name=count></output></form>\n";
}

void Page::printSource(const SourceNest &Nest) {
  const SourceLoop &Outer = Nest.Loops.front();
  if (Outer.At.Path != OpenPath) {
    OpenPath = Outer.At.Path;
    Source = SourceText::read(OpenPath);
    auto File = Whole.Sources.find(OpenPath);
    IsStale = Source && File != Whole.Sources.end() &&
              !File->second.Hash.empty() &&
              File->second.Hash != Source->getHash();
  }
  if (!Source || IsStale) {
    OS << "<p class=dim>The source "
       << (IsStale ? "has changed since it was compiled." : "cannot be read.")
       << "</p>";
    return;
  }
  std::set<unsigned> Marked;
  unsigned First = Outer.At.Line, Last = Outer.Last.Line;
  for (const SourceLoop &Loop : Nest.Loops)
    if (Loop.IsInnermost) {
      Marked.insert(Loop.At.Line);
      Last = std::max(Last, Source->getLastLine(Loop.At.Line, Loop.At.Column));
    }
  Last = std::min(Last, Source->getLineCount());
  bool WasShown = true;
  for (unsigned Line = First; Line <= Last; ++Line) {
    auto Near = Marked.lower_bound(Line - std::min(Line, NearLines));
    bool IsShown = Last - First < MaxWholeLines || Line == First ||
                   (Near != Marked.end() && *Near <= Line + 2);
    if (IsShown)
      OS << "<div data-line=" << Line
         << (Marked.count(Line) ? " class=loop>" : ">")
         << Escaped{Source->getLine(Line)} << "</div>";
    else if (WasShown)
      OS << "<div class=dim>&hellip;</div>";
    WasShown = IsShown;
  }
}

void Page::printNote(const Note &Each) {
  OS << "<div><p><b class=" << (Each.isApplied() ? "done>" : "dim>")
     << getLabel(Each) << ":</b> " << Escaped{Each.Text} << " <span class=dim>("
     << Escaped{Each.isApplied() ? Each.Pass : Each.Code} << ")</span></p>";
  if (!Each.Conditions.empty())
    OS << "<p class=dim>used " << Escaped{Each.Conditions} << "</p>";
  if (!Each.isApplied())
    OS << "<p><b>fix:</b> " << Escaped{Each.Fix} << "</p>";
  OS << "</div>\n";
}

void Page::printLoop(const SourceLoop &Loop) {
  OS << "<div><p><b>line " << Loop.At.Line << "</b> ";
  if (Loop.Copies.empty())
    OS << "<span class=dim>" << describeAbsence(Loop) << "</span>";
  else
    for (Quality Q : Qualities)
      OS << "<span class='badge " << (Loop.count(Q).isAll() ? "good" : "bad")
         << "'>" << describeQuality(Loop, Q) << "</span> ";
  OS << "</p>";
  for (const Shortfall &Each : getShortfalls(Loop))
    OS << "<p><b>cause:</b> " << Escaped{Each.describe()}
       << "</p><p><b>fix:</b> " << Escaped{Each.Fix} << "</p>";
  OS << "</div>\n";
}

void Page::printNest(const SourceNest &Nest) {
  OS << "<section data-tags='" << Escaped{join(getCodes(Nest), " ")}
     << (isChanged(Nest) ? " changed" : "");
  for (Quality Q : Qualities)
    if (lacks(Nest, Q))
      OS << " not-" << getName(Q);
  OS << "'><h2>" << Escaped{Nest.Function} << " <span class=dim>"
     << Escaped{describePlace(Nest.getPlace())} << "</span>";
  if (Nest.Iterations)
    OS << " <span>" << countOf(*Nest.Iterations, "iteration") << "</span>";
  OS << "</h2>\n<div class=sides><div class=source>";
  printSource(Nest);
  OS << "</div>\n<div class=verdicts>";
  for (const Note &Each : Nest.Notes)
    printNote(Each);
  for (const SourceLoop &Loop : Nest.Loops)
    if (Loop.IsInnermost)
      printLoop(Loop);
  OS << "</div></div></section>\n";
}

void Page::print() {
  OS << "<!DOCTYPE html>\n<html lang=en><meta charset=utf-8>\n"
        "<meta name=viewport content='width=device-width, initial-scale=1'>\n"
        "<title>Weft report</title>\n<style>"
     << HtmlStyle << "</style>\n<header><h1>Weft report</h1><p>"
     << summarize(Whole) << "</p><p class=dim>"
     << Escaped{join(Whole.Compilers, "; ")} << " for "
     << Escaped{join(Whole.CPUs, "; ")} << "</p>";
  for (const Gap &Each : Whole.Gaps)
    OS << "<p class=bad>" << Escaped{Each.Cause} << "; " << Escaped{Each.Fix}
       << "</p>";
  OS << "</header>\n";
  printFilters();
  OS << "<main>\n";
  for (const SourceNest &Nest : Whole.Nests)
    printNest(Nest);
  OS << "</main>\n<script>" << HtmlScript << "</script></html>\n";
}

void weft::printReportAsHtml(const Build &Whole, raw_ostream &OS) {
  Page(Whole, OS).print();
}
