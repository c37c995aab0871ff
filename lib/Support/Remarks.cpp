//===- Remarks.cpp - The form of a missed remark --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Support/Remarks.h"
#include "weft/Support/SourceNames.h"

using namespace llvm;
using namespace weft;

OptimizationRemarkMissed weft::makeMissedRemark(const char *Pass,
                                                const DebugLoc &Where,
                                                const BasicBlock *Block,
                                                StringRef Opening,
                                                const Refusal &Refused) {
  using Argument = DiagnosticInfoOptimizationBase::Argument;
  const ReasonText &Text = getReasonText(Refused.Why);
  OptimizationRemarkMissed Remark(Pass, Text.Code, getUserLocation(Where),
                                  Block);
  Remark << Opening << ": " << Argument("Cause", Refused.getCause());
  if (std::string Line = describeLine(Refused.Where);
      !Line.empty() && Line != describeLine(Where) &&
      !StringRef(Refused.Subject).ends_with(Line))
    Remark << ", at " << Argument("CauseLine", Line);
  Remark << "; " << Argument("Fix", Text.Fix) << " ("
         << Argument("Code", Text.Code) << ")";
  return Remark;
}
