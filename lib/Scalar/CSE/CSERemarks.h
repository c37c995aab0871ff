//===- CSERemarks.h - What weft-cse tells the user ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_SCALAR_CSE_CSEREMARKS_H
#define WEFT_LIB_SCALAR_CSE_CSEREMARKS_H

#include "Clobbers.h"
#include "weft/Scalar/CSE.h"
#include <cstdint>

namespace weft::cse {

enum class Rewrite : uint8_t {
  Dead,
  Simplified,
  Repeated,
  LoadReused,
  StoreForwarded,
  CallReused,
  NoOpStore,
  OverwrittenStore,
  RecurrenceMerged
};

/// Accesses, calls and recurrences get a remark each. Arithmetic is too
/// plentiful for that, and is summed up for the function.
class Reporter {
public:
  explicit Reporter(const CSEAnalyses &Analyses) : Analyses(Analyses) {}

  /// To be called while \p I is still in place.
  void applied(Rewrite Kind, llvm::Instruction &I);
  /// The load or call \p I repeats an earlier one, but must stay.
  void missed(llvm::Instruction &I, Clobber InTheWay);
  void summarize(const llvm::Function &F);

private:
  const CSEAnalyses &Analyses;
  unsigned Dead = 0;
  unsigned Simplified = 0;
  unsigned Repeated = 0;
};

} // namespace weft::cse

#endif // WEFT_LIB_SCALAR_CSE_CSEREMARKS_H
