//===- Flow.h - When each block and edge runs -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_LIFT_FLOW_H
#define WEFT_LIB_LIFT_FLOW_H

#include "Indices.h"
#include <deque>

namespace llvm {
class BranchInst;
class PHINode;
} // namespace llvm

namespace weft {

/// A test on data that decides whether a place runs.
struct DataTest {
  /// Null for a block that several tests lead to. Its flag is then tested,
  /// which the edges into it set.
  llvm::Value *Condition;
  bool Expected;
  /// The number of the place that branches on it, or whose flag it is.
  unsigned At;

  bool operator==(const DataTest &O) const {
    return Condition == O.Condition && Expected == O.Expected && At == O.At;
  }
};

/// A block or an edge. It runs in the iterations of its scope in which all its
/// tests pass. Within one iteration places run in the order of their numbers.
struct Place : Scope {

  llvm::SmallVector<DataTest, 1> Tests;
  /// On the modelled paths, ignoring back edges. Null for the entry.
  const Place *Dominator = nullptr;
  /// The block, or the one that the edge leaves.
  llvm::BasicBlock *Block = nullptr;
  /// Of a block: the edges into it that can run, but for a back edge.
  llvm::SmallVector<const Place *, 2> Incoming;

  bool dominates(const Place &Other) const;
};

/// A moment within a place.
struct Point {
  /// Slots from here on come after the place's instructions.
  static constexpr unsigned End = 1 << 20;

  const Place *At = nullptr;
  unsigned Slot = 0;

  bool operator<(const Point &O) const {
    return std::tie(At->Number, Slot) < std::tie(O.At->Number, O.Slot);
  }
  bool dominates(const Point &O) const {
    return *this < O && At->dominates(*O.At);
  }
};

struct FlowLoop {
  const Place *Header = nullptr;
  const Place *Exiting = nullptr;
  /// The last place of the loop.
  const Place *BackEdge = nullptr;
  /// The first value of the index, and the last.
  Polynomial First, Last;
  /// { [the indices of the loops around it] : it is entered }
  isl::set Entered;
};

/// Walks the region from its entry. A branch on indices narrows the domains of
/// its edges; one on data adds a test to them; and one that only sizes too
/// small to matter could take the other way is assumed not to.
class Flow {
public:
  explicit Flow(Indices &Values) : Values(Values), Names(Values.Names) {}

  std::optional<Refusal> build();

  /// The instructions that can run, in order.
  llvm::ArrayRef<llvm::Instruction *> getInstructions() const { return Live; }
  Point getPoint(const llvm::Instruction *I) const { return Points.lookup(I); }
  const Place &getPlace(unsigned Number) const { return Places[Number]; }
  /// The edge that leaves the last loop.
  const Place &getExit() const { return Places.back(); }
  const FlowLoop &getLoop(unsigned Id) const { return Loops[Id]; }
  /// The loop that \p Block is the header of, if any.
  const FlowLoop *getLoopAt(const Place &Block) const;

  /// The blocks whose branch is assumed not to abort or throw.
  llvm::ArrayRef<const Place *> getSideExits() const { return SideExits; }

  Indices &Values;
  Symbols &Names;

private:
  Place &addPlace(const Place &Like);
  Place &addEdge(const Place &From, llvm::BasicBlock *To);
  Place join(llvm::BasicBlock *Block);
  std::optional<Refusal> visitBody(const llvm::Loop *L);
  std::optional<Refusal> visitLoop(llvm::Loop &L);
  std::optional<Refusal> visitBlock(Place Entered, llvm::BasicBlock *Block);
  void visitMerge(llvm::PHINode &Phi, const Place &Here);
  std::optional<Refusal> visitBranch(const Place &From,
                                     llvm::BranchInst &Branch);

  std::deque<Place> Places;
  std::vector<FlowLoop> Loops;
  llvm::SmallVector<const Place *> SideExits;
  std::vector<llvm::Instruction *> Live;
  llvm::DenseMap<const llvm::Instruction *, Point> Points;
  /// The blocks not yet visited, in reverse post-order.
  llvm::SmallVector<llvm::BasicBlock *> Pending;
  /// Edges whose target has been visited, each with the target's dominator.
  llvm::SmallVector<std::pair<const Place *, const Place *>> Closed;
  /// Edges whose target has not been visited.
  llvm::SmallVector<std::pair<const Place *, llvm::BasicBlock *>> Open;
};

} // namespace weft

#endif // WEFT_LIB_LIFT_FLOW_H
