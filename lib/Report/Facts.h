//===- Facts.h - Records, before they are joined --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A link's records may be read before those of the files that it links, so
/// everything is first collected by position, and then joined into nests.
///
//===----------------------------------------------------------------------===//

#ifndef WEFT_REPORT_FACTS_H
#define WEFT_REPORT_FACTS_H

#include "weft/Report/Build.h"
#include <deque>

namespace weft {

struct Position {
  Place At;
  /// See weft/Support/Records.h.
  uint32_t Scope = 0;
};

struct LoopFact {
  Place Last;
  uint32_t Scope = 0;
  llvm::StringRef Function, Body;
  std::optional<Place> Parent;
  /// Whether some compilation of it generated code, rather than input for LTO.
  bool IsFinal = false;
};

/// A piece of final code does the work of a position.
struct WorkFact {
  /// The first kind that a function has for a loop speaks for it.
  enum KindType : uint8_t { FinalLoop, OuterLoop, BulkCall };

  Position Where;
  KindType Kind;
  /// The code is a library's, and counts only if the user called an algorithm.
  bool IsThroughCall;
  const Copy *Doer;
};

struct Facts {
  /// Without nests.
  Build Whole;
  std::map<Place, LoopFact> Loops;
  std::deque<Copy> Copies;
  std::deque<WorkFact> Work;
  std::set<Note> Notes;
  std::map<Place, uint64_t> Heat;
};

llvm::Expected<Facts> collectFacts(llvm::ArrayRef<std::string> Paths,
                                   Progress Tell);

} // namespace weft

#endif // WEFT_REPORT_FACTS_H
