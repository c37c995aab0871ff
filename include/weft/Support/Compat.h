//===- Compat.h - Differences between LLVM versions -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Everything that LLVM 19 and 22 have no common spelling for. No other file
/// tests LLVM's version.
///
//===----------------------------------------------------------------------===//

#ifndef WEFT_SUPPORT_COMPAT_H
#define WEFT_SUPPORT_COMPAT_H

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/AttributeMask.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/InstructionCost.h"
#include "llvm/Transforms/Utils/LoopPeel.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"
#include "llvm/Transforms/Utils/UnrollLoop.h"

#if LLVM_VERSION_MAJOR >= 22
#include "llvm/Plugins/PassPlugin.h"
#else
#include "llvm/Passes/PassPlugin.h"
#endif

namespace weft::compat {

/// Whether -fpass-plugin loads a plugin in time for -mllvm to set its options.
constexpr bool ClangKnowsPluginOptions = LLVM_VERSION_MAJOR >= 22;

#if LLVM_VERSION_MAJOR >= 22
/// What PatternMatch binds the predicate of a comparison to.
using MatchedPredicate = llvm::CmpPredicate;
using SimpleCaptureAnalysis = llvm::SimpleCaptureAnalysis;
#else
using MatchedPredicate = llvm::CmpInst::Predicate;
using SimpleCaptureAnalysis = llvm::SimpleCaptureInfo;
#endif

/// A value for each block of a function whose blocks do not change. A reference
/// lasts until the next access.
template <typename T> class BlockTable {
public:
#if LLVM_VERSION_MAJOR >= 22
  explicit BlockTable(const llvm::Function &F)
      : Values(F.getMaxBlockNumber()) {}
  T &operator[](const llvm::BasicBlock *Block) {
    return Values[Block->getNumber()];
  }

private:
  llvm::SmallVector<T, 16> Values;
#else
  explicit BlockTable(const llvm::Function &F) : Values(F.size()) {}
  T &operator[](const llvm::BasicBlock *Block) { return Values[Block]; }

private:
  llvm::DenseMap<const llvm::BasicBlock *, T> Values;
#endif
};

inline llvm::SCEVExpander makeExpander(llvm::ScalarEvolution &SE,
                                       const char *Name,
                                       bool PreserveLCSSA = true) {
#if LLVM_VERSION_MAJOR >= 22
  return llvm::SCEVExpander(SE, Name, PreserveLCSSA);
#else
  return llvm::SCEVExpander(SE, SE.getDataLayout(), Name, PreserveLCSSA);
#endif
}

/// Whether \p I may run anywhere, on any operands, with the attributes it has.
inline bool isSafeOnAnyOperands(const llvm::Instruction &I) {
#if LLVM_VERSION_MAJOR >= 22
  return llvm::isSafeToSpeculativelyExecute(&I, nullptr, nullptr, nullptr,
                                            nullptr, /*UseVariableInfo=*/false,
                                            /*IgnoreUBImplyingAttrs=*/false);
#else
  using llvm::Attribute;
  if (const auto *Call = llvm::dyn_cast<llvm::CallBase>(&I)) {
    for (unsigned Index = 0; Index < Call->arg_size(); ++Index)
      if (Call->isPassingUndefUB(Index))
        return false;
    for (Attribute::AttrKind Kind :
         {Attribute::NoUndef, Attribute::Dereferenceable,
          Attribute::DereferenceableOrNull})
      if (Call->hasRetAttr(Kind))
        return false;
  }
  return llvm::isSafeToSpeculativelyExecute(&I, nullptr, nullptr, nullptr,
                                            nullptr, /*UseVariableInfo=*/false);
#endif
}

/// Whether \p Call may write errno, and accesses no other memory.
inline bool onlyWritesErrno(const llvm::CallBase &Call) {
#if LLVM_VERSION_MAJOR >= 22
  return Call.getMemoryEffects() ==
         llvm::MemoryEffects::errnoMemOnly(llvm::ModRefInfo::Mod);
#else
  // LLVM 19 has no name for errno. It marks those functions of the C library
  // that LLVM 22 knows to write only errno as writing anything.
  static const llvm::TargetLibraryInfoImpl Library;
  const llvm::Function *Callee = Call.getCalledFunction();
  llvm::LibFunc Known;
  return Call.getMemoryEffects() == llvm::MemoryEffects::writeOnly() &&
         Call.getType()->isFloatingPointTy() && !Call.isNoBuiltin() &&
         llvm::none_of(Call.args(),
                       [](const llvm::Use &Argument) {
                         return Argument->getType()->isPointerTy();
                       }) &&
         Callee && Callee->isDeclaration() && !Callee->isIntrinsic() &&
         Library.getLibFunc(*Callee, Known);
#endif
}

/// Whether \p Call may read or write \p Location.
inline bool mayAccess(llvm::AAResults &AA, const llvm::CallBase &Call,
                      const llvm::MemoryLocation &Location) {
#if LLVM_VERSION_MAJOR < 22
  // What is wider than an int is not errno.
  if (onlyWritesErrno(Call) && Location.Size.isPrecise() &&
      Location.Size.getValue().getKnownMinValue() > sizeof(int32_t))
    return false;
#endif
  return isModOrRefSet(AA.getModRefInfo(&Call, Location));
}

/// Leaves \p Kept only the attributes that hold for \p Twin too, and returns
/// whether that was possible.
inline bool intersectAttributes(llvm::CallBase &Kept,
                                const llvm::CallBase &Twin) {
#if LLVM_VERSION_MAJOR >= 22
  return Kept.tryIntersectAttributes(&Twin);
#else
  using llvm::Attribute;
  if (Kept.getAttributes() == Twin.getAttributes())
    return true;
  // They may differ only in promises about values, and then those all go.
  llvm::AttributeMask Promises;
  for (Attribute::AttrKind Kind :
       {Attribute::Dereferenceable, Attribute::DereferenceableOrNull,
        Attribute::NoFPClass, Attribute::NoUndef, Attribute::NonNull,
        Attribute::Range})
    Promises.addAttribute(Kind);
  auto Strip = [&](const llvm::CallBase &Call) {
    llvm::LLVMContext &Context = Call.getContext();
    llvm::AttributeList List =
        Call.getAttributes().removeRetAttributes(Context, Promises);
    for (unsigned Index = 0; Index < Call.arg_size(); ++Index)
      List = List.removeParamAttributes(Context, Index, Promises);
    return List;
  };
  if (Strip(Kept) != Strip(Twin))
    return false;
  Kept.setAttributes(Strip(Kept));
  return true;
#endif
}

inline llvm::SmallVector<llvm::DbgVariableRecord *>
findDebugRecords(llvm::Value *V) {
  llvm::SmallVector<llvm::DbgVariableRecord *> Records;
#if LLVM_VERSION_MAJOR >= 22
  llvm::findDbgUsers(V, Records);
#else
  llvm::SmallVector<llvm::DbgVariableIntrinsic *> Intrinsics;
  llvm::findDbgUsers(Intrinsics, V, &Records);
#endif
  return Records;
}

/// \p At in \p Scope, as a place where a debugger may stop. LLVM 22 stops only
/// at the key instruction of each \p Group, which starts as zero.
inline llvm::DILocation *makeStop(const llvm::DILocation &At,
                                  llvm::DILocalScope &Scope,
                                  [[maybe_unused]] uint64_t &Group) {
#if LLVM_VERSION_MAJOR >= 22
  if (!Group && Scope.getSubprogram()->getKeyInstructionsEnabled())
    Group = Scope.getContext().incNextDILocationAtomGroup();
  return llvm::DILocation::get(Scope.getContext(), At.getLine(), At.getColumn(),
                               &Scope, At.getInlinedAt(), At.isImplicitCode(),
                               Group, /*AtomRank=*/Group != 0);
#else
  return llvm::DILocation::get(Scope.getContext(), At.getLine(), At.getColumn(),
                               &Scope, At.getInlinedAt(), At.isImplicitCode());
#endif
}

/// \p At, still a stop of the debugger if it was one, as part of \p Call.
inline llvm::DILocation *withInlinedAt(const llvm::DILocation &At,
                                       llvm::DILocation *Call) {
#if LLVM_VERSION_MAJOR >= 22
  return llvm::DILocation::get(At.getContext(), At.getLine(), At.getColumn(),
                               At.getScope(), Call, At.isImplicitCode(),
                               At.getAtomGroup(), At.getAtomRank());
#else
  return llvm::DILocation::get(At.getContext(), At.getLine(), At.getColumn(),
                               At.getScope(), Call, At.isImplicitCode());
#endif
}

/// \p Access is a load or a store.
inline llvm::Align getAlignment(const llvm::Instruction &Access) {
  // LLVM 19 takes only a mutable one.
  return llvm::getLoadStoreAlignment(const_cast<llvm::Instruction *>(&Access));
}

inline llvm::Function *getIntrinsic(llvm::Module &M, llvm::Intrinsic::ID Id,
                                    llvm::Type *Overload) {
#if LLVM_VERSION_MAJOR >= 22
  return llvm::Intrinsic::getOrInsertDeclaration(&M, Id, Overload);
#else
  return llvm::Intrinsic::getDeclaration(&M, Id, Overload);
#endif
}

/// \p Cost must be valid.
inline int64_t getValue(llvm::InstructionCost Cost) {
#if LLVM_VERSION_MAJOR >= 22
  return Cost.getValue();
#else
  return *Cost.getValue();
#endif
}

/// Peels the first \p Count iterations of \p L, which stays in LCSSA form.
inline void peelFirst(llvm::Loop &L, unsigned Count, llvm::LoopInfo &LI,
                      llvm::ScalarEvolution &SE, llvm::DominatorTree &DT,
                      llvm::AssumptionCache &AC) {
  llvm::ValueToValueMapTy Map;
#if LLVM_VERSION_MAJOR >= 22
  llvm::peelLoop(&L, Count, /*PeelLast=*/false, &LI, &SE, DT, &AC,
                 /*PreserveLCSSA=*/true, Map);
#else
  llvm::peelLoop(&L, Count, &LI, &SE, DT, &AC, /*PreserveLCSSA=*/true, Map);
#endif
}

/// Options with everything off, and LLVM's own budget for a trip count.
inline llvm::UnrollLoopOptions makeUnrollOptions() {
  llvm::UnrollLoopOptions Options{};
#if LLVM_VERSION_MAJOR >= 22
  Options.SCEVExpansionBudget = llvm::SCEVCheapExpansionBudget;
#endif
  return Options;
}

/// Exits with \p Message, and without asking for a bug report.
[[noreturn]] inline void reportUsageError(const llvm::Twine &Message) {
#if LLVM_VERSION_MAJOR >= 22
  llvm::reportFatalUsageError(Message);
#else
  llvm::report_fatal_error(Message, /*gen_crash_diag=*/false);
#endif
}

} // namespace weft::compat

#endif // WEFT_SUPPORT_COMPAT_H
