//===- Divider.cpp - Division as a multiplication -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// For N bits, a divisor of magnitude d and l = ceil(log2 d), the multiplier is
/// floor(2^(N+l) / d) + 1 if unsigned and floor(2^(N+l-1) / d) + 1 if signed.
/// Neither fits in its type, so 2^N is taken off, and the dividend is added
/// back to the high half of the product.
///
//===----------------------------------------------------------------------===//

#include "weft/Scalar/Divider.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;
using namespace weft;

static unsigned getWidth(const Value *V) {
  return V->getType()->getScalarSizeInBits();
}

static Value *getNumber(const Value *Like, uint64_t Number) {
  return ConstantInt::get(Like->getType(), Number);
}

static Value *emitLeadingZeros(IRBuilderBase &B, Value *V) {
  return B.CreateBinaryIntrinsic(Intrinsic::ctlz, V, B.getFalse());
}

static Value *emitLowHalf(IRBuilderBase &B, Value *V) {
  return B.CreateAnd(V, APInt::getLowBitsSet(getWidth(V), getWidth(V) / 2));
}

static Value *emitHighHalf(IRBuilderBase &B, Value *V) {
  return B.CreateLShr(V, getWidth(V) / 2);
}

static Value *emitSignMask(IRBuilderBase &B, Value *V) {
  return B.CreateAShr(V, getWidth(V) - 1);
}

/// One step of long division in half words: floor(Rest * 2^(N/2) / D), for
/// Rest < D and D with its top bit set. An estimate from the high half of D is
/// then at most two too large.
static Value *emitDigit(IRBuilderBase &B, Value *Rest, Value *D) {
  Value *Top = emitHighHalf(B, D);
  Value *Estimate = B.CreateUDiv(Rest, Top);
  Value *Left = B.CreateSub(Rest, B.CreateMul(Estimate, Top));
  Left = B.CreateShl(Left, getWidth(D) / 2);
  Value *Owed = B.CreateMul(Estimate, emitLowHalf(B, D));
  Value *Debt = B.CreateBinaryIntrinsic(Intrinsic::usub_sat, Owed, Left);
  for (Value *Covered : {getNumber(D, 0), D}) {
    Value *IsOver = B.CreateICmpUGT(Debt, Covered);
    Estimate = B.CreateSub(Estimate, B.CreateZExt(IsOver, D->getType()));
  }
  return Estimate;
}

/// floor(High * 2^N / D), for High < D.
static Value *emitFraction(IRBuilderBase &B, Value *High, Value *D,
                           bool HasWideDivision) {
  unsigned Width = getWidth(D);
  if (HasWideDivision) {
    Type *Wide = B.getIntNTy(2 * Width);
    Value *Dividend = B.CreateShl(B.CreateZExt(High, Wide), Width);
    return B.CreateTrunc(B.CreateUDiv(Dividend, B.CreateZExt(D, Wide)),
                         D->getType());
  }
  Value *Zeros = emitLeadingZeros(B, D);
  D = B.CreateShl(D, Zeros);
  High = B.CreateShl(High, Zeros);
  Value *First = emitDigit(B, High, D);
  Value *Rest = B.CreateShl(High, Width / 2);
  Rest = B.CreateSub(Rest, B.CreateMul(First, D));
  Value *Second = emitDigit(B, Rest, D);
  return B.CreateOr(B.CreateShl(First, Width / 2), Second);
}

Value *weft::emitSafeMagnitude(IRBuilderBase &B, Value *Divisor,
                               bool IsSigned) {
  if (IsSigned)
    Divisor = B.CreateBinaryIntrinsic(Intrinsic::abs, Divisor, B.getFalse());
  return B.CreateBinaryIntrinsic(Intrinsic::umax, Divisor,
                                 getNumber(Divisor, 1));
}

Divider::Divider(IRBuilderBase &B, Value *Divisor, Form Shape)
    : Shape(Shape), Divisor(Divisor) {
  Value *One = getNumber(Divisor, 1);
  Value *D = emitSafeMagnitude(B, Divisor, Shape.IsSigned);
  Value *Log = B.CreateSub(getNumber(D, getWidth(D)),
                           emitLeadingZeros(B, B.CreateSub(D, One)));
  Value *IsAboveOne = B.CreateBinaryIntrinsic(Intrinsic::umin, Log, One);
  Shift = B.CreateSub(Log, IsAboveOne, "div.shift");
  // 2^(l-1). For d = 1, where the fraction must be zero, so is this.
  Value *High = B.CreateShl(IsAboveOne, Shift);
  if (Shape.IsSigned) {
    Sign = emitSignMask(B, Divisor);
  } else {
    Halving = IsAboveOne;
    // 2^l - d, in two shifts because l may be N.
    High = B.CreateSub(B.CreateShl(B.CreateShl(One, Shift), Halving), D);
  }
  Multiplier = B.CreateAdd(emitFraction(B, High, D, Shape.HasWideDivision), One,
                           "div.multiplier");
}

