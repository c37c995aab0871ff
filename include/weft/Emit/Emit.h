//===- Emit.h - From a checked schedule to IR -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_EMIT_EMIT_H
#define WEFT_EMIT_EMIT_H

#include "weft/Dependence/InnerLoop.h"
#include "weft/Emit/BlockAst.h"
#include "weft/Emit/Guard.h"
#include "weft/Model/Binding.h"

namespace llvm {
class DominatorTree;
class LoopInfo;
class ScalarEvolution;
} // namespace llvm

namespace weft {

/// Everything that isl has to say about a fast version. With it in hand,
/// emitting cannot fail.
struct Blueprint {
  const CheckedSchedule *Checked;
  Guard Test;
  std::vector<LoopAst> Ast;
  std::map<const ScheduleLoop *, InnerLoopFacts> InnerLoops;
  /// By their first statement.
  std::map<unsigned, BlockAst> Blocks;
  /// The blocks take turns with one panel.
  uint64_t PanelBytes = 0;

  /// A team starts if Each, times the trips of its loop, reaches Work.
  struct Team {
    Formula Each;
    int64_t Work;
    bool IsEven;
  };
  /// By the first statement of the loop.
  std::map<unsigned, Team> Teams = {};
};

/// \p Checked must outlive the result.
std::variant<Blueprint, NoGuard> makeBlueprint(const CheckedSchedule &Checked,
                                               const Threshold &Worth,
                                               unsigned AddressBits,
                                               bool HasMasks);

/// isl may have left no loop that threads can share.
bool startsThreads(const Blueprint &Plans);

struct EmitAnalyses {
  llvm::DominatorTree &DT;
  llvm::LoopInfo &LI;
  llvm::ScalarEvolution &SE;
};

struct EmitOptions {
  /// Whether the fast version, with its spills, gets a function of its own.
  bool IsApart;
  bool CountRuns;
};

/// Puts the guard in front of the nest's loops and the fast version beside
/// them. No analysis of the function is valid afterwards. If the guard always
/// passes, the original loops become unreachable.
void emit(const Blueprint &Plans, const Binding &Origins,
          const EmitAnalyses &Analyses, const EmitOptions &Options);

} // namespace weft

#endif // WEFT_EMIT_EMIT_H
