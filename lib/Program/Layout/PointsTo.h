//===- PointsTo.h - Where each pointer of a module may point ----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// An inclusion-based analysis after Andersen, which ignores the order of
/// instructions and the context of calls, but tells offsets apart. It follows
/// pointers, integers as wide as they are, and small structs and vectors of
/// those. Any use that it does not understand makes an object escape.
///
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_PROGRAM_LAYOUT_POINTSTO_H
#define WEFT_LIB_PROGRAM_LAYOUT_POINTSTO_H

#include "Objects.h"
#include "llvm/IR/PassManager.h"

namespace llvm {
class CallBase;
class LoadInst;
class StoreInst;
} // namespace llvm

namespace weft::layout {

class PointsTo {
public:
  PointsTo(llvm::Module &M, llvm::FunctionAnalysisManager &AM);

  /// If not, the budget ran out, and no answer may be used.
  bool isComplete() const { return Memory.Stale.empty(); }
  Places get(llvm::Value *V);
  /// Empty unless every call of \p F is known.
  Places getReturned(llvm::Function &F) const { return Values.lookup(&F); }
  const std::deque<Object> &getObjects() const { return Memory.all(); }

private:
  Places evaluate(llvm::Constant *C);
  void initialize(Place At, llvm::Constant *C, llvm::GlobalVariable &Global);
  void seed(llvm::Module &M);
  void solve(uint64_t Budget);

  void flow(llvm::Value *To, llvm::ArrayRef<Place> New);
  Places getOutside(llvm::Value *V) const;
  void giveUp(llvm::Instruction &I);

  void visit(llvm::Instruction &I);
  void visitLoad(llvm::LoadInst &Load);
  void visitStore(llvm::StoreInst &Store);
  void visitGEP(llvm::Instruction &GEP);
  void visitArithmetic(llvm::Instruction &I);
  void visitDifference(llvm::Instruction &Sub);
  void visitPart(llvm::Instruction &I);
  void visitCall(llvm::CallBase &Call);

  const llvm::DataLayout &DL;
  llvm::FunctionAnalysisManager &AM;
  Objects Memory;
  /// A function's entry holds what it returns.
  llvm::DenseMap<llvm::Value *, Places> Values;
  /// The functions of which every call is known.
  llvm::SmallPtrSet<llvm::Function *, 16> Closed;
  /// The subtractions to look at, and those that were taken for a number.
  llvm::SetVector<llvm::Instruction *> Differences, Distances;
  /// Whether the program makes a pointer of such a number.
  bool DistancesAreAddresses = false;
};

} // namespace weft::layout

#endif // WEFT_LIB_PROGRAM_LAYOUT_POINTSTO_H
