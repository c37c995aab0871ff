//===- Baseline.cpp - weft baseline ---------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Commands.h"
#include "Inputs.h"
#include "weft/Report/Lock.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace weft;

cl::SubCommand
    weft::BaselineCommand("baseline",
                          "print the verdicts as a lock file, to be committed");

static cl::list<std::string> Paths(cl::Positional, cl::OneOrMore,
                                   cl::desc("DIR..."),
                                   cl::sub(BaselineCommand));

Expected<int> weft::runBaseline() {
  Expected<Build> Whole = loadCompleteBuild(Paths);
  if (!Whole)
    return Whole.takeError();
  Lock Baseline = makeLock(*Whole);
  // No error, since a link may leave out members of a static library.
  std::set<StringRef> Unlinked;
  for (const LockedLoop &Each : Baseline.Loops)
    if (Each.Loop->AwaitsLink && Unlinked.insert(Each.File).second)
      WithColor::warning(errs(), "weft")
          << "loops of " << Each.File
          << " are left out, since no link-time records cover them\n";
  writeLock(Baseline, outs());
  return ExitHolds;
}
