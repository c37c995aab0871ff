//===- BuildId.cpp - Telling builds of the plugin apart -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Support/BuildId.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/BuildID.h"
#include "llvm/Object/ObjectFile.h"

using namespace llvm;

Expected<std::string> weft::readBuildId(StringRef Path) {
  auto File = object::ObjectFile::createObjectFile(Path);
  if (!File)
    return createFileError(Path, File.takeError());
  object::BuildIDRef Id = object::getBuildID(File->getBinary());
  if (Id.empty())
    return createFileError(Path, createStringError("there is no build ID"));
  return toHex(Id, /*LowerCase=*/true);
}
