//===- ModelFuzzer.cpp - Any text as a nest -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Target.h"
#include "weft/Model/Text.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace weft;

/// Keeps an input with hard constraints short.
constexpr uint64_t Budget = 20'000;

/// isl's reader leaks tokens at syntax errors. The context's own check remains.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" int __lsan_is_turned_off() { return 1; }

static bool turnOnLeakCheck() {
  const char *Words[] = {"fuzzer", "-weft-verify"};
  return cl::ParseCommandLineOptions(std::size(Words), Words);
}

void test::fuzz(StringRef Input) {
  static const bool ChecksLeaks = turnOnLeakCheck();
  require(ChecksLeaks, "there is no -weft-verify");

  IslContext Isl(Budget);
  Expected<Nest> First = parseNest(Isl, Input);
  if (!First) {
    std::string Message = toString(First.takeError());
    require(StringRef(Message).starts_with("line "), "no place: " + Message);
    return;
  }
  std::string Printed = print(*First);
  Expected<Nest> Second = parseNest(Isl, Printed);
  std::string Again = Second ? print(*Second) : toString(Second.takeError());
  require(Again == Printed || Isl.getOperationsSpent() > Budget - 100,
          "printed as\n" + Printed + "and then as\n" + Again);
}
