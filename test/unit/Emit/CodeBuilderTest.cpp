//===- CodeBuilderTest.cpp - What the builder may reuse or drop -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Emit/CodeBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace weft;

namespace {

/// Builds a function of two pointers, which may be equal, and a number.
class Builder : public testing::Test {
protected:
  template <typename Kind> int64_t count() const {
    return count_if(instructions(F), IsaPred<Kind>);
  }

  LLVMContext Context;
  Module M{"test", Context};
  Type *Pointer = PointerType::get(Context, 0),
       *Long = Type::getInt64Ty(Context);
  Function *F =
      Function::Create(FunctionType::get(Long, {Pointer, Pointer, Long}, false),
                       GlobalValue::ExternalLinkage, "f", M);
  CodeBuilder Code{BasicBlock::Create(Context, "", F)};
  IRBuilder<> &IR = Code.IR;
  Value *Number = F->getArg(2);
  /// In one array.
  Slot Here{F->getArg(0), Long, Align(8), F},
      There{F->getArg(1), Long, Align(8), F};
  Slot FirstByte{Here.Address, IR.getInt8Ty(), Align(8), F};
};

} // namespace

TEST_F(Builder, ForwardsAStoreOnlyToALoadOfItsType) {
  Code.store(Here, Number);
  EXPECT_EQ(Code.load(Here), Number);
  EXPECT_EQ(Code.load(FirstByte)->getType(), FirstByte.Ty);
}

TEST_F(Builder, DropsAStoreOnlyIfNothingMayHaveReadIt) {
  Code.store(Here, IR.getInt64(1));
  Code.store(Here, IR.getInt64(2));
  EXPECT_EQ(count<StoreInst>(), 1);
  Code.load(There);
  Code.store(Here, IR.getInt64(3));
  EXPECT_EQ(count<StoreInst>(), 2);
}

TEST_F(Builder, KeepsAStoreThatIsPartlyOverwritten) {
  Code.store(Here, Number);
  Code.store(FirstByte, IR.getInt8(0));
  EXPECT_EQ(count<StoreInst>(), 2);
}

// A guard computes with parameters before it knows that they keep their limits.
TEST_F(Builder, LetsArithmeticWrapOnlyInAGuard) {
  Code.Parameters = {Number};
  Formula P(Formula::Parameter, 0, 100);
  Value *Overflow = IR.getFalse();
  EXPECT_FALSE(
      cast<Instruction>(Code.emit(P + 1, &Overflow))->hasNoSignedWrap());
  EXPECT_TRUE(cast<Instruction>(Code.emit(P + 1))->hasNoSignedWrap());
}

TEST_F(Builder, ExpectsALoopWithConstantBoundsToBeUnrolled) {
  Value *One = IR.getInt64(1), *Four = IR.getInt64(4);
  for (Value *Last : {Four, Number})
    Code.emitLoop(One, Last, One, [&](Value *Index) {
      EXPECT_EQ(Code.mayBecomeConstant(*Index), Last == Four);
    });
}

// LLVM may know the outcome of the test from the guard.
TEST_F(Builder, ExpectsAChoiceOfConstantIndicesToBeDecided) {
  Value *Test = IR.CreateIsNeg(Number);
  EXPECT_TRUE(Code.mayBecomeConstant(
      *IR.CreateSelect(Test, IR.getInt64(0), IR.getInt64(4))));
  EXPECT_FALSE(
      Code.mayBecomeConstant(*IR.CreateSelect(Test, IR.getInt64(0), Number)));
  EXPECT_FALSE(Code.mayBecomeConstant(
      *IR.CreateSelect(Test, IR.getInt8(0), IR.getInt8(4))));
}
