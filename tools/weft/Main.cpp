//===- Main.cpp - The weft program's entry --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Commands.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace weft;

namespace {

/// Each command's file declares its options as members of its subcommand.
struct Command {
  cl::SubCommand &Options;
  /// Returns the exit status. An error is printed, and gives ExitCannotTell.
  Expected<int> (*Run)();
};

} // namespace

static const Command Commands[] = {
    {ReportCommand, runReport},   {BaselineCommand, runBaseline},
    {CheckCommand, runCheck},     {DiffCommand, runDiff},
    {ExplainCommand, runExplain}, {FlagsCommand, runFlags},
};

static void printUsage(raw_ostream &OS) {
  OS << "usage: weft COMMAND [ARGUMENTS]\n\n";
  for (const Command &C : Commands)
    OS << "  " << left_justify(C.Options.getName(), 10)
       << C.Options.getDescription() << '\n';
  OS << "\n'weft COMMAND --help' lists the arguments of a command.\n";
}

int main(int Count, const char **Arguments) {
  InitLLVM Init(Count, Arguments);
  setBugReportMsg("weft crashed; please report this to the Weft project.\n");
  StringRef Name = Count > 1 ? Arguments[1] : "";
  if (Name == "--version") {
    outs() << "weft " WEFT_VERSION ", for LLVM " LLVM_VERSION_STRING "\n";
    return ExitHolds;
  }
  if (is_contained({"help", "--help", "-h"}, Name)) {
    printUsage(outs());
    return ExitHolds;
  }
  const Command *Chosen = find_if(
      Commands, [&](const Command &C) { return C.Options.getName() == Name; });
  if (Chosen == std::end(Commands)) {
    if (!Name.empty())
      WithColor::error(errs(), "weft") << "unknown command '" << Name << "'\n";
    printUsage(errs());
    return ExitCannotTell;
  }
  // Given a stream, the parser returns instead of exiting with 1, which would
  // mean a regression.
  if (!cl::ParseCommandLineOptions(Count, Arguments, "", &errs()))
    return ExitCannotTell;
  Expected<int> Status = Chosen->Run();
  if (Status)
    return *Status;
  handleAllErrors(Status.takeError(), [](const ErrorInfoBase &Failure) {
    WithColor::error(errs(), "weft") << Failure.message() << '\n';
  });
  return ExitCannotTell;
}
