//===- WideProducts.cpp - Products that LLVM cannot select ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "WideProducts.h"
#include "PassNames.h"
#include "ReportOnly.h"
#include "Stage.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace weft;

constexpr unsigned Lanes = 8;

static void halve(Instruction &Product) {
  IRBuilder<> IR(&Product);
  SmallVector<Value *, 2> Halves;
  for (unsigned First : {0U, Lanes / 2}) {
    SmallVector<int, 16> Mask = createSequentialMask(First, Lanes / 2, 0);
    Value *Left = IR.CreateShuffleVector(Product.getOperand(0), Mask);
    Value *Right = IR.CreateShuffleVector(Product.getOperand(1), Mask);
    Halves.push_back(IR.CreateMul(Left, Right));
  }
  Product.replaceAllUsesWith(concatenateVectors(IR, Halves));
  Product.eraseFromParent();
}

namespace {

struct WideProductsPass : PlainPass<WideProductsPass> {
  static constexpr StringLiteral Name = "weft-wide-products";

  PreservedAnalyses run(Function &F, FunctionAnalysisManager &AM) {
    Type *Wide = FixedVectorType::get(Type::getInt64Ty(F.getContext()), Lanes);
    SmallVector<Instruction *> Products;
    for (Instruction &I : instructions(F))
      if (I.getOpcode() == Instruction::Mul && I.getType() == Wide)
        Products.push_back(&I);
    if (Products.empty() || awaitsFullLink(*F.getParent()) ||
        !F.getFnAttribute("target-features")
             .getValueAsString()
             .contains("+avx512ifma") ||
        AM.getResult<TargetIRAnalysis>(F).isTypeLegal(Wide))
      return PreservedAnalyses::all();
    for (Instruction *Product : Products)
      halve(*Product);
    return PreservedAnalyses::allInSet<CFGAnalyses>();
  }
};

} // namespace

void weft::registerWideProducts(PassBuilder &Builder) {
  auto Add = [](ModulePassManager &Passes, OptimizationLevel Level, auto...) {
    if (Level.getSpeedupLevel() >= 2 && !isReportOnly())
      Passes.addPass(createModuleToFunctionPassAdaptor(WideProductsPass()));
  };
  Builder.registerOptimizerLastEPCallback(Add);
  Builder.registerFullLinkTimeOptimizationLastEPCallback(Add);
  registerName<FunctionPassManager>(Builder, WideProductsPass());
}
