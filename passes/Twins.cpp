//===- Twins.cpp - Two bodies of a function before full LTO ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Any change to a function can decide which constants a link finds, and so how
/// it rounds; see LateVariables.cpp. Only Weft in the link can tell, and the
/// link may lack it. So the bitcode has each function as LLVM alone makes it.
/// Weft's body lies in its *twin*, an internal function that nothing calls.
///
/// The twin starts as a copy that Weft passes over, and the two swap bodies at
/// the end of the compilation. A list, which no linker sees, then keeps the
/// twins from the last GlobalDCE. The link takes a twin along for the metadata
/// that names it. Without Weft, it drops the twins before it analyses anything.
///
//===----------------------------------------------------------------------===//

#include "Twins.h"
#include "PassNames.h"
#include "Reminders.h"
#include "weft/Support/Rewrites.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace weft;

/// The metadata by which a function names its twin.
constexpr StringLiteral TwinKind = "weft.twin";
constexpr StringLiteral ListName = "__weft_twins";
/// The value of TwinMark once Weft has left the function itself as it was.
constexpr StringLiteral Needless = "needless";

static Function *getTwin(const Function &F) {
  MDNode *Link = F.getMetadata(TwinKind);
  return Link ? mdconst::dyn_extract_or_null<Function>(Link->getOperand(0))
              : nullptr;
}

bool weft::hasTwin(const Function &F) { return getTwin(F); }

/// Asking for the metadata would put the name of its kind in every module.
bool weft::hasTwins(const Module &M) {
  return any_of(M,
                [](const Function &F) { return F.hasFnAttribute(TwinMark); });
}

/// The address of a label ties a body to its function. Assembly may define one
/// too, and a link at -O0 emits both bodies.
static bool mayHaveLabel(const Function &F) {
  auto IsAssembly = [](const Instruction &I) {
    const auto *Call = dyn_cast<CallBase>(&I);
    return Call && Call->isInlineAsm() &&
           !cast<InlineAsm>(Call->getCalledOperand())->getAsmString().empty();
  };
  return any_of(F, [&](const BasicBlock &Block) {
    return Block.hasAddressTaken() || any_of(Block, IsAssembly);
  });
}

static void moveBody(Function &From, Function &To) {
  To.stealArgumentListFrom(From);
  To.splice(To.end(), &From);
  To.setSubprogram(From.getSubprogram());
  To.setAttributes(From.getAttributes());
}

/// Each body has debug information of its own, but a static local has one
/// scope.
static void moveStatics(DISubprogram *From, DISubprogram *To) {
  if (!From || !To)
    return;
  for (DIGlobalVariableExpression *Each : From->getUnit()->getGlobalVariables())
    if (DIGlobalVariable *Static = Each->getVariable();
        Static->getScope() == From)
      Static->replaceOperandWith(0, To);
}

static void swapBodies(Function &F, FunctionAnalysisManager &AM) {
  Function &Twin = *getTwin(F);
  AM.clear(F, F.getName());
  AM.clear(Twin, Twin.getName());
  Function *Spare =
      Function::Create(F.getFunctionType(), F.getLinkage(), "", *F.getParent());
  moveBody(F, *Spare);
  moveBody(Twin, F);
  moveBody(*Spare, Twin);
  Spare->eraseFromParent();
  moveStatics(Twin.getSubprogram(), F.getSubprogram());
  F.removeFnAttr(TwinMark);
  Twin.addFnAttr(TwinMark);
}

/// Adds the constants in \p Holder that may name a symbol.
static void addConstantsOf(const User &Holder,
                           SetVector<const Constant *> &Used) {
  if (const auto *F = dyn_cast<Function>(&Holder))
    for (const Instruction &I : instructions(*F))
      addConstantsOf(I, Used);
  for (const Value *Operand : Holder.operands())
    if (isa<Constant>(Operand) && !isa<ConstantData>(Operand))
      Used.insert(cast<Constant>(Operand));
}

