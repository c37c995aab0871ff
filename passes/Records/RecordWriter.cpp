//===- RecordWriter.cpp - Writes records for the program ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "RecordWriter.h"
#include "weft/Support/SourceNames.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/LLVMRemarkStreamer.h"
#include "llvm/Remarks/RemarkStreamer.h"
#include "llvm/Support/DJB.h"

using namespace llvm;
using namespace weft;

/// The calls that are followed from library code back to the user's.
constexpr size_t MaxCallers = 64;

bool weft::areRecordsKept(LLVMContext &Context) {
  return Context.getLLVMRemarkStreamer() &&
         Context.getMainRemarkStreamer()->matchesFilter(records::Pass);
}

RecordWriter::Record RecordWriter::begin(StringRef Name, const Function &F,
                                         const DILocation *At) {
  return {records::Pass, Name, DebugLoc(At), &F.getEntryBlock()};
}

void RecordWriter::write(const Record &Done) {
  if (LLVMRemarkStreamer *Streamer =
          Done.getFunction().getContext().getLLVMRemarkStreamer())
    Streamer->emit(Done);
}

const RecordWriter::KnownFile &RecordWriter::getFile(const DIFile *File) {
  auto [Entry, IsNew] = Files.try_emplace(File);
  KnownFile &Known = Entry->second;
  if (!IsNew)
    return Known;
  Known = {getFullPath(File), !File || isSystemFile(File)};
  if (Known.IsSystem)
    return Known;
  Record Source = begin(records::Source, Any);
  Source << Field("Name", File->getFilename()) << Field("Path", Known.Path);
  if (ReadsSources)
    if (ErrorOr<SourceText> Text = SourceText::read(Known.Path)) {
      Source << Field("Hash", Text->getHash());
      Texts.try_emplace(Known.Path, std::move(*Text));
    }
  write(Source);
  return Known;
}

const SourceText *RecordWriter::getText(const DIFile *File) {
  auto Found = Texts.find(getFile(File).Path);
  return Found == Texts.end() ? nullptr : &Found->second;
}

std::string RecordWriter::getPosition(const DILocation *At) {
  // All instances of a template share the number.
  const DISubprogram *Owner = At->getScope()->getSubprogram();
  uint32_t Scope = djbHash(Owner->getName().split('<').first, Owner->getLine());
  return (Twine(At->getLine()) + ":" + Twine(At->getColumn()) + ":" +
          Twine(Scope) + ":" + getFile(At->getFile()).Path)
      .str();
}

SmallVector<const DILocation *, 1>
RecordWriter::getUserSites(const DILocation *At, const Function &F) {
  SmallVector<const DILocation *, 1> Sites;
  SmallSetVector<std::pair<const DILocation *, const Function *>, 4> Places;
  Places.insert({At, &F});
  for (size_t Next = 0; Next < std::min(Places.size(), MaxCallers); ++Next) {
    auto [Frame, Owner] = Places[Next];
    if (!Frame)
      continue;
    while (Frame && !isUsers(Frame->getFile()))
      Frame = Frame->getInlinedAt();
    if (Frame) {
      Sites.push_back(Frame);
      continue;
    }
    for (const Use &U : Owner->uses())
      if (auto *Call = dyn_cast<CallBase>(U.getUser());
          Call && Call->isCallee(&U))
        Places.insert({Call->getDebugLoc().get(), Call->getFunction()});
  }
  return Sites;
}
