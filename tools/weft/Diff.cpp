//===- Diff.cpp - weft diff -----------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Report/Diff.h"
#include "Commands.h"
#include "Inputs.h"
#include "llvm/Support/MemoryBuffer.h"
#include <fstream>

using namespace llvm;
using namespace weft;

cl::SubCommand
    weft::DiffCommand("diff", "compare two builds or lock files, loop by loop");

static cl::opt<std::string> OldPath(cl::Positional, cl::Required,
                                    cl::desc("OLD"), cl::sub(DiffCommand));
static cl::opt<std::string> NewPath(cl::Positional, cl::Required,
                                    cl::desc("NEW"), cl::sub(DiffCommand));

namespace {

/// The verdicts refer to one of the other members.
struct Side {
  Error load(const std::string &Path);

  std::unique_ptr<MemoryBuffer> Text;
  Build Whole;
  Lock Verdicts;
};

} // namespace

Error Side::load(const std::string &Path) {
  std::string Start(4096, '\n');
  std::ifstream(Path).read(Start.data(), Start.size());
  if (isLock(Start)) {
    if (Error Bad = readFile(Path).moveInto(Text))
      return Bad;
    return parseLock(Text->getBuffer(), Path).moveInto(Verdicts);
  }
  if (Error Bad = loadCompleteBuild(Path).moveInto(Whole))
    return Bad;
  Verdicts = makeLock(Whole);
  return Error::success();
}

Expected<int> weft::runDiff() {
  Side Old, New;
  if (Error Bad = Old.load(OldPath))
    return Bad;
  if (Error Bad = New.load(NewPath))
    return Bad;
  return printDiff(Old.Verdicts, New.Verdicts, outs()) ? ExitDiffers
                                                       : ExitHolds;
}
