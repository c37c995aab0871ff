//===- Lock.cpp - The baseline, and its file ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Report/Lock.h"
#include "weft/Report/Names.h"
#include "weft/Support/SourceText.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace weft;

constexpr StringLiteral Magic = "weft-lock";
constexpr unsigned FormatVersion = 1;

static StringRef getOpposite(Quality Q) {
  return Q == Vectorized ? "scalar" : "scattered";
}

std::string LockedLoop::getVerdict() const {
  if (!hasVerdict())
    return "no code";
  SmallVector<std::string, 2> Words;
  for (Quality Q : Qualities) {
    Words.push_back((Has[Q].Good ? getName(Q) : getOpposite(Q)).str());
    if (Has[Q].Good && !Has[Q].isAll())
      Words.back() += "=" + utostr(Has[Q].Good) + "/" + utostr(Has[Q].Total);
  }
  return join(Words, " ");
}

/// The git checkout around the compiled files, or else their common folder.
static StringRef findRoot(const Build &Whole) {
  std::optional<StringRef> Common;
  for (const auto &[Path, File] : Whole.Sources) {
    if (!File.IsMain)
      continue;
    Common = Common.value_or(sys::path::parent_path(Path));
    while (!Common->empty() &&
           !Path.starts_with(Common->rtrim('/').str() + "/"))
      Common = sys::path::parent_path(*Common);
  }
  for (StringRef Folder = Common.value_or(""); !Folder.empty();
       Folder = sys::path::parent_path(Folder))
    if (sys::fs::exists(Folder + "/.git"))
      return Folder;
  return Common.value_or("");
}

static std::string makeRelative(StringRef Path, StringRef Root) {
  std::string Up;
  for (; !Root.empty() && !Path.consume_front(Root.rtrim('/').str() + "/");
       Root = sys::path::parent_path(Root))
    Up += "../";
  return makePrintable(Up + Path.str());
}

static void sortLoops(std::vector<LockedLoop> &Loops) {
  stable_sort(Loops, [](const LockedLoop &A, const LockedLoop &B) {
    auto KeyA = std::tie(A.File, A.Function, A.Body);
    auto KeyB = std::tie(B.File, B.Function, B.Body);
    return KeyA != KeyB ? KeyA < KeyB : A.getVerdict() > B.getVerdict();
  });
}

Lock weft::makeLock(const Build &Whole) {
  Lock Made{Whole.Compilers, Whole.CPUs};
  StringRef Root = findRoot(Whole);
  for (const SourceNest &Nest : Whole.Nests)
    for (const SourceLoop &Loop : Nest.Loops)
      if (Loop.IsInnermost)
        Made.Loops.push_back({makeRelative(Loop.At.Path, Root),
                              Nest.Function,
                              Loop.Body,
                              {Loop.count(Vectorized), Loop.count(Contiguous)},
                              &Nest,
                              &Loop});
  sortLoops(Made.Loops);
  return Made;
}

void weft::writeLock(const Lock &Baseline, raw_ostream &OS) {
  OS << Magic << ' ' << FormatVersion << '\n';
  for (StringRef Compiler : Baseline.Compilers)
    OS << "compiler " << Compiler << '\n';
  for (StringRef CPU : Baseline.CPUs)
    OS << "cpu " << CPU << '\n';
  const LockedLoop *Last = nullptr;
  for (const LockedLoop &Loop : Baseline.Loops) {
    if (!Loop.hasVerdict())
      continue;
    bool IsNewFile = !Last || Last->File != Loop.File;
    if (IsNewFile)
      OS << "\nfile " << Loop.File << '\n';
    if (IsNewFile || Last->Function != Loop.Function)
      OS << "  function " << Loop.Function << '\n';
    OS << "    " << Loop.getVerdict() << (Loop.Body.empty() ? ":" : ": ")
       << Loop.Body << '\n';
    Last = &Loop;
  }
  OS << "\nend\n";
}

static bool isSkipped(StringRef Line) {
  return Line.trim().empty() || Line.trim().starts_with("#");
}

bool weft::isLock(StringRef Text) {
  for (StringRef Line : split(dropByteOrderMark(Text), '\n'))
    if (!isSkipped(Line))
      return Line.trim().starts_with(Magic);
  return false;
}

static bool parseTally(StringRef Word, Quality Q, Tally &Parsed) {
  Parsed = {Word == getName(Q), 1};
  if (Word == getName(Q) || Word == getOpposite(Q))
    return true;
  return Word.consume_front(getName(Q)) && Word.consume_front("=") &&
         to_integer(Word.split('/').first, Parsed.Good, 10) &&
         to_integer(Word.split('/').second, Parsed.Total, 10) && Parsed.Good &&
         Parsed.Good <= Parsed.Total;
}

static bool parseLoop(StringRef Line, LockedLoop &Parsed) {
  SmallVector<StringRef, 2> Words;
  SplitString(Line.split(':').first, Words);
  Parsed.Body = Line.split(':').second.trim();
  return Line.contains(':') && Words.size() == std::size(Qualities) &&
         all_of(Qualities, [&](Quality Q) {
           return parseTally(Words[Q], Q, Parsed.Has[Q]);
         });
}

Expected<Lock> weft::parseLock(StringRef Text, StringRef Path) {
  Lock Parsed;
  LockedLoop Next;
  bool HasVersion = false, HasEnd = false;
  auto Fail = [&](const Twine &Message) {
    return createStringError(Path + ":" + Twine(Next.LockLine) + ": " +
                             Message);
  };
  for (StringRef Line : split(dropByteOrderMark(Text).rtrim(), '\n')) {
    ++Next.LockLine;
    if (isSkipped(Line))
      continue;
    auto [Word, Rest] = getToken(Line.trim());
    Rest = Rest.trim();
    unsigned Version = 0;
    if (makePrintable(Line.trim()) != Line.trim())
      return Fail("this line holds a control character, or is not UTF-8; 'weft "
                  "baseline' writes a lock file");
    if (!HasVersion) {
      if (Word != Magic || !to_integer(Rest, Version, 10))
        return Fail("this is not a lock file; 'weft baseline' writes one");
      if (Version != FormatVersion)
        return Fail("this lock file has format version " + Rest +
                    ", and this weft reads version " + Twine(FormatVersion) +
                    "; use a newer weft, or run 'weft baseline' again");
      HasVersion = true;
    } else if (HasEnd) {
      return Fail("there is text after 'end'");
    } else if (Word == "end") {
      HasEnd = true;
    } else if (Word == "compiler" || Word == "cpu") {
      (Word == "cpu" ? Parsed.CPUs : Parsed.Compilers).insert(Rest);
    } else if (Word == "file") {
      Next.File = Rest;
      Next.Function = {};
    } else if (Word == "function" && !Next.File.empty()) {
      Next.Function = Rest;
    } else if (!Next.Function.empty() && parseLoop(Line, Next)) {
      Parsed.Loops.push_back(Next);
    } else {
      return Fail("expected 'file', 'function' or a verdict such as "
                  "'vectorized contiguous:', but found '" +
                  Word + "'");
    }
  }
  if (!HasEnd)
    return Fail("the lock file is cut off: its last line should be 'end'");
  sortLoops(Parsed.Loops);
  return Parsed;
}
