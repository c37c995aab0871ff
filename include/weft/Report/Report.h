//===- Report.h - A build, nest by nest -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_REPORT_REPORT_H
#define WEFT_REPORT_REPORT_H

#include "weft/Report/Build.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/raw_ostream.h"

namespace weft {

void printReportAsText(const Build &Whole, llvm::raw_ostream &OS);
void printReportAsJson(const Build &Whole, llvm::raw_ostream &OS);
/// One page that needs no other file. It reads the sources to show them.
void printReportAsHtml(const Build &Whole, llvm::raw_ostream &OS);

/// Keeps the nests that are written in a matching function, or have a copy in
/// one.
void keepFunctions(Build &Whole, const llvm::Regex &Pattern);

} // namespace weft

#endif // WEFT_REPORT_REPORT_H
