//===- Updates.h - One store for an element -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_EMIT_UPDATES_H
#define WEFT_EMIT_UPDATES_H

namespace llvm {
class AAResults;
class DominatorTree;
class Loop;
class LoopInfo;
class ScalarEvolution;
} // namespace llvm

namespace weft {

/// Where an iteration of the innermost loop \p L stores an element under a
/// condition and then accesses it again, holds the element in a register and
/// stores it once. Fusion makes such bodies, and a vector load waits long for a
/// masked store. Keeps \p DT and \p LI up to date, and returns whether it
/// changed anything.
bool mergeUpdates(llvm::Loop &L, llvm::DominatorTree &DT, llvm::LoopInfo &LI,
                  llvm::ScalarEvolution &SE, llvm::AAResults &AA);

} // namespace weft

#endif // WEFT_EMIT_UPDATES_H
