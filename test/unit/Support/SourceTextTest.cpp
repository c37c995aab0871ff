//===- SourceTextTest.cpp - Positions in a source file --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Support/SourceText.h"
#include "llvm/ADT/StringRef.h"
#include "gtest/gtest.h"

using namespace weft;

TEST(SourceText, EndsACallNoEarlierThanItStarts) {
  SourceText Source("f(a,\n);\n", "a.c");
  EXPECT_EQ(Source.getLastLine(1, 1), 2U);
  EXPECT_EQ(Source.getLastLine(2, 1), 2U);
}
