//===- Names.cpp - Functions and paths, for people ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Report/Names.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace weft;

/// Flang writes "_Q", and each scope as a capital and a name in lower case.
static std::string demangleFortran(StringRef Symbol) {
  SmallVector<StringRef> Scopes;
  SplitString(Symbol.drop_front(2), Scopes, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
  return join(Scopes, "::");
}

std::string weft::demangleSymbol(StringRef Symbol) {
  // After a dot come the suffixes of clones and of outlined OpenMP regions.
  Symbol = Symbol.take_front(Symbol.find('.', 1));
  return Symbol.starts_with("_Q") ? demangleFortran(Symbol) : demangle(Symbol);
}

/// Drops what is in brackets, except those of an operator's name.
static std::string dropBrackets(StringRef Name) {
  std::string Kept;
  for (int Depth = 0; !Name.empty();) {
    size_t Size = 1;
    if (Name.starts_with("operator()"))
      Size = strlen("operator()");
    else if (StringRef Rest = Name; Rest.consume_front("operator"))
      Size = Name.size() - Rest.ltrim("<>=-[]").size();
    else if (StringRef("<([").contains(Name.front()))
      ++Depth;
    if (Depth == 0)
      Kept += Name.take_front(Size);
    if (Size == 1 && Depth && StringRef(">)]").contains(Name.front()))
      --Depth;
    Name = Name.drop_front(Size);
  }
  return Kept;
}

std::string weft::getFunctionName(StringRef Symbol, StringRef Written) {
  std::string Mangled = Symbol.take_front(Symbol.find('.', 1)).str();
  ItaniumPartialDemangler Parts;
  // Flang adds an underscore to the name of an external procedure, and LLVM
  // cannot demangle some generic lambdas.
  if (Parts.partialDemangle(Mangled.c_str()) || !Parts.isFunction())
    return Mangled == Written.str() + "_" ||
                   (Symbol.starts_with("_Z") && !Written.empty())
               ? dropBrackets(Written)
               : demangleSymbol(Symbol);
  std::unique_ptr<char, void (*)(void *)> Full(
      Parts.getFunctionName(nullptr, nullptr), std::free);
  std::string Plain = dropBrackets(Full.get());
  static const Regex Lambda("^(\\$_[0-9]+|'lambda[0-9]*')$");
  SmallVector<StringRef> Scopes;
  for (StringRef Scope : split(Plain, "::")) {
    bool IsInLambda = !Scopes.empty() && Scopes.back() == "lambda";
    if (!Scope.empty() && !(IsInLambda && Scope.starts_with("operator()")))
      Scopes.push_back(Lambda.match(Scope) ? "lambda" : Scope);
  }
  return join(Scopes, "::");
}

std::string weft::getShownPath(StringRef Path) {
  static const std::string Here = [] {
    SmallString<256> Folder;
    return sys::fs::current_path(Folder) ? std::string()
                                         : Folder.str().rtrim('/').str() + "/";
  }();
  Path.consume_front(Here);
  return Path.str();
}

std::string weft::makePrintable(StringRef Text) {
  std::string Result = json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text);
  for (char &C : Result)
    if (isASCII(C) && !isPrint(C) && C != '\t')
      C = '?';
  return Result;
}
