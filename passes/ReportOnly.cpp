//===- ReportOnly.cpp - Remarks without changes ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ReportOnly.h"
#include "weft/Support/SourceNames.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace weft;

static cl::opt<bool>
    ReportOnly("weft-report-only",
               cl::desc("Give Weft's remarks as advice, and change no code"));

bool weft::isReportOnly() { return ReportOnly; }

/// Removes what follows \p Last in \p Globals, such as the declarations of the
/// intrinsics that only the copy used.
template <typename Range, typename Global>
static void eraseAfter(Range Globals, Global *Last) {
  auto First = Last ? std::next(Last->getIterator()) : Globals.begin();
  for (Global &Added : make_early_inc_range(make_range(First, Globals.end())))
    Added.eraseFromParent();
}

namespace {

/// Copying code gives its source atoms new numbers from a counter that the real
/// code draws on too, which would show in its bitcode. So while this lives, the
/// functions that it was given have none.
class HiddenAtoms {
public:
  void add(Function &F) {
    for (Instruction &I : instructions(F))
      if (DebugLoc At = I.getDebugLoc()) {
        Saved.emplace_back(&I, At);
        I.setDebugLoc(getPlainLocation(At));
      }
  }
  ~HiddenAtoms() {
    for (const auto &[I, At] : Saved)
      I->setDebugLoc(At);
  }

private:
  std::vector<std::pair<Instruction *, DebugLoc>> Saved;
};

} // namespace

static std::unique_ptr<Module> copyWithoutAtoms(Module &M) {
  HiddenAtoms Hidden;
  for (Function &F : M)
    Hidden.add(F);
  return CloneModule(M);
}

static Function *copyWithoutAtoms(Function &F) {
  HiddenAtoms Hidden;
  Hidden.add(F);
  ValueToValueMapTy Map;
  Function *Copy = Function::Create(F.getFunctionType(), F.getLinkage(),
                                    F.getAddressSpace(), "", F.getParent());
  // A remark on a recursive call must find the name there.
  Map[&F] = Copy;
  for (auto [Old, New] : zip(F.args(), Copy->args())) {
    New.setName(Old.getName());
    Map[&Old] = &New;
  }
  SmallVector<ReturnInst *> Returns;
  CloneFunctionInto(Copy, &F, Map, CloneFunctionChangeType::LocalChangesOnly,
                    Returns);
  return Copy;
}

/// The copy lives in the same module, where the profile and what is known of
/// the globals apply to it too.
static void rehearse(Function &F, FunctionPassManager &Passes,
                     FunctionAnalysisManager &AM) {
  Module &M = *F.getParent();
  Function *LastFunction = &M.getFunctionList().back();
  GlobalVariable *LastVariable =
      M.global_empty() ? nullptr : &*std::prev(M.global_end());
  Function *Copy = copyWithoutAtoms(F);
  // Remarks name the function that they are about.
  Copy->takeName(&F);
  Passes.run(*Copy, AM);
  F.takeName(Copy);
  AM.clear(*Copy, F.getName());
  Copy->eraseFromParent();
  eraseAfter(M.functions(), LastFunction);
  eraseAfter(M.globals(), LastVariable);
}

static void rehearse(Module &M, ModulePassManager &Passes,
                     ModuleAnalysisManager &AM) {
  std::unique_ptr<Module> Copy = copyWithoutAtoms(M);
  Passes.run(*Copy, AM);
  AM.invalidate(*Copy, PreservedAnalyses::none());
  AM.clear(*Copy, M.getName());
}

namespace {

template <typename Unit> struct Rehearsal : PassInfoMixin<Rehearsal<Unit>> {
  PreservedAnalyses run(Unit &IR, AnalysisManager<Unit> &AM) {
    LLVMContext &Context = IR.getContext();
    if (Context.getLLVMRemarkStreamer() ||
        Context.getDiagHandlerPtr()->isAnyRemarkEnabled())
      rehearse(IR, Passes, AM);
    return PreservedAnalyses::all();
  }
  void printPipeline(raw_ostream &OS, function_ref<StringRef(StringRef)> Name) {
    Passes.printPipeline(OS, Name);
  }

  PassManager<Unit> Passes;
};

} // namespace

template <typename Unit>
static void add(PassManager<Unit> &Passes,
                function_ref<void(PassManager<Unit> &)> Add) {
  Rehearsal<Unit> Wrapper;
  Add(ReportOnly ? Wrapper.Passes : Passes);
  if (!Wrapper.Passes.isEmpty())
    Passes.addPass(std::move(Wrapper));
}

void weft::addOrRehearse(FunctionPassManager &Passes,
                         function_ref<void(FunctionPassManager &)> Add) {
  add(Passes, Add);
}

void weft::addOrRehearse(ModulePassManager &Passes,
                         function_ref<void(ModulePassManager &)> Add) {
  add(Passes, Add);
}
