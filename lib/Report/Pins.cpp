//===- Pins.cpp - Comments that say what a loop must be -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Pins.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace weft;

static SmallVector<Quality, 2> parseQualities(StringRef Text) {
  SmallVector<StringRef> Words;
  // A reason may follow.
  SplitString(Text.take_front(Text.find_first_of(";(")), Words, " \t\r\n,.*");
  if (Words.empty() || !Words.front().equals_insensitive("expect"))
    return {};
  SmallVector<Quality, 2> Wanted;
  for (StringRef Word : drop_begin(Words)) {
    const Quality *Named = find_if(Qualities, [&](Quality Q) {
      return Word.equals_insensitive(getName(Q));
    });
    if (Named == std::end(Qualities) && Word != "and")
      return {};
    if (Named != std::end(Qualities) && !is_contained(Wanted, *Named))
      Wanted.push_back(*Named);
  }
  return Wanted;
}

std::vector<Pin> weft::findPins(const SourceText &Source) {
  std::vector<Pin> Pins;
  for (const SourceText::Comment &Each : Source.getComments()) {
    // Text that is pasted from a web page may have no-break spaces.
    std::string Plain = join(split(Each.Text, "\xC2\xA0"), " ");
    StringRef Text = StringRef(Plain).ltrim(" \t\r\n/*!");
    // A misspelled pin must not pass as prose, nor "weft::f()" as a pin.
    if (!Text.consume_front_insensitive("weft"))
      continue;
    Text = Text.ltrim();
    if (!Text.starts_with("::") &&
        (Text.consume_front(":") || Text.starts_with("expect ")))
      Pins.push_back({Each.Line, parseQualities(Text)});
  }
  return Pins;
}

bool weft::isPinned(const Pin &P, unsigned LoopLine, const SourceText &Source) {
  for (unsigned Line = P.Line; Line < LoopLine; ++Line) {
    std::string Code = Source.getCode(Line).trim().lower();
    if (StringRef(Code).starts_with("#pragma"))
      continue;
    for (StringRef Token : splitIntoTokens(Code))
      if (is_contained({"for", "while", "do"}, Token) ||
          (Source.isFortran() && Token == "end"))
        return false;
    // Braces that close on the line on which they open are an initializer's.
    if (Line != P.Line && count(Code, '}') > count(Code, '{'))
      return false;
  }
  return true;
}
