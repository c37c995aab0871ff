//===- DivisionPlan.h - How to replace a loop's divisions -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_SCALAR_IVSR_DIVISIONPLAN_H
#define WEFT_LIB_SCALAR_IVSR_DIVISIONPLAN_H

#include "IVSRContext.h"

namespace weft::ivsr {

/// Divisions and remainders of one loop with the same divisor and signedness.
struct DivisionGroup {
  enum MethodType : uint8_t { Multiplier, Counters, Rows };

  llvm::Value *Divisor;
  bool IsSigned;
  /// The dividend of all members, if it is an induction variable of the loop.
  const llvm::SCEVAddRecExpr *Index;
  llvm::SmallVector<llvm::BinaryOperator *, 2> Members = {};
  MethodType Method = Multiplier;
  /// For a multiplier: the loop before which it is prepared.
  llvm::Loop *Host = nullptr;
};

struct DivisionPlan {
  /// At most one has the method Rows, and then it is the first.
  llvm::SmallVector<DivisionGroup, 2> Groups;
  /// The back edges that the loop takes, if the plan needs a guard.
  const llvm::SCEV *Count = nullptr;
  /// What the guard demands of the iterations and of the length of a row.
  unsigned MinTrips = 1;
  unsigned MinRow = 1;
  /// Whether the loop is expected to vectorize once it no longer divides.
  bool Vectorizes = false;
  /// The first member of each group that stays as it is, and why.
  llvm::SmallVector<std::pair<llvm::Instruction *, Refusal>, 2> Refused;

  bool hasRows() const {
    return !Groups.empty() && Groups.front().Method == DivisionGroup::Rows;
  }
};

/// Whether \p I is an integer division that a plan may replace. A constant
/// divisor counts only if it could be the length of a row.
bool isCandidateDivision(const llvm::Instruction &I);

/// Changes nothing.
DivisionPlan planDivisions(const Context &C, llvm::Loop &L, bool AllowRows);

/// Why no division in \p L may be traded for more code.
std::optional<Refusal> screenGrowth(const Context &C, const llvm::Loop &L);

inline bool isRemainder(const llvm::Instruction *I) {
  return I->getOpcode() == llvm::Instruction::URem ||
         I->getOpcode() == llvm::Instruction::SRem;
}

/// Holds when the loop is worth splitting into rows of the first group, and its
/// index stays between zero and the largest value of its type.
llvm::Value *emitRowGuard(llvm::IRBuilderBase &B, const DivisionPlan &Plan,
                          llvm::Value *Start, llvm::Value *Length,
                          llvm::Value *Count);

/// Makes \p L, behind that guard, the loop over the columns of one row, inside
/// a new loop over the rows.
void splitIntoRows(Context &C, llvm::Loop &L, const DivisionGroup &Group,
                   llvm::Value *Start, llvm::Value *Length, llvm::Value *Count);

/// Carries the quotient and the remainder from one iteration to the next.
void replaceByCounters(Context &C, llvm::Loop &L, const DivisionGroup &Group);

} // namespace weft::ivsr

#endif // WEFT_LIB_SCALAR_IVSR_DIVISIONPLAN_H
