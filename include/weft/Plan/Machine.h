//===- Machine.h - What the planner knows of the target -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_PLAN_MACHINE_H
#define WEFT_PLAN_MACHINE_H

#include "weft/Support/Options.h"
#include "llvm/ADT/StringRef.h"
#include <array>

namespace llvm {
class Function;
class TargetTransformInfo;
} // namespace llvm

namespace weft {

/// A cache, or a table of page translations.
struct MemoryLevel {
  double LineBytes;
  /// The lines that a loop can count on keeping.
  double Lines;
  /// Cycles for a missing line that a prefetcher sees coming, and for one that
  /// it does not, after overlap with other misses.
  double StreamCycles;
  double ScatterCycles;
  /// Cycles to start a new run of consecutive lines.
  double RunCycles;
};

/// What the compiler knows of the processor.
struct Processor {
  /// Zero for a target without vectors.
  unsigned VectorBits;
  unsigned VectorRegisters = 16;
  /// As for -mcpu, or -march on x86.
  llvm::StringRef Name = {};
  /// Whether a vector access with a mask is as cheap as one without.
  bool HasMasks = false;
  bool HasStreamingStores = false;
  /// Whether Emit knows how to start threads, and where errno is.
  bool HasThreads = false;
};

Processor describeProcessor(const llvm::Function &F,
                            const llvm::TargetTransformInfo &TTI);

struct Machine {
  Machine(const Processor &Core, const NestOptions &Options);

  unsigned VectorBytes;
  unsigned VectorRegisters;
  bool HasMasks;
  bool HasStreamingStores;
  bool HasThreads;
  /// The whole of each level of cache.
  std::array<double, 3> CacheBytes;
  std::array<MemoryLevel, 5> Levels;
};

} // namespace weft

#endif // WEFT_PLAN_MACHINE_H
