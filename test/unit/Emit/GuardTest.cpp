//===- GuardTest.cpp - Formulas, and guards on concrete values ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Emit/Guard.h"
#include "Evaluator.h"
#include "TextNest.h"
#include "weft/Transform/MapToDestination.h"

using namespace llvm;
using namespace weft;
using namespace weft::test;

TEST(Formula, FoldsWhatIsTrivial) {
  Formula P(Formula::Parameter, 0, 100);
  for (const Formula &Same :
       {P + 0, 0 + P, P - 0, P * 1, 1 * P, Formula::make(Formula::Min, {P})})
    EXPECT_EQ(Same.Kind, Formula::Parameter);
  EXPECT_EQ((P * 0).Kind, Formula::Constant);
  EXPECT_EQ((0 - P).Kind, Formula::Sub);
}

TEST(Formula, KnowsWhereItMayOverflow) {
  Formula P(Formula::Parameter, 0, 0x1p30);
  EXPECT_FALSE((P * P + P).mayOverflowAnywhere());
  EXPECT_TRUE((P * P * 8).mayOverflow());
  EXPECT_TRUE((P * P * 4 - P * P * -4).mayOverflow());
  Formula Rest = Formula::make(Formula::Rem, {P * P * P, 8}) + 1;
  EXPECT_FALSE(Rest.mayOverflow());
  EXPECT_TRUE(Rest.mayOverflowAnywhere());
}

TEST(Formula, ComputesWhatIslMeans) {
  TextNest T("");
  isl::ast_build Build =
      isl::ast_build::from_context(T.N.getUniverse(0).params());
  isl::pw_aff Function(T.Isl.get(), "[n] -> { [(floor(n/3))] : n < 2;"
                                    "[(n mod 4 - 2n)] : n >= 2 }");
  std::optional<Formula> F = Formula::from(T.N, Build.expr_from(Function));
  ASSERT_TRUE(F);
  for (auto [Size, Value] : {std::pair(-4, -2), {-3, -1}, {1, 0}, {7, -11}})
    EXPECT_EQ(Evaluator{{Size}}.evaluate(*F), Value);
  EXPECT_FALSE(Formula::from(T.N, isl::ast_expr()));
}

namespace {

struct GuardedNest : TextNest {
  using TextNest::TextNest;

  std::variant<Guard, NoGuard> make() const {
    return makeGuard(N, Worth, AddressBits);
  }

  /// Arrays that \p Places leaves out lie far from all others.
  bool passes(std::vector<int64_t> Parameters,
              const std::map<std::string, int64_t> &Places = {}) const {
    Evaluator Values{std::move(Parameters)};
    for (auto [Id, A] : enumerate(N.Arrays))
      Values.Addresses.push_back(Places.count(A.Name) ? Places.at(A.Name)
                                                      : int64_t(Id + 1) << 48);
    Guard Test = std::get<Guard>(make());
    return all_of(Test.Stages, [&](const Guard::Stage &Stage) {
      return Values.evaluate(Stage.Test) && !Values.HasOverflowed;
    });
  }

  Threshold Worth{N.getUniverse(0).params()};
  unsigned AddressBits = 64;
};

} // namespace

TEST(Guard, SeesOneSharedByte) {
  GuardedNest T("for i; do x[i] = y[i]; end");
  for (int64_t Gap : {-80, -79, 0, 79, 80})
    EXPECT_EQ(T.passes({10}, {{"x", 1000}, {"y", 1000 + Gap}}),
              std::abs(Gap) == 80)
        << Gap;
}

TEST(Guard, CoversDownwardAndWideAccesses) {
  GuardedNest T("for i; do x[-i]:16 = y[0]; end");
  for (auto [Place, IsApart] :
       {std::pair(920, true), {921, false}, {1015, false}, {1016, true}})
    EXPECT_EQ(T.passes({10}, {{"x", 1000}, {"y", Place}}), IsApart) << Place;
}

TEST(Guard, CoversAStatementThatRunsAlone) {
  GuardedNest T("for i; do x[i] = y[0]; end; do x[5] = y[0]");
  for (int64_t Size : {-3, 0, 1})
    EXPECT_FALSE(T.passes({Size}, {{"x", 0}, {"y", 40}})) << Size;
  EXPECT_TRUE(T.passes({1}, {{"x", 0}, {"y", 48}}));
}

