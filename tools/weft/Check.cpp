//===- Check.cpp - weft check ---------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Report/Check.h"
#include "Commands.h"
#include "Inputs.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace weft;

namespace {
enum Form { Text, GitHub, Sarif };
} // namespace

cl::SubCommand weft::CheckCommand(
    "check", "fail if a pinned loop or one of the baseline got slower");

static cl::list<std::string> Paths(cl::Positional, cl::OneOrMore,
                                   cl::desc("DIR..."), cl::sub(CheckCommand));
static cl::opt<std::string>
    LockPath("baseline", cl::value_desc("FILE"), cl::init("weft.lock"),
             cl::desc("The lock file; by default weft.lock, if there is one"),
             cl::sub(CheckCommand));
static cl::opt<Form> Format(
    "format", cl::desc("Form of the output"), cl::sub(CheckCommand),
    cl::values(clEnumValN(Text, "text", "for people (the default)"),
               clEnumValN(GitHub, "github", "annotations for GitHub Actions"),
               clEnumValN(Sarif, "sarif", "SARIF 2.1.0")));

Expected<int> weft::runCheck() {
  std::unique_ptr<MemoryBuffer> LockText;
  std::optional<Lock> Baseline;
  if (LockPath.getNumOccurrences() || sys::fs::exists(LockPath)) {
    if (Error Bad = readFile(LockPath).moveInto(LockText))
      return Bad;
    if (Error Bad =
            parseLock(LockText->getBuffer(), LockPath).moveInto(Baseline))
      return Bad;
  }
  Expected<Build> Whole = loadBuild(Paths);
  if (!Whole)
    return Whole.takeError();
  CheckResult Result = check(*Whole, Baseline ? &*Baseline : nullptr, LockPath);
  (Format == Text     ? printCheckAsText
   : Format == GitHub ? printCheckForGitHub
                      : printCheckAsSarif)(Result, outs());
  return Result.count(Finding::Regression)   ? ExitDiffers
         : Result.count(Finding::CannotTell) ? ExitCannotTell
                                             : ExitHolds;
}
