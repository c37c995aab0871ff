//===- CommandLine.h - The -weft options ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_PASSES_COMMANDLINE_H
#define WEFT_PASSES_COMMANDLINE_H

#include "weft/Support/Options.h"
#include <optional>

namespace weft {

enum class NamedPass : uint8_t { CSE, LICM, IVSR, Unroll, Peel, CallFuse, SoA };

/// For the pass that takes the step \p Alone, or else all steps.
NestOptions getNestOptions(std::optional<Step> Alone = std::nullopt);

bool isForced();
/// Whether -weft-disable takes \p Pass out of Weft's pipelines.
bool isDisabled(NamedPass Pass);

} // namespace weft

#endif // WEFT_PASSES_COMMANDLINE_H
