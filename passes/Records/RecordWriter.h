//===- RecordWriter.h - Writes records for the program --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_PASSES_RECORDS_RECORDWRITER_H
#define WEFT_PASSES_RECORDS_RECORDWRITER_H

#include "weft/Support/Records.h"
#include "weft/Support/SourceText.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DiagnosticInfo.h"
#include <optional>

namespace weft {

/// Whether optimization records are kept, and Weft's among them.
bool areRecordsKept(llvm::LLVMContext &Context);

/// Writes the records of weft/Support/Records.h for one module.
class RecordWriter {
public:
  using Record = llvm::OptimizationRemarkAnalysis;
  using Field = llvm::DiagnosticInfoOptimizationBase::Argument;

  /// LLVM files each record under a function; those about the module go under
  /// \p Any. With \p ReadsSources, files are read for their hash and text.
  RecordWriter(const llvm::Function &Any, bool ReadsSources)
      : Any(Any), ReadsSources(ReadsSources) {}

  static Record begin(llvm::StringRef Name, const llvm::Function &F,
                      const llvm::DILocation *At = nullptr);
  /// To the records only, not to -Rpass-analysis.
  static void write(const Record &Done);

  bool isUsers(const llvm::DIFile *File) { return !getFile(File).IsSystem; }
  /// Null if the file is not the user's, or cannot be read.
  const SourceText *getText(const llvm::DIFile *File);
  std::string getPosition(const llvm::DILocation *At);

  /// The innermost frame of \p At in the user's code. If \p F is library code
  /// that was not inlined, the user's calls that lead to it.
  llvm::SmallVector<const llvm::DILocation *, 1>
  getUserSites(const llvm::DILocation *At, const llvm::Function &F);

private:
  struct KnownFile {
    std::string Path;
    bool IsSystem;
  };

  /// The first use of a file of the user's writes its record.
  const KnownFile &getFile(const llvm::DIFile *File);

  const llvm::Function &Any;
  bool ReadsSources;
  llvm::DenseMap<const llvm::DIFile *, KnownFile> Files;
  llvm::StringMap<SourceText> Texts;
};

} // namespace weft

#endif // WEFT_PASSES_RECORDS_RECORDWRITER_H
