//===- VectorizerClues.h - Why LLVM left a loop scalar --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_REPORT_VECTORIZERCLUES_H
#define WEFT_REPORT_VECTORIZERCLUES_H

#include "weft/Support/Refusal.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Remarks/Remark.h"
#include <map>

namespace weft {

constexpr llvm::StringLiteral VectorizerPass = "loop-vectorize";

/// Keeps what the vectorizer said in one module, in Weft's reasons.
class VectorizerClues {
public:
  void add(const llvm::remarks::Remark &Record);
  /// \p Loop is the record of a final loop that is not vectorized.
  Refusal explain(const llvm::remarks::Remark &Loop) const;

private:
  struct Clue {
    /// The position in the table of known remarks; a lower one says more.
    size_t Rank;
    /// Only for a remark that is not in the table.
    std::string Message;
  };

  /// By function, file and line.
  llvm::StringMap<std::map<std::pair<std::string, unsigned>, Clue>> Clues;
};

} // namespace weft

#endif // WEFT_REPORT_VECTORIZERCLUES_H
