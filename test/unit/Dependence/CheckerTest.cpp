//===- CheckerTest.cpp - The checker and the storage of scalars -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "RandomNest.h"

using namespace llvm;
using namespace weft;
using namespace weft::test;

static std::string judge(TextNest &T, Schedule Order) {
  auto Verdict = CheckedSchedule::check(T.getDependences(), std::move(Order));
  const auto *Fault = std::get_if<Violation>(&Verdict);
  if (!Fault)
    return "legal";
  if (Fault->Kind == Violation::Malformed)
    return "malformed";
  return (Fault->Kind == Violation::Order ? "order of " : "room for ") +
         T.N.Arrays[Fault->Array].Name;
}

static std::string judge(StringRef Text, StringRef Order) {
  TextNest T(Text);
  return judge(T, T.getSchedule(Order));
}

static std::string inTwoLoops(const std::string &Body) {
  return "for i; for j;" + Body + "; end; end";
}

TEST(Checker, WantsEachInstanceOnce) {
  std::string Text = inTwoLoops("do a[i][j] = $0; do b[i][j] = $0");
  EXPECT_EQ(judge(Text, "j/4 { i { j { S1 S0 } } }"), "legal");
  EXPECT_EQ(judge(Text, "i/8 { i/4 { i { j { S0 S1 } } } }"), "legal");
  for (const char *Order :
       {"", "i { j { S0 } }", "i { j { S0 S1 } } i { j { S1 } }",
        "i { j { S0 S1 } } S2", "i { j { S0 } S1 }", "i { i { S0 S1 } }",
        "i { j { j { S0 S1 } } }", "i { k { S0 S1 } }", "i { j/4 { S0 S1 } }",
        "i { j { i/4 { S0 S1 } } }", "k/4 { i { j { S0 S1 } } }",
        "i { j { S0 S1 } } S2000000000"})
    EXPECT_EQ(judge(Text, Order), "malformed") << Order;
}

TEST(Checker, WantsMembersThatMatchTheBody) {
  TextNest T("for i; do x[i] = $0; do y[i] = $0; end");
  Schedule Missing = T.getSchedule("i { S0 S1 }"), Unsorted = Missing;
  Schedule Extra = T.getSchedule("i { S0 } i { S1 }"), Wrong = Extra;
  Missing[0].Loop.Members.pop_back();
  std::swap(Unsorted[0].Loop.Members[0], Unsorted[0].Loop.Members[1]);
  Extra[0].Loop.Members.push_back({1, 0});
  std::swap(Wrong[0].Loop, Wrong[1].Loop);
  for (const Schedule &Order :
       {Missing, Unsorted, Extra, Wrong, Schedule{ScheduleNode()}})
    EXPECT_EQ(judge(T, Order), "malformed");
}

TEST(Checker, WantsBlocksOfOneShape) {
  std::string Text = inTwoLoops("for k; do a[i][j] = $0; do b[i][j] = $0; end");
  for (const char *Order : {"j/8 { @i/2 { k { i* { j*4 { S0 S1 } } } } }",
                            "j/8 { @i { k { j*4 { S0 S1 } } } }",
                            "@i/2 { j { k { i* { S0 S1 } } } }"})
    EXPECT_EQ(judge(Text, Order), "legal") << Order;
  for (const char *Order :
       {"j/8 { i { k { j*4 { S0 S1 } } } }", "@i { k { j*4 { S0 S1 } } }",
        "j/6 { @i { k { j*4 { S0 S1 } } } }", "@i { j { k { S0 S1 } } }",
        "j/8 { i { k { @j*4 { S0 S1 } } } }", "j { @k { i* { S0 S1 } } }",
        "@j/2 { j { k { i* { S0 S1 } } } }",
        "j { k { @i/2 { i* { S0 S1 } } } }",
        "j/8 { @i { j*4 { k { S0 S1 } } } }",
        "j/8 { @i { @k { j*4 { S0 S1 } } } }",
        "j/8 { @i { k/2 { k { j*4 { S0 S1 } } } } }",
        "j/8 { @i { k { j*4 { S0 } j*4 { S1 } } } }"})
    EXPECT_EQ(judge(Text, Order), "malformed") << Order;
}

TEST(Checker, LetsNoLoopRunBackward) {
  for (const char *Order : {"j { i { S0 } }", "j/4 { i { j { S0 } } }",
                            "i/4 { j/4 { i { j { S0 } } } }"}) {
    EXPECT_EQ(judge(inTwoLoops("do a[i][j] = a[i - 1][j - 1]"), Order),
              "legal");
    EXPECT_EQ(judge(inTwoLoops("do a[i][j] = a[i - 1][j + 1]"), Order),
              "order of a");
  }
}

