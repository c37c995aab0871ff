//===- Lock.h - The baseline, and its file --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_REPORT_LOCK_H
#define WEFT_REPORT_LOCK_H

#include "weft/Report/Build.h"
#include "llvm/Support/raw_ostream.h"

namespace weft {

/// An innermost loop of the source, known by what it does and not by its line.
struct LockedLoop {
  /// Relative to the root of the checkout.
  std::string File;
  llvm::StringRef Function, Body;
  Tally Has[std::size(Qualities)];
  /// Where it is in a build, or else in a lock file.
  const SourceNest *Nest = nullptr;
  const SourceLoop *Loop = nullptr;
  unsigned LockLine = 0;

  /// False if no code was generated for it.
  bool hasVerdict() const { return Has[Vectorized].Total != 0; }
  /// Such as "vectorized contiguous", as in the file.
  std::string getVerdict() const;
};

struct Lock {
  std::set<llvm::StringRef> Compilers, CPUs;
  /// Sorted.
  std::vector<LockedLoop> Loops;
};

/// Refers to \p Whole.
Lock makeLock(const Build &Whole);

/// Leaves out the loops without a verdict.
void writeLock(const Lock &Baseline, llvm::raw_ostream &OS);

/// Whether \p Text is meant to be a lock file, of whatever version.
bool isLock(llvm::StringRef Text);

/// Refers to \p Text. An error names \p Path and the line.
llvm::Expected<Lock> parseLock(llvm::StringRef Text, llvm::StringRef Path);

} // namespace weft

#endif // WEFT_REPORT_LOCK_H
