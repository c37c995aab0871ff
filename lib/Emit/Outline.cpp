//===- Outline.cpp - Emitted code in a function of its own ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Outline.h"
#include "weft/Support/Compat.h"
#include "weft/Support/Rewrites.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace weft;

/// Whether the attribute \p Name says how a function is entered, or what it is
/// to its callers.
static bool isOfEntry(StringRef Name) {
  return is_contained({"alloc-family", "cmse_nonsecure_entry", "interrupt",
                       "signal", "wasm-export-name"},
                      Name) ||
         Name.starts_with("aarch64_") ||
         Name.starts_with("instrument-function-");
}

Function &weft::addFunction(Function &Like, StringRef Role, Type *Result,
                            ArrayRef<Type *> Parameters) {
  Function *F =
      Function::Create(FunctionType::get(Result, Parameters, false),
                       GlobalValue::InternalLinkage,
                       Like.getName() + ".weft." + Role, Like.getParent());
  for (Attribute A : Like.getAttributes().getFnAttrs())
    if (A.isStringAttribute()
            ? !isOfEntry(A.getKindAsString())
            : is_contained(
                  {Attribute::DisableSanitizerInstrumentation,
                   Attribute::NoSanitizeCoverage, Attribute::SanitizeMemTag,
                   Attribute::NoImplicitFloat, Attribute::NoRedZone,
                   Attribute::NullPointerIsValid, Attribute::SafeStack,
                   Attribute::SanitizeAddress, Attribute::SanitizeHWAddress,
                   Attribute::SanitizeMemory, Attribute::SanitizeThread,
                   Attribute::ShadowCallStack,
                   Attribute::SpeculativeLoadHardening, Attribute::StackProtect,
                   Attribute::StackProtectReq, Attribute::StackProtectStrong,
                   Attribute::UWTable, Attribute::VScaleRange,
                   Attribute::FnRetThunkExtern},
                  A.getKindAsEnum()))
      F->addFnAttr(A);
  F->setSection(Like.getSection());
  F->addFnAttr(Attribute::NoInline);
  F->addFnAttr(Attribute::NoUnwind);
  return *F;
}

void weft::moveLocations(Function &F, const Function &Home) {
  DISubprogram *Source = Home.getSubprogram();
  if (!Source)
    return;
  DIBuilder Builder(*F.getParent(), false, Source->getUnit());
  DISubprogram *Own = Builder.createFunction(
      Source->getFile(), F.getName(), "", Source->getFile(), 0,
      Builder.createSubroutineType(Builder.getOrCreateTypeArray({})), 0,
      DINode::FlagArtificial,
      DISubprogram::SPFlagDefinition | DISubprogram::SPFlagOptimized |
          DISubprogram::SPFlagLocalToUnit);
  Builder.finalizeSubprogram(Own);
  F.setSubprogram(Own);
  LLVMContext &Context = F.getContext();
  DILocation *Call = DILocation::getDistinct(Context, 0, 0, Own);
  DenseMap<const MDNode *, MDNode *> Cache;
  auto Move = [&](DILocation *Old) {
    return compat::withInlinedAt(
        *Old, DebugLoc::appendInlinedAt(Old, Call, Context, Cache));
  };
  for (Instruction &I : instructions(F)) {
    I.setDebugLoc(I.getDebugLoc() ? Move(I.getDebugLoc()) : Call);
    updateLoopMetadataDebugLocations(I, [&](Metadata *Part) -> Metadata * {
      auto *Where = dyn_cast_or_null<DILocation>(Part);
      return Where ? Move(Where) : Part;
    });
  }
}

/// On x86 a real may be returned through the x87, which changes some NaNs.
static Type *getReturnType(Value *V) {
  Type *Ty = V->getType();
  return Ty->isFPOrFPVectorTy()
             ? IntegerType::get(Ty->getContext(),
                                Ty->getPrimitiveSizeInBits().getFixedValue())
             : Ty;
}

// LLVM's CodeExtractor would present the loops as those of another function,
// to the debugger and in the records.
Function &weft::outline(BasicBlock &Before, BasicBlock &After) {
  Function &Home = *Before.getParent();
  auto Moved = make_range(std::next(Before.getIterator()), After.getIterator());
  SmallPtrSet<const BasicBlock *, 32> Blocks;
  for (BasicBlock &Block : Moved)
    Blocks.insert(&Block);
  auto IsInside = [&](const Value *V) {
    return isa<Instruction>(V) &&
           Blocks.contains(cast<Instruction>(V)->getParent());
  };
  SetVector<Value *> Inputs, Outputs;
  for (BasicBlock &Block : Moved)
    for (Instruction &I : Block) {
      for (Value *Operand : I.operands())
        if (isa<Argument, Instruction>(Operand) && !IsInside(Operand))
          Inputs.insert(Operand);
      if (!all_of(I.users(), IsInside))
        Outputs.insert(&I);
    }

  Type *Results =
      StructType::get(Home.getContext(), map_to_vector(Outputs, getReturnType));
  Function &F =
      addFunction(Home, "fast", Results,
                  map_to_vector(Inputs, std::mem_fn(&Value::getType)));
  F.addFnAttr(OutlinedMark);
  Instruction *Enter = Before.getTerminator();
  Enter->setSuccessor(0, &After);
  IRBuilder<> IR(Enter);
  Value *Call = IR.CreateCall(&F, Inputs.getArrayRef());
  for (auto [Number, Output] : enumerate(Outputs))
    Output->replaceUsesWithIf(
        IR.CreateBitCast(IR.CreateExtractValue(Call, Number),
                         Output->getType()),
        [&](Use &U) { return !IsInside(U.getUser()); });
  for (auto [Input, Parameter] : zip(Inputs, F.args()))
    Input->replaceUsesWithIf(&Parameter,
                             [&](Use &U) { return IsInside(U.getUser()); });
  F.splice(F.end(), &Home, Moved.begin(), Moved.end());

  F.back().getTerminator()->eraseFromParent();
  IR.SetInsertPoint(&F.back());
  Value *Result = PoisonValue::get(Results);
  for (auto [Number, Output] : enumerate(Outputs))
    Result = IR.CreateInsertValue(
        Result, IR.CreateBitCast(Output, getReturnType(Output)), Number);
  IR.CreateRet(Result);
  moveLocations(F, Home);
  return F;
}