Value *Divider::emitHighProduct(IRBuilderBase &B, Value *Dividend) const {
  if (Shape.HasWideProduct) {
    unsigned Width = getWidth(Dividend);
    Type *Wide = B.getIntNTy(2 * Width);
    Value *X = B.CreateIntCast(Dividend, Wide, Shape.IsSigned);
    Value *M = B.CreateIntCast(Multiplier, Wide, Shape.IsSigned);
    return B.CreateTrunc(B.CreateLShr(B.CreateMul(X, M), Width),
                         Dividend->getType());
  }
  Value *X0 = emitLowHalf(B, Dividend), *X1 = emitHighHalf(B, Dividend);
  Value *M0 = emitLowHalf(B, Multiplier), *M1 = emitHighHalf(B, Multiplier);
  auto MultiplyAdd = [&](Value *X, Value *M, Value *Carry) {
    return B.CreateAdd(B.CreateMul(X, M), Carry);
  };
  Value *Cross = MultiplyAdd(X1, M0, emitHighHalf(B, B.CreateMul(X0, M0)));
  Value *Middle = MultiplyAdd(X0, M1, emitLowHalf(B, Cross));
  Value *High = MultiplyAdd(X1, M1, emitHighHalf(B, Cross));
  High = B.CreateAdd(High, emitHighHalf(B, Middle));
  if (!Shape.IsSigned)
    return High;
  // Read as unsigned, a negative factor is 2^N too large.
  High = B.CreateSub(High, B.CreateAnd(emitSignMask(B, Dividend), Multiplier));
  return B.CreateSub(High, B.CreateAnd(emitSignMask(B, Multiplier), Dividend));
}

Value *Divider::emitQuotient(IRBuilderBase &B, Value *Dividend) const {
  Value *High = emitHighProduct(B, Dividend);
  if (!Shape.IsSigned) {
    // The sum of the two, halved without overflow.
    Value *Rest = B.CreateLShr(B.CreateSub(Dividend, High), Halving);
    return B.CreateLShr(B.CreateAdd(High, Rest), Shift, "quotient");
  }
  Value *Floor = B.CreateAShr(B.CreateAdd(High, Dividend), Shift);
  Value *Truncated = B.CreateSub(Floor, emitSignMask(B, Dividend));
  return B.CreateSub(B.CreateXor(Truncated, Sign), Sign, "quotient");
}

Value *Divider::emitRemainder(IRBuilderBase &B, Value *Dividend,
                              Value *Quotient) const {
  return B.CreateSub(Dividend, B.CreateMul(Quotient, Divisor), "remainder");
}

static Value *emitBits(IRBuilderBase &B, Value *Float) {
  return B.CreateBitCast(Float, B.getIntNTy(getWidth(Float)));
}

/// Twice the bits of 1.0, which the bits of 2^k and 2^-k add up to.
static APInt getReciprocalSum(const Value *Float) {
  return APFloat::getOne(Float->getType()->getFltSemantics())
      .bitcastToAPInt()
      .shl(1);
}

Value *weft::emitHasExactReciprocal(IRBuilderBase &B, Value *Divisor) {
  unsigned Width = getWidth(Divisor);
  unsigned Fraction = Divisor->getType()->getFPMantissaWidth() - 1;
  Value *Bits =
      B.CreateAnd(emitBits(B, Divisor), APInt::getSignedMaxValue(Width));
  Value *IsWhole =
      B.CreateIsNull(B.CreateAnd(Bits, APInt::getLowBitsSet(Width, Fraction)));
  Value *IsInRange = B.CreateICmpULT(B.CreateSub(Bits, getNumber(Bits, 1)),
                                     B.getInt(getReciprocalSum(Divisor) - 1));
  return B.CreateAnd(IsWhole, IsInRange, "div.exact");
}

Value *weft::emitExactReciprocal(IRBuilderBase &B, Value *Divisor) {
  // Subtracting the sign bit sets it again.
  return B.CreateBitCast(
      B.CreateSub(B.getInt(getReciprocalSum(Divisor)), emitBits(B, Divisor)),
      Divisor->getType(), "reciprocal");
}