/// A link drops the symbols that its summary of the files finds unused, and the
/// twin may use some that \p F no longer does. The summary counts an import as
/// a use.
static void keepUsesOfTwin(Function &F) {
  SetVector<const Constant *> Used;
  addConstantsOf(F, Used);
  size_t At = Used.size();
  addConstantsOf(*getTwin(F), Used);
  DenseSet<GlobalValue::GUID> Imports;
  for (; At < Used.size(); ++At) {
    const auto *Symbol = dyn_cast<GlobalValue>(Used[At]);
    if (!Symbol || Symbol->hasLocalLinkage())
      addConstantsOf(*Used[At], Used);
    else if (!Symbol->getName().starts_with("llvm."))
      Imports.insert(Symbol->getGUID());
  }
  if (Imports.empty())
    return;
  set_union(Imports, F.getImportGUIDs());
  auto Runs = F.getEntryCount();
  F.setEntryCount(Runs ? Runs->getCount() : UINT64_MAX, Function::PCT_Real,
                  &Imports);
}

static void empty(Function &Twin, FunctionAnalysisManager &AM) {
  AM.clear(Twin, Twin.getName());
  Twin.dropAllReferences();
  IRBuilder<>(BasicBlock::Create(Twin.getContext(), "", &Twin))
      .CreateUnreachable();
}

static void erase(Function &Twin, FunctionAnalysisManager &AM) {
  empty(Twin, AM);
  Twin.removeDeadConstantUsers();
  // A sanitizer may have listed it.
  if (Twin.use_empty())
    Twin.eraseFromParent();
}

namespace {

/// LLVM's remarks on a twin would repeat, or contradict, those on its function.
struct SilentTwins : DiagnosticHandler {
  explicit SilentTwins(std::unique_ptr<DiagnosticHandler> Host)
      : Host(std::move(Host)) {}

  bool handleDiagnostics(const DiagnosticInfo &Info) override {
    const auto *Remark = dyn_cast<DiagnosticInfoIROptimization>(&Info);
    return (Remark && Remark->getFunction().hasFnAttribute(TwinMark)) ||
           Host->handleDiagnostics(Info);
  }
  bool isAnalysisRemarkEnabled(StringRef Pass) const override {
    return Host->isAnalysisRemarkEnabled(Pass);
  }
  bool isMissedOptRemarkEnabled(StringRef Pass) const override {
    return Host->isMissedOptRemarkEnabled(Pass);
  }
  bool isPassedOptRemarkEnabled(StringRef Pass) const override {
    return Host->isPassedOptRemarkEnabled(Pass);
  }
  bool isAnyRemarkEnabled() const override {
    return Host->isAnyRemarkEnabled();
  }

  std::unique_ptr<DiagnosticHandler> Host;
};

struct MakeTwinsPass : PlainPass<MakeTwinsPass> {
  static constexpr StringLiteral Name = "weft-make-twins";

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &AM) {
    if (!awaitsFullLink(M))
      return PreservedAnalyses::all();
    LLVMContext &Context = M.getContext();
    Context.setDiagnosticHandler(
        std::make_unique<SilentTwins>(Context.getDiagnosticHandler()));
    SmallVector<Function *> WithLoops;
    for (Function &F : M)
      if (!F.isDeclaration() && !F.hasOptNone() &&
          !getFunctionAnalyses(M, AM).getResult<LoopAnalysis>(F).empty())
        WithLoops.push_back(&F);
    for (Function *F : WithLoops) {
      bool HasLabel = mayHaveLabel(*F);
      if (HasLabel)
        F->addFnAttr(DeferredMark, NoTwin);
      if (F->hasFnAttribute(DeferredMark))
        addReminder(M, LinkKind::Full);
      if (HasLabel)
        continue;
      ValueToValueMapTy Map;
      Function *Twin = CloneFunction(F, Map);
      Twin->setName(F->getName() + ".weft");
      Twin->setLinkage(GlobalValue::InternalLinkage);
      Twin->setComdat(nullptr);
      Twin->addFnAttr(TwinMark);
      F->setMetadata(TwinKind,
                     MDNode::get(Context, ValueAsMetadata::get(Twin)));
    }
    PreservedAnalyses Preserved =
        PreservedAnalyses::allInSet<AllAnalysesOn<Function>>();
    Preserved.preserve<FunctionAnalysisManagerModuleProxy>();
    return Preserved;
  }
  static bool isRequired() { return true; }
};

