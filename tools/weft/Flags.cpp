//===- Flags.cpp - weft flags ---------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// tools/cmake/WeftTargets.cmake gives CMake the same flags, also before this
/// program is built. A test compares the two.
///
//===----------------------------------------------------------------------===//

#include "Commands.h"
#include "weft/Support/BuildId.h"
#include "weft/Support/Compat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace weft;

namespace {
enum Audience { Clang, Flang, Linker, CacheKey };
using Words = std::vector<std::string>;
} // namespace

cl::SubCommand weft::FlagsCommand(
    "flags", "print the compiler or linker flags for the installed plugin");

static cl::opt<Audience>
    For(cl::desc("Instead of the flags for clang and clang++, print:"),
        cl::sub(FlagsCommand),
        cl::values(clEnumValN(Flang, "fortran", "the flags for flang"),
                   clEnumValN(Linker, "link", "the flags for a link with LTO"),
                   clEnumValN(CacheKey, "id", "the plugin's build ID")));
static cl::opt<bool>
    Parallel("parallel", cl::sub(FlagsCommand),
             cl::desc("Run large loops on all cores; use it with --link too"));
static cl::opt<bool> Lines("lines", cl::sub(FlagsCommand),
                           cl::desc("One word a line, and not quoted"));

/// PREFIX/lib/libWeft.so for PREFIX/bin/weft, whether built or installed.
static std::string getPluginPath() {
  static int Anchor;
  std::string Program = sys::fs::getMainExecutable("weft", &Anchor);
  SmallString<256> Path(
      sys::path::parent_path(sys::path::parent_path(Program)));
  sys::path::append(Path, "lib", "libWeft.so");
  return Path.str().str();
}

static Words getCompilerFlags(const std::string &Plugin, const Words &Options) {
  Words Flags = {"-fpass-plugin=" + Plugin};
  // distcc would take a -load that stands alone for a library to link.
  if (!compat::ClangKnowsPluginOptions)
    Flags.insert(Flags.end(), {"-Xclang=-load", "-Xclang=" + Plugin});
  // Behind -Xclang, an option does not reach the assembler.
  for (const std::string &Option : Options)
    Flags.insert(Flags.end(), {"-Xclang", "-mllvm", "-Xclang", Option});
  return Flags;
}

static Words getFortranFlags(const std::string &Plugin, const Words &Options) {
  Words Flags = {"-fpass-plugin=" + Plugin};
  for (const std::string &Option : Options)
    Flags.insert(Flags.end(), {"-mllvm", Option});
  return Flags;
}

static Words getLinkerFlags(const std::string &Plugin, const Words &Options) {
  Words Flags = {"-fuse-ld=lld", "-Wl,--load-pass-plugin=" + Plugin,
                 "-Wl,-mllvm,-load=" + Plugin};
  for (const std::string &Option : Options)
    Flags.push_back("-Wl,-mllvm," + Option);
  // When compiling, this would also turn on the program's own pragmas.
  if (Parallel)
    Flags.emplace_back("-fopenmp");
  return Flags;
}

/// Quotes only where it must, so that a plain $(weft flags) usually works.
static std::string quoteForShell(StringRef Word) {
  if (Word.find_first_of(" \t\n!\"#$&'()*;<>?[\\]`{|}") == StringRef::npos)
    return Word.str();
  return "'" + join(split(Word, '\''), "'\\''") + "'";
}

Expected<int> weft::runFlags() {
  std::string Plugin = getPluginPath();
  Expected<std::string> Id = readBuildId(Plugin);
  if (!Id)
    return createStringError("cannot read the plugin: " +
                             toString(Id.takeError()));
  if (For == Linker && StringRef(Plugin).contains(','))
    return createStringError("-Wl cannot pass a path with a comma: " + Plugin);

  // ThinLTO runs Weft in the link, so every line gets the plugin's options.
  Words Options = {("-" + BuildOption + "=" + *Id).str()};
  if (Parallel)
    Options.emplace_back("-weft-parallel");
  Words Flags = For == Clang    ? getCompilerFlags(Plugin, Options)
                : For == Flang  ? getFortranFlags(Plugin, Options)
                : For == Linker ? getLinkerFlags(Plugin, Options)
                                : Words{*Id};
  if (!Lines)
    transform(Flags, Flags.begin(), quoteForShell);
  outs() << join(Flags, Lines ? "\n" : " ") << '\n';
  return ExitHolds;
}
