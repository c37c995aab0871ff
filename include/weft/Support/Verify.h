//===- Verify.h - Checks that LLVM makes only with assertions ---*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The LLVM that users have is built without assertions, and in it even
/// verify<loops> does nothing. Under -weft-verify these checks take its place.
///
//===----------------------------------------------------------------------===//

#ifndef WEFT_SUPPORT_VERIFY_H
#define WEFT_SUPPORT_VERIFY_H

namespace llvm {
class DominatorTree;
class Function;
class Loop;
class LoopInfo;
} // namespace llvm

namespace weft {

bool shouldVerify();

/// Names the first that is wrong of \p F and its analyses, which may be null.
/// Returns null if all are right.
const char *findFault(const llvm::Function &F, const llvm::DominatorTree *DT,
                      const llvm::LoopInfo *LI);

/// Under -weft-verify, stops the compiler at what findFault finds.
void verify(const llvm::Function &F, const llvm::DominatorTree *DT,
            const llvm::LoopInfo *LI);

/// Likewise, and also if \p L or a loop inside it is not in LCSSA form.
void verifyClosed(const llvm::Loop &L, const llvm::DominatorTree &DT,
                  const llvm::LoopInfo &LI);

} // namespace weft

#endif // WEFT_SUPPORT_VERIFY_H
