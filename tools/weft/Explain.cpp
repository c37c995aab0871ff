//===- Explain.cpp - weft explain -----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Report/Explain.h"
#include "Commands.h"

using namespace llvm;
using namespace weft;

namespace {
enum Form { Text, Json, Markdown };
} // namespace

cl::SubCommand weft::ExplainCommand(
    "explain", "give the cause and an example of a reason code, or list them");

static cl::opt<std::string> Code(cl::Positional, cl::desc("[CODE]"),
                                 cl::sub(ExplainCommand));
static cl::opt<Form>
    Format("format", cl::desc("Form of the output"), cl::sub(ExplainCommand),
           cl::values(clEnumValN(Text, "text", "for people (the default)"),
                      clEnumValN(Json, "json", "for programs"),
                      clEnumValN(Markdown, "markdown", "as a table")));

Expected<int> weft::runExplain() {
  std::vector<Explanation> Entries = getExplanations();
  if (!Code.empty()) {
    Expected<Explanation> Found = findExplanation(Code);
    if (!Found)
      return Found.takeError();
    Entries = {*Found};
  }
  (Format == Text   ? printExplanationsAsText
   : Format == Json ? printExplanationsAsJson
                    : printExplanationsAsMarkdown)(Entries, outs());
  return ExitHolds;
}
