//===- PlannerTest.cpp - The choice of a schedule -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Plan/Planner.h"
#include "TextNest.h"

using namespace llvm;
using namespace weft;
using namespace weft::test;

constexpr unsigned VectorBits = 256;

static OrRefusal<Plan> getPlan(TextNest &T, const NestOptions &Options = {}) {
  return makePlan(T.getDependences(), Machine({VectorBits}, Options), Options);
}

/// The schedule, or the code of the refusal.
static std::string plan(StringRef Text, const NestOptions &Options = {}) {
  TextNest T(Text);
  OrRefusal<Plan> Planned = getPlan(T, Options);
  return Planned
             ? print(Planned->Checked.getNest(), Planned->Checked.getOrder())
             : getReasonText(Planned.getRefusal().Why).Code.str();
}

static NestOptions allow(StepSet Steps, bool Force = false) {
  NestOptions Options;
  Options.Allowed = Options.Goal = Steps;
  Options.Force = Force;
  return Options;
}

static std::string byColumns(const std::string &Statement) {
  return "for j; for i; do " + Statement + "; end; end";
}

static std::string getProduct(StringRef Loops) {
  std::string Text;
  for (char Loop : Loops)
    Text += std::string("for ") + Loop + ";";
  return Text + "do c[i][j] = fma(a[i][k], b[k][j], c[i][j]); end; end; end";
}

TEST(Planner, WalksAlongRows) {
  TextNest T(byColumns("a[i][j] = fop(b[i][j])"));
  OrRefusal<Plan> Planned = getPlan(T);
  ASSERT_TRUE(Planned);
  EXPECT_EQ(print(T.N, Planned->Checked.getOrder()), "i { j { S0 } }");
  EXPECT_TRUE(Planned->Steps == StepSet{Step::Interchange});
  EXPECT_GT(Planned->Gain, 2);
}

TEST(Planner, LeavesAGoodOrderAlone) {
  EXPECT_EQ(plan("for i; for j; do a[i][j] = b[i][j]; end; end"), "no-gain");
}

TEST(Planner, GivesEveryOrderOfAProductTheSamePlan) {
  std::string Best = plan(getProduct("ijk"));
  EXPECT_TRUE(StringRef(Best).contains("k { i* { j*4 { S0 }")) << Best;
  for (const char *Loops : {"jik", "jki", "kji"})
    EXPECT_EQ(plan(getProduct(Loops)), Best) << Loops;
  // These walk along rows already, so the gain need not be clear.
  for (const char *Loops : {"ikj", "kij"}) {
    std::string Order = plan(getProduct(Loops));
    EXPECT_TRUE(Order == Best || Order == "no-gain") << Order;
  }
}

TEST(Planner, TilesATransposition) {
  TextNest T(byColumns("a[i][j] = b[j][i]"));
  T.N.Parameters[0].Estimate = 4000;
  OrRefusal<Plan> Planned = getPlan(T);
  ASSERT_TRUE(Planned);
  EXPECT_TRUE(Planned->Steps.contains(Step::Tile));
}

TEST(Planner, UsesOnlyTheStepsThatAreAllowed) {
  std::string Order = plan(getProduct("jki"), allow({Step::Interchange}));
  EXPECT_TRUE(Order == "i { k { j { S0 } } }" ||
              Order == "k { i { j { S0 } } }")
      << Order;
  EXPECT_EQ(plan(getProduct("jki"), allow({Step::Fuse})), "no-gain");
}

TEST(Planner, DistributesInOrderToInterchange) {
  std::string Order = plan("for i; do x[i] = $0; for j;"
                           "do x[i] = fadd(x[i], a[j][i]); end; end",
                           allow({Step::Interchange, Step::Distribute}));
  EXPECT_EQ(Order, "i { S0 } j { i { S1 } }");
}

TEST(Planner, FusesLoopsThatShareData) {
  auto IsFused = [](const std::string &Read) {
    TextNest T("for i; do y[i] = fop(x[i]); end;"
               "for j; do z[j] = fadd(x[j], " +
               Read + "); end");
    T.N.Parameters[0].Estimate = 10'000'000;
    OrRefusal<Plan> Planned = getPlan(T);
    return Planned && Planned->Steps.contains(Step::Fuse);
  };
  EXPECT_TRUE(IsFused("y[j]"));
  EXPECT_TRUE(IsFused("y[j + 1]"));
  EXPECT_FALSE(IsFused("y[n - 1 - j]"));
}

