//===- DividerTest.cpp - The emitted division arithmetic ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Runs the instructions that Divider emits through LLVM's constant folder. A
/// division by zero or an oversized shift folds to poison, and fails the test.
///
//===----------------------------------------------------------------------===//

#include "weft/Scalar/Divider.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "gtest/gtest.h"
#include <random>

using namespace llvm;
using namespace weft;

namespace {

/// A function of a divisor and a dividend, with a block for each.
class Program {
public:
  Program(LLVMContext &Context, Type *Ty)
      : M("test", Context),
        F(Function::Create(FunctionType::get(Ty, {Ty, Ty}, false),
                           Function::ExternalLinkage, "f", M)),
        Before(BasicBlock::Create(Context, "", F)),
        Inside(BasicBlock::Create(Context, "", F)) {}

  /// Whether every instruction of \p Block had a proper value.
  bool run(BasicBlock &Block, unsigned Argument, Constant *Input) {
    Values[F->getArg(Argument)] = Input;
    for (Instruction &I : Block) {
      SmallVector<Constant *, 4> Operands;
      for (Value *Operand : I.operands())
        Operands.push_back(get(Operand));
      Constant *Result =
          ConstantFoldInstOperands(&I, Operands, M.getDataLayout());
      if (!isa_and_nonnull<ConstantInt, ConstantFP>(Result))
        return false;
      Values[&I] = Result;
    }
    return true;
  }
  Constant *get(Value *V) const {
    return isa<Constant>(V) ? cast<Constant>(V) : Values.lookup(V);
  }

  Module M;
  Function *F;
  BasicBlock *Before;
  BasicBlock *Inside;

private:
  DenseMap<Value *, Constant *> Values;
};

using Dividends = function_ref<std::vector<APInt>(const APInt &Divisor)>;

/// Signed, with a wide division, with a wide product.
class DividerTest
    : public testing::TestWithParam<std::tuple<bool, bool, bool>> {
protected:
  void check(ArrayRef<APInt> Divisors, Dividends GetDividends);
  void checkEdges(unsigned Width);
  void checkRandom(unsigned Width);
};

} // namespace

void DividerTest::check(ArrayRef<APInt> Divisors, Dividends GetDividends) {
  auto [IsSigned, HasWideDivision, HasWideProduct] = GetParam();
  LLVMContext Context;
  Program P(Context, Type::getIntNTy(Context, Divisors[0].getBitWidth()));
  IRBuilder<> B(P.Before);
  Divider By(B, P.F->getArg(0), {IsSigned, HasWideDivision, HasWideProduct});
  B.SetInsertPoint(P.Inside);
  Value *Quotient = By.emitQuotient(B, P.F->getArg(1));
  Value *Remainder = By.emitRemainder(B, P.F->getArg(1), Quotient);

  for (const APInt &D : Divisors) {
    ASSERT_TRUE(P.run(*P.Before, 0, B.getInt(D))) << D.getZExtValue();
    for (const APInt &N : GetDividends(D)) {
      ASSERT_TRUE(P.run(*P.Inside, 1, B.getInt(N)));
      if (D.isZero() || (IsSigned && D.isAllOnes() && N.isMinSignedValue()))
        continue;
      ASSERT_EQ(P.get(Quotient)->getUniqueInteger().getZExtValue(),
                (IsSigned ? N.sdiv(D) : N.udiv(D)).getZExtValue())
          << N.getZExtValue() << " / " << D.getZExtValue();
      ASSERT_EQ(P.get(Remainder)->getUniqueInteger().getZExtValue(),
                (IsSigned ? N.srem(D) : N.urem(D)).getZExtValue())
          << N.getZExtValue() << " % " << D.getZExtValue();
    }
  }
}

static void addNeighbours(std::vector<APInt> &Numbers, const APInt &Middle) {
  for (const APInt &N : {Middle - 1, Middle, Middle + 1})
    Numbers.insert(Numbers.end(), {N, -N});
}

