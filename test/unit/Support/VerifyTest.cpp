//===- VerifyTest.cpp - Tests of the checks of -weft-verify ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Support/Verify.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace weft;

constexpr const char *Counting = R"(
define i32 @count(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret i32 %next
})";

namespace {

struct Verify : testing::Test {
  LLVMContext Context;
  SMDiagnostic Fault;
  std::unique_ptr<Module> M = parseAssemblyString(Counting, Fault, Context);
  Function &F = *M->begin();
  DominatorTree DT{F};
  LoopInfo LI{DT};
  Loop &L = **LI.begin();

  void split(DominatorTree *Tree, LoopInfo *Loops) {
    SplitBlock(L.getHeader(), L.getHeader()->getTerminator(), Tree, Loops);
  }
  void verifyAndExit() {
    verifyClosed(L, DT, LI);
    std::_Exit(0);
  }
};

} // namespace

TEST_F(Verify, AcceptsUpdatedAnalyses) {
  split(&DT, &LI);
  EXPECT_EQ(findFault(F, &DT, &LI), nullptr);
}

TEST_F(Verify, FindsAStaleDominatorTree) {
  split(nullptr, &LI);
  EXPECT_STREQ(findFault(F, &DT, &LI), "the dominator tree");
}

TEST_F(Verify, FindsStaleLoops) {
  split(&DT, nullptr);
  EXPECT_STREQ(findFault(F, &DT, &LI), "the loop info");
}

TEST_F(Verify, FindsBrokenIR) {
  L.getHeader()->front().setOperand(0, L.getHeader()->front().getOperand(1));
  EXPECT_STREQ(findFault(F, &DT, &LI), "the IR");
}

TEST_F(Verify, StopsAtALoopThatIsNotClosed) {
  EXPECT_DEATH(verifyAndExit(), "broke the LCSSA form of 'count'");
  formLCSSA(L, DT, &LI, nullptr);
  EXPECT_EXIT(verifyAndExit(), testing::ExitedWithCode(0), "");
}
