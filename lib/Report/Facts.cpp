//===- Facts.cpp - Records, before they are joined ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Facts.h"
#include "RecordFiles.h"
#include "VectorizerClues.h"
#include "weft/Report/Names.h"
#include "weft/Support/Records.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace weft;
using remarks::Remark;

const char *const weft::LinkFix = "link with -fsave-optimization-record and "
                                  "the flags of 'weft flags --link', "
                                  "and without a ThinLTO cache";

namespace {

/// What is known of a module until its last record.
struct OpenModule {
  VectorizerClues Clues;
  /// A remark names a file as the command line did.
  StringMap<StringRef> PathsByName;
  /// By function.
  std::map<StringRef, std::vector<Note>> Notes;
  std::vector<LoopFact *> Loops;
  std::map<Place, uint64_t> Heat;
  bool HasWeftRecords = false;
};

class Collector : public RecordSink {
public:
  explicit Collector(Facts &Found)
      : Found(Found), Saver(*Found.Whole.Strings) {}

  Error read(const RecordFile &File, function_ref<void(uint64_t)> Advance);
  void finish();

  bool wants(StringRef Pass) override;
  Error take(const Remark &Record) override;

private:
  StringRef saveText(StringRef Text);
  Expected<Position> parsePosition(StringRef Text);
  Error addSourceLoop(const Remark &Record);
  Error addWork(const Remark &Record, WorkFact::KindType Kind);
  Lack getLack(const Remark &Record, StringRef Prefix);
  Lack getLack(const Refusal &Why);
  void addNote(const Remark &Record);
  Error endModule(const Remark &Record);

  Facts &Found;
  UniqueStringSaver Saver;
  OpenModule Open;
  bool HasEnd = false, HasPasses = false, HasLink = false, HasSource = false;
  std::vector<std::string> WithoutPlugin;
  /// By the path of the main file.
  std::multimap<StringRef, std::vector<LoopFact *>> PreLinked;
  std::set<StringRef> Linked;
  /// What was done to each function before a full link, which may drop it.
  std::map<StringRef, std::set<Note>> Offered;
  std::set<StringRef> Dropped;
};

} // namespace

static StringRef getField(const Remark &Record, StringRef Key) {
  for (const remarks::Argument &Each : Record.Args)
    if (Each.Key == Key)
      return Each.Val;
  return {};
}

/// Text of the user's must not steer a terminal or break a line.
StringRef Collector::saveText(StringRef Text) {
  return Saver.save(makePrintable(Text));
}

Expected<Position> Collector::parsePosition(StringRef Text) {
  SmallVector<StringRef, 4> Parts;
  Text.split(Parts, ':', 3);
  Position Parsed;
  if (Parts.size() != 4 || !to_integer(Parts[0], Parsed.At.Line) ||
      !to_integer(Parts[1], Parsed.At.Column) ||
      !to_integer(Parts[2], Parsed.Scope))
    return createStringError("this record is malformed: it lacks a position");
  Parsed.At.Path = Saver.save(Parts[3]);
  return Parsed;
}

Error Collector::addSourceLoop(const Remark &Record) {
  Expected<Position> Start = parsePosition(getField(Record, "At"));
  if (!Start)
    return Start.takeError();
  auto [Entry, IsNew] = Found.Loops.try_emplace(Start->At);
  LoopFact &Loop = Entry->second;
  Open.Loops.push_back(&Loop);
  if (IsNew) {
    Loop.Scope = Start->Scope;
    Loop.Function = saveText(
        getFunctionName(Record.FunctionName, getField(Record, "Name")));
    Loop.Body = saveText(getField(Record, "Body"));
  }
  Place Last = Start->At;
  to_integer(getField(Record, "LastLine"), Last.Line);
  to_integer(getField(Record, "LastColumn"), Last.Column);
  Loop.Last = std::max({Loop.Last, Last, Start->At});
  if (StringRef Text = getField(Record, "Parent"); !Text.empty()) {
    Expected<Position> Parent = parsePosition(Text);
    if (!Parent)
      return Parent.takeError();
    // The loops of one macro or array statement share a position.
    if (Parent->At < Start->At && Parent->At.Path == Start->At.Path)
      Loop.Parent = Parent->At;
  }
  return Error::success();
}

Lack Collector::getLack(const Remark &Record, StringRef Prefix) {
  return {saveText(getField(Record, Prefix.str() + "Code")),
          saveText(getField(Record, Prefix.str() + "Cause"))};
}

Lack Collector::getLack(const Refusal &Why) {
  return {getReasonText(Why.Why).Code, saveText(Why.getCause())};
}

