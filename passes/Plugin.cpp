//===- Plugin.cpp - The plugin's entry point ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PassTable.h"
#include "weft/Support/Compat.h"
#include "llvm-c/Core.h"
#include "llvm/Config/llvm-config.h"
#include <cstdio>
#include <cstdlib>
#include <string>

// LLVM has had this function since version 16.
#pragma weak LLVMGetVersion

/// Runs before the constructors of the options, which would crash in another
/// major version, and so before the host can check the plugin's API version.
__attribute__((constructor(101))) static void checkHostVersion() {
  unsigned Major = 0, Minor = 0, Patch = 0;
  if (LLVMGetVersion)
    LLVMGetVersion(&Major, &Minor, &Patch);
  if (Major == LLVM_VERSION_MAJOR)
    return;
  std::fprintf(stderr,
               "error: this Weft plugin was built for LLVM %d, but was loaded "
               "into LLVM %s\n",
               LLVM_VERSION_MAJOR,
               Major ? std::to_string(Major).c_str() : "15 or older");
  std::_Exit(EXIT_FAILURE);
}

extern "C" __attribute__((visibility("default"))) llvm::PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "Weft", WEFT_VERSION, weft::registerPasses};
}
