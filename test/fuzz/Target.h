//===- Target.h - What the libFuzzer targets share ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_TEST_FUZZ_TARGET_H
#define WEFT_TEST_FUZZ_TARGET_H

#include "llvm/ADT/Twine.h"

namespace weft::test {

/// Each target defines it.
void fuzz(llvm::StringRef Input);

/// A failure shows when the input that libFuzzer saved is run alone.
void require(bool Holds, const llvm::Twine &Otherwise);

} // namespace weft::test

#endif // WEFT_TEST_FUZZ_TARGET_H