TEST(Guard, TestsOnlyPairsThatMatter) {
  GuardedNest T("disjoint x z; for i; do x[i] = op(y[i], z[i]); end");
  EXPECT_EQ(std::get<Guard>(T.make()).Separated,
            (std::vector{std::pair(T.getArray("x"), T.getArray("y"))}));
  EXPECT_TRUE(T.passes({10}, {{"y", 0}, {"z", 0}}));
}

// Storing an element back does nothing only if no other store reached it.
TEST(Guard, CoversACopyThatMappingDrops) {
  GuardedNest T("scalar s 8 rank 1; for i; do s = x[i];"
                "for k; do s = fadd(s, a[k][i]) where i < 5; end;"
                "do y[i] = $0; do x[i] = s; end");
  mapScalarsToDestinations(T.N);
  EXPECT_TRUE(T.passes({10}, {{"x", 0}, {"y", 80}}));
  EXPECT_FALSE(T.passes({10}, {{"x", 0}, {"y", 40}}));
}

TEST(Guard, KeepsWrittenRowsApart) {
  const std::string Start = "param m; array w 8 strides 8*m, 8; for i; for j;";
  GuardedNest Written(Start + "do w[i][j] = $0; end; end");
  EXPECT_TRUE(Written.passes({10, 10}));
  EXPECT_FALSE(Written.passes({10, 9}));
  GuardedNest Read(Start + "do x[i] = w[i][j]; end; end");
  EXPECT_TRUE(Read.passes({10, 0}));
  EXPECT_FALSE(Read.passes({10, -10}));
}

TEST(Guard, RefusesASubscriptThatAlwaysLeavesItsRow) {
  GuardedNest T("context n > 0; for i; for j; do b[i][j] = b[i][j + 1];"
                "end; end");
  NoGuard Refused = std::get<NoGuard>(T.make());
  EXPECT_EQ(Refused.Why, Reason::SubscriptLeavesRow);
  EXPECT_EQ(Refused.Array, T.getArray("b"));
}

TEST(Guard, TestsTheContextAndTheLimits) {
  GuardedNest T("param m; context n >= 2; for i; do x[i] = $0; end");
  T.N.Parameters[1].Limit = 100;
  EXPECT_TRUE(T.passes({2, 100}));
  EXPECT_TRUE(T.passes({2, -100}));
  EXPECT_FALSE(T.passes({1, 0}));
  EXPECT_FALSE(T.passes({2, 101}));
  EXPECT_FALSE(T.passes({2, INT64_MIN}));
}

TEST(Guard, TestsRanges) {
  GuardedNest T("param m; for i; do x[i] = $0; end");
  Polynomial Value =
      Polynomial::dim(0) * Polynomial::parameter(1) - Polynomial::parameter(0);
  T.N.Ranges.push_back({Value, T.N.Statements[0].Domain, 1, -11, 89});
  EXPECT_TRUE(T.passes({11, 10}));
  EXPECT_FALSE(T.passes({11, 11}));
  EXPECT_FALSE(T.passes({12, 1}));
}

TEST(Guard, FailsWhereOffsetsOverflow) {
  GuardedNest T("param m; array w 8 strides m, 8; for i; do w[i][0] = $0; end");
  T.N.Parameters[1].Limit = int64_t(1) << 48;
  EXPECT_TRUE(T.passes({1025, int64_t(1) << 48}));
  EXPECT_FALSE(T.passes({65537, int64_t(1) << 48}));
}

TEST(Guard, FailsWhereNarrowAddressesWrap) {
  GuardedNest T("for i; do x[i - 1] = $0; end");
  T.AddressBits = 32;
  constexpr int64_t End = int64_t(1) << 32;
  for (auto [Place, Fits] : {std::pair<int64_t, bool>(7, false),
                             {8, true},
                             {End - 72, true},
                             {End - 71, false}})
    EXPECT_EQ(T.passes({10}, {{"x", Place}}), Fits) << Place;
}