TEST(Checker, IgnoresPairsThatAnOuterLoopSeparates) {
  EXPECT_EQ(judge(inTwoLoops("do a[i][j] = a[i - 1][j + 1]"),
                  "i { j/4 { j { S0 } } }"),
            "legal");
}

TEST(Checker, ReordersOnlyTrueReductions) {
  const char *Order = "j { i { S0 } }";
  EXPECT_EQ(judge(inTwoLoops("do x[0] = add(x[0], a[j][i])"), Order), "legal");
  EXPECT_EQ(judge(inTwoLoops("do x[0] = fadd(x[0], a[j][i])"), Order),
            "order of x");
  EXPECT_EQ(judge(inTwoLoops("do x[0] = add(x[0], $0); do a[j][i] = x[0]"),
                  "j { i { S0 S1 } }"),
            "order of x");
}

TEST(Checker, KeepsTiedStatementsInOrder) {
  const char *Same = "for i; do x[i] = $0; do y[i] = x[i]; end";
  EXPECT_EQ(judge(Same, "i { S0 } i { S1 }"), "legal");
  EXPECT_EQ(judge(Same, "i { S1 S0 }"), "order of x");
  const char *Ahead = "for i; do x[i] = $0; do y[i] = x[i + 1]; end";
  EXPECT_EQ(judge(Ahead, "i { S1 S0 }"), "legal");
  EXPECT_EQ(judge(Ahead, "i { S1 } i { S0 }"), "legal");
  EXPECT_EQ(judge(Ahead, "i { S0 } i { S1 }"), "order of x");
  EXPECT_EQ(judge(Ahead, "i/4 { i { S0 } i { S1 } }"), "order of x");
}

TEST(Checker, FusesOnlyWhatIsReady) {
  const std::string First = "for i; do x[i] = $0; end;";
  EXPECT_EQ(judge(First + "for j; do y[j] = x[j - 1]; end", "i+j { S0 S1 }"),
            "legal");
  EXPECT_EQ(judge(First + "for j; do y[j] = x[j + 1]; end", "i+j { S0 S1 }"),
            "order of x");
}

TEST(Checker, AcceptsNothingIllegalWhereverTheBudgetEnds) {
  std::string Text =
      TextNest::getText(inTwoLoops("do a[i][j] = a[i - 1][j + 1]"));
  for (uint64_t Budget = 1;; Budget += 7) {
    IslContext Isl(AmpleBudget);
    Nest N = cantFail(parseNest(Isl, Text));
    isl_ctx_reset_operations(Isl.get());
    isl_ctx_set_max_operations(Isl.get(), Budget);
    Dependences Deps(N);
    auto Verdict =
        CheckedSchedule::check(Deps, {interchange(getSourceSchedule(N)[0], 1)});
    ASSERT_TRUE(std::holds_alternative<Violation>(Verdict)) << Budget;
    if (!Isl.hasFailed())
      break;
  }
}

static constexpr const char *ColumnSums =
    "scalar s 8 rank 1; for i; do s = $0; for j; do s = fadd(s, a[j][i]); end;"
    "do x[i] = s; end";

static std::string inStrips(uint64_t Size) {
  return "i/" + utostr(Size) + " { i { S0 } j { i { S1 } } i { S2 } }";
}

TEST(Checker, LimitsTheStack) {
  uint64_t Most = (limits::StackBytes - BufferAlignment) / 8;
  EXPECT_EQ(judge(ColumnSums, inStrips(Most)), "legal");
  EXPECT_EQ(judge(ColumnSums, inStrips(Most + 1)), "room for s");
  EXPECT_EQ(judge(ColumnSums, "i { S0 } j { i { S1 } } i { S2 }"),
            "room for s");
}

TEST(Storage, AddsUpAllScalars) {
  TextNest T("scalar s 8 rank 1; scalar t 8 rank 1");
  std::vector<ScalarStorage> Storage(T.N.Arrays.size());
  Storage[T.getArray("s")].Cells = {limits::StackBytes / 16};
  EXPECT_FALSE(findOversized(T.N, Storage));
  Storage[T.getArray("t")] = Storage[T.getArray("s")];
  EXPECT_EQ(findOversized(T.N, Storage), T.getArray("t"));
}

TEST(Storage, LeavesRoomForAPanel) {
  TextNest T("scalar s 8 rank 1");
  std::vector<ScalarStorage> Storage(T.N.Arrays.size());
  Storage[T.getArray("s")].Cells = {limits::StackBytes / 16};
  EXPECT_FALSE(findOversized(T.N, Storage, limits::StackBytes / 4));
  EXPECT_TRUE(findOversized(T.N, Storage, limits::StackBytes / 2));
  Storage[T.getArray("s")].Cells = {1U << 31, 1U << 30};
  EXPECT_TRUE(findOversized(T.N, Storage));
}

