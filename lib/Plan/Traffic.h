//===- Traffic.h - Predicted cycles lost to misses ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_PLAN_TRAFFIC_H
#define WEFT_LIB_PLAN_TRAFFIC_H

#include "Sizes.h"

namespace weft {

/// For each of \p Depth indices, the bytes that one step moves \p Element at
/// the parameters' estimates, without sign.
llvm::SmallVector<double, 4>
getByteStrides(const Nest &N, const Access &Element, unsigned Depth);

/// The values that each index of a statement takes in one iteration of \p Path.
llvm::SmallVector<double, 4> getRanges(const StatementSize &Size,
                                       unsigned Statement, LoopPathRef Path);

class TrafficModel {
public:
  TrafficModel(const Dependences &Deps, const Machine &Target,
               llvm::ArrayRef<StatementSize> Sizes);

  double estimate(const Schedule &Order) const;

  /// The bytes that one step of \p Dim moves all accesses of \p Statement,
  /// counting no more than a line for each.
  double getSpread(unsigned Statement, unsigned Dim) const;

private:
  struct Reference {
    struct Subscript {
      llvm::SmallVector<int64_t, 4> Coefficients;
      int64_t Constant;
      /// Equal for equal sums of parameters.
      unsigned Offset;
    };
    unsigned Array;
    double Bytes;
    bool IsWrite;
    llvm::SmallVector<Subscript, 2> Subscripts;
    llvm::SmallVector<double, 4> Strides;
    /// For each index, how much further the statement's other references to
    /// the array reach, as in a stencil.
    llvm::SmallVector<double, 4> Halo;
    /// The indices that move it, by ascending stride.
    llvm::SmallVector<unsigned, 4> Dims;
  };
  struct Footprint {
    double Lines = 0;
    /// To fetch those lines anew each time that the loops around come by.
    double Cycles = 0;
  };
  /// Data in pieces of consecutive lines.
  struct Extent {
    double Runs;
    double LinesPerRun;
  };
  struct Query;

  static Extent getExtent(const Reference &R, llvm::ArrayRef<double> Ranges,
                          double LineBytes);
  static void setHalo(Reference &R, llvm::ArrayRef<Reference> All);
  static uint64_t getRegionKey(const Reference &R, unsigned Statement,
                               LoopPathRef Path);
  Footprint measure(const Query &Q, llvm::ArrayRef<ScheduleNode> Nodes,
                    LoopPathRef Path) const;
  double estimateMisses(const Query &Q, const Schedule &Nodes,
                        LoopPathRef Path) const;

  const Machine &Target;
  llvm::ArrayRef<StatementSize> Sizes;
  std::vector<std::vector<Reference>> References;
};

} // namespace weft

#endif // WEFT_LIB_PLAN_TRAFFIC_H
