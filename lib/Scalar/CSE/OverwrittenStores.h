//===- OverwrittenStores.h - Stores that nothing can see ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_SCALAR_CSE_OVERWRITTENSTORES_H
#define WEFT_LIB_SCALAR_CSE_OVERWRITTENSTORES_H

#include "llvm/ADT/SmallVector.h"

namespace llvm {
class AAResults;
class BasicBlock;
class StoreInst;
} // namespace llvm

namespace weft::cse {

/// The stores of \p Block that a later one in it covers before anything can
/// read them, leave the block or tell another thread.
llvm::SmallVector<llvm::StoreInst *, 4>
findOverwrittenStores(llvm::BasicBlock &Block, llvm::AAResults &AA);

} // namespace weft::cse

#endif // WEFT_LIB_SCALAR_CSE_OVERWRITTENSTORES_H
