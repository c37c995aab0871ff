//===- Explain.cpp - The reason codes, for people -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Report/Explain.h"
#include "weft/Support/Refusal.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace weft;

ArrayRef<Explanation> weft::getExplanations() {
  static const Explanation Table[] = {
#define WEFT_REASON(Name, Code, Cause, Fix, Before, After)                     \
  {Code, Cause, Fix, StringRef(Before).trim(), StringRef(After).trim()},
#include "weft/Support/Reasons.def"
  };
  return Table;
}

Expected<Explanation> weft::findExplanation(StringRef Code) {
  const Explanation &Nearest =
      *min_element(getExplanations(), [&](const auto &A, const auto &B) {
        return Code.edit_distance(A.Code) < Code.edit_distance(B.Code);
      });
  if (Nearest.Code == Code)
    return Nearest;
  return createStringError("no reason has the code '" + Code +
                           "'; the nearest is '" + Nearest.Code +
                           "', and 'weft explain' lists them all");
}

static std::string getCause(const Explanation &Entry, StringRef Subject) {
  return join(split(Entry.Cause, "%0"), Subject);
}

static void printExample(StringRef Title, StringRef Code, raw_ostream &OS) {
  OS << '\n' << Title << ":\n";
  for (StringRef Line : split(Code, '\n'))
    OS << "    " << Line << '\n';
}

void weft::printExplanationsAsText(ArrayRef<Explanation> Entries,
                                   raw_ostream &OS) {
  if (Entries.size() != 1) {
    for (const Explanation &Entry : Entries)
      OS << left_justify(Entry.Code, 24) << ' ' << getCause(Entry, "X") << '\n';
    return;
  }
  const Explanation &Entry = Entries.front();
  OS << Entry.Code << "\n\nCause: " << getCause(Entry, "X")
     << "\nFix:   " << Entry.Fix << '\n';
  printExample("Before", Entry.Before, OS);
  printExample(Entry.After.starts_with("//") && !Entry.After.contains('\n')
                   ? "After, the same code with"
                   : "After",
               Entry.After, OS);
}

void weft::printExplanationsAsJson(ArrayRef<Explanation> Entries,
                                   raw_ostream &OS) {
  json::Array All;
  for (const Explanation &Entry : Entries)
    All.push_back(json::Object{{"code", Entry.Code},
                               {"cause", getCause(Entry, "X")},
                               {"fix", Entry.Fix},
                               {"before", Entry.Before},
                               {"after", Entry.After}});
  json::OStream(OS, 2).value(std::move(All));
  OS << '\n';
}

void weft::printExplanationsAsMarkdown(ArrayRef<Explanation> Entries,
                                       raw_ostream &OS) {
  OS << "| Code | Cause | Fix |\n| --- | --- | --- |\n";
  for (const Explanation &Entry : Entries)
    OS << "| `" << Entry.Code << "` | " << getCause(Entry, "*X*") << " | "
       << (Entry.Fix == NoFixNeeded ? "" : Entry.Fix) << " |\n";
}
