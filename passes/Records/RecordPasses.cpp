//===- RecordPasses.cpp - Passes that describe a compilation --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "RecordPasses.h"
#include "../PassNames.h"
#include "../ReportOnly.h"
#include "FinalLoops.h"
#include "SourceLoops.h"
#include "weft/Support/SourceNames.h"
#include "llvm-c/Core.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/DJB.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;
using namespace weft;
using Field = RecordWriter::Field;

namespace {

/// What the passes of one pipeline know of it.
struct Pipeline {
  /// A link has no start, and ThinLTO's pre-link has no vectorizer.
  bool HasStart = false, HasVectorizer = false;
  std::string CPU;
};

struct RecordPass : PassInfoMixin<RecordPass> {
  enum PointType : uint8_t { Start, Middle, End, EndOfFullLink };
  static constexpr StringLiteral Names[] = {
      "weft-records<start>", "weft-records<middle>", "weft-records<end>",
      "weft-records<end-of-full-link>"};

  RecordPass(PointType Point, std::shared_ptr<Pipeline> Shared,
             OptimizationLevel Level)
      : Point(Point), Shared(std::move(Shared)),
        IsOptimized(Level.getSpeedupLevel() >= 2) {}

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
  void printPipeline(raw_ostream &OS, function_ref<StringRef(StringRef)>) {
    OS << Names[Point];
  }
  StringRef getPhase(const Module &M) const;
  void recordEnd(Module &M, ModuleAnalysisManager &AM, const Function &Any);

  PointType Point;
  std::shared_ptr<Pipeline> Shared;
  bool IsOptimized;
};

} // namespace

/// The command line's CPU. A function with a 'target' attribute has more
/// features than the others, and is passed over. Nothing if no function says.
static std::string describeCPU(const Module &M) {
  std::optional<std::tuple<size_t, StringRef, StringRef>> Least;
  for (const Function &F : M)
    if (F.hasFnAttribute("target-cpu")) {
      StringRef Features =
          F.getFnAttribute("target-features").getValueAsString();
      std::tuple Own(Features.count('+'), Features,
                     F.getFnAttribute("target-cpu").getValueAsString());
      Least = std::min(Least.value_or(Own), Own);
    }
  if (!Least)
    return {};
  auto [Count, Features, Name] = *Least;
  std::string Text =
      (Triple(M.getTargetTriple()).getArchName() + " " + Name).str();
  if (Count)
    Text += ", features " + utohexstr(djbHash(Features), /*LowerCase=*/true, 8);
  return Text;
}

static std::string describeCompiler() {
  unsigned Major = 0, Minor = 0, Patch = 0;
  LLVMGetVersion(&Major, &Minor, &Patch);
  return ("LLVM " + Twine(Major) + "." + Twine(Minor) + "." + Twine(Patch))
      .str();
}

/// Module::debug_compile_units leaves out those that only track lines.
static SmallVector<const DIFile *, 1> getMainFiles(const Module &M) {
  SmallVector<const DIFile *, 1> Files;
  if (const NamedMDNode *Units = M.getNamedMetadata("llvm.dbg.cu"))
    for (const MDNode *Unit : Units->operands())
      Files.push_back(cast<DICompileUnit>(Unit)->getFile());
  return Files;
}

StringRef RecordPass::getPhase(const Module &M) const {
  if (!Shared->HasStart)
    return records::Link;
  return !Shared->HasVectorizer || M.getModuleFlag("ThinLTO") ||
                 M.getModuleFlag("EnableSplitLTOUnit")
             ? records::PreLink
             : records::Compile;
}