/// The twins are last in the module, so each has its turn after its function.
struct SparingTwins : PassInfoMixin<SparingTwins> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &AM) {
    Attribute Mark = F.getFnAttribute(TwinMark);
    if (!Mark.isValid()) {
      PreservedAnalyses Preserved = Passes.run(F, AM);
      if (Preserved.areAllPreserved() && hasTwin(F))
        getTwin(F)->addFnAttr(TwinMark, Needless);
      return Preserved;
    }
    if (Mark.getValueAsString() != Needless)
      return PreservedAnalyses::all();
    // This saves the time of the passes that follow.
    empty(F, AM);
    return PreservedAnalyses::none();
  }
  void printPipeline(raw_ostream &OS, function_ref<StringRef(StringRef)> Name) {
    Passes.printPipeline(OS, Name);
  }
  static bool isRequired() { return true; }

  FunctionPassManager Passes;
};

struct SwapTwinsPass : PlainPass<SwapTwinsPass> {
  static constexpr StringLiteral Name = "weft-swap-twins";

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &AM) {
    if (!awaitsFullLink(M))
      return PreservedAnalyses::all();
    SmallVector<Constant *> Twins;
    for (Function &F : M) {
      Function *Twin = getTwin(F);
      if (!Twin)
        continue;
      if (Twin->getFnAttribute(TwinMark).getValueAsString() == Needless) {
        F.setMetadata(TwinKind, nullptr);
        erase(*Twin, getFunctionAnalyses(M, AM));
      } else {
        swapBodies(F, getFunctionAnalyses(M, AM));
        keepUsesOfTwin(F);
        Twins.push_back(Twin);
      }
    }
    if (Twins.empty())
      return PreservedAnalyses::none();
    Constant *List = ConstantArray::get(
        ArrayType::get(Twins[0]->getType(), Twins.size()), Twins);
    auto *Holder =
        cast<GlobalVariable>(M.getOrInsertGlobal(ListName, List->getType()));
    Holder->setInitializer(List);
    Holder->setLinkage(GlobalValue::WeakAnyLinkage);
    Holder->setSection("llvm.metadata");
    addReminder(M, LinkKind::Full);
    return PreservedAnalyses::none();
  }
  static bool isRequired() { return true; }
};

} // namespace

void weft::addSparingTwins(FunctionPassManager &Passes,
                           function_ref<void(FunctionPassManager &)> Add) {
  SparingTwins Wrapper;
  Add(Wrapper.Passes);
  Passes.addPass(std::move(Wrapper));
}

void weft::registerTwins(PassBuilder &Builder, const SharedStage &Now) {
  registerName<ModulePassManager>(Builder, MakeTwinsPass());
  registerName<ModulePassManager>(Builder, SwapTwinsPass());
  auto Add = [=](auto Pass) {
    return [=](ModulePassManager &Passes, OptimizationLevel, auto...) {
      if (Now->MayPrecedeFullLink)
        Passes.addPass(decltype(Pass)(Pass));
    };
  };
  Builder.registerOptimizerEarlyEPCallback(Add(MakeTwinsPass()));
  Builder.registerOptimizerLastEPCallback(Add(SwapTwinsPass()));
}

void weft::adoptTwins(Module &M, FunctionAnalysisManager &AM) {
  for (Function &F : M) {
    Function *Twin = getTwin(F);
    if (!Twin)
      continue;
    // Sanitizers come after Weft, and may take labels or add parameters.
    if (Twin->getFunctionType() != F.getFunctionType() || mayHaveLabel(F) ||
        mayHaveLabel(*Twin))
      F.setMetadata(TwinKind, nullptr);
    else
      swapBodies(F, AM);
  }
}

void weft::rejectTwin(Function &F, FunctionAnalysisManager &AM) {
  swapBodies(F, AM);
}

bool weft::eraseTwins(Module &M, FunctionAnalysisManager &AM) {
  if (GlobalVariable *List = M.getNamedGlobal(ListName))
    List->eraseFromParent();
  bool Changed = hasTwins(M);
  if (Changed)
    for (Function &F : make_early_inc_range(M)) {
      F.setMetadata(TwinKind, nullptr);
      if (F.hasFnAttribute(TwinMark))
        erase(F, AM);
    }
  return removeReminder(M, LinkKind::Full) || Changed;
}
