//===- PinsFuzzer.cpp - Any text as a source file with pins ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Target.h"
#include "lib/Report/Pins.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace weft;
using namespace weft::test;

static void readPins(const SourceText &Source) {
  unsigned Earliest = 1;
  for (const Pin &P : findPins(Source)) {
    require(Earliest <= P.Line && P.Line <= Source.getLineCount(),
            "a pin is out of place, at line " + Twine(P.Line));
    require(P.Wanted.size() <= std::size(Qualities), "a quality is repeated");
    require(isPinned(P, P.Line, Source), "a pin misses the loop on its line");
    isPinned(P, Source.getLineCount() + 1, Source);
    Earliest = P.Line;
  }
}

/// Records may place a loop anywhere, as the file may have changed since.
static void readLoop(const SourceText &Source, unsigned Line, unsigned Column) {
  std::string Body = Source.getBody(Line, Column, Line + Column % 3);
  require(json::isUTF8(Body) && !StringRef(Body).contains('\n'),
          "a lock file cannot hold '" + Body + "'");
  require(Source.getLastLine(Line, Column) >= Line,
          "a call ends before it starts, at line " + Twine(Line));
}

void test::fuzz(StringRef Input) {
  for (const char *Path : {"a.c", "a.f90", "a.f"}) {
    SourceText Source(Input.str(), Path);
    readPins(Source);
    for (unsigned Line = 0; Line <= Source.getLineCount() + 1; ++Line)
      readLoop(Source, Line, (Input.size() + Line) % 8);
  }
}
