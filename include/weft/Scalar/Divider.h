//===- Divider.h - Division as a multiplication ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Emits the arithmetic that replaces a division by a value known only at run
/// time. After Granlund and Montgomery, "Division by Invariant Integers using
/// Multiplication", PLDI 1994.
///
//===----------------------------------------------------------------------===//

#ifndef WEFT_SCALAR_DIVIDER_H
#define WEFT_SCALAR_DIVIDER_H

namespace llvm {
class IRBuilderBase;
class Value;
} // namespace llvm

namespace weft {

/// A multiplier and shifts for one divisor, of any even width from 8 bits.
class Divider {
public:
  struct Form {
    bool IsSigned = false;
    /// Whether the preparation may divide at twice the width.
    bool HasWideDivision = false;
    /// Whether a quotient may multiply at twice the width. If not, it adds up
    /// four products of half words, which vector units have.
    bool HasWideProduct = true;
  };

  /// Emits the preparation, which has no branch and cannot trap. \p Divisor may
  /// be zero, but neither undef nor poison.
  Divider(llvm::IRBuilderBase &B, llvm::Value *Divisor, Form Shape);

  /// Exact wherever the division is defined, and some value elsewhere.
  /// \p Dividend is used more than once, so it must not be undef.
  llvm::Value *emitQuotient(llvm::IRBuilderBase &B,
                            llvm::Value *Dividend) const;
  llvm::Value *emitRemainder(llvm::IRBuilderBase &B, llvm::Value *Dividend,
                             llvm::Value *Quotient) const;

private:
  llvm::Value *emitHighProduct(llvm::IRBuilderBase &B,
                               llvm::Value *Dividend) const;

  Form Shape;
  llvm::Value *Divisor;
  llvm::Value *Multiplier = nullptr;
  llvm::Value *Shift = nullptr;
  /// Unsigned only: one, or zero for a divisor of one.
  llvm::Value *Halving = nullptr;
  /// Signed only: all ones for a negative divisor.
  llvm::Value *Sign = nullptr;
};

/// The absolute value of \p Divisor as an unsigned number, or one for zero.
llvm::Value *emitSafeMagnitude(llvm::IRBuilderBase &B, llvm::Value *Divisor,
                               bool IsSigned);

/// Whether the float or double \p Divisor is plus or minus a power of two, and
/// both it and its reciprocal are normal numbers.
llvm::Value *emitHasExactReciprocal(llvm::IRBuilderBase &B,
                                    llvm::Value *Divisor);

/// The reciprocal of a \p Divisor that passes the test above.
llvm::Value *emitExactReciprocal(llvm::IRBuilderBase &B, llvm::Value *Divisor);

} // namespace weft

#endif // WEFT_SCALAR_DIVIDER_H
