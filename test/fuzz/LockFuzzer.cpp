//===- LockFuzzer.cpp - Any text as a lock file ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Target.h"
#include "weft/Report/Lock.h"

using namespace llvm;
using namespace weft;

static std::string toText(const Lock &Baseline) {
  std::string Text;
  raw_string_ostream OS(Text);
  writeLock(Baseline, OS);
  return Text;
}

static bool isSame(const LockedLoop &A, const LockedLoop &B) {
  return A.File == B.File && A.Function == B.Function && A.Body == B.Body &&
         A.getVerdict() == B.getVerdict();
}

void test::fuzz(StringRef Input) {
  Expected<Lock> First = parseLock(Input, "input");
  if (!First) {
    std::string Message = toString(First.takeError());
    require(StringRef(Message).starts_with("input:"), "no place: " + Message);
    return;
  }
  require(isLock(Input), "it parses, but does not count as a lock file");

  std::string Written = toText(*First);
  Expected<Lock> Second = parseLock(Written, "written");
  if (!Second)
    require(false, toString(Second.takeError()) + "\n" + Written);
  require(First->Compilers == Second->Compilers &&
              First->CPUs == Second->CPUs &&
              std::equal(First->Loops.begin(), First->Loops.end(),
                         Second->Loops.begin(), Second->Loops.end(), isSame),
          "written as\n" + Written + "and then as\n" + toText(*Second));
}
