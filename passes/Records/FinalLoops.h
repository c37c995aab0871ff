//===- FinalLoops.h - Records of the loops that remain --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_PASSES_RECORDS_FINALLOOPS_H
#define WEFT_PASSES_RECORDS_FINALLOOPS_H

#include "RecordWriter.h"

namespace llvm {
class TargetLibraryInfo;
} // namespace llvm

namespace weft {

/// Says of each loop that normally runs in \p F whether it is vectorized and
/// contiguous, and which positions of the source it does the work of.
void recordFinalLoops(llvm::Function &F, llvm::TargetLibraryInfo &TLI,
                      bool IsOptimized, RecordWriter &Out);

} // namespace weft

#endif // WEFT_PASSES_RECORDS_FINALLOOPS_H
