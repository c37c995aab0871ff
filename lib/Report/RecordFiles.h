//===- RecordFiles.h - Finds and reads record files -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_REPORT_RECORDFILES_H
#define WEFT_REPORT_RECORDFILES_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Remarks/Remark.h"
#include "llvm/Support/Error.h"
#include <vector>

namespace weft {

struct RecordFile {
  std::string Path;
  uint64_t Size;
};

/// Sorted. A file that is named is taken as it is; in a folder, only those that
/// look like optimization records.
llvm::Expected<std::vector<RecordFile>>
findRecordFiles(llvm::ArrayRef<std::string> Paths);

class RecordSink {
public:
  virtual ~RecordSink() = default;
  /// Is asked once for each record. Those that are not wanted are not parsed.
  virtual bool wants(llvm::StringRef Pass) = 0;
  /// The strings are plain UTF-8, and last only for the call. An error is given
  /// the file and the line.
  virtual llvm::Error take(const llvm::remarks::Remark &Record) = 0;
};

/// Holds one record in memory at a time, and returns the number of lines.
/// \p Advance takes a number of bytes.
llvm::Expected<uint64_t>
readRecordFile(llvm::StringRef Path, RecordSink &Sink,
               llvm::function_ref<void(uint64_t)> Advance);

} // namespace weft

#endif // WEFT_REPORT_RECORDFILES_H
