//===- Cost.h - Predicted cycles of a schedule ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_PLAN_COST_H
#define WEFT_LIB_PLAN_COST_H

#include "Sizes.h"
#include "Traffic.h"
#include "weft/Dependence/Block.h"

namespace weft {

struct Cycles {
  double Compute = 0;
  double Memory = 0;

  /// Work and misses overlap, but not fully.
  double getTotal() const {
    constexpr double Exposed = 0.5;
    return std::max(Compute, Memory) + Exposed * std::min(Compute, Memory);
  }
};

class CostModel {
public:
  CostModel(const Dependences &Deps, const Machine &Target,
            llvm::ArrayRef<StatementSize> Sizes);

  /// The time that the statements of \p Order take; others may be left out.
  Cycles estimate(const Schedule &Order) const;

  const StatementSize &getSize(unsigned Statement) const {
    return Sizes[Statement];
  }
  const TrafficModel &getTraffic() const { return Traffic; }
  const Machine &getTarget() const { return Target; }

  /// As findKernels(), but remembers the answer. Null if there are none.
  const std::vector<Kernel> *getKernels(const BlockLoops &Block) const;

  /// The cycles that \p Block computes for.
  double estimateBlock(const BlockLoops &Block) const;

private:
  /// What one statement does, in a form that is quick to add up.
  struct Profile {
    struct Reference {
      /// Equal for equal accesses.
      unsigned Id;
      Access Element;
      unsigned DimMask;
      bool IsWrite;
      llvm::SmallVector<double, 4> Strides;
    };
    std::vector<Reference> References;
    std::vector<ExprId> Operations;
    /// For each array whose new values it may read, the cycles from the read to
    /// the result.
    llvm::SmallDenseMap<unsigned, double> Latencies;
  };
  struct Work;
  bool feedsItself(unsigned Id,
                   llvm::function_ref<bool(unsigned)> IsInLoop) const;
  double estimateKernel(const Kernel &K, const BlockLoops &Block) const;

  void addWork(Work &Sum, unsigned Id, const ScheduleNode &Node,
               LoopPathRef Path) const;
  bool isDelayed(unsigned Id, const ScheduleNode &Node,
                 unsigned Depth = 4) const;
  double estimateInnerLoop(const ScheduleNode &Node, LoopPathRef Path) const;

  const Dependences &Deps;
  const Nest &N;
  const Machine &Target;
  llvm::ArrayRef<StatementSize> Sizes;
  TrafficModel Traffic;
  std::vector<Profile> Profiles;
  mutable std::map<std::vector<unsigned>, std::optional<std::vector<Kernel>>>
      Kernels;
};

} // namespace weft

#endif // WEFT_LIB_PLAN_COST_H