/// A multiplier that is slightly off shows first at the largest multiples.
static std::vector<APInt> getHardDividends(const APInt &D) {
  unsigned Width = D.getBitWidth();
  std::vector<APInt> Numbers;
  addNeighbours(Numbers, D);
  for (const APInt &Top :
       {APInt::getMaxValue(Width), APInt::getSignedMinValue(Width)}) {
    addNeighbours(Numbers, Top);
    if (!D.isZero())
      addNeighbours(Numbers, Top - Top.urem(Top.isAllOnes() ? D : D.abs()));
  }
  return Numbers;
}

void DividerTest::checkEdges(unsigned Width) {
  std::vector<APInt> Divisors;
  for (unsigned Bit = 0; Bit != Width; ++Bit) {
    addNeighbours(Divisors, APInt::getOneBitSet(Width, Bit));
    // A small high half and a large low one give the worst first estimate.
    APInt Lopsided = APInt::getLowBitsSet(Width, Width / 2);
    Lopsided.setSignBit();
    Divisors.push_back(Lopsided.lshr(Bit));
  }
  // Factors of 2^32 + 1 and 2^64 + 1.
  for (uint64_t Factor : {641, 6700417, 274177})
    addNeighbours(Divisors, APInt(Width, Factor));
  check(Divisors, getHardDividends);
}

void DividerTest::checkRandom(unsigned Width) {
  std::mt19937_64 Random(Width);
  auto Draw = [&] {
    APInt Bits = APInt(64, Random()).zextOrTrunc(Width);
    return Bits.ashr(Random() % Width);
  };
  std::vector<APInt> Divisors(1000);
  for (APInt &D : Divisors)
    D = Draw();
  check(Divisors, [&](const APInt &D) {
    std::vector<APInt> Numbers = getHardDividends(D);
    for (unsigned I = 0; I != 8; ++I)
      Numbers.push_back(Draw());
    return Numbers;
  });
}

TEST_P(DividerTest, EveryPairAt8Bits) {
  std::vector<APInt> All(256);
  for (unsigned I = 0; I != All.size(); ++I)
    All[I] = APInt(8, I);
  check(All, [&](const APInt &) { return All; });
}

TEST_P(DividerTest, EdgesAt32Bits) { checkEdges(32); }
TEST_P(DividerTest, EdgesAt64Bits) { checkEdges(64); }
TEST_P(DividerTest, RandomAt16Bits) { checkRandom(16); }
TEST_P(DividerTest, RandomAt32Bits) { checkRandom(32); }
TEST_P(DividerTest, RandomAt64Bits) { checkRandom(64); }

INSTANTIATE_TEST_SUITE_P(Forms, DividerTest,
                         testing::Combine(testing::Bool(), testing::Bool(),
                                          testing::Bool()));

TEST(ReciprocalTest, EverySignAndExponent) {
  LLVMContext Context;
  for (Type *Ty : {Type::getFloatTy(Context), Type::getDoubleTy(Context)}) {
    Program P(Context, Ty);
    IRBuilder<> B(P.Before);
    Value *IsExact = emitHasExactReciprocal(B, P.F->getArg(0));
    Value *Reciprocal = emitExactReciprocal(B, P.F->getArg(0));
    unsigned Width = Ty->getScalarSizeInBits();
    unsigned Fraction = Ty->getFPMantissaWidth() - 1;
    for (uint64_t Top = 0; Top >> (Width - Fraction) == 0; ++Top)
      for (uint64_t Low : {0ULL, 1ULL, 1ULL << (Fraction - 1)}) {
        APFloat D(Ty->getFltSemantics(), APInt(Width, Top << Fraction | Low));
        APFloat Expected = APFloat::getOne(Ty->getFltSemantics());
        bool HasOne =
            Expected.divide(D, APFloat::rmNearestTiesToEven) == APFloat::opOK &&
            Expected.isNormal() && D.isNormal();
        ASSERT_TRUE(P.run(*P.Before, 0, ConstantFP::get(Ty, D)));
        ASSERT_EQ(P.get(IsExact)->isOneValue(), HasOne) << Top << ' ' << Low;
        ASSERT_TRUE(!HasOne ||
                    P.get(Reciprocal) == ConstantFP::get(Ty, Expected))
            << Top;
      }
  }
}
