//===- Options.h - What a nest pass may do --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_SUPPORT_OPTIONS_H
#define WEFT_SUPPORT_OPTIONS_H

#include <cstdint>
#include <initializer_list>

namespace weft {

enum class Step : uint8_t {
  Interchange,
  Distribute,
  Fuse,
  Tile,
  Jam,
  Skew,
  Reverse,
  Stream,
  /// Has no pass of its own, and is taken only when asked for.
  Thread
};

constexpr Step AllSteps[] = {Step::Interchange, Step::Distribute, Step::Fuse,
                             Step::Tile,        Step::Jam,        Step::Skew,
                             Step::Reverse,     Step::Stream};

class StepSet {
public:
  constexpr StepSet(std::initializer_list<Step> Steps = {}) {
    for (Step S : Steps)
      insert(S);
  }
  static constexpr StepSet all() {
    StepSet All;
    for (Step S : AllSteps)
      All.insert(S);
    return All;
  }

  constexpr void insert(Step S) { Bits |= bit(S); }
  constexpr void insert(StepSet Other) { Bits |= Other.Bits; }
  constexpr void erase(Step S) { Bits &= ~bit(S); }
  constexpr bool contains(Step S) const { return Bits & bit(S); }
  constexpr bool intersects(StepSet Other) const { return Bits & Other.Bits; }
  constexpr bool empty() const { return Bits == 0; }
  constexpr bool operator==(StepSet Other) const { return Bits == Other.Bits; }

private:
  static constexpr unsigned bit(Step S) {
    return 1U << static_cast<unsigned>(S);
  }
  unsigned Bits = 0;
};

struct NestOptions {
  /// The steps that a plan may contain.
  StepSet Allowed = StepSet::all();
  /// A plan must contain one of these.
  StepSet Goal = StepSet::all();
  /// Ignore profit and size thresholds, but never legality.
  bool Force = false;
  /// Rebuild each nest in its source order, to test Lift and Emit alone.
  bool RoundTrip = false;
  /// Count the outcomes of guards in two globals that the program defines.
  bool CountRuns = false;
  /// Pass over this many of the best outermost choices, to check the cost
  /// model.
  unsigned RunnerUp = 0;
  /// If not zero, tile whatever can be tiled by this many iterations.
  unsigned TileSize = 0;
  /// Cache sizes in bytes; zero takes those of the target's CPU.
  unsigned L1Size = 0;
  unsigned L2Size = 0;
  unsigned L3Size = 0;
};

} // namespace weft

#endif // WEFT_SUPPORT_OPTIONS_H
