//===- SourceLoops.h - Records of the loops as written --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_PASSES_RECORDS_SOURCELOOPS_H
#define WEFT_PASSES_RECORDS_SOURCELOOPS_H

#include "RecordWriter.h"

namespace weft {

/// Lists the loops of the user's functions, and their calls of library
/// algorithms such as std::transform. \p M is not yet optimized.
void recordSourceLoops(llvm::Module &M, RecordWriter &Out);

/// Says how often each innermost loop ran. It must come before Weft's passes,
/// since the loops that they build have no counts.
void recordHeat(llvm::Function &F, RecordWriter &Out);

} // namespace weft

#endif // WEFT_PASSES_RECORDS_SOURCELOOPS_H