Error Collector::addWork(const Remark &Record, WorkFact::KindType Kind) {
  Copy &Doer = Found.Copies.emplace_back();
  Doer.Symbol = saveText(Record.FunctionName);
  to_integer(getField(Record, "Lanes"), Doer.Lanes);
  Doer.Lacks[Vectorized] = Kind == WorkFact::OuterLoop
                               ? getLack(Reason::InnerLoop)
                               : getLack(Record, "Vector");
  if (Kind == WorkFact::FinalLoop && Doer.Lacks[Vectorized].Code.empty() &&
      getField(Record, "Vectors") != "vectorized")
    Doer.Lacks[Vectorized] = getLack(Open.Clues.explain(Record));
  Doer.Lacks[Contiguous] = getLack(Record, "Walk");
  if (getField(Record, "Walk") != "contiguous" &&
      Doer.Lacks[Contiguous].Code.empty())
    return createStringError("this record is malformed: it lacks a verdict");
  SmallVector<StringRef, 1> Calls;
  for (const remarks::Argument &Each : Record.Args) {
    if (Each.Key == "Through")
      Calls.push_back(Each.Val);
    if (Each.Key != "At")
      continue;
    Expected<Position> Where = parsePosition(Each.Val);
    if (!Where)
      return Where.takeError();
    Found.Work.push_back({*Where, Kind, is_contained(Calls, Each.Val), &Doer});
  }
  return Error::success();
}

void Collector::addNote(const Remark &Record) {
  bool IsApplied = Record.RemarkType == remarks::Type::Passed;
  StringRef Code = getField(Record, "Code"), Fix = getField(Record, "Fix");
  if (!Record.Loc || (!IsApplied && (Code.empty() || Fix == NoFixNeeded)))
    return;
  std::string Message;
  SmallVector<remarks::RemarkLocation, 1> Places = {*Record.Loc};
  for (const remarks::Argument &Each : Record.Args) {
    if (Each.Key == "Fix")
      break;
    if (Each.Key != "AlsoAt")
      Message += Each.Val;
    else if (Each.Loc)
      Places.push_back(*Each.Loc);
  }
  auto [Text, Conditions] = StringRef(Message).split("; used ");
  // A link numbers the local functions that share a name.
  StringRef Symbol = Saver.save(Record.FunctionName.split('.').first);
  StringRef Drops = getField(Record, records::Drops);
  if (Drops == records::PreLink)
    Dropped.insert(Symbol);
  if (Drops == records::Link)
    erase_if(Open.Notes[Symbol],
             [](const Note &Each) { return Each.Pass == "weft-call-fuse"; });
  for (const remarks::RemarkLocation &At : Places)
    Open.Notes[Symbol].push_back(
        {{Saver.save(At.SourceFilePath), At.SourceLine, At.SourceColumn},
         saveText(Record.PassName),
         saveText(Text.rtrim("; ")),
         saveText(Conditions),
         saveText(Code),
         saveText(Fix)});
}

Error Collector::endModule(const Remark &Record) {
  if (getField(Record, "Version") != records::Version)
    return createStringError("another version of the plugin wrote these "
                             "records; build again with this one");
  StringRef Phase = getField(Record, "Phase");
  Found.Whole.Compilers.insert(saveText(getField(Record, "Compiler")));
  HasLink |= Phase == records::Link;
  HasSource |= Phase != records::Link;
  if (StringRef CPU = getField(Record, "CPU"); !CPU.empty())
    Found.Whole.CPUs.insert(saveText(CPU));
  for (const remarks::Argument &Each : Record.Args) {
    if (Each.Key != "Unit")
      continue;
    StringRef Unit = Saver.save(Each.Val);
    if (Phase == records::Link)
      Linked.insert(Unit);
    else
      Found.Whole.Sources[Unit].IsMain = true;
    if (Phase == records::PreLink)
      PreLinked.emplace(Unit, Open.Loops);
  }
  for (LoopFact *Loop : Open.Loops)
    Loop->IsFinal |= Phase == records::Compile;

  for (const auto &[Symbol, Notes] : Open.Notes)
    for (Note Each : Notes) {
      Each.At.Path = Open.PathsByName.lookup(Each.At.Path);
      Each.IsAdvice = !getField(Record, "ReportOnly").empty();
      if (Phase == records::PreLink && Each.Code.empty())
        Offered[Symbol].insert(Each);
      // A full LTO link sees the loops a second time.
      else if (Each.Code != getReasonText(Reason::AlreadyVectorized).Code)
        Found.Notes.insert(Each);
    }
  // Each module has all the counts of an inline function.
  for (auto [At, Count] : Open.Heat)
    Found.Heat[At] = std::max(Found.Heat[At], Count);
  Open = {};
  HasEnd = true;
  return Error::success();
}

bool Collector::wants(StringRef Pass) {
  // The linker's own remarks are written even where no pass runs.
  HasPasses |= Pass != "lto";
  return Pass.starts_with("weft") || Pass == VectorizerPass;
}