TEST(Guard, TurnsSmallSizesAway) {
  GuardedNest T("param m; context n < 100; for i; do x[i] = $0; end");
  T.Worth = {isl::set(T.Isl.get(), "[n, m] -> { : n >= 16 }"),
             {isl::pw_aff(T.Isl.get(), "[n, m] -> { [(n)] }"),
              isl::pw_aff(T.Isl.get(), "[n, m] -> { [(m)] }")},
             512};
  EXPECT_TRUE(T.passes({16, 32}));
  EXPECT_FALSE(T.passes({16, 31}));
  EXPECT_FALSE(T.passes({15, 1000}));
  T.Worth.Sizes = isl::set(T.Isl.get(), "[n, m] -> { : n >= 100 }");
  EXPECT_EQ(std::get<NoGuard>(T.make()).Why, Reason::TooFewIterations);
}

TEST(Guard, LimitsThePairsOfPointers) {
  std::string Text;
  unsigned Count = 0;
  for (; Count * (Count - 1) / 2 <= limits::OverlapTests; ++Count)
    Text += "array p" + utostr(Count) + " 8 strides 8; do p" + utostr(Count) +
            "[0] = $0;";
  GuardedNest T(Text);
  EXPECT_EQ(std::get<NoGuard>(T.make()).Why, Reason::TooManyPointers);
  T.N.Statements.pop_back();
  EXPECT_TRUE(T.passes({0}));
}

TEST(Guard, AllowsNoNegativeStride) {
  GuardedNest T("param m; array w 8 strides 8*m, 8; for i; do x[i] = w[i][0];"
                "end");
  EXPECT_TRUE(T.passes({10, 0}));
  EXPECT_FALSE(T.passes({10, -1}));
}

TEST(Guard, FailsWhereTheSizeOfATemporaryOverflows) {
  GuardedNest T("param m; array w 8 strides m, 8 temporary;"
                "for i; do w[i][0] = $0; end");
  T.N.Parameters[1].Limit = int64_t(1) << 48;
  EXPECT_TRUE(T.passes({1025, int64_t(1) << 48}));
  EXPECT_FALSE(T.passes({65537, int64_t(1) << 48}));
}

static const std::string Tables = "param m; param l; array r 8 strides 16, 8 "
                                  "rows 16; array q 8 strides 16, 8 rows 16;";

TEST(Guard, KeepsStoresFromATable) {
  GuardedNest T(Tables + "for i; do x[i] = r[i][0]; end");
  EXPECT_TRUE(T.passes({10, 0, 0}, {{"r", 1000}, {"x", 1152}}));
  EXPECT_FALSE(T.passes({10, 0, 0}, {{"r", 1000}, {"x", 1151}}));
  T.N.Arrays[T.getArray("r")].Rows->Length = 1;
  EXPECT_TRUE(T.passes({10, 0, 0}, {{"r", 1000}, {"x", 1160}}));
  EXPECT_FALSE(T.passes({10, 0, 0}, {{"r", 1000}, {"x", 1159}}));
}

TEST(Guard, ScansOnlyRowsThatThereAre) {
  GuardedNest T(Tables + "for i; do x[i] = r[i + m][0]; end; do y[0] = $0");
  EXPECT_TRUE(T.passes({10, -1, 0}));
  EXPECT_FALSE(T.passes({0, 0, 0}));
  // The source may stop before it gets to a row below its first.
  T.N.Arrays[T.getArray("r")].MayHitCells = true;
  EXPECT_TRUE(T.passes({10, 0, 0}));
  EXPECT_FALSE(T.passes({10, -1, 0}));
}

// Without iterations the source reads no entry of the table, not even its
// first.
TEST(Guard, ScansNoFixedRowForAnEmptyLoop) {
  GuardedNest T(Tables + "for i; do x[i] = r[0][i]; end; do y[0] = $0");
  EXPECT_TRUE(T.passes({1, 0, 0}));
  EXPECT_FALSE(T.passes({0, 0, 0}));
}

// The scan itself tests no overflow in the ends of what rows must avoid.
TEST(Guard, FailsWhereWhatARowAvoidsWraps) {
  GuardedNest T(Tables + "for i; do r[i][0] = x[i]; end");
  for (const char *Name : {"r", "x"}) {
    EXPECT_TRUE(T.passes({10, 0, 0}, {{Name, INT64_MAX - 1000}})) << Name;
    EXPECT_FALSE(T.passes({10, 0, 0}, {{Name, INT64_MAX - 8}})) << Name;
  }
}

