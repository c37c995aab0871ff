//===- CommandLine.cpp - The -weft options --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CommandLine.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace weft;

namespace {

enum class Switch : uint8_t {};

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

/// The bit of -weft-disable for a step, and after those for a pass.
static int getBit(Step S) { return static_cast<int>(S); }
static int getBit(NamedPass Pass) {
  return std::size(AllSteps) + static_cast<int>(Pass);
}

static cl::bits<Switch> Disabled(
    "weft-disable", cl::CommaSeparated,
    cl::desc("Steps and passes that Weft must not run"),
    cl::values(
        clEnumValN(getBit(Step::Interchange), "interchange", "Reorder loops"),
        clEnumValN(getBit(Step::Distribute), "distribute", "Split loops"),
        clEnumValN(getBit(Step::Fuse), "fuse", "Join loops"),
        clEnumValN(getBit(Step::Tile), "tile", "Run loops tile by tile"),
        clEnumValN(getBit(Step::Jam), "jam", "Keep tiles in registers"),
        clEnumValN(getBit(Step::Skew), "skew", "Slant loops"),
        clEnumValN(getBit(Step::Reverse), "reverse", "Run loops backwards"),
        clEnumValN(getBit(Step::Stream), "stream", "Store past the caches"),
        clEnumValN(getBit(NamedPass::CSE), "cse", "Merge equal values"),
        clEnumValN(getBit(NamedPass::LICM), "licm", "Hoist invariants"),
        clEnumValN(getBit(NamedPass::IVSR), "ivsr", "Reduce strength"),
        clEnumValN(getBit(NamedPass::Unroll), "unroll", "Unroll loops"),
        clEnumValN(getBit(NamedPass::Peel), "peel", "Peel loops"),
        clEnumValN(getBit(NamedPass::CallFuse), "call-fuse",
                   "Join the loops of several calls"),
        clEnumValN(getBit(NamedPass::SoA), "soa", "Split structs")));
static cl::opt<bool>
    Force("weft-force",
          cl::desc("Take every legal step, at any size and whatever it costs"));
static cl::opt<bool>
    Parallel("weft-parallel",
             cl::desc("Run large loops on all cores; link with -fopenmp"));
static cl::opt<unsigned, false, CacheSizeParser>
    L1Size("weft-l1-size", cl::value_desc("bytes"),
           cl::desc("Size of the first-level data cache"));
static cl::opt<unsigned, false, CacheSizeParser>
    L2Size("weft-l2-size", cl::value_desc("bytes"),
           cl::desc("Size of the second-level cache"));
static cl::opt<unsigned, false, CacheSizeParser>
    L3Size("weft-l3-size", cl::value_desc("bytes"),
           cl::desc("Size of the last-level cache"));

static cl::opt<bool> RoundTrip("weft-round-trip", cl::Hidden,
                               cl::desc("Rebuild each nest in its own order"));
static cl::opt<unsigned> RunnerUp(
    "weft-runner-up", cl::Hidden,
    cl::desc("Take the plan that is this many places behind the best"));

static cl::opt<bool> CountRuns(
    "weft-count-runs", cl::Hidden,
    cl::desc("Count guard outcomes in weft_fast_runs and weft_original_runs"));

NestOptions weft::getNestOptions(std::optional<Step> Alone) {
  NestOptions Options;
  if (Alone)
    Options.Allowed = Options.Goal = {*Alone};
  // Only perfect nests can be reordered or tiled, and few are written so.
  if (Alone == Step::Interchange || Alone == Step::Tile || Alone == Step::Jam)
    Options.Allowed.insert(Step::Distribute);
  // These two gain nothing but by the steps that they make legal.
  if (Alone == Step::Reverse)
    Options.Allowed.insert(Step::Fuse);
  if (Alone == Step::Skew)
    Options.Allowed = StepSet::all();
  for (Step S : AllSteps)
    if (Disabled.isSet(Switch(getBit(S))))
      Options.Allowed.erase(S);
  if (Parallel)
    Options.Allowed.insert(Step::Thread);
  Options.Force = Force;
  Options.RoundTrip = RoundTrip;
  Options.CountRuns = CountRuns;
  Options.RunnerUp = RunnerUp;
  Options.L1Size = L1Size;
  Options.L2Size = L2Size;
  Options.L3Size = L3Size;
  return Options;
}

bool weft::isForced() { return Force; }

bool weft::isDisabled(NamedPass Pass) {
  return Disabled.isSet(Switch(getBit(Pass)));
}