Error Collector::take(const Remark &Record) {
  StringRef Name = Record.RemarkName;
  Open.HasWeftRecords |= Record.PassName != VectorizerPass;
  if (Record.PassName == VectorizerPass) {
    Open.Clues.add(Record);
  } else if (Record.PassName != records::Pass) {
    addNote(Record);
  } else if (Name == records::Source) {
    StringRef Path = Saver.save(getField(Record, "Path"));
    Open.PathsByName[getField(Record, "Name")] = Path;
    if (StringRef Hash = getField(Record, "Hash"); !Hash.empty())
      Found.Whole.Sources[Path].Hash = Saver.save(Hash);
  } else if (Name == records::Heat) {
    Expected<Position> Where = parsePosition(getField(Record, "At"));
    if (!Where)
      return Where.takeError();
    uint64_t Count = 0;
    to_integer(getField(Record, "Iterations"), Count);
    Open.Heat[Where->At] += Count;
  } else if (Name == records::SourceLoop) {
    return addSourceLoop(Record);
  } else if (Name == records::FinalLoop) {
    return addWork(Record, WorkFact::FinalLoop);
  } else if (Name == records::OuterLoop) {
    return addWork(Record, WorkFact::OuterLoop);
  } else if (Name == records::BulkCall) {
    return addWork(Record, WorkFact::BulkCall);
  } else if (Name == records::Module) {
    return endModule(Record);
  }
  return Error::success();
}

Error Collector::read(const RecordFile &File,
                      function_ref<void(uint64_t)> Advance) {
  Open = {};
  HasEnd = HasPasses = false;
  Expected<uint64_t> Lines = readRecordFile(File.Path, *this, Advance);
  if (!Lines)
    return Lines.takeError();
  if (Open.HasWeftRecords)
    return createStringError(
        File.Path + ":" + Twine(*Lines) +
        ": the records end before the compilation does; build again, at -O2 or "
        "-O3 and without -foptimization-record-passes");
  // With the plugin, even a file without functions has records.
  if (!HasEnd && (HasPasses || StringRef(File.Path).ends_with(".opt.yaml")))
    WithoutPlugin.push_back(File.Path);
  return Error::success();
}

static std::string nameSome(StringRef First, size_t Count) {
  return "'" + makePrintable(First) + "'" +
         (Count > 1 ? " and " + utostr(Count - 1) + " more" : "");
}

void Collector::finish() {
  std::vector<Gap> &Gaps = Found.Whole.Gaps;
  if (WithoutPlugin.empty() && Found.Whole.Compilers.empty())
    Gaps.push_back({"no-records", "there are no optimization records",
                    "compile with -fsave-optimization-record and the flags of "
                    "'weft flags'"});
  if (!WithoutPlugin.empty())
    Gaps.push_back({"no-plugin",
                    "the plugin was not loaded for " +
                        nameSome(WithoutPlugin.front(), WithoutPlugin.size()),
                    "compile with the flags of 'weft flags', and with LTO link "
                    "with those of 'weft flags --link'"});
  size_t Units = count_if(Found.Whole.Sources, [&](const auto &Source) {
    return PreLinked.count(Source.first);
  });
  if (Units && !HasLink)
    Gaps.push_back(
        {"no-link-records",
         "link-time records are missing: the code for " +
             nameSome(getShownPath(PreLinked.begin()->first), Units) +
             " is generated by an LTO link",
         LinkFix});
  if (HasLink && !HasSource)
    Gaps.push_back({"no-records", "there are only link-time records",
                    "compile with -fsave-optimization-record too, and name the "
                    "folder that holds both kinds"});
  for (const auto &[Symbol, Notes] : Offered)
    if (!Dropped.count(Symbol))
      Found.Notes.insert(Notes.begin(), Notes.end());
  for (const auto &[Unit, Loops] : PreLinked)
    for (LoopFact *Loop : Loops)
      Loop->IsFinal |= Linked.count(Unit) != 0;
}

Expected<Facts> weft::collectFacts(ArrayRef<std::string> Paths, Progress Tell) {
  Expected<std::vector<RecordFile>> Files = findRecordFiles(Paths);
  if (!Files)
    return Files.takeError();
  uint64_t Done = 0, Total = 0;
  for (const RecordFile &File : *Files)
    Total += File.Size;
  Facts Found;
  Found.Whole.Strings = std::make_unique<BumpPtrAllocator>();
  Collector Reader(Found);
  for (const RecordFile &File : *Files)
    if (Error Bad = Reader.read(
            File, [&](uint64_t Bytes) { Tell(Done += Bytes, Total); }))
      return Bad;
  Reader.finish();
  return Found;
}
