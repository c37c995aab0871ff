//===- Remarks.h - The form of a missed remark ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_SUPPORT_REMARKS_H
#define WEFT_SUPPORT_REMARKS_H

#include "weft/Support/Refusal.h"
#include "llvm/IR/DiagnosticInfo.h"

namespace weft {

/// "<Opening>: <cause>[, at line N]; <fix> (<code>)", at the user's own line
/// for \p Where. The remark is named after the code, and each part is an
/// argument of its own in optimization records. \p Pass must be static.
llvm::OptimizationRemarkMissed makeMissedRemark(const char *Pass,
                                                const llvm::DebugLoc &Where,
                                                const llvm::BasicBlock *Block,
                                                llvm::StringRef Opening,
                                                const Refusal &Refused);

} // namespace weft

#endif // WEFT_SUPPORT_REMARKS_H
