//===- RecordFiles.cpp - Finds and reads record files ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A file is a series of YAML documents, from "--- !Kind" to "...". It is cut
/// into these here, and each that is wanted goes to LLVM's remark parser alone.
/// That keeps memory flat, skips most of a file unparsed, and notices a record
/// that is cut off, which YAML would accept.
///
//===----------------------------------------------------------------------===//

#include "RecordFiles.h"
#include "weft/Support/SourceText.h"
#include "llvm/Remarks/RemarkParser.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/StringSaver.h"
#include "llvm/Support/YAMLParser.h"
#include <fstream>

using namespace llvm;
using namespace weft;

constexpr StringLiteral Opening = "--- !";

static bool startsLikeRecords(const std::string &Path) {
  char Start[8] = {};
  std::ifstream(Path).read(Start, sizeof(Start));
  return dropByteOrderMark({Start, sizeof(Start)}).starts_with(Opening);
}

/// Clang writes X.opt.yaml. A link writes X.opt.ld.yaml or any name that it is
/// given, to which ThinLTO adds ".thin.N.".
static bool isRecordFile(const std::string &Path) {
  StringRef Name = sys::path::filename(Path);
  if (Name.ends_with(".opt.yaml") || Name.ends_with(".opt.bitstream"))
    return true;
  return (Name.ends_with(".yaml") || Name.contains(".thin.") ||
          Name.contains(".opt")) &&
         startsLikeRecords(Path);
}

/// Where build systems keep the programs with which they try the compiler.
static bool isProbeFolder(StringRef Name) {
  return Name.starts_with("CompilerId") || Name == "CMakeScratch" ||
         Name == "meson-private";
}

Expected<std::vector<RecordFile>>
weft::findRecordFiles(ArrayRef<std::string> Paths) {
  std::vector<std::string> Names;
  for (const std::string &Path : Paths) {
    if (!sys::fs::is_directory(Path)) {
      Names.push_back(Path);
      continue;
    }
    std::error_code Failure;
    for (sys::fs::recursive_directory_iterator
             Entry(Path, Failure, /*follow_symlinks=*/false),
         End;
         Entry != End && !Failure; Entry.increment(Failure))
      if (isProbeFolder(sys::path::filename(Entry->path())))
        Entry.no_push();
      else if (sys::fs::is_regular_file(Entry->path()) &&
               isRecordFile(Entry->path()))
        Names.push_back(Entry->path());
    if (Failure)
      return createFileError(Path, Failure);
  }
  sort(Names);
  Names.erase(unique(Names), Names.end());
  std::vector<RecordFile> Files;
  for (const std::string &Name : Names)
    if (std::error_code Failure = sys::fs::file_size(
            Name, Files.emplace_back(RecordFile{Name, 0}).Size))
      return createFileError(Name, Failure);
  return Files;
}

/// LLVM's parser returns a scalar as it is spelled in \p Document, less any
/// single quotes around it.
static void unquote(StringRef &Value, StringRef Document, StringSaver &Saver) {
  if (Value.empty() || Value.begin() <= Document.begin() ||
      Value.end() > Document.end())
    return;
  bool IsSingle = Value.begin()[-1] == '\'';
  if (IsSingle ? Value.contains('\'') : Value.front() == '"') {
    SourceMgr Sources;
    Sources.setDiagHandler([](const SMDiagnostic &, void *) {});
    yaml::Stream Text(
        {Value.begin() - IsSingle, Value.size() + 2 * size_t(IsSingle)},
        Sources);
    SmallString<128> Storage;
    if (auto *Scalar =
            dyn_cast_or_null<yaml::ScalarNode>(Text.begin()->getRoot()))
      Value = Saver.save(Scalar->getValue(Storage));
  }
  if (!json::isUTF8(Value))
    Value = Saver.save(json::fixUTF8(Value));
}

static Error parse(StringRef Document, RecordSink &Sink) {
  Expected<std::unique_ptr<remarks::RemarkParser>> Parser =
      remarks::createRemarkParser(remarks::Format::YAML, Document);
  if (!Parser)
    return Parser.takeError();
  Expected<std::unique_ptr<remarks::Remark>> Parsed = (*Parser)->next();
  if (!Parsed) {
    std::string Message = toString(Parsed.takeError());
    return createStringError(
        "this record is malformed: " +
        StringRef(Message).split("error: ").second.split('\n').first);
  }
  remarks::Remark &Record = **Parsed;
  BumpPtrAllocator Memory;
  StringSaver Saver(Memory);
  unquote(Record.FunctionName, Document, Saver);
  if (Record.Loc)
    unquote(Record.Loc->SourceFilePath, Document, Saver);
  for (remarks::Argument &Each : Record.Args) {
    unquote(Each.Val, Document, Saver);
    if (Each.Loc)
      unquote(Each.Loc->SourceFilePath, Document, Saver);
  }
  return Sink.take(Record);
}

Expected<uint64_t> weft::readRecordFile(StringRef Path, RecordSink &Sink,
                                        function_ref<void(uint64_t)> Advance) {
  if (Path.ends_with(".bitstream"))
    return createStringError(Path + ": weft reads YAML records; compile with "
                                    "-fsave-optimization-record=yaml");
  std::ifstream File(Path.str());
  if (!File)
    return createFileError(Path, errnoAsErrorCode());
  std::string Buffer, Document;
  // The line on which the open record starts, or zero.
  uint64_t Start = 0, Number = 0;
  bool IsWanted = false;
  auto Fail = [&](uint64_t Line, const Twine &Message) {
    return createStringError(Path + ":" + Twine(Line) + ": " + Message);
  };
  const char *CutOff = "this record is cut off; build again";
  while (std::getline(File, Buffer)) {
    Advance(Buffer.size() + 1);
    StringRef Line = Number++ ? StringRef(Buffer) : dropByteOrderMark(Buffer);
    Line = Line.rtrim();
    if (Line.starts_with(Opening)) {
      if (Start)
        return Fail(Start, CutOff);
      Start = Number;
      IsWanted = true;
      Document.clear();
    } else if (!Start) {
      if (Line.empty())
        continue;
      return Fail(Number, Opening.starts_with(Line)
                              ? CutOff
                              : "this is not an optimization record");
    }
    if (Line == "...") {
      if (IsWanted)
        if (Error Bad = parse(Document, Sink))
          return Fail(Start, toString(std::move(Bad)));
      Start = 0;
    } else if (Line.starts_with("Pass:")) {
      IsWanted = Sink.wants(Line.split(':').second.trim());
    }
    // LLVM's parser rejects a hotness above 2^32, and Weft has its own.
    if (IsWanted && !Line.starts_with("Hotness:"))
      Document.append(Line.begin(), Line.end()).push_back('\n');
  }
  if (File.bad())
    return createFileError(Path, errnoAsErrorCode());
  if (Start)
    return Fail(Start, CutOff);
  return Number;
}
