//===- Clobbers.cpp - What may have changed a value in memory -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Clobbers.h"
#include "llvm/Analysis/MemorySSA.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace weft;
using namespace weft::cse;

/// Writes and joins that one search may examine.
constexpr unsigned StepsPerSearch = 256;
/// A function starts with enough steps for any ordinary one and earns more with
/// each access, which keeps the total linear.
constexpr uint64_t InitialSteps = 4096;
constexpr uint64_t StepsPerAccess = 8;

ClobberSearch::ClobberSearch(MemorySSA &MSSA, AAResults &AA)
    : MSSA(MSSA), AA(AA), Budget(InitialSteps) {
  Stamps[MSSA.getLiveOnEntryDef()] = Time;
}

void ClobberSearch::pass(const BasicBlock &Block) {
  if (MemoryPhi *Join = MSSA.getMemoryAccess(&Block))
    Stamps[Join] = ++Time;
}

void ClobberSearch::pass(const Instruction &I) {
  if (!I.mayReadOrWriteMemory())
    return;
  Budget += StepsPerAccess;
  if (auto *Write = dyn_cast_or_null<MemoryDef>(MSSA.getMemoryAccess(&I)))
    Stamps[Write] = ++Time;
}

/// Whether \p Writer leaves \p Content in the cell of \p Access wherever it
/// points: it stores that very value, and two cells that are aligned to their
/// size either coincide or are disjoint.
static bool isHarmlessStore(const Instruction &Writer,
                            const Instruction &Access, const Value *Content) {
  auto *Store = dyn_cast<StoreInst>(&Writer);
  if (!Store || !Store->isSimple() || Store->getValueOperand() != Content ||
      Store->getPointerOperandType() !=
          getLoadStorePointerOperand(&Access)->getType())
    return false;
  Align Common = std::min(Store->getAlign(), compat::getAlignment(Access));
  return TypeSize::isKnownLE(
      Access.getDataLayout().getTypeStoreSize(Content->getType()),
      TypeSize::getFixed(Common.value()));
}

static bool mayAffectCall(const Instruction &Writer, const CallBase &Call,
                          bool TrustScopes, BatchAAResults &AA) {
  if (Writer.isAtomic())
    return true;
  if (!TrustScopes && (Call.hasMetadata(LLVMContext::MD_alias_scope) ||
                       Call.hasMetadata(LLVMContext::MD_noalias)))
    return true;
  // Catch pads and the like have no location to ask about.
  if (!isa<CallBase, LoadInst, StoreInst>(Writer))
    return true;
  return isModSet(AA.getModRefInfo(&Writer, &Call));
}

std::optional<Clobber> ClobberSearch::find(Instruction &I, unsigned Since,
                                           const Value *Content) {
  if (Since == Time || I.hasMetadata(LLVMContext::MD_invariant_load))
    return std::nullopt;
  // Alias analysis may know better than a call's attributes that it is pure.
  MemoryUseOrDef *Start = MSSA.getMemoryAccess(&I);
  if (!Start)
    return std::nullopt;

  BatchAAResults Batch(AA, &Escapes);
  std::optional<MemoryLocation> Cell = MemoryLocation::getOrNone(&I);
  SmallVector<MemoryAccess *, 16> Pending = {Start->getDefiningAccess()};
  SmallPtrSet<MemoryAccess *, 16> Seen;
  bool TrustScopes = true;
  for (unsigned Steps = 0; !Pending.empty();) {
    MemoryAccess *Access = Pending.pop_back_val();
    auto Stamp = Stamps.find(Access);
    if ((Stamp != Stamps.end() && Stamp->second <= Since) ||
        !Seen.insert(Access).second)
      continue;
    auto *Join = dyn_cast<MemoryPhi>(Access);
    unsigned Cost = Join ? Join->getNumIncomingValues() / 4 + 1 : 1;
    Steps += Cost;
    if (Steps > StepsPerSearch || Cost > Budget)
      return Clobber{nullptr};
    Budget -= Cost;

    if (Join) {
      for (Value *Input : Join->incoming_values())
        Pending.push_back(cast<MemoryAccess>(Input));
      TrustScopes = false;
      if (Cell)
        Cell->AATags.Scope = Cell->AATags.NoAlias = nullptr;
      continue;
    }
    auto *Write = cast<MemoryDef>(Access);
    Instruction *Writer = Write->getMemoryInst();
    if (Cell ? !isHarmlessStore(*Writer, I, Content) &&
                   isModSet(Batch.getModRefInfo(Writer, Cell))
             : mayAffectCall(*Writer, cast<CallBase>(I), TrustScopes, Batch))
      return Clobber{Writer};
    Pending.push_back(Write->getDefiningAccess());
  }
  return std::nullopt;
}
