//===- Text.h - The text form of a nest -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// One declaration or statement a line:
///
///     param n estimate 1000
///     array a 8 strides 8*n, 8
///     scalar sum 8 rank 1
///     context n > 0
///     for i
///       for j
///         do sum = fadd(sum, a[i][j]) if $0 where 0 <= i < n and 0 <= j < n
///       end
///     end
///
/// docs/architecture.md has the whole grammar.
///
//===----------------------------------------------------------------------===//

#ifndef WEFT_MODEL_TEXT_H
#define WEFT_MODEL_TEXT_H

#include "weft/Model/Schedule.h"
#include "llvm/Support/Error.h"

namespace weft {

std::string print(const Nest &N);

/// One line, such as "j/64 { i { S0 j { S1 } } }". A loop is named after the
/// index of each member, joined by '+' where the names differ.
std::string print(const Nest &N, const Schedule &Order);

/// The error names the line.
llvm::Expected<Nest> parseNest(IslContext &Isl, llvm::StringRef Text);

} // namespace weft

#endif // WEFT_MODEL_TEXT_H
