//===- Wording.h - Sentences that all outputs share -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_REPORT_WORDING_H
#define WEFT_REPORT_WORDING_H

#include "weft/Report/Build.h"

namespace weft {

/// One reason why copies of a loop lack a quality.
struct Shortfall {
  llvm::StringRef Code, Cause, Fix;
  /// The functions whose copies it is about; empty if it is about all.
  std::vector<std::string> Functions;

  /// The cause, where it holds, and the code.
  std::string describe() const;
};

std::vector<Shortfall> getShortfalls(const SourceLoop &Loop, Quality Q);
/// Of all qualities, each reason once.
std::vector<Shortfall> getShortfalls(const SourceLoop &Loop);

/// Such as "vectorized (8 lanes)" or "contiguous in 1 of 2 copies".
std::string describeQuality(const SourceLoop &Loop, Quality Q);

/// For a loop without copies.
llvm::StringRef describeAbsence(const SourceLoop &Loop);

/// "done", "would do" or "not done".
llvm::StringRef getLabel(const Note &Remark);

/// "path:line:column", as far as they are known.
std::string describePlace(const Place &At);

/// "1 loop", "2 loops".
std::string countOf(uint64_t Count, llvm::StringRef Noun);

/// Whether some copy of some loop lacks \p Q.
bool lacks(const SourceNest &Nest, Quality Q);
bool isChanged(const SourceNest &Nest);

/// Such as "9 nests: 2 changed by Weft, 3 not vectorized, 1 not contiguous".
std::string summarize(const Build &Whole);

} // namespace weft

#endif // WEFT_REPORT_WORDING_H
