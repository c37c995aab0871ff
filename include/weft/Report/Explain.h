//===- Explain.h - The reason codes, for people ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_REPORT_EXPLAIN_H
#define WEFT_REPORT_EXPLAIN_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"

namespace weft {

struct Explanation {
  llvm::StringRef Code, Cause, Fix, Before, After;
};

llvm::ArrayRef<Explanation> getExplanations();

/// The error suggests the nearest code.
llvm::Expected<Explanation> findExplanation(llvm::StringRef Code);

/// With the examples if there is only one entry.
void printExplanationsAsText(llvm::ArrayRef<Explanation> Entries,
                             llvm::raw_ostream &OS);
void printExplanationsAsJson(llvm::ArrayRef<Explanation> Entries,
                             llvm::raw_ostream &OS);
void printExplanationsAsMarkdown(llvm::ArrayRef<Explanation> Entries,
                                 llvm::raw_ostream &OS);

} // namespace weft

#endif // WEFT_REPORT_EXPLAIN_H
