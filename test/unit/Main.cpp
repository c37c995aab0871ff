//===- Main.cpp - Runs the unit tests under -weft-verify ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Support/CommandLine.h"
#include "gtest/gtest.h"

int main(int Count, char **Arguments) {
  testing::InitGoogleTest(&Count, Arguments);
  const char *Words[] = {Arguments[0], "-weft-verify"};
  llvm::cl::ParseCommandLineOptions(std::size(Words), Words);
  return RUN_ALL_TESTS();
}
