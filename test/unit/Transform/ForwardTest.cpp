//===- ForwardTest.cpp - Removing temporary arrays ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Transform/Forward.h"
#include "TextNest.h"

using namespace llvm;
using namespace weft;
using namespace weft::test;

static const std::string Arrays = "array t 8 strides 8 temporary; errno e 4;"
                                  "scalar s 8 rank 1; param m;";

static bool isForwarded(const std::string &Text) {
  TextNest T(Arrays + Text);
  return forwardTemporaries(T.N).has_value();
}

/// With a loop that holds \p First, and one that holds \p Second.
static bool isForwarded(const std::string &First, const std::string &Second) {
  return isForwarded("for i;" + First + "; end; for j;" + Second + "; end");
}

TEST(Forward, NeedsTheInstanceThatWroteTheElement) {
  EXPECT_TRUE(isForwarded("do t[2*i] = x[i]", "do y[j] = t[2*j]"));
  EXPECT_FALSE(isForwarded("do t[2*i] = x[i]", "do y[j] = t[j]"));
  EXPECT_TRUE(isForwarded("for i; do t[i] = x[i]; do y[i] = t[i]; end"));
  EXPECT_FALSE(isForwarded("for i; do t[i] = x[i]; do y[i] = t[i - 1]; end"));
}

TEST(Forward, NeedsAWholeElementOfTheSameType) {
  EXPECT_FALSE(isForwarded("do t[i]:16 = $0", "do y[j] = op(t[j]:16)"));
  TextNest T(Arrays + "for i; do t[i] = $0; end; for j; do y[j] = t[j]; end");
  T.N.Statements[0].Target.Type += 1;
  EXPECT_FALSE(forwardTemporaries(T.N));
}

TEST(Forward, NeedsTheElementUnchanged) {
  auto After = [](const std::string &Element) {
    return isForwarded("do t[i] = x[i]", "do y[j] = t[j]; do " + Element);
  };
  EXPECT_TRUE(After("t[j - 1] = $0"));
  EXPECT_FALSE(After("t[j + 1] = $0"));
  EXPECT_TRUE(isForwarded("do t[i] = $0; do t[i] = x[i]", "do y[j] = x[j]"));
  EXPECT_FALSE(
      isForwarded("do t[i - 1] = $0; do t[i] = x[i]", "do y[j] = t[j]"));
}

TEST(Forward, NeedsTheOperandsUnchanged) {
  EXPECT_TRUE(isForwarded("do t[i] = x[i]", "do y[j] = t[j]; do x[j] = $0"));
  EXPECT_FALSE(isForwarded("do t[i] = x[i]", "do x[j] = $0; do y[j] = t[j]"));
  EXPECT_FALSE(isForwarded("do s = x[i]; do t[i] = s", "do y[j] = t[j]"));
  EXPECT_FALSE(isForwarded("do t[i] = s", "do y[j] = t[j]"));
}

TEST(Forward, NeitherRepeatsNorDropsACallThatSetsErrno) {
  for (const char *Reader : {"do y[j] = t[j]", "do y[j] = $0"}) {
    EXPECT_TRUE(isForwarded("do t[i] = call(x[i])", Reader));
    EXPECT_FALSE(isForwarded("do t[i] = call(x[i]) sets e", Reader));
    EXPECT_FALSE(isForwarded("do t[i] = sqrt(x[i])", Reader));
  }
  EXPECT_FALSE(isForwarded("do t[i] = fop(sqrt(x[i]))", "do y[j] = t[j]"));
}

TEST(Forward, ForgetsTheInteriorOfALookUpThatMoves) {
  TextNest T(Arrays + "for i; do t[i] = lookup(index(i)); end;"
                      "for j; do y[j] = t[n - 1 - j]; end");
  T.N.Interiors[T.N[T.N.Statements[0].Value].Origin] = {};
  EXPECT_TRUE(forwardTemporaries(T.N).value().Interiors.empty());
}

TEST(Forward, HasTheGuardTestThatAllWasWritten) {
  TextNest T(Arrays + "for i; do t[i] = x[i] where i < m; end;"
                      "for j; do y[j] = t[j]; end");
  T.N.Context = isl::set(T.Isl.get(), "[n, m] -> { : n > 0 }");
  Nest After = forwardTemporaries(T.N).value();
  EXPECT_TRUE(
      isSubset(After.Context, isl::set(T.Isl.get(), "[n, m] -> { : n <= m }")));
  // It still tests that different subscripts mean different elements.
  EXPECT_EQ(After.Watched.size(), 2U);
}

// "n <= 0 or n <= m" would double the work of every later question to isl.
TEST(Forward, KeepsTheContextInOnePiece) {
  const std::string Text = "for i; do t[i] = x[i] where i < m; end;"
                           "for j; do y[j] = t[j]; end";
  EXPECT_TRUE(isForwarded("context n > 0;" + Text));
  EXPECT_FALSE(isForwarded(Text));
}
