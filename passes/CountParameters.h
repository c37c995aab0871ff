//===- CountParameters.h - Pass parameters that are numbers ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_PASSES_COUNTPARAMETERS_H
#define WEFT_PASSES_COUNTPARAMETERS_H

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Error.h"

namespace weft {

struct CountParameter {
  llvm::StringRef Name;
  unsigned *Value;
  unsigned Least;
  unsigned Most;
};

/// Parses "name=number;..." into the \p Known parameters.
inline llvm::Error parseCounts(llvm::StringRef Text,
                               llvm::ArrayRef<CountParameter> Known) {
  for (llvm::StringRef Parameter : llvm::split(Text, ';')) {
    if (Parameter.empty())
      continue;
    llvm::StringRef Key, Number;
    std::tie(Key, Number) = Parameter.split('=');
    const CountParameter *Match = llvm::find_if(
        Known, [&](const CountParameter &One) { return One.Name == Key; });
    if (Known.empty())
      return llvm::createStringError("unknown parameter '" + Key +
                                     "'; the pass takes none");
    if (Match == Known.end()) {
      llvm::SmallVector<llvm::StringRef> Names;
      for (const CountParameter &One : Known)
        Names.push_back(One.Name);
      return llvm::createStringError("unknown parameter '" + Key +
                                     "'; the pass takes only '" +
                                     llvm::join(Names, "', '") + "'");
    }
    unsigned &Value = *Match->Value;
    if (Number.getAsInteger(10, Value) || Value < Match->Least ||
        Value > Match->Most)
      return llvm::createStringError(
          "'" + Key + "' must be a number from " + llvm::Twine(Match->Least) +
          " to " + llvm::Twine(Match->Most) + ", not '" + Number + "'");
  }
  return llvm::Error::success();
}

} // namespace weft

#endif // WEFT_PASSES_COUNTPARAMETERS_H
