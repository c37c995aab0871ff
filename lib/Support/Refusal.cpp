//===- Refusal.cpp - A reason to leave code alone -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Support/Refusal.h"
#include "weft/Support/SourceNames.h"

using namespace llvm;
using namespace weft;

const ReasonText &weft::getReasonText(Reason Why) {
  static constexpr ReasonText Table[] = {
#define WEFT_REASON(Name, Code, Cause, Fix, ...) {Code, Cause, Fix},
#include "weft/Support/Reasons.def"
  };
  return Table[static_cast<unsigned>(Why)];
}

Refusal::Refusal(Reason Why, std::string Subject, const DebugLoc &Where)
    : Why(Why), Subject(std::move(Subject)), Where(getPlainLocation(Where)) {}

std::string Refusal::getCause() const {
  auto [Before, After] = getReasonText(Why).Cause.split("%0");
  bool HasSubject = Before.size() != getReasonText(Why).Cause.size();
  return Before.str() + (HasSubject ? Subject : "") + After.str();
}
