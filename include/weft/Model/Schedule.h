//===- Schedule.h - The order of a nest's statements ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_MODEL_SCHEDULE_H
#define WEFT_MODEL_SCHEDULE_H

#include "weft/Model/Nest.h"

namespace weft {

/// One loop of a schedule. For each statement inside, it runs over one index of
/// that statement, in ascending order.
struct ScheduleLoop {
  struct Member {
    unsigned Statement;
    unsigned Dim;
  };
  /// Sorted by statement.
  llvm::SmallVector<Member, 4> Members;
  /// If not zero, the loop runs over the index divided by this, and a loop
  /// further in runs over the index itself.
  unsigned TileSize = 0;

  /// How the loop is turned into code. A loop that starts a block has only one
  /// chain of loops in it: the loop over tiles of rows, if there are rows; one
  /// or more loops that sweep; then the rows, the lanes, or both.
  enum RoleType : uint8_t {
    Plain,
    /// Unrolled, over its smallest tile.
    Rows,
    /// Run in vectors of Lanes elements, over its smallest tile.
    Vector,
    /// An innermost loop whose stores pass the caches by, Lanes at a time.
    Stream
  };
  RoleType Role = Plain;
  /// In a plain loop, more than one is the width that LLVM is asked for. That
  /// lets it reorder sums, so the loop must have no recurrence.
  unsigned Lanes = 1;
  bool StartsBlock = false;
  /// How threads share its iterations; see Dependence/Threads.h.
  enum ThreadsType : uint8_t { Serial, Split, Pipeline };
  ThreadsType Threads = Serial;

  bool isTile() const { return TileSize != 0; }
  bool isShared() const { return Threads != Serial; }
  std::optional<unsigned> findDim(unsigned Statement) const;
  /// \p Statement must be a member.
  unsigned getDim(unsigned Statement) const;
};

struct ScheduleNode;

/// Nodes that run one after the other.
using Schedule = std::vector<ScheduleNode>;

/// A loop with its body, or a statement if the body is empty.
struct ScheduleNode {
  /// A statement has itself as the only member.
  ScheduleLoop Loop;
  Schedule Body;

  static ScheduleNode leaf(unsigned Statement);
  bool isLeaf() const { return Body.empty(); }
  bool isInnermost() const;
  bool holdsBlock() const;
  /// Of a leaf; or the first in source order of a loop.
  unsigned getStatement() const { return Loop.Members.front().Statement; }
  bool contains(unsigned Statement) const {
    return Loop.findDim(Statement).has_value();
  }
};

/// The loops around some point of a schedule, outermost first.
using LoopPath = llvm::SmallVector<const ScheduleLoop *, 8>;
using LoopPathRef = llvm::ArrayRef<const ScheduleLoop *>;

LoopPath extend(LoopPathRef Path, const ScheduleLoop &Inner);

Schedule getSourceSchedule(const Nest &N);

/// { [the indices of the statement Id] -> [the value of each loop of Path] }
isl::map getScheduleMap(const Nest &N, unsigned Id, LoopPathRef Path);

/// The range of that map over the statement's domain.
isl::set getSchedulePoints(const Nest &N, unsigned Id, LoopPathRef Path);

/// Those of \p Pairs, from the statement \p A to \p B, that lie in one
/// iteration of each loop of \p Path that is not over tiles.
isl::map equateLoops(isl::map Pairs, LoopPathRef Path, unsigned A, unsigned B);

/// Calls \p Visit on each node, a loop before its body, with the loops around
/// the node.
void walk(llvm::ArrayRef<ScheduleNode> Nodes,
          llvm::function_ref<void(const ScheduleNode &, LoopPathRef)> Visit,
          LoopPathRef Outer = {});

/// The loops around each of \p Count statements.
std::vector<LoopPath> getPaths(const Schedule &Order, unsigned Count);

/// \p Body inside the loops of \p Path, without their other members.
Schedule wrap(LoopPathRef Path, Schedule Body);

} // namespace weft

#endif // WEFT_MODEL_SCHEDULE_H
