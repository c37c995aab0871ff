//===- ConstantFlow.h - Constants that cross functions --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_PROGRAM_ROUNDING_CONSTANTFLOW_H
#define WEFT_LIB_PROGRAM_ROUNDING_CONSTANTFLOW_H

#include "VariableUses.h"
#include "weft/Support/Refusal.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/PassManager.h"
#include <functional>
#include <map>
#include <optional>

namespace llvm {
class Loop;
} // namespace llvm

namespace weft {

/// Follows values that may become constant through a module, to a multiply-add
/// or a math call, which LLVM folds to other bits than the machine computes.
class ConstantFlow {
public:
  /// \p IsLast says that no later pass inlines.
  ConstantFlow(llvm::FunctionAnalysisManager &AM, bool IsLast)
      : AM(AM), IsLast(IsLast) {}

  /// Whether LLVM may forward a value to or from \p Access, which is at \p
  /// Pointer.
  bool mayBeForwarded(llvm::Instruction &Access, llvm::Value *Pointer);
  bool mayBeConstant(llvm::Value *V);
  bool hasConstantValue(llvm::Instruction &Write);
  /// Whether \p I stores or copies what may be a constant, and LLVM may forward
  /// that.
  bool storesConstant(llvm::Instruction &I);
  /// The same, for a number or a pointer to a table of them. It may be a fill.
  bool storesNumber(llvm::Instruction &I, bool CountsZeros = false);
  /// Refuses if the values in \p Reached, or what the copies among them copy,
  /// may make such an operation constant.
  std::optional<Refusal> follow(llvm::SetVector<llvm::Value *> Reached);
  /// Refuses if \p I is such an operation, and its operands may be constant.
  std::optional<Refusal> checkFolding(llvm::Instruction &I);
  /// The same for any instruction of \p F.
  std::optional<Refusal> checkFolding(llvm::Function &F);
  const VariableUses &getUses(llvm::Value &Variable);

  /// The values that have been passed so far, and how many the caller allows.
  uint64_t Work = 0, MostWork = UINT64_MAX;
  bool isSpent() const { return Work > MostWork; }
  /// Whether to follow a constant also to what it decides by a branch.
  bool FollowsBranches = false;
  /// If set, tells which operations may depend on a store.
  std::function<bool(llvm::Instruction &)> MayRead;
  /// Stores whose readers the caller follows itself.
  llvm::SmallPtrSet<const llvm::Instruction *, 16> Own;
  /// Stores, and loads of the same bytes that the same loop makes.
  llvm::SmallPtrSet<const llvm::Instruction *, 8> InOneLoop;
  /// Loops whose counts a link may learn, and loads of elements that it may
  /// then know.
  llvm::SmallPtrSet<const llvm::Loop *, 8> Counted;
  llvm::SmallPtrSet<const llvm::Instruction *, 8> Elements;
  /// Loads that can be no other constant than zero.
  llvm::SmallPtrSet<const llvm::Value *, 8> Zeros;

private:
  bool isShort(const llvm::Loop &L);
  bool mayStartConstant(llvm::PHINode &Phi, const llvm::Loop &L);
  bool search(llvm::Value *V);
  bool isFilledOutside(llvm::Value *Pointer);
  bool reachReaders(llvm::Instruction &Write,
                    llvm::SetVector<llvm::Value *> &Reached);
  std::optional<Refusal> checkReaders(llvm::Instruction &Write);
  void reachDecided(llvm::Instruction &Test,
                    llvm::SetVector<llvm::Value *> &Reached);

  llvm::FunctionAnalysisManager &AM;
  bool IsLast;
  /// What checkReaders has said: of a function, or under null of the module.
  llvm::DenseMap<const llvm::Function *, std::optional<Refusal>> Checked;
  llvm::DenseMap<const llvm::Loop *, bool> HasCalls;
  std::map<const llvm::Value *, VariableUses> Variables;
  /// The loops whose counts are among the values being followed.
  llvm::SmallPtrSet<const llvm::Loop *, 4> Bounded;
  unsigned Visited = 0;
};

} // namespace weft

#endif // WEFT_LIB_PROGRAM_ROUNDING_CONSTANTFLOW_H
