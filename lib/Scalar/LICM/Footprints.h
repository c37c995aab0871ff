//===- Footprints.h - The bytes that an access can touch ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Scalar evolution takes a reloaded value for one that varies, and so finds
/// neither strides nor a trip count. These are derived here instead, as they
/// are for as long as the assumptions hold. All expressions are over invariant
/// and steady values.
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_SCALAR_LICM_FOOTPRINTS_H
#define WEFT_LIB_SCALAR_LICM_FOOTPRINTS_H

#include "Assumptions.h"
#include "llvm/Analysis/ScalarEvolution.h"

namespace weft::licm {

/// The guard admits only smaller counts and steps, so that their product and
/// any size added to it fit in 63 bits.
constexpr int64_t CountLimit = int64_t(1) << 36;
constexpr int64_t StepLimit = int64_t(1) << 26;

/// Start + k * Step in iteration k, wrapping in the width of its type.
struct Progression {
  const llvm::SCEV *Start;
  const llvm::SCEV *Step;
};

/// A narrow progression that was widened, which the guard must find not to
/// wrap.
struct Widening {
  Progression Narrow;
  bool IsSigned;
};

/// Size bytes from an address that is a 64-bit progression.
struct Footprint {
  Progression Address;
  int64_t Size;
  /// The size covers all values of an index that is read from memory.
  bool IsScattered = false;
  llvm::SmallVector<Widening, 1> Widenings = {};
};

/// A bound on how often the loop repeats: Backedges if scalar evolution knows
/// it, or else for as long as "Index Predicate Bound" holds.
struct Repeats {
  const llvm::SCEV *Backedges = nullptr;
  Progression Index = {};
  llvm::CmpInst::Predicate Predicate = llvm::CmpInst::BAD_ICMP_PREDICATE;
  const llvm::SCEV *Bound = nullptr;
  llvm::SmallVector<Widening, 1> Widenings = {};
};

class Footprints {
public:
  Footprints(llvm::Loop &L, const Assumptions &Assumed,
             llvm::ScalarEvolution &SE, const Context &C)
      : L(L), Assumed(Assumed), SE(SE), C(C) {}

  std::optional<Footprint> getFootprint(const llvm::MemoryLocation &Location);
  /// From the header's test alone if \p IsTestedFirst.
  std::optional<Repeats> getRepeats(bool IsTestedFirst);

private:
  using Widenings = llvm::SmallVectorImpl<Widening>;

  bool isFixed(const llvm::SCEV *S) const;
  bool canExpand(const llvm::SCEV *S) const;
  const llvm::SCEV *getInteger(llvm::Value *V) const;
  std::optional<Progression> split(const llvm::SCEV *S, Widenings &Needed);
  std::optional<Progression> splitTerms(const llvm::SCEV *S, Widenings &Needed);
  std::optional<Repeats> readExitTest(llvm::BasicBlock &Exiting);

  llvm::Loop &L;
  const Assumptions &Assumed;
  llvm::ScalarEvolution &SE;
  const Context &C;
};

} // namespace weft::licm

#endif // WEFT_LIB_SCALAR_LICM_FOOTPRINTS_H
