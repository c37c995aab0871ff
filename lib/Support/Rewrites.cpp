//===- Rewrites.cpp - The gate in front of each rewrite -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Support/Rewrites.h"
#include "weft/Support/SourceNames.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Regex.h"
#include "llvm/TargetParser/Triple.h"
#include <atomic>

using namespace llvm;
using namespace weft;

namespace {

struct PatternParser : cl::parser<std::string> {
  using parser::parser;

  bool parse(cl::Option &Option, StringRef, StringRef Text,
             std::string &Value) {
    Value = Text.str();
    std::string Fault;
    return !Regex(Text).isValid(Fault) &&
           Option.error("'" + Text + "' is no regular expression: " + Fault);
  }
};

} // namespace

static cl::opt<std::string, false, PatternParser>
    Skipped("weft-skip-functions", cl::value_desc("regex"),
            cl::desc("Leave alone the functions with this in their name"));
// LLVM's debug counters need a build with assertions.
static cl::opt<unsigned>
    Limit("weft-rewrite-limit", cl::value_desc("count"),
          cl::desc("Make only the first so many rewrites, and list them all"));

/// On a GPU the loops that matter are the threads, which Weft does not see. BPF
/// lacks the arithmetic of guards, and a 16-bit machine the room.
static bool isLeftAlone(const Triple &Target) {
  return Target.isAMDGPU() || Target.isNVPTX() || Target.isSPIR() ||
         Target.isSPIRV() || Target.isDXIL() || Target.isBPF() ||
         Target.isArch16Bit();
}

bool weft::mayRewrite(StringRef Pass, const Function &F,
                      const DebugLoc &Where) {
  if (F.hasFnAttribute(DeferredMark) ||
      isLeftAlone(Triple(F.getParent()->getTargetTriple())))
    return false;
  if (!Skipped.empty()) {
    Regex Pattern(Skipped);
    if (Pattern.match(F.getName()) || Pattern.match(demangle(F.getName())))
      return false;
  }
  if (!Limit.getNumOccurrences())
    return true;
  // ThinLTO runs passes on several threads.
  static std::atomic<unsigned> Count;
  unsigned Number = ++Count;
  std::string Line;
  raw_string_ostream OS(Line);
  OS << "weft: " << (Number <= Limit ? "making" : "NOT making") << " rewrite "
     << Number << ": " << Pass << " in " << demangle(F.getName());
  if (DebugLoc At = getUserLocation(Where))
    OS << " at " << At->getFilename() << ':' << At.getLine();
  errs() << Line + '\n';
  return Number <= Limit;
}
