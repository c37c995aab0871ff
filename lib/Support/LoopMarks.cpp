//===- LoopMarks.cpp - Loop metadata that Weft uses -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Support/LoopMarks.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Metadata.h"

using namespace llvm;
using namespace weft;

bool weft::hasMark(const Loop &L, StringRef Mark) {
  return findOptionMDForLoop(&L, Mark);
}

static bool hasHint(const Loop &L, bool (*Test)(StringRef)) {
  const MDNode *ID = L.getLoopID();
  return ID && any_of(drop_begin(ID->operands()), [&](const MDOperand &Hint) {
           const auto *Node = dyn_cast_or_null<MDNode>(Hint.get());
           const auto *Name =
               Node && Node->getNumOperands()
                   ? dyn_cast_or_null<MDString>(Node->getOperand(0))
                   : nullptr;
           return Name && Test(Name->getString());
         });
}

bool weft::hasWeftMark(const Loop &L) {
  return hasHint(L, [](StringRef Name) { return Name.starts_with("weft."); });
}

void weft::addMark(Loop &L, StringRef Mark) {
  LLVMContext &Context = L.getHeader()->getContext();
  MDNode *Node = MDNode::get(Context, MDString::get(Context, Mark));
  L.setLoopID(makePostTransformationMetadata(Context, L.getLoopID(), {}, Node));
}

static bool isPragma(StringRef Name) {
  // LLVM leaves the second on loops that it has unrolled or vectorized.
  if (Name == NoUnrollMark || Name == "llvm.loop.unroll.runtime.disable")
    return false;
  return Name.consume_front("llvm.loop.") &&
         (Name.starts_with("vectorize.") || Name.starts_with("interleave.") ||
          Name.starts_with("unroll") || Name.starts_with("distribute.") ||
          Name.starts_with("pipeline.") || Name == "disable_nonforced");
}

bool weft::hasUserPragma(const Loop &L) { return hasHint(L, isPragma); }
