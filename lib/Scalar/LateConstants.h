//===- LateConstants.h - Values that LLVM may yet find constant -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_SCALAR_LATECONSTANTS_H
#define WEFT_LIB_SCALAR_LATECONSTANTS_H

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/PassManager.h"
#include <map>

namespace llvm {
class DominatorTree;
class Loop;
class LoopInfo;
class ScalarEvolution;
} // namespace llvm

namespace weft {

/// A constant, but not the address of a variable.
bool isLiteral(const llvm::Value *V);
bool isNonZeroLiteral(const llvm::Value *V);

/// Finds the values of a function that become constant if stores are forwarded
/// to loads, short loops unrolled, first iterations peeled and last ones left
/// over by the vectorizer.
class LateConstants {
public:
  LateConstants(llvm::Function &F, llvm::FunctionAnalysisManager &AM);

  bool contains(const llvm::Value *V) const { return Known.contains(V); }
  /// Whether \p V may become any constant but zero, whose products are exact.
  bool mayBeInexactFactor(const llvm::Value *V) const;
  /// \p Use, and the instructions through which constants reach it, but for
  /// those that an earlier call has returned.
  llvm::SmallVector<const llvm::Instruction *>
  takeTrail(const llvm::Instruction &Use);

private:
  /// Pointers, each with a constant offset, that lead to some bytes.
  using Place = llvm::SmallVector<std::pair<const void *, int64_t>, 1>;
  using LoopSet = llvm::SmallPtrSet<const llvm::Loop *, 2>;
  struct Accesses {
    llvm::SmallVector<const llvm::LoadInst *, 2> Loads;
    /// The loops that store there a value that varies, and one that does not.
    LoopSet Updating, Filling;
    llvm::SmallVector<const llvm::Instruction *, 1> ConstantWrites;
  };
  const llvm::Value *getFirstEqual(const llvm::Value *V, unsigned Depth = 0);
  Place getPlace(const llvm::Instruction &Access);
  Place getWhole(const llvm::Instruction &Access, int64_t Offset);
  Place getInTail(const llvm::Instruction &Access);
  bool hasFixedOffset(const llvm::Instruction &Access) const;
  llvm::SmallVector<Place, 3> getSources(const llvm::LoadInst &Load);
  void add(const llvm::Value *V, bool IsZero = false);
  void addIndices(const llvm::Loop &L);
  void addPeeled(const llvm::Loop &L);
  void addStore(llvm::StoreInst &Store);
  void forward(const llvm::Instruction &Write);
  void forward(const llvm::Instruction &Write, const Place &To);
  bool follows(const llvm::Use &U) const;

  // In LateDecisions.cpp.
  void addChoice(const llvm::Instruction &Choice);
  void addJoins(const llvm::Instruction &Test, const llvm::Loop *Within);
  void addJoins(const llvm::Instruction &Test);
  bool mayBeZero(llvm::Value *V) const;
  void addProduct(const llvm::Instruction &Product);
  bool keepsVarying(const llvm::Use &U) const;
  void addPartial(const llvm::Use &First);
  void addDecided(const llvm::Use &U);

  const llvm::LoopInfo &LI;
  const llvm::DominatorTree &DT;
  llvm::ScalarEvolution &SE;
  llvm::DenseMap<const llvm::Value *, const llvm::Value *> Equals;
  std::map<llvm::SmallVector<const void *, 4>, const llvm::Value *> ByOperands;
  std::map<Place, Accesses> Places;
  /// The loops that LLVM may unroll, and those that read an array that they
  /// fill.
  LoopSet Short, Rereading;
  /// The longer loops with a constant count that may be vectorized. What is
  /// left over of one becomes straight code, with constant indices.
  LoopSet Tailed;
  /// The known branches that may decide a phi in a loop, or outside all.
  llvm::DenseMap<const llvm::Loop *,
                 llvm::SmallVector<const llvm::Instruction *, 1>>
      Tests;
  /// Values, the writes that store them or a literal, and the branches on them.
  llvm::SetVector<const llvm::Value *> Known;
  llvm::SmallPtrSet<const llvm::Value *, 8> NotZero, Taken;
  /// Integers of which LLVM may come to know some bits, or a range.
  llvm::SmallPtrSet<const llvm::Value *, 8> Partial;
  uint64_t Pairs = 0;
};

} // namespace weft

#endif // WEFT_LIB_SCALAR_LATECONSTANTS_H
