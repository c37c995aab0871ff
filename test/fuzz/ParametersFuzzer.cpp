//===- ParametersFuzzer.cpp - Any text as the parameters of a pass --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Target.h"
#include "passes/LICMPass.h"
#include "passes/PeelPass.h"
#include "passes/UnrollPass.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace weft;

/// What -print-pipeline-passes shows between the brackets, if \p Text is valid.
template <typename Pass, typename Options>
static std::optional<std::string> reprint(StringRef Text) {
  Options Parsed;
  if (errorToBool(Pass::parseParameters(Text, Parsed)))
    return std::nullopt;
  std::string Printed;
  raw_string_ostream OS(Printed);
  Pass(Parsed).printPipeline(OS, nullptr);
  return StringRef(Printed).split('<').second.rtrim('>').str();
}

template <typename Pass, typename Options> static void tryOn(StringRef Input) {
  if (std::optional<std::string> Printed = reprint<Pass, Options>(Input))
    test::require(reprint<Pass, Options>(*Printed) == Printed,
                  "'" + *Printed + "' is not read as it was printed");
}

void test::fuzz(StringRef Input) {
  // A line at a time, so that one seed can serve every pass.
  for (StringRef Line : split(Input, '\n')) {
    tryOn<LICMPass, LICMOptions>(Line);
    tryOn<PeelPass, PeelOptions>(Line);
    tryOn<UnrollPass, UnrollOptions>(Line);
  }
}
