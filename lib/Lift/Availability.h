//===- Availability.h - Which element holds which value -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_LIFT_AVAILABILITY_H
#define WEFT_LIB_LIFT_AVAILABILITY_H

#include "Memory.h"

namespace weft {

/// At Since, Element held some value of the IR.
struct Holder {
  Access Element;
  Point Since;
};

class Availability {
public:
  explicit Availability(const Memory &Accesses);

  /// Records a write of \p Stored, which may be null, to a scalar.
  void addWrite(const Access &Element, Point At, llvm::Value *Stored);
  /// Records that \p V is, or is as good as, a load.
  void setLoad(const llvm::Value *V, Holder From) {
    Loads[V] = std::move(From);
  }
  void forgetLoad(const llvm::Value *V) { Loads.erase(V); }
  bool isLoad(const llvm::Value *V) const { return Loads.contains(V); }

  /// Where \p V came from and where it was stored, memory before scalars.
  llvm::SmallVector<Holder, 2> getHolders(const llvm::Value *V) const;

  /// Whether reading the element of \p From at \p At yields its value.
  bool isIntact(const Holder &From, Point At) const;

  /// Whether \p Element means another array in each outermost iteration.
  bool isRotating(const Access &Element) const {
    return llvm::is_contained(Rotating, Element.Array);
  }

  const Flow &Control;

private:
  struct Write {
    Access Element;
    Point At;
    isl::set Domain;
  };
  bool mayRunBetween(Point At, Point From, Point To, unsigned Depth) const;

  const Nest &N;
  llvm::ArrayRef<unsigned> Rotating;
  std::vector<Write> Writes;
  llvm::DenseMap<const llvm::Value *, Holder> Loads;
  llvm::DenseMap<const llvm::Value *, llvm::SmallVector<Holder, 1>> Stores;
};

/// The value that \p Phi takes along one edge.
struct PhiInput {
  llvm::Value *Incoming;
  const Place *Edge;
  /// Where its variable is written: on the edge, or at the end of a block that
  /// also leaves the loop, so that the last value is there afterwards.
  const Place *WrittenAt;
  /// If the edge enters a loop or goes round it, the index that it gives it.
  std::optional<Polynomial> NextIndex;
};

llvm::SmallVector<PhiInput, 2> getInputs(const Flow &Control,
                                         const llvm::PHINode &Phi);

/// Finds phis that always equal an element of memory, as those do that LLVM
/// makes to save a load, and records them as loads of it.
void findHomes(Availability &Known);

} // namespace weft

#endif // WEFT_LIB_LIFT_AVAILABILITY_H