TEST(Storage, NeedsALoopOverTheSameIndexOfEachUser) {
  TextNest T("scalar s 8 rank 2;" +
             inTwoLoops("do s = a[i][j]; do b[i][j] = s"));
  Schedule Order = T.getSchedule("i { j { S0 S1 } }");
  std::swap(Order[0].Loop.Members[1].Dim, Order[0].Body[0].Loop.Members[1].Dim);
  EXPECT_FALSE(
      getStorage(T.getDependences(), Order)[T.getArray("s")].isBounded());
}

TEST(Storage, HasACellForEachElementThatIsAlive) {
  TextNest T("scalar s 8 rank 2;" +
             inTwoLoops("do s = a[i][j]; do b[i][j] = s"));
  auto Count = [&](StringRef Order) {
    return getStorage(T.getDependences(), T.getSchedule(Order))[T.getArray("s")]
        .getCellCount();
  };
  EXPECT_EQ(Count("j { i { S0 S1 } }"), 1U);
  EXPECT_EQ(Count("i/3 { j/5 { i { j { S0 S1 } } } }"), 1U);
  EXPECT_EQ(Count("i { j/5 { j { S0 } j { S1 } } }"), 5U);
  EXPECT_EQ(Count("i/3 { j/5 { i { j { S0 } } j { i { S1 } } } }"), 15U);
  EXPECT_EQ(Count("i { j { S0 } j { S1 } }"), 0U);
}

TEST(Storage, StopsAtALoopThatIsNotTheScalars) {
  TextNest T("scalar s 8 rank 1;" +
             inTwoLoops("do s = fadd(s, a[i][j]); do b[i][j] = s"));
  EXPECT_EQ(judge(T, T.getSchedule("i { j { S0 S1 } }")), "legal");
  EXPECT_EQ(judge(T, T.getSchedule("j { i { S0 S1 } }")), "room for s");
}

/// For each access of each instance, in a fixed order, the instance that last
/// wrote its element and, for a write, those that have read it since. Two
/// orders agree on this exactly if they agree on every conflicting pair.
static auto trace(const Nest &N, ArrayRef<Point> Instances) {
  using Element = std::vector<int64_t>;
  std::map<Element, std::set<Point>> Writer, Readers;
  std::map<Point, std::vector<std::set<Point>>> Seen;
  for (const Point &P : Instances)
    for (const AccessUse &Use : N.getAccesses(N.Statements[P.first])) {
      Element At = {Use.Element.Array};
      for (const Polynomial &Subscript : Use.Element.Subscripts)
        At.push_back(
            Subscript.evaluate([&](Variable V) { return P.second[V.Index]; }));
      for (unsigned Byte = 0; Byte < Use.Element.Bytes;
           Byte += N.Arrays[Use.Element.Array].Unit, ++At.back()) {
        Seen[P].push_back(Writer[At]);
        if (Use.IsWrite) {
          Seen[P].push_back(std::exchange(Readers[At], {}));
          Writer[At] = {P};
        } else {
          Readers[At].insert(P);
        }
      }
    }
  return Seen;
}

TEST(Checker, AgreesWithRunningEveryInstance) {
  unsigned Accepted = 0, Rejected = 0;
  for (unsigned Seed = 0; Seed < 120; ++Seed) {
    RandomNest Random(Seed);
    TextNest T(Random.Text);
    Schedule Source = getSourceSchedule(T.N);
    for (unsigned Attempt = 0; Attempt < 4; ++Attempt) {
      Schedule Order = Random.makeSchedule();
      std::string Name = print(T.N, Order), Verdict = judge(T, Order);
      SCOPED_TRACE(Random.Text + "\n" + Name);
      ASSERT_NE(Verdict, "malformed");
      bool IsSame = true;
      for (int64_t Size = 1; IsSame && Size <= RandomNest::MaxSize; ++Size)
        IsSame = trace(T.N, Random.run(Source, Size)) ==
                 trace(T.N, Random.run(Order, Size));
      // Only of tiles does the checker ask more than is needed.
      if (!IsSame || !StringRef(Name).contains('/')) {
        ASSERT_EQ(Verdict == "legal", IsSame);
      }
      ++(Verdict == "legal" ? Accepted : Rejected);
    }
  }
  EXPECT_GE(Accepted, 80U);
  EXPECT_GE(Rejected, 80U);
}
