//===- Report.h - The remarks of weft-soa -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_PROGRAM_LAYOUT_REPORT_H
#define WEFT_LIB_PROGRAM_LAYOUT_REPORT_H

#include "Columns.h"
#include "llvm/IR/DebugInfo.h"
#include <set>

namespace weft::layout {

/// Each remark sits at the loop of a sweep, and names the fields that it uses.
class Report {
public:
  explicit Report(llvm::Module &M);

  bool isEnabled() const { return IsEnabled; }
  void applied(const Sweep &S, const Columns &Layout);
  /// Says each thing once, however often its loop was copied.
  void missed(const Sweep &S, const Refusal &Refused);

private:
  struct Struct {
    std::string Name;
    const llvm::DICompositeType *Type = nullptr;
  };
  Struct findStruct(const Sweep &S) const;

  bool IsEnabled;
  /// By size in bytes.
  llvm::DenseMap<int64_t, llvm::SmallVector<Struct, 1>> Structs;
  std::set<std::string> Said;
};

} // namespace weft::layout

#endif // WEFT_LIB_PROGRAM_LAYOUT_REPORT_H
