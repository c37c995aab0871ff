//===- Machine.cpp - What the planner knows of the target -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Plan/Machine.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;
using namespace weft;

namespace {

/// In KiB. The last level is as much as one core reaches in a large model.
struct Caches {
  StringRef Processor;
  unsigned L1, L2, L3;
};

} // namespace

// LLVM reports the same cache sizes for every x86 CPU and none for most others.
// The last entry is at the low end of current cores: a tile that is too small
// costs little, and one that is too large costs much.
constexpr Caches ByProcessor[] = {{"znver5", 48, 1024, 32768},
                                  {"znver4", 32, 1024, 32768},
                                  {"znver", 32, 512, 32768},
                                  {"haswell", 32, 256, 32768},
                                  {"broadwell", 32, 256, 32768},
                                  {"skylake-avx512", 32, 1024, 39424},
                                  {"skylake", 32, 256, 20480},
                                  {"cascadelake", 32, 1024, 39424},
                                  {"icelake-server", 48, 1280, 61440},
                                  {"tigerlake", 48, 1280, 24576},
                                  {"alderlake", 48, 1280, 30720},
                                  {"raptorlake", 48, 2048, 36864},
                                  {"sapphirerapids", 48, 2048, 115200},
                                  {"emeraldrapids", 48, 2048, 327680},
                                  {"graniterapids", 48, 2048, 516096},
                                  {"neoverse", 64, 1024, 32768},
                                  {"", 32, 512, 65536}};

constexpr double LineBytes = 64;
constexpr double PageBytes = 4096;
/// The two levels of the table of page translations.
constexpr double NearPages = 64;
constexpr double FarPages = 1024;

// Conflicts and other data take the rest of each cache.
constexpr double UsableL1 = 0.8;
constexpr double UsableL2 = 0.5;
constexpr double UsableL3Bytes = 8 * 1024 * 1024;

Processor weft::describeProcessor(const Function &F,
                                  const TargetTransformInfo &TTI) {
  Processor Core{
      unsigned(
          TTI.getRegisterBitWidth(TargetTransformInfo::RGK_FixedWidthVector)
              .getFixedValue()),
      TTI.getNumberOfRegisters(TTI.getRegisterClassForType(/*Vector=*/true)),
      F.getFnAttribute("target-cpu").getValueAsString()};
  if (F.hasFnAttribute(Attribute::NoImplicitFloat))
    Core.VectorBits = 0;

  Type *Bytes = FixedVectorType::get(Type::getInt8Ty(F.getContext()), 16);
  Core.HasStreamingStores = Core.VectorBits &&
                            Triple(F.getParent()->getTargetTriple()).isX86() &&
                            TTI.isTypeLegal(Bytes);
  // AVX-512 has registers for masks, and this size only if it can mask bytes.
  Core.HasMasks =
      Core.HasStreamingStores && TTI.isTypeLegal(FixedVectorType::get(
                                     Type::getInt1Ty(F.getContext()), 32));
  Triple System(F.getParent()->getTargetTriple());
  Core.HasThreads =
      System.isOSLinux() && !System.isAndroid() && System.isArch64Bit() &&
      // The runtime would not start a thread in the mode that SME code needs.
      none_of(F.getAttributes().getFnAttrs(), [](Attribute A) {
        return A.isStringAttribute() &&
               A.getKindAsString().starts_with("aarch64_");
      });
  return Core;
}

Machine::Machine(const Processor &Core, const NestOptions &Options)
    : VectorBytes(Core.VectorBits / 8), VectorRegisters(Core.VectorRegisters),
      HasMasks(Core.HasMasks), HasStreamingStores(Core.HasStreamingStores),
      HasThreads(Core.HasThreads) {
  const Caches &Known = *find_if(ByProcessor, [&](const Caches &Entry) {
    return Core.Name.starts_with(Entry.Processor);
  });
  double L1 = Options.L1Size ? Options.L1Size : Known.L1 * 1024;
  double L2 = Options.L2Size ? Options.L2Size : Known.L2 * 1024;
  CacheBytes = {L1, L2, Options.L3Size ? Options.L3Size : Known.L3 * 1024.0};
  Levels = {{{LineBytes, UsableL1 * L1 / LineBytes, 0.5, 3, 1},
             {LineBytes, UsableL2 * L2 / LineBytes, 2, 8, 8},
             {LineBytes, UsableL3Bytes / LineBytes, 4, 8, 80},
             {PageBytes, NearPages, 1, 1, 0},
             {PageBytes, FarPages, 10, 10, 0}}};
}
