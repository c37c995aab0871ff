//===- Allocators.cpp - Calls that allocate and release -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Allocators.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace weft::layout;

std::optional<uint64_t> SizeArguments::getConstant() const {
  auto *Bytes = dyn_cast<ConstantInt>(Size->get());
  if (!Bytes || (Count && !isa<ConstantInt>(Count->get())))
    return std::nullopt;
  return SaturatingMultiply<uint64_t>(
      Bytes->getZExtValue(),
      Count ? cast<ConstantInt>(Count->get())->getZExtValue() : 1);
}

static LibFunc getLibraryFunction(CallBase &Call, FunctionAnalysisManager &AM) {
  LibFunc Known = NotLibFunc;
  Function *Callee = Call.getCalledFunction();
  if (!Callee || !Callee->isDeclaration() || Call.isMustTailCall())
    return NotLibFunc;
  auto &Library = AM.getResult<TargetLibraryAnalysis>(*Call.getFunction());
  return Library.getLibFunc(Call, Known) && Library.has(Known) ? Known
                                                               : NotLibFunc;
}

/// The library's forms of operator new pass the size on to these, and the
/// program's own may count it or run out of room.
static bool replacesAllocator(const Module &M) {
  constexpr StringLiteral Names[] = {"malloc", "aligned_alloc", "_Znwm",
                                     "_Znam", "_ZnwmSt11align_val_t"};
  return any_of(Names, [&](StringRef Name) {
    const GlobalValue *Found = M.getNamedValue(Name);
    return Found && !Found->isDeclarationForLinker();
  });
}

static std::optional<SizeArguments>
getLibraryAllocation(CallBase &Call, FunctionAnalysisManager &AM) {
  switch (getLibraryFunction(Call, AM)) {
  case LibFunc_Znwm:
  case LibFunc_Znam:
  case LibFunc_ZnwmRKSt9nothrow_t:
  case LibFunc_ZnamRKSt9nothrow_t:
  case LibFunc_ZnwmSt11align_val_t:
  case LibFunc_ZnamSt11align_val_t:
    if (replacesAllocator(*Call.getModule()))
      return std::nullopt;
    [[fallthrough]];
  case LibFunc_malloc:
    return SizeArguments{Call.arg_begin()};
  case LibFunc_calloc:
    return SizeArguments{Call.arg_begin(), Call.arg_begin() + 1};
  case LibFunc_aligned_alloc:
    // The header needs the alignment of a word.
    if (auto *Alignment = dyn_cast<ConstantInt>(Call.getArgOperand(0));
        Alignment && Alignment->getValue().isPowerOf2() &&
        Alignment->uge(sizeof(uint64_t)))
      return SizeArguments{Call.arg_begin() + 1, nullptr, Call.arg_begin()};
    return std::nullopt;
  default:
    return std::nullopt;
  }
}

/// The call whose result \p F returns, if \p F does nothing else with it but
/// test it for null.
static CallBase *getReturnedCall(Function &F) {
  // A function with more blocks does more than check for failure.
  constexpr unsigned MostBlocks = 8;
  if (!F.hasExactDefinition() || !F.getReturnType()->isPointerTy() ||
      hasNItemsOrMore(F, MostBlocks + 1))
    return nullptr;
  CallBase *Inner = nullptr;
  for (BasicBlock &Block : F)
    if (auto *Return = dyn_cast<ReturnInst>(Block.getTerminator())) {
      if (Inner || !isa<CallBase>(Return->getReturnValue()))
        return nullptr;
      Inner = cast<CallBase>(Return->getReturnValue());
    }
  auto IsHarmless = [](User *U) {
    return isa<ReturnInst>(U) ||
           (isa<ICmpInst>(U) && isa<ConstantPointerNull>(U->getOperand(1)));
  };
  return Inner && all_of(Inner->users(), IsHarmless) ? Inner : nullptr;
}

std::optional<SizeArguments>
weft::layout::getAllocation(CallBase &Call, FunctionAnalysisManager &AM) {
  Function *Callee = Call.getCalledFunction();
  if (!Callee || Callee->isDeclaration() || Call.isMustTailCall())
    return getLibraryAllocation(Call, AM);
  CallBase *Inner = getReturnedCall(*Callee);
  std::optional<SizeArguments> Found =
      Inner ? getLibraryAllocation(*Inner, AM) : std::nullopt;
  if (!Found || Found->Multiple ||
      Callee->arg_size() != (Found->Count ? 2 : 1) || Callee->isVarArg())
    return std::nullopt;
  for (Use **Factor : {&Found->Size, &Found->Count}) {
    if (!*Factor)
      continue;
    auto *Parameter = dyn_cast<Argument>((*Factor)->get());
    // LLVM may have learnt the range of the sizes that the callers ask for.
    if (!Parameter || !Parameter->hasOneUse() ||
        Parameter->hasAttribute(Attribute::Range))
      return std::nullopt;
    *Factor = &Call.getArgOperandUse(Parameter->getArgNo());
  }
  return Found;
}

std::optional<SizeArguments>
weft::layout::getRelease(CallBase &Call, FunctionAnalysisManager &AM) {
  switch (getLibraryFunction(Call, AM)) {
  case LibFunc_free:
  case LibFunc_ZdlPv:
  case LibFunc_ZdaPv:
  case LibFunc_ZdlPvSt11align_val_t:
  case LibFunc_ZdaPvSt11align_val_t:
    return SizeArguments{};
  case LibFunc_ZdlPvm:
  case LibFunc_ZdaPvm:
  case LibFunc_ZdlPvmSt11align_val_t:
  case LibFunc_ZdaPvmSt11align_val_t:
    return SizeArguments{Call.arg_begin() + 1};
  default:
    return std::nullopt;
  }
}