TEST(Guard, LimitsTheOffsetsInARow) {
  GuardedNest T(Tables + "for i; do x[i] = r[i][1024*m]; end");
  constexpr int64_t Most = int64_t(1) << 48;
  T.N.Parameters[1].Limit = Most;
  EXPECT_TRUE(T.passes({10, Most / 4, 0}));
  EXPECT_FALSE(T.passes({10, Most, 0}));
  EXPECT_FALSE(T.passes({10, -Most, 0}));
}

TEST(Guard, KeepsWrittenRowsFromEverythingElse) {
  GuardedNest T(Tables + "for i; do r[i][0] = op(q[i][0], x[i]); end");
  std::vector<RowScan> Scans = std::get<Guard>(T.make()).Scans;
  ASSERT_EQ(Scans.size(), 2U);
  // Both tables, and x.
  EXPECT_EQ(Scans[0].Avoided.size(), 3U);
  EXPECT_EQ(Scans[0].Apart, std::vector{0U});
  EXPECT_EQ(Scans[1].Apart, std::vector{0U});
}

/// The tables in the order of their scans, where '+' joins those that go in
/// step. \p Prepare is given r and q, whose lengths are read in the order q, r.
static std::string orderScans(const std::string &Body,
                              function_ref<void(Array &, Array &)> Prepare) {
  GuardedNest T(Tables + "for i;" + Body + "; end");
  Array &R = T.N.Arrays[T.getArray("r")], &Q = T.N.Arrays[T.getArray("q")];
  Q.Rows->Length = 1;
  R.Rows->Length = 2;
  T.N.Parameters[1].Wave = 1;
  T.N.Parameters[2].Wave = 2;
  T.N.Preloads.resize(2);
  Prepare(R, Q);
  std::variant<Guard, NoGuard> Made = T.make();
  if (std::holds_alternative<NoGuard>(Made))
    return "refused";
  std::string Order;
  for (const RowScan &Scan : std::get<Guard>(Made).Scans)
    Order += (Scan.IsInStep ? "+" : "") + T.N.Arrays[Scan.Array].Name;
  return Order;
}

TEST(Guard, ScansTablesInStepIfTheSourceDoes) {
  auto AsIs = [](Array &, Array &) {};
  EXPECT_EQ(orderScans("do x[i] = op(r[i][0], q[i][0])", AsIs), "q+r");
  EXPECT_EQ(orderScans("do x[i] = op(r[n - 1 - i][0], q[i][0])", AsIs),
            "refused");
  for (std::string Tables :
       {"r[i][0]; do y[i] = q[i][0]", "q[i][0]; do y[i] = r[i][0]"})
    EXPECT_EQ(orderScans("do x[i] = " + Tables + " where i <= 5", AsIs),
              "refused");
}

TEST(Guard, ScansATableOnlyAfterThoseThatMayCutItShort) {
  const std::string Crossed = "do r[i][0] = q[2*i][0]";
  EXPECT_EQ(orderScans(Crossed, [](Array &R, Array &) { R.Rows->Length = {}; }),
            "qr");
  EXPECT_EQ(
      orderScans(Crossed, [](Array &R, Array &) { R.Rows->IsWhole = true; }),
      "rq");
  EXPECT_EQ(orderScans(Crossed,
                       [](Array &, Array &Q) { Q.Rows->IsReadThrough = true; }),
            "qr");
  EXPECT_EQ(orderScans(Crossed,
                       [](Array &R, Array &) { R.Rows->IsReadThrough = true; }),
            "refused");
  EXPECT_EQ(orderScans(Crossed,
                       [](Array &R, Array &Q) {
                         Q.Rows->IsReadThrough = R.Rows->MayHitSizes = true;
                       }),
            "refused");
  EXPECT_EQ(orderScans("do r[i][0] = q[i][0]",
                       [](Array &R, Array &Q) {
                         R.MayHitCells = Q.MayHitCells = true;
                       }),
            "refused");
}

