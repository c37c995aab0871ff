//===- Inputs.cpp - Reads what a command is given -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Inputs.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace weft;

constexpr uint64_t Megabyte = 1'000'000;

Expected<Build> weft::loadBuild(ArrayRef<std::string> Paths) {
  bool IsTerminal = errs().is_displayed();
  uint64_t Shown = 0;
  Expected<Build> Whole = readBuild(Paths, [&](uint64_t Done, uint64_t Total) {
    if (!IsTerminal || Done / Megabyte == Shown)
      return;
    Shown = Done / Megabyte;
    errs() << "\rweft: reading records: " << Shown << " of " << Total / Megabyte
           << " MB";
  });
  if (Shown)
    errs() << "\r\033[K";
  return Whole;
}

Error weft::makeError(const Gap &Missing) {
  return createStringError(Missing.Cause + "; " + Missing.Fix);
}

Expected<Build> weft::loadCompleteBuild(ArrayRef<std::string> Paths) {
  Expected<Build> Whole = loadBuild(Paths);
  if (Whole && !Whole->Gaps.empty())
    return makeError(Whole->Gaps.front());
  return Whole;
}

Expected<std::unique_ptr<MemoryBuffer>> weft::readFile(StringRef Path) {
  ErrorOr<std::unique_ptr<MemoryBuffer>> File = MemoryBuffer::getFile(Path);
  if (!File)
    return createFileError(Path, File.getError());
  return std::move(*File);
}
