//===- LongJumps.h - Stores that a longjmp must not lose ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_SUPPORT_LONGJUMPS_H
#define WEFT_SUPPORT_LONGJUMPS_H

namespace llvm {
class Function;
} // namespace llvm

namespace weft {

/// LLVM takes a store through a restrict pointer for dead if each way on from
/// it either overwrites it or ends in a call that does not return, although
/// that may be a longjmp. Stores that leave a loop come into its reach. So a
/// pass that moves them calls this, which makes such calls seem to read the
/// arrays.
void keepStoresBeforeJumps(llvm::Function &F);

} // namespace weft

#endif // WEFT_SUPPORT_LONGJUMPS_H