namespace {

/// A nest whose parameter m comes from a read that might fault, and l from a
/// second one.
struct PreloadingNest : GuardedNest {
  explicit PreloadingNest(const std::string &Text)
      : GuardedNest(Tables + "context n > 0;" + Text) {
    N.Parameters[1].Wave = 1;
    N.Parameters[2].Wave = 2;
    N.Preloads.assign(2, {{}, {}, N.Context});
  }

  bool hasGuard() const { return std::holds_alternative<Guard>(make()); }
};

} // namespace

TEST(Guard, ReadsACellOnlyOnceItKnowsThatTheSourceDoes) {
  PreloadingNest T("for i; do x[i] = $0 where i < m; end");
  Guard Made = std::get<Guard>(T.make());
  Evaluator Empty{{0, 5, 5}, std::vector<int64_t>(T.N.Arrays.size())};
  EXPECT_FALSE(all_of(Made.Stages, [&](const Guard::Stage &Stage) {
    return Stage.Preloads > 0 || Empty.evaluate(Stage.Test);
  }));
  T.N.Preloads[0].Runs = isl::set(T.Isl.get(), "[n, m, l] -> { : m > 0 }");
  T.N.Context = T.N.Context.intersect(*T.N.Preloads[0].Runs);
  EXPECT_FALSE(T.hasGuard());
}

TEST(Guard, ReadsACellOnlyOnceTheStoresBeforeItAreTested) {
  auto IsTestedBefore = [](const std::string &Store, unsigned Position) {
    PreloadingNest T("for i; do " + Store + "; end");
    T.N.Preloads[Position].StoredBefore = {T.N.Statements[0].Target.Array};
    return T.hasGuard();
  };
  EXPECT_TRUE(IsTestedBefore("x[i + m] = $0", 1));
  EXPECT_FALSE(IsTestedBefore("x[i + m] = $0", 0));
  EXPECT_FALSE(IsTestedBefore("r[i][0] = $0", 1));
}

TEST(Guard, ReadsACellOnlyOnceTheStridesBeforeItAreTested) {
  for (unsigned Position : {0, 1}) {
    PreloadingNest T("array w 8 strides 8*m, 8; for i; do w[0][i] = $0; end");
    T.N.Preloads[Position].StoredBefore = {T.getArray("w")};
    EXPECT_EQ(T.hasGuard(), Position == 1);
  }
}

TEST(Guard, ReadsACellOnlyOnceTheRangesBeforeItAreTested) {
  for (unsigned Position : {0, 1}) {
    PreloadingNest T("for i; do x[i] = $0; end");
    T.N.Ranges.push_back({Polynomial::dim(0) * Polynomial::parameter(1),
                          T.N.Statements[0].Domain, 1, 0, 100});
    T.N.Preloads[Position].Ranges = {0};
    EXPECT_EQ(T.hasGuard(), Position == 1);
  }
}

// The store might overwrite the end of a row, and so the length that was read.
TEST(Guard, ReadsACellOnlyOnceTheTablesBeforeItAreTested) {
  for (std::string Row : {"i", "i + l"}) {
    PreloadingNest T("for i; do x[i] = r[" + Row + "][0]; end");
    T.N.Arrays[T.getArray("r")].Rows->Length = 1;
    T.N.Preloads[1].StoredBefore = {T.getArray("x")};
    EXPECT_EQ(T.hasGuard(), Row == "i");
  }
}

TEST(Guard, IsRefusedIfATestNeedsMoreThan64Bits) {
  auto HasGuard = [](const std::string &Factor) {
    GuardedNest T("param m; context n < " + Factor + "m; do x[0] = $0");
    return std::holds_alternative<Guard>(T.make());
  };
  EXPECT_TRUE(HasGuard("1000"));
  EXPECT_FALSE(HasGuard("100000000000000000000"));
}

TEST(Guard, IsRefusedWhereverTheBudgetEnds) {
  for (uint64_t Budget = 1;; Budget += Budget / 16 + 1) {
    GuardedNest T("for i; for j; do a[i][j] = b[j][i] where j < i; end; end");
    isl_ctx_reset_operations(T.Isl.get());
    isl_ctx_set_max_operations(T.Isl.get(), Budget);
    bool HasGuard = std::holds_alternative<Guard>(T.make());
    ASSERT_NE(HasGuard, T.Isl.hasFailed()) << Budget;
    if (HasGuard)
      break;
  }
}
