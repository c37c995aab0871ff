//===- ReportOnly.h - Remarks without changes -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_PASSES_REPORTONLY_H
#define WEFT_PASSES_REPORTONLY_H

#include "llvm/IR/PassManager.h"

namespace weft {

bool isReportOnly();

/// Has \p Add append Weft's passes to \p Passes. Under -weft-report-only they
/// run on a copy that is thrown away, so that only their remarks remain.
void addOrRehearse(llvm::FunctionPassManager &Passes,
                   llvm::function_ref<void(llvm::FunctionPassManager &)> Add);
void addOrRehearse(llvm::ModulePassManager &Passes,
                   llvm::function_ref<void(llvm::ModulePassManager &)> Add);

} // namespace weft

#endif // WEFT_PASSES_REPORTONLY_H
