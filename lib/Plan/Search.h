//===- Search.h - The search for a schedule -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The search starts from one copy of the loops for each statement, so that the
/// way the source was written stops mattering. Level by level it keeps together
/// what must share a loop, picks that loop (Ordering.cpp), joins what gains by
/// it (Merging.cpp), and judges each choice by its best tiling (Tiling.cpp). A
/// tile in registers is one more choice at each level (Blocking.cpp).
/// The schedules that it passes around hold no tiles but those of a block, of
/// a skewed loop, and those that bound a scalar; run() adds the others at the
/// end.
///
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_PLAN_SEARCH_H
#define WEFT_LIB_PLAN_SEARCH_H

#include "Cost.h"

namespace weft {

class Search {
public:
  Search(const Dependences &Deps, const CostModel &Costs,
         const NestOptions &Options)
      : Deps(Deps), N(Deps.getNest()), Costs(Costs), Options(Options) {}

  /// Nothing if the budget runs out.
  std::optional<Schedule> run();

private:
  // Ordering.cpp. A chain is a perfect nest around one statement.
  std::optional<Schedule> arrange(LoopPathRef Path, Schedule Chains);
  llvm::SmallVector<unsigned> getUnboundedScalars(LoopPathRef Path,
                                                  const Schedule &Chains) const;
  std::vector<Schedule> findGroups(LoopPathRef Path, Schedule Chains);
  llvm::SmallVector<unsigned> getOuterChoices(const ScheduleNode &Chain) const;
  bool canShareLoop(LoopPathRef Path, const ScheduleLoop &Loop,
                    llvm::ArrayRef<unsigned> Unbounded) const;
  bool complete(LoopPathRef Path, const Schedule &Group, ScheduleLoop &Loop,
                llvm::ArrayRef<unsigned> Unbounded);
  void addCandidates(Schedule &Candidates, LoopPathRef Path,
                     const ScheduleLoop &Loop, Schedule Group);
  Schedule getCandidates(LoopPathRef Path, const Schedule &Group);
  ScheduleNode pickBest(LoopPathRef Path, Schedule Candidates);

  // Strips.cpp.
  void addStrips(Schedule &Candidates, LoopPathRef Path, const Schedule &Group,
                 llvm::ArrayRef<ScheduleLoop> Loops,
                 llvm::ArrayRef<unsigned> Unbounded);
  /// How many rows \p S is skewed by in each step of its outermost loop.
  static int64_t getSlant(const Statement &S);
  void addTimeTiles(Schedule &Candidates, const Schedule &Group, unsigned Lead,
                    llvm::ArrayRef<ScheduleLoop> Loops);

  // Blocking.cpp.
  bool hasSum(unsigned Lead) const;
  std::optional<ScheduleLoop> takeLoop(LoopPathRef Path, Schedule &Group,
                                       unsigned Lead, unsigned Dim);
  std::optional<ScheduleNode> makeBlock(LoopPathRef Path, Schedule Group,
                                        unsigned Lead,
                                        std::optional<unsigned> Row,
                                        std::optional<unsigned> Lane);
  void addBlocks(Schedule &Candidates, LoopPathRef Path, const Schedule &Group,
                 unsigned Lead);

  // Merging.cpp.
  Schedule merge(LoopPathRef Path, Schedule Nodes, size_t Settled = 0);
  bool mergeIntoEarlier(LoopPathRef Path, Schedule &Nodes, ScheduleNode &Last);
  std::optional<ScheduleNode> tryFusing(LoopPathRef Path,
                                        const ScheduleNode &First,
                                        const ScheduleNode &Second);

  // Tiling.cpp.
  Cycles weigh(LoopPathRef Path, Schedule Nodes);
  double weighTiled(LoopPathRef Path, Schedule Nodes);
  bool fitsStack(LoopPathRef Path, const ScheduleNode &Node) const;
  llvm::SmallVector<unsigned> getTileableLoops(LoopPathRef Path,
                                               const ScheduleNode &Node) const;
  ScheduleNode tileBand(LoopPathRef Path, const ScheduleNode &Node);
  ScheduleNode addTiles(LoopPathRef Path, ScheduleNode Node);

  /// Whether the source has one loop around two statements at the depth that
  /// follows \p Path.
  bool sharedInSource(LoopPathRef Path, unsigned A, unsigned B) const;
  bool isAllowed(Step S) const { return Options.Allowed.contains(S); }
  bool isForced(Step S) const {
    return Options.Force && isAllowed(S) && Options.Goal.contains(S);
  }
  /// Pays for weighing or placing \p Statements.
  void charge(size_t Statements) const;
  bool isOverBudget() const { return N.getIsl().hasFailed(); }

  const Dependences &Deps;
  const Nest &N;
  const CostModel &Costs;
  const NestOptions &Options;
  bool IsInBlock = false;
  /// Results of addTiles, by the node and the loops around it.
  std::map<std::vector<unsigned>, ScheduleNode> Tiled;
};

} // namespace weft

#endif // WEFT_LIB_PLAN_SEARCH_H
