//===- IVSRPass.cpp - The strength reduction pass -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// weft-ivsr replaces multiplications of induction variables by additions, and
/// divisions by a loop-invariant value by multiplications or counters:
///
///     for (i = 0; i < n; i++)        m = multiplier(d);
///       a[i * k] = b[i] / d;    =>   for (i = 0; i < n; i++, a += k)
///                                      *a = high(b[i] * m) >> s;
///
/// 1. Code can be placed before the loop, and what goes there cannot trap,
///    branch on poison or call a library.
/// 2. A loop is copied only if each of its instructions may be duplicated.
/// 3. An index becomes a row and a column only while it neither wraps nor is
///    negative.
/// 4. A variable takes over the exit test only if it cannot repeat a value
///    before the loop ends.
/// 5. A reciprocal replaces a floating-point divisor only if it is exact.
///
/// No memory access or call is added, removed or reordered. The costs and the
/// limits are in docs/passes/ivsr.md.
///
//===----------------------------------------------------------------------===//

#include "IVSRPass.h"
#include "llvm/IR/Function.h"

using namespace llvm;
using namespace weft;

PreservedAnalyses IVSRPass::run(Function &F, FunctionAnalysisManager &AM) {
  return F.hasOptNone() ? PreservedAnalyses::all()
                        : reduceStrength(F, AM, Options);
}

void IVSRPass::printPipeline(raw_ostream &OS,
                             function_ref<StringRef(StringRef)>) {
  OS << IVSRPassName << (Options.Pipeline ? "<pipeline>" : "");
}
