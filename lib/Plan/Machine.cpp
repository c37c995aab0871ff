//===- Machine.cpp - What the planner knows of the target -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Plan/Machine.h"

using namespace weft;

// LLVM reports the same cache sizes for every x86 CPU and none for most others.
// These are at the low end of current cores: a tile that is too small costs
// little, and one that is too large costs much.
constexpr double DefaultL1 = 32 * 1024;
constexpr double DefaultL2 = 512 * 1024;
constexpr double LineBytes = 64;
constexpr double PageBytes = 4096;
/// The two levels of the table of page translations.
constexpr double NearPages = 64;
constexpr double FarPages = 1024;

// Conflicts and other data take the rest of each cache.
constexpr double UsableL1 = 0.8;
constexpr double UsableL2 = 0.5;
constexpr double UsableL3Bytes = 8 * 1024 * 1024;

Machine::Machine(unsigned VectorBits, const NestOptions &Options)
    : VectorBytes(VectorBits / 8) {
  double L1 = Options.L1Size ? Options.L1Size : DefaultL1;
  double L2 = Options.L2Size ? Options.L2Size : DefaultL2;
  Levels = {{{LineBytes, UsableL1 * L1 / LineBytes, 0.5, 3, 1},
             {LineBytes, UsableL2 * L2 / LineBytes, 2, 8, 8},
             {LineBytes, UsableL3Bytes / LineBytes, 4, 8, 80},
             {PageBytes, NearPages, 1, 1, 0},
             {PageBytes, FarPages, 10, 10, 0}}};
}
