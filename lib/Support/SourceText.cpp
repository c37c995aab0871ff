//===- SourceText.cpp - A source file's code and comments -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Support/SourceText.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace weft;

/// Enough to tell loops apart, and short enough to read in a lock file.
constexpr size_t MaxBodySize = 160;
/// No more of a statement than this is searched for its end.
constexpr size_t MaxStatementSize = 4096;

static bool isNamePart(char C) { return isAlnum(C) || C == '_' || !isASCII(C); }

StringRef weft::dropByteOrderMark(StringRef Text) {
  Text.consume_front("\xEF\xBB\xBF");
  return Text;
}

std::vector<StringRef> weft::splitIntoTokens(StringRef Code) {
  std::vector<StringRef> Tokens;
  while (!(Code = Code.ltrim()).empty()) {
    size_t Size = std::max<size_t>(Code.take_while(isNamePart).size(), 1);
    Tokens.push_back(Code.take_front(Size));
    Code = Code.drop_front(Size);
  }
  return Tokens;
}

SourceText::SourceText(std::string Contents, StringRef Path)
    : Bytes(std::move(Contents)), Code(Bytes), LineStarts{0} {
  std::string Extension = sys::path::extension(Path).lower();
  bool IsFixedForm = is_contained({".f", ".for", ".f77", ".ftn"}, Extension);
  IsFortran = IsFixedForm ||
              is_contained({".f90", ".f95", ".f03", ".f08", ".f18"}, Extension);
  for (size_t At = 0; At + 1 < Bytes.size(); ++At)
    if (Bytes[At] == '\n' || (Bytes[At] == '\r' && Bytes[At + 1] != '\n'))
      LineStarts.push_back(At + 1);
  std::fill_n(Code.begin(), Bytes.size() - dropByteOrderMark(Bytes).size(),
              ' ');
  findComments(IsFixedForm);
}

ErrorOr<SourceText> SourceText::read(StringRef Path) {
  ErrorOr<std::unique_ptr<MemoryBuffer>> File = MemoryBuffer::getFile(Path);
  if (!File)
    return File.getError();
  return SourceText((*File)->getBuffer().str(), Path);
}

std::string SourceText::getHash() const {
  return utohexstr(xxh3_64bits(Bytes), /*LowerCase=*/true);
}

StringRef SourceText::slice(StringRef Text, unsigned Line) const {
  if (Line == 0 || Line > LineStarts.size())
    return {};
  size_t Begin = LineStarts[Line - 1];
  return Text.slice(Begin, Text.find_first_of("\r\n", Begin));
}

StringRef SourceText::getLine(unsigned Line) const {
  return dropByteOrderMark(slice(Bytes, Line));
}

StringRef SourceText::getCode(unsigned Line) const { return slice(Code, Line); }

/// The end of the string or character that starts at \p At, or else At + 1.
size_t SourceText::skipLiteral(size_t At) const {
  StringRef Text = Bytes;
  char Quote = Text[At], Before = At ? Text[At - 1] : ' ';
  bool IsDigitSeparator = Quote == '\'' && isHexDigit(Before) && !IsFortran &&
                          !Text.take_front(At).ends_with("u8");
  if ((Quote != '"' && Quote != '\'') || IsDigitSeparator)
    return At + 1;
  if (Quote == '"' && Before == 'R' && !IsFortran) {
    std::string Close =
        (")" + Text.substr(At + 1, 17).split('(').first + "\"").str();
    if (size_t End = Text.find(Close, At); End != StringRef::npos)
      return End + Close.size();
  }
  for (++At; At < Text.size() && Text[At] != Quote && Text[At] != '\n'; ++At)
    At += Text[At] == '\\' && !IsFortran;
  return At + 1;
}

void SourceText::findComments(bool IsFixedForm) {
  StringRef Text = Bytes;
  for (size_t At = 0; At < Text.size();) {
    StringRef Rest = Text.drop_front(At);
    bool IsBlock = !IsFortran && Rest.starts_with("/*");
    bool IsInFirstColumn = At == 0 || Text[At - 1] == '\n';
    bool Opens =
        !IsFortran ? IsBlock || Rest.starts_with("//")
                   : Rest[0] == '!' || (IsFixedForm && IsInFirstColumn &&
                                        is_contained({'C', 'c', '*'}, Rest[0]));
    if (!Opens) {
      At = skipLiteral(At);
      continue;
    }
    size_t Opener = IsFortran ? 1 : 2;
    StringRef Inside = Rest.slice(Opener, IsBlock ? Rest.find("*/", Opener)
                                                  : Rest.find_first_of("\r\n"));
    unsigned Line = upper_bound(LineStarts, At) - LineStarts.begin();
    Comments.push_back({Line, Inside.str()});
    size_t End =
        std::min(At + Opener + Inside.size() + (IsBlock ? 2 : 0), Text.size());
    for (; At < End; ++At)
      if (!isSpace(Code[At]))
        Code[At] = ' ';
  }
}

