//===- Check.h - Judges a build by pins and a baseline --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_REPORT_CHECK_H
#define WEFT_REPORT_CHECK_H

#include "weft/Report/Lock.h"

namespace weft {

struct Finding {
  enum KindType : uint8_t { Regression, CannotTell, Notice };

  KindType Kind;
  /// Without a path, it is about the whole build.
  Place At;
  /// A reason code for a regression, and else a code of the check's own.
  llvm::StringRef Code;
  std::string Message;
  /// Labelled lines: the loop, the cause, the fix.
  std::vector<std::pair<llvm::StringRef, std::string>> Details = {};
};

struct CheckResult {
  std::vector<Finding> Findings;
  /// How many loops were judged by the baseline, and how many pins.
  unsigned Compared = 0, Pinned = 0;

  unsigned count(Finding::KindType Kind) const;
};

/// \p Baseline may be null. The result refers to all three arguments.
CheckResult check(const Build &Whole, const Lock *Baseline,
                  llvm::StringRef LockPath);

void printCheckAsText(const CheckResult &Result, llvm::raw_ostream &OS);
/// As workflow commands, which GitHub Actions shows as annotations.
void printCheckForGitHub(const CheckResult &Result, llvm::raw_ostream &OS);
void printCheckAsSarif(const CheckResult &Result, llvm::raw_ostream &OS);

} // namespace weft

#endif // WEFT_REPORT_CHECK_H
