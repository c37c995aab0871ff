//===- PassTable.cpp - Pass names, parameters and options -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PassTable.h"
#include "NestPass.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace weft;

constexpr Step Steps[] = {Step::Interchange, Step::Distribute, Step::Fuse,
                          Step::Tile};
constexpr unsigned MaxTileSize = 1 << 20;

const StepInfo &weft::getStepInfo(Step S) {
  static constexpr StepInfo Table[] = {{"weft-interchange", "reordered"},
                                       {"weft-distribute", "distributed"},
                                       {"weft-fuse", "fused"},
                                       {"weft-tile", "tiled"}};
  return Table[static_cast<unsigned>(S)];
}

namespace {

struct CacheSizeParser : cl::parser<unsigned> {
  using parser::parser;

  bool parse(cl::Option &Option, StringRef, StringRef Text, unsigned &Bytes) {
    constexpr unsigned Least = 1024;
    if (Text.getAsInteger(10, Bytes) || Bytes < Least)
      return Option.error("'" + Text + "' is not a size in bytes of at least " +
                          Twine(Least));
    return false;
  }
};

} // namespace

static cl::bits<Step> Disabled(
    "weft-disable", cl::CommaSeparated,
    cl::desc("Steps that Weft must not take"),
    cl::values(clEnumValN(Step::Interchange, "interchange", "Reorder loops"),
               clEnumValN(Step::Distribute, "distribute", "Split loops"),
               clEnumValN(Step::Fuse, "fuse", "Join loops"),
               clEnumValN(Step::Tile, "tile", "Run loops tile by tile")));
static cl::opt<bool>
    Force("weft-force",
          cl::desc("Take every legal step, at any size and whatever it costs"));
static cl::opt<unsigned, false, CacheSizeParser>
    L1Size("weft-l1-size", cl::value_desc("bytes"),
           cl::desc("Size of the first-level data cache"));
static cl::opt<unsigned, false, CacheSizeParser>
    L2Size("weft-l2-size", cl::value_desc("bytes"),
           cl::desc("Size of the second-level cache"));
static cl::opt<bool> RoundTrip("weft-round-trip", cl::Hidden,
                               cl::desc("Rebuild each nest in its own order"));
static cl::opt<bool> CountRuns(
    "weft-count-runs", cl::Hidden,
    cl::desc("Count guard outcomes in weft_fast_runs and weft_original_runs"));

/// For the pass that takes the step \p Alone, or else all steps.
static NestOptions getOptions(std::optional<Step> Alone = std::nullopt) {
  NestOptions Options;
  if (Alone)
    Options.Allowed = Options.Goal = {*Alone};
  // Only perfect nests can be reordered or tiled, and few are written so.
  if (Alone == Step::Interchange || Alone == Step::Tile)
    Options.Allowed.insert(Step::Distribute);
  for (Step S : Steps)
    if (Disabled.isSet(S))
      Options.Allowed.erase(S);
  Options.Force = Force;
  Options.RoundTrip = RoundTrip;
  Options.CountRuns = CountRuns;
  Options.L1Size = L1Size;
  Options.L2Size = L2Size;
  return Options;
}

static Error parseParameters(StringRef Text, NestOptions &Options) {
  bool TakesSize = Options.Goal.contains(Step::Tile);
  for (StringRef Parameter : split(Text, ';')) {
    auto [Key, Value] = Parameter.split('=');
    if (Parameter.empty())
      continue;
    if (Key != "size" || !TakesSize)
      return createStringError("unknown parameter '" + Key +
                               "'; the pass takes " +
                               (TakesSize ? "only 'size'" : "none"));
    if (Value.getAsInteger(10, Options.TileSize) || Options.TileSize < 2 ||
        Options.TileSize > MaxTileSize)
      return createStringError("'size' must be a number from 2 to " +
                               Twine(MaxTileSize) + ", not '" + Value + "'");
  }
  return Error::success();
}

static bool addNestPass(StringRef Text, FunctionPassManager &Passes,
                        const char *Name, std::optional<Step> Alone) {
  if (!PassBuilder::checkParametrizedPassName(Text, Name))
    return false;
  NestOptions Options = getOptions(Alone);
  // A callback has no way to return an error but "unknown pass name".
  if (Error Bad = parseParameters(Text.drop_front(strlen(Name))
                                      .drop_front(Text != Name)
                                      .drop_back(Text != Name),
                                  Options))
    reportFatalUsageError(Twine(Name) + ": " + toString(std::move(Bad)));
  Passes.addPass(NestPass(Name, Text.str(), Options));
  return true;
}

static bool addPass(StringRef Text, FunctionPassManager &Passes,
                    ArrayRef<PassBuilder::PipelineElement>) {
  if (Text == "print<weft-nest>") {
    Passes.addPass(NestPass(NestPassName, Text.str(), getOptions(), &errs()));
    return true;
  }
  return addNestPass(Text == "weft" ? NestPassName : Text, Passes, NestPassName,
                     std::nullopt) ||
         any_of(Steps, [&](Step S) {
           return addNestPass(Text, Passes, getStepInfo(S).Pass, S);
         });
}

void weft::registerPasses(PassBuilder &Builder) {
  Builder.registerPipelineParsingCallback(addPass);
  // By now inlining is over and bounds and addresses are loop-invariant, and
  // the vectorizer is still to come.
  Builder.registerVectorizerStartEPCallback(
      [](FunctionPassManager &Passes, OptimizationLevel Level) {
        if (Level.getSpeedupLevel() >= 2)
          addPass(NestPassName, Passes, {});
      });
}
