//===- Summaries.h - The hot paths of callees -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_PROGRAM_CALLS_SUMMARIES_H
#define WEFT_LIB_PROGRAM_CALLS_SUMMARIES_H

#include "Flags.h"
#include "Path.h"
#include <deque>
#include <vector>

namespace weft {

/// Summarizes callees as they are asked for. No function may change meanwhile.
class Summaries {
public:
  explicit Summaries(llvm::FunctionAnalysisManager &AM) : AM(AM), Index(AM) {}

  /// \p Arguments are those of the function that makes the call.
  const Summary &get(llvm::CallBase &Call, KnownArguments Arguments);

  llvm::FunctionAnalysisManager &AM;
  SweepIndex Index;

private:
  const Summary &refuse(Refusal Why);

  using Key = std::pair<const llvm::Function *, std::vector<llvm::Constant *>>;
  std::map<Key, Summary> Known;
  llvm::DenseMap<const llvm::Function *, unsigned> Variants;
  std::deque<Summary> Refusals;
  /// The callees whose summaries are being made.
  llvm::SmallVector<const llvm::Function *, 8> Active;
};

} // namespace weft

#endif // WEFT_LIB_PROGRAM_CALLS_SUMMARIES_H