/// Where the statement at \p At ends; with \p IsBlock, its first brackets.
size_t SourceText::findEnd(size_t At, bool IsBlock) const {
  size_t Limit = std::min(Code.size(), At + MaxStatementSize);
  for (int Depth = 0; At < Limit; At = skipLiteral(At)) {
    char C = Code[At];
    bool Closes = StringRef(")]}").contains(C);
    Depth += StringRef("([{").contains(C) - Closes;
    if (Depth < 0)
      return At;
    if (Depth == 0 && (C == ';' || C == '}' || (IsBlock && Closes)))
      return At + 1;
  }
  return Limit;
}

StringRef SourceText::getCBody(size_t Begin) const {
  StringRef Text = Code;
  // An OpenMP loop starts at its pragma.
  while (Text.substr(Begin).starts_with("#")) {
    do
      Begin = std::min(Text.find('\n', Begin + 1), Text.size());
    while (Begin < Text.size() &&
           Text.take_front(Begin).rtrim().ends_with("\\"));
    Begin = Text.size() - Text.substr(Begin).ltrim().size();
  }
  StringRef Keyword = Text.drop_front(Begin).take_while(isNamePart);
  if (!is_contained({"for", "while", "do"}, Keyword))
    return Text.slice(Begin, findEnd(Begin, /*IsBlock=*/true));
  size_t Start = Keyword == "do" ? Begin + Keyword.size()
                                 : findEnd(Begin, /*IsBlock=*/true);
  StringRef Body = Text.slice(Start, findEnd(Start, /*IsBlock=*/false)).trim();
  if (Body.consume_front("{"))
    Body.consume_back("}");
  // An empty loop does its work in its header.
  return Body.trim(" \t\r\n;").empty() ? Text.slice(Begin, Start) : Body;
}

StringRef SourceText::getFortranBody(size_t Begin, unsigned Line,
                                     unsigned LastLine) const {
  auto Opens = [&](StringRef Statement, StringRef Keyword) {
    return Statement.ltrim().take_while(isNamePart).equals_insensitive(Keyword);
  };
  StringRef First =
      StringRef(Code).slice(Begin, getCode(Line).end() - Code.data());
  if (LastLine > Line &&
      (Opens(First, "do") || Opens(First.split(':').second, "do")))
    Begin += First.size();
  while (getCode(LastLine).rtrim().ends_with("&") && LastLine < getLineCount())
    ++LastLine;
  return StringRef(Code).slice(Begin, getCode(LastLine).end() - Code.data());
}

std::string SourceText::getBody(unsigned Line, unsigned Column,
                                unsigned LastLine) const {
  StringRef First = getCode(Line);
  if (Column > First.size() || First.empty() || LastLine < Line ||
      LastLine > getLineCount())
    return {};
  size_t Begin =
      First.drop_front(Column ? Column - 1 : 0).ltrim().begin() - Code.data();
  SmallVector<StringRef> Words;
  SplitString(
      (IsFortran ? getFortranBody(Begin, Line, LastLine) : getCBody(Begin))
          .take_front(MaxStatementSize),
      Words);
  std::string Body = join(Words, " ");
  if (!json::isUTF8(Body))
    Body = json::fixUTF8(Body);
  if (Body.size() <= MaxBodySize)
    return Body;
  // A cut between words is never one inside a character.
  size_t Cut = StringRef(Body).take_front(MaxBodySize).find_last_of(" ,()[]");
  return Body.substr(0, Cut == StringRef::npos ? 0 : Cut) + " ...";
}

unsigned SourceText::getLastLine(unsigned Line, unsigned Column) const {
  if (IsFortran || Column == 0 || Column > getCode(Line).size())
    return Line;
  size_t End = findEnd(LineStarts[Line - 1] + Column - 1, /*IsBlock=*/true);
  // A bracket that closes at the very start of the line leaves End there.
  return std::max<unsigned>(Line,
                            lower_bound(LineStarts, End) - LineStarts.begin());
}
