//===- Inlining.h - What a link may inline into what ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_PROGRAM_ROUNDING_INLINING_H
#define WEFT_LIB_PROGRAM_ROUNDING_INLINING_H

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/PassManager.h"

namespace weft {

class ConstantFlow;

/// The calls that a link may inline.
class Inlining {
public:
  Inlining(llvm::Module &M, llvm::FunctionAnalysisManager &AM);

  /// The functions whose code may come to share a function with that of \p F,
  /// but for those that an earlier call has returned.
  llvm::SmallVector<llvm::Function *> takeCompany(llvm::Function &F);
  void forgetCompany() {
    Hosts.clear();
    Company.clear();
  }

  /// Whether \p F ends up in the same function, whatever its size.
  bool isSteady(llvm::Function &F);

  /// Whether what the link knows of the operands of \p Operation could depend
  /// on what it inlines, or on a store.
  bool mayDecide(llvm::Instruction &Operation, ConstantFlow &Flow);

private:
  /// A function, or the type of the indirect calls that may reach one.
  using Node = llvm::PointerUnion<llvm::Function *, llvm::Type *>;
  using Edges = llvm::DenseMap<Node, llvm::SmallVector<Node, 2>>;

  void addEdge(Node Caller, Node Callee);
  uint64_t getSize(llvm::Function &F);

  llvm::FunctionAnalysisManager &AM;
  Edges Callers, Callees;
  /// The local functions with one call.
  llvm::SmallPtrSet<llvm::Function *, 16> CalledOnce;
  llvm::DenseMap<llvm::Function *, uint64_t> Sizes;
  llvm::SetVector<Node> Hosts, Company;
};

} // namespace weft

#endif // WEFT_LIB_PROGRAM_ROUNDING_INLINING_H