void RecordPass::recordEnd(Module &M, ModuleAnalysisManager &AM,
                           const Function &Any) {
  FunctionAnalysisManager &FAM = getFunctionAnalyses(M, AM);
  RecordWriter Out(Any, /*ReadsSources=*/false);
  StringRef Phase = getPhase(M);
  if (Phase != records::PreLink)
    for (Function &F : M)
      if (!F.isDeclarationForLinker())
        recordFinalLoops(F, FAM.getResult<TargetLibraryAnalysis>(F),
                         IsOptimized, Out);
  auto Marker = Out.begin(records::Module, Any);
  Marker << Field("Version", records::Version) << Field("Phase", Phase)
         << Field("Compiler", describeCompiler());
  if (!Shared->CPU.empty())
    Marker << Field("CPU", Shared->CPU);
  if (isReportOnly())
    Marker << Field("ReportOnly", "true");
  // In ThinLTO, the units after the first have only lent a few functions.
  for (auto [Position, File] : enumerate(getMainFiles(M)))
    if (Position == 0 || Point == EndOfFullLink)
      Marker << Field("Unit", getFullPath(File));
  Out.write(Marker);
}

PreservedAnalyses RecordPass::run(Module &M, ModuleAnalysisManager &AM) {
  LLVMContext &Context = M.getContext();
  if (!areRecordsKept(Context) &&
      !(Point >= End &&
        Context.getDiagHandlerPtr()->isAnalysisRemarkEnabled(records::Pass)))
    return PreservedAnalyses::all();

  // A record needs a function, and the module may have none left.
  Module Scratch("weft", Context);
  Function *Any =
      Function::Create(FunctionType::get(Type::getVoidTy(Context), false),
                       GlobalValue::InternalLinkage, "(module)", Scratch);
  BasicBlock::Create(Context, "", Any);
  RecordWriter Out(*Any, /*ReadsSources=*/Point == Start);
  if (Point == Start) {
    Shared->CPU = describeCPU(M);
    for (const DIFile *File : getMainFiles(M))
      Out.getText(File);
    recordSourceLoops(M, Out);
  } else if (Point == Middle) {
    for (Function &F : M)
      if (!F.isDeclarationForLinker())
        recordHeat(F, Out);
  } else {
    recordEnd(M, AM, *Any);
  }
  return PreservedAnalyses::all();
}

void weft::registerRecordPasses(PassBuilder &Builder) {
  auto Shared = std::make_shared<Pipeline>();
  Builder.registerPipelineStartEPCallback(
      [=](ModulePassManager &Passes, OptimizationLevel Level) {
        Shared->HasStart = true;
        Passes.addPass(RecordPass(RecordPass::Start, Shared, Level));
      });
  Builder.registerOptimizerEarlyEPCallback(
      [=](ModulePassManager &Passes, OptimizationLevel Level, auto...) {
        if (Shared->HasStart)
          Passes.addPass(RecordPass(RecordPass::Middle, Shared, Level));
      });
  Builder.registerVectorizerStartEPCallback(
      [=](FunctionPassManager &, OptimizationLevel) {
        Shared->HasVectorizer = true;
      });
  Builder.registerOptimizerLastEPCallback(
      [=](ModulePassManager &Passes, OptimizationLevel Level, auto...) {
        Passes.addPass(RecordPass(RecordPass::End, Shared, Level));
      });
  Builder.registerFullLinkTimeOptimizationLastEPCallback(
      [=](ModulePassManager &Passes, OptimizationLevel Level) {
        Passes.addPass(RecordPass(RecordPass::EndOfFullLink, Shared, Level));
      });
  // So that the text of a pipeline can be run again.
  Builder.registerPipelineParsingCallback(
      [=](StringRef Text, ModulePassManager &Passes,
          ArrayRef<PassBuilder::PipelineElement>) {
        const StringLiteral *Name = find(RecordPass::Names, Text);
        if (Name == std::end(RecordPass::Names))
          return false;
        auto Point = RecordPass::PointType(Name - RecordPass::Names);
        if (Point == RecordPass::Start)
          Shared->HasStart = Shared->HasVectorizer = true;
        Passes.addPass(RecordPass(Point, Shared, OptimizationLevel::O2));
        return true;
      });
}
