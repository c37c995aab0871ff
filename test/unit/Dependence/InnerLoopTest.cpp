//===- InnerLoopTest.cpp - Elements relayed in registers ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Dependence/InnerLoop.h"
#include "TextNest.h"

using namespace llvm;
using namespace weft;
using namespace weft::test;

static size_t countRelays(const std::string &Body) {
  TextNest T("for i; for j;" + Body + "; end; end");
  auto Checked = std::get<CheckedSchedule>(
      CheckedSchedule::check(T.getDependences(), getSourceSchedule(T.N)));
  const ScheduleNode &Outer = Checked.getOrder()[0];
  return analyzeInnerLoop(Checked, Outer.Body[0], {&Outer.Loop}).Relays.size();
}

static const std::string Recurrence = "do a[i][j] = fop(a[i][j - 1]);";

TEST(Relay, PassesAnElementToTheNextIterationOnly) {
  EXPECT_EQ(countRelays(Recurrence + "do x[j] = $0"), 1U);
  EXPECT_EQ(countRelays("do a[i][j] = fop(a[i][j - 2])"), 0U);
}

TEST(Relay, NoOtherReadMayReachTheElement) {
  EXPECT_EQ(countRelays(Recurrence + "do x[j] = a[i - 1][j]"), 1U);
  EXPECT_EQ(countRelays(Recurrence + "do x[j] = a[j][i]"), 0U);
  EXPECT_EQ(countRelays(Recurrence + "do x[j] = a[i][j - 1]:16"), 0U);
}

TEST(Relay, NoOtherStoreMayGoToTheArray) {
  EXPECT_EQ(countRelays(Recurrence + "do a[i][j] = $0 if op(x[j])"), 1U);
  EXPECT_EQ(countRelays(Recurrence + "do a[i][j - 1] = $0 if op(x[j])"), 0U);
}
