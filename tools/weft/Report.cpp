//===- Report.cpp - weft report -------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Report/Report.h"
#include "Commands.h"
#include "Inputs.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace weft;

namespace {
enum Form { Text, Json, Html };
} // namespace

cl::SubCommand
    weft::ReportCommand("report",
                        "show what became of each loop nest, and why");

static cl::list<std::string> Paths(cl::Positional, cl::OneOrMore,
                                   cl::desc("DIR..."), cl::sub(ReportCommand));
static cl::opt<std::string>
    Function("function", cl::value_desc("RE"), cl::sub(ReportCommand),
             cl::desc("Show only functions whose name has a match"));
static cl::opt<Form>
    Format("format", cl::desc("Form of the output"), cl::sub(ReportCommand),
           cl::values(clEnumValN(Text, "text", "for people (the default)"),
                      clEnumValN(Json, "json", "for programs"),
                      clEnumValN(Html, "html", "one page, with the source")));
static cl::opt<std::string> Output("o", cl::value_desc("FILE"), cl::init("-"),
                                   cl::desc("Write to this file"),
                                   cl::sub(ReportCommand));

Expected<int> weft::runReport() {
  Regex Pattern(Function);
  if (std::string Why; !Function.empty() && !Pattern.isValid(Why))
    return createStringError("--function '" + Function +
                             "' is not a regular expression: " + Why);
  Expected<Build> Whole = loadBuild(Paths);
  if (!Whole)
    return Whole.takeError();
  if (Whole->Nests.empty() && !Whole->Gaps.empty())
    return makeError(Whole->Gaps.front());
  for (const Gap &Each : Whole->Gaps)
    WithColor::warning(errs(), "weft") << toString(makeError(Each)) << '\n';
  if (!Function.empty())
    keepFunctions(*Whole, Pattern);
  if (Error Bad = writeToOutput(Output, [&](raw_ostream &OS) {
        (Format == Text   ? printReportAsText
         : Format == Json ? printReportAsJson
                          : printReportAsHtml)(*Whole, OS);
        return Error::success();
      }))
    return Bad;
  return ExitHolds;
}
