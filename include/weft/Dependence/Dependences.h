//===- Dependences.h - What must stay in order ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Dependences are by memory: every two instances that touch one byte, one of
/// them writing it, keep their order. A statement under a condition on data
/// counts as running always.
///
//===----------------------------------------------------------------------===//

#ifndef WEFT_DEPENDENCE_DEPENDENCES_H
#define WEFT_DEPENDENCE_DEPENDENCES_H

#include "weft/Model/Schedule.h"
#include <memory>
#include <set>

namespace weft {

/// LLVM vectorizes a loop that loads what it has stored at least 512 iterations
/// before. Somewhat more keeps the two off one offset within a page.
constexpr int64_t FarDistance = 600;

/// Pairs of instances, { [source's indices] -> [sink's indices] }, with the
/// answers about them that have been asked for so far. A search asks the same
/// few questions many times.
class InstancePairs {
public:
  explicit InstancePairs(const isl::map &Pairs) : Pairs(Pairs) {}

  /// Whether the sink's index may be less, or greater, than the source's.
  bool mayRunBackward(unsigned SourceDim, unsigned SinkDim) const;
  bool mayRunForward(unsigned SourceDim, unsigned SinkDim) const;
  /// Whether the sink's index is at least FarDistance greater in every pair.
  bool runsFarForward(unsigned SourceDim, unsigned SinkDim) const;

  /// The pairs in which the two indices are equal; null if there are none.
  const InstancePairs *getTied(unsigned SourceDim, unsigned SinkDim) const;

  const isl::map &get() const { return Pairs; }

private:
  struct Answers {
    std::optional<bool> Backward, Forward, Far;
    std::optional<std::unique_ptr<InstancePairs>> Tied;
  };
  isl::map Pairs;
  mutable std::map<std::pair<unsigned, unsigned>, Answers> Known;
};

struct Dependence {
  unsigned Source;
  unsigned Sink;
  unsigned Array;
  /// The source writes and the sink reads.
  bool IsFlow;
  /// Between instances of one reduction, which may run in any order.
  bool IsReorderable;
  /// Shared by all dependences of the same form.
  const InstancePairs &Pairs;

  /// The pairs that lie in one iteration of every loop of \p Path that is not
  /// over tiles; null if there are none. Both ends must be in those loops.
  const InstancePairs *getTied(LoopPathRef Path) const;
  /// Whether \p Loop, inside \p Path, may run a sink before, or in a later
  /// iteration than, its source.
  bool isReversedBy(LoopPathRef Path, const ScheduleLoop &Loop) const;
  bool isCarriedBy(LoopPathRef Path, const ScheduleLoop &Loop) const;
  /// Whether it may do either.
  bool crosses(LoopPathRef Path, const ScheduleLoop &Loop) const {
    return isCarriedBy(Path, Loop) || isReversedBy(Path, Loop);
  }
};

class Dependences {
public:
  explicit Dependences(const Nest &N) : Dependences(N, false) {}

  /// To ask what a nest would gain if its author could remove dependences: only
  /// those from one sweep to the next of a loop, such as a time loop, that
  /// appears in no subscript.
  static Dependences betweenSweeps(const Nest &N) { return {N, true}; }

  const Nest &getNest() const { return N; }
  llvm::ArrayRef<AccessUse> getAccesses(unsigned Statement) const {
    return Accesses[Statement];
  }
  /// The statements that use \p Array, in order.
  llvm::ArrayRef<unsigned> getUsers(unsigned Array) const {
    return Users[Array];
  }
  llvm::ArrayRef<Dependence> from(unsigned Source) const {
    return BySource[Source];
  }

  /// The first dependence from a member of \p Sources to one of \p Sinks that
  /// satisfies \p Test.
  const Dependence *
  find(const ScheduleLoop &Sources, const ScheduleLoop &Sinks,
       llvm::function_ref<bool(const Dependence &)> Test) const;
  /// A dependence that \p Loop, inside \p Path, would break.
  const Dependence *findReversed(LoopPathRef Path,
                                 const ScheduleLoop &Loop) const;
  /// A dependence that needs \p First to run before \p Second inside \p Path.
  const Dependence *findOrdering(LoopPathRef Path, const ScheduleNode &First,
                                 const ScheduleNode &Second) const;

  /// { [indices of Source] -> [indices of Sink] }: where \p A and later \p B
  /// touch one byte, and the two part ways at one of \p Levels: a bit for each
  /// source loop that they share, and one for their common body.
  isl::map getOrdered(unsigned Source, const Access &A, unsigned Sink,
                      const Access &B, unsigned Levels = ~0U) const;

private:
  Dependences(const Nest &N, bool OnlySweeps);
  void classifyStatements();
  unsigned findPairs(unsigned Source, const Access &A, unsigned Sink,
                     const Access &B, unsigned Levels);
  void addBetween(unsigned Source, unsigned Sink, unsigned Array, bool IsFlow,
                  unsigned Levels);

  const Nest &N;
  std::vector<std::vector<AccessUse>> Accesses;
  std::vector<llvm::SmallVector<unsigned>> Users;
  std::vector<std::vector<Dependence>> BySource;

  /// For each statement, the first one with the same domain and source indices.
  std::vector<unsigned> Classes;
  /// All that getOrdered depends on: both classes, the loops in common, the
  /// levels, both widths, and the gaps between the subscripts.
  using Form = std::tuple<unsigned, unsigned, unsigned, unsigned, unsigned,
                          unsigned, llvm::SmallVector<Polynomial, 2>>;
  /// Most pairs of accesses repeat the form of an earlier pair. These give
  /// positions in Relations, or None.
  static constexpr unsigned None = ~0U;
  std::map<Form, unsigned> ByForm;
  std::map<std::set<unsigned>, unsigned> ByParts;
  std::vector<std::unique_ptr<InstancePairs>> Relations;
};

} // namespace weft

#endif // WEFT_DEPENDENCE_DEPENDENCES_H
