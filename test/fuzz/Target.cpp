//===- Target.cpp - The entry point of the libFuzzer targets --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Target.h"
#include "llvm/Support/raw_ostream.h"
#include <cstdlib>

using namespace llvm;

void weft::test::require(bool Holds, const Twine &Otherwise) {
  if (Holds)
    return;
  errs() << Otherwise << '\n';
  std::abort();
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  weft::test::fuzz(StringRef(reinterpret_cast<const char *>(Data), Size));
  return 0;
}