TEST(Planner, FusesPastOnlyIndependentCode) {
  auto Around = [](const std::string &Between) {
    return plan("for i; do x[i] = $0; end; do z[0] = " + Between +
                    "; for i; do y[i] = op(x[i], z[0]); end",
                allow({Step::Fuse}, true));
  };
  EXPECT_EQ(Around("$1"), "S1 i { S0 S2 }");
  EXPECT_EQ(Around("x[5]"), "no-gain");
}

TEST(Planner, ForcesOnlyWhatIsLegal) {
  NestOptions Options = allow({Step::Distribute}, true);
  EXPECT_EQ(plan("for i; do x[i] = z[i - 1]; do y[i] = x[i]; end", Options),
            "i { S0 } i { S1 }");
  EXPECT_EQ(plan("for i; do x[i] = y[i - 1]; do y[i] = x[i]; end", Options),
            "no-gain");
}

TEST(Planner, KeepsTheSourceOrderForARoundTrip) {
  NestOptions Options;
  Options.RoundTrip = true;
  EXPECT_EQ(plan(getProduct("jki"), Options), "j { k { i { S0 } } }");
}

TEST(Planner, AsksForALongInnerLoop) {
  TextNest T(byColumns("a[i][j] = fop(b[i][j])"));
  OrRefusal<Plan> Planned = getPlan(T);
  ASSERT_TRUE(Planned);
  EXPECT_EQ(
      getMinimum(T.N.getUniverse(0).intersect_params(Planned->Worth.Sizes),
                 T.N.toAff(Polynomial::parameter(0), 0)),
      MinimumInnerTrips);
  EXPECT_EQ(Planned->Worth.Work, MinimumWork);
  EXPECT_EQ(Planned->LongLoops,
            (decltype(Plan::LongLoops){{0, MinimumInnerTrips}}));
}

TEST(Planner, HasNoPlanWhereverTheBudgetEnds) {
  for (uint64_t Budget = 1;; Budget += Budget / 8 + 1) {
    TextNest T(getProduct("jki"));
    isl_ctx_reset_operations(T.Isl.get());
    isl_ctx_set_max_operations(T.Isl.get(), Budget);
    bool HasPlan = bool(getPlan(T));
    ASSERT_NE(HasPlan, T.Isl.hasFailed()) << Budget;
    if (HasPlan)
      break;
  }
}

TEST(Planner, NamesTheObstacle) {
  auto Find = [](const std::string &Text) {
    TextNest T(Text);
    std::optional<Obstacle> InWay =
        findObstacle(T.getDependences(), Machine({VectorBits}, {}), {});
    return InWay ? getReasonText(InWay->Why).Code.str() : "none";
  };
  EXPECT_EQ(Find(byColumns("a[i][j] = a[i + 1][j - 1]")), "dependence");
  EXPECT_EQ(Find("result r 8;" + byColumns("r = fadd(r, a[i][j])")),
            "float-sum-order");
  EXPECT_EQ(Find("result r 8;" + byColumns("r = op(r, a[i][j])")),
            "scalar-carried");
  EXPECT_EQ(Find("errno e 4;" + byColumns("a[i][j] = op(b[i][j]) sets e")),
            "errno-order");
  EXPECT_EQ(Find("for i; for j; do a[i][j] = a[i - 1][j + 1]; end; end"),
            "none");
}

TEST(Planner, NamesTheStepsOfASchedule) {
  TextNest T("for i; for j; do a[i][j] = $0; do b[i][j] = $0; end; end;"
             "for i; do x[i] = $0; end");
  const std::pair<const char *, StepSet> Cases[] = {
      {"i { j { S0 S1 } } i { S2 }", {}},
      {"j { i { S0 S1 } } i { S2 }", {Step::Interchange}},
      {"i { j { S0 } j { S1 } } i { S2 }", {Step::Distribute}},
      {"i { j { S0 S1 } S2 }", {Step::Fuse}},
      {"j/4 { i { j { S0 S1 } } } i { S2 }", {Step::Tile}}};
  for (auto [Order, Steps] : Cases)
    EXPECT_TRUE(getSteps(T.N, T.getSchedule(Order)) == Steps) << Order;
}
