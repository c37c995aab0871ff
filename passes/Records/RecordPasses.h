//===- RecordPasses.h - Passes that describe a compilation ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_PASSES_RECORDS_RECORDPASSES_H
#define WEFT_PASSES_RECORDS_RECORDPASSES_H

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace weft {

/// Adds to the default pipelines the passes that write what the weft program
/// reads. They change nothing, and do nothing unless someone listens.
void registerRecordPasses(llvm::PassBuilder &Builder);

} // namespace weft

#endif // WEFT_PASSES_RECORDS_RECORDPASSES_H
