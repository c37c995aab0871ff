//===- Variants.h - The rewritten nests that are planned for ----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_PLAN_VARIANTS_H
#define WEFT_LIB_PLAN_VARIANTS_H

#include "weft/Plan/Planner.h"

namespace weft {

/// Calls \p Visit on each rewriting of the nest that \p Options allows.
void forEachVariant(
    const Dependences &Deps, const NestOptions &Options,
    llvm::function_ref<void(const std::shared_ptr<Variant> &)> Visit);

} // namespace weft

#endif // WEFT_LIB_PLAN_VARIANTS_H
