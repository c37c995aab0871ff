//===- BuildCheck.cpp - The -weft-build option ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// ccache and the ThinLTO cache know nothing of a pass plugin, but both hash
/// LLVM's options. The flags that Weft hands out therefore name the plugin's
/// build. That helps only while the name is true, so a wrong one is an error.
/// It also keeps a build server with another plugin from making other objects.
///
//===----------------------------------------------------------------------===//

#include "weft/Support/BuildId.h"
#include "llvm/Support/CommandLine.h"
#include <dlfcn.h>

using namespace llvm;
using namespace weft;

namespace {

struct BuildParser : cl::parser<std::string> {
  using parser::parser;

  bool parse(cl::Option &Option, StringRef, StringRef Wanted, std::string &) {
    Dl_info Plugin{};
    // The option lies in the plugin's own memory.
    dladdr(&Option, &Plugin);
    Expected<std::string> Actual = readBuildId(Plugin.dli_fname);
    if (!Actual)
      return Option.error(toString(Actual.takeError()));
    if (*Actual == Wanted)
      return false;
    return Option.error("the flags are for build " + Wanted + " of Weft, but " +
                        Plugin.dli_fname + " is build " + *Actual +
                        "; run 'weft flags' or CMake again");
  }
};

} // namespace

static cl::opt<std::string, false, BuildParser>
    Build(StringRef(BuildOption), cl::value_desc("id"),
          cl::desc("Fail unless this is the plugin's build ID"));
