//===- DelicateLoops.cpp - Loops whose rounding hangs on LLVM -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
///     *s = 0.1;
///     out[i] = i;
///     r[i] = *s * 10 - 1;
///
/// If LLVM learns that `out` is not `s`, from Weft's guard or from that of its
/// vectorizer, it forwards the constant and folds the multiply-add. It also
/// folds `t + i * 0.1` if a short loop becomes simple enough to be unrolled
/// fully.
///
//===----------------------------------------------------------------------===//

#include "weft/Scalar/DelicateLoops.h"
#include "weft/Scalar/EarlyRounding.h"
#include "weft/Support/FixedValues.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include <map>

using namespace llvm;
using namespace weft;

/// Past so many reloaded pointers on the way to a place, all ways are alike.
constexpr unsigned MaxReloads = 8;

namespace {

/// Finds the values that become constant if stores are forwarded to loads, and
/// short loops unrolled.
class LateConstants {
public:
  LateConstants(Function &F, FunctionAnalysisManager &AM);

  bool contains(const Value *V) const { return Known.contains(V); }
  /// Whether \p V may become any constant but zero, whose products are exact.
  bool mayBeInexactFactor(const Value *V) const {
    return contains(V) && (!isa<LoadInst>(V) || NotZero.contains(V));
  }
  /// \p Use, and the instructions through which constants reach it, but for
  /// those that an earlier call has returned.
  SmallVector<const Instruction *> takeTrail(const Instruction &Use);

private:
  /// Pointers, each with a constant offset, that lead to some bytes.
  using Place = SmallVector<std::pair<const void *, int64_t>, 1>;
  struct Accesses {
    SmallVector<const LoadInst *, 2> Loads;
    /// The loops that store there.
    SmallPtrSet<const Loop *, 2> Storing;
    SmallVector<const Instruction *, 1> ConstantWrites;
  };
  const Value *getFirstEqual(const Value *V, unsigned Depth = 0);
  Place getPlace(const Instruction &Access);
  void addShortLoop(const Loop &L);
  void forward(const Instruction &Write);
  bool follows(const Use &U) const;

  const LoopInfo &LI;
  const DominatorTree &DT;
  DenseMap<const Value *, const Value *> Equals;
  std::map<SmallVector<const void *, 4>, const Value *> ByOperands;
  /// A load is listed under its own offset, and under AnyOffset.
  std::map<Place, Accesses> Places;
  SmallPtrSet<const Loop *, 4> Short;
  /// Values, and the writes that store them or a literal.
  SetVector<const Value *> Known;
  SmallPtrSet<const Value *, 8> NotZero, Taken;
};

} // namespace

/// The offset of a fill or a copy, which covers many.
constexpr int64_t AnyOffset = INT64_MAX;

/// The load that \p Object is, or that each input of it is.
static const LoadInst *getReload(const Value *Object) {
  const auto *Phi = dyn_cast<PHINode>(Object);
  if (Phi && Phi->getNumIncomingValues() &&
      all_of(Phi->incoming_values(), IsaPred<LoadInst>))
    Object = Phi->getIncomingValue(0);
  return dyn_cast<LoadInst>(Object);
}

/// Whether an index of \p Address is read from memory.
static bool hasLoadedIndex(const Value *Address, unsigned Depth = 4) {
  const auto *I = dyn_cast<Instruction>(Address);
  return I && (getReload(I) || (Depth && !isa<PHINode>(I) &&
                                any_of(I->operands(), [&](const Value *Part) {
                                  return hasLoadedIndex(Part, Depth - 1);
                                })));
}

/// Under opt, nothing may have merged equal addresses yet.
const Value *LateConstants::getFirstEqual(const Value *V, unsigned Depth) {
  constexpr unsigned MaxDepth = 32;
  if (!isa<GetElementPtrInst, CastInst, BinaryOperator>(V) || Depth == MaxDepth)
    return V;
  if (const Value *Found = Equals.lookup(V))
    return Found;
  const auto &I = *cast<Instruction>(V);
  SmallVector<const void *, 4> Parts = {I.getOpcodeName(), I.getType()};
  for (const Value *Operand : I.operands())
    Parts.push_back(getFirstEqual(Operand, Depth + 1));
  return Equals[V] = ByOperands.try_emplace(Parts, V).first->second;
}

/// Two loads of one pointer may turn out to be equal, and so may two indices
/// from there within one loop.
LateConstants::Place LateConstants::getPlace(const Instruction &Access) {
  const auto *Bulk = dyn_cast<MemIntrinsic>(&Access);
  const Value *Pointer =
      Bulk ? Bulk->getDest() : getLoadStorePointerOperand(&Access);
  const void *Level = LI.getLoopFor(Access.getParent());
  Place Steps;
  while (Pointer && Steps.size() < MaxReloads) {
    int64_t Offset = 0;
    const Value *Base = GetPointerBaseWithConstantOffset(
        Pointer, Offset, Access.getDataLayout());
    const Value *Object = getUnderlyingObject(Base);
    const LoadInst *Reload = getReload(Object);
    const void *Key = getFirstEqual(Base);
    bool MayMerge =
        Reload ? Level || Base == Object : Level && hasLoadedIndex(Base);
    if (MayMerge)
      Key = Base == Object ? nullptr : Level;
    Steps.emplace_back(Key, Bulk && Steps.empty() ? AnyOffset : Offset);
    Pointer = Reload                       ? Reload->getPointerOperand()
              : MayMerge && Base != Object ? Object
                                           : nullptr;
  }
  return Steps;
}

/// The value that \p Write stores, or the address that it copies from.
static const Value *getWritten(const Instruction &Write) {
  return Write.getOperand(isa<MemIntrinsic>(Write));
}

/// A constant, but not the address of a variable.
static bool isLiteral(const Value *V) {
  return isa<Constant>(V) && isFixed(*V, [](const PHINode &) { return false; });
}

static bool isNonZeroLiteral(const Value *V) {
  return isLiteral(V) && !cast<Constant>(V)->isNullValue();
}

/// Whether \p Write may store a value that passes \p Test. LLVM moves an
/// operation into the sides of a choice.
static bool mayWrite(const Instruction &Write, bool (*Test)(const Value *)) {
  const auto *Choice = dyn_cast<Instruction>(getWritten(Write));
  if (!isa_and_nonnull<PHINode, SelectInst>(Choice))
    return Test(getWritten(Write));
  return any_of(Choice->operands(), Test);
}

static bool writesLiteral(const Instruction &I) {
  return isa<StoreInst, MemIntrinsic>(I) && mayWrite(I, isLiteral);
}

LateConstants::LateConstants(Function &F, FunctionAnalysisManager &AM)
    : LI(AM.getResult<LoopAnalysis>(F)),
      DT(AM.getResult<DominatorTreeAnalysis>(F)) {
  for (const Loop *L : LI.getLoopsInPreorder())
    if (mayBeUnrolled(*L, AM.getResult<ScalarEvolutionAnalysis>(F)))
      addShortLoop(*L);
  if (Known.empty() && none_of(instructions(F), writesLiteral))
    return;
  for (const Instruction &I : instructions(F)) {
    if (writesLiteral(I))
      Known.insert(&I);
    if (isa<StoreInst>(I))
      Places[getPlace(I)].Storing.insert(LI.getLoopFor(I.getParent()));
    if (const auto *Load = dyn_cast<LoadInst>(&I)) {
      Place From = getPlace(I);
      Places[From].Loads.push_back(Load);
      From.front().second = AnyOffset;
      Places[From].Loads.push_back(Load);
    }
  }
  // The set grows on the way.
  for (size_t At = 0; At < Known.size();) {
    const auto &I = *cast<Instruction>(Known[At++]);
    if (isa<StoreInst, MemIntrinsic>(I))
      forward(I);
    for (const Use &U : I.uses())
      if (follows(U)) {
        Known.insert(U.getUser());
        NotZero.insert(U.getUser());
      }
  }
}

void LateConstants::addShortLoop(const Loop &L) {
  Short.insert(&L);
  auto IsUnrolled = [&](const PHINode &Phi) {
    return Phi.getParent() == L.getHeader();
  };
  // A sum of data is constant only as the zero that it starts from.
  for (const PHINode &Phi : L.getHeader()->phis())
    if (any_of(Phi.operands(), isLiteral) &&
        (any_of(Phi.operands(), isNonZeroLiteral) || isFixed(Phi, IsUnrolled)))
      Known.insert(&Phi);
}

void LateConstants::forward(const Instruction &Write) {
  Place To = getPlace(Write);
  Accesses &Same = Places[To];
  Same.ConstantWrites.push_back(&Write);
  bool IsZero =
      !contains(getWritten(Write)) && !mayWrite(Write, isNonZeroLiteral);
  erase_if(Same.Loads, [&](const LoadInst *Load) {
    const Loop *L = LI.getLoopFor(Load->getParent());
    bool MayReadAgain =
        L && L->getOutermostLoop()->contains(&Write) &&
        (!To.front().first || L->isLoopInvariant(Load->getPointerOperand()));
    // The start of a running value stays in a phi.
    if ((!MayReadAgain && DT.dominates(Load, &Write)) ||
        !isPotentiallyReachable(&Write, Load, nullptr, &DT, &LI) ||
        (L && !L->contains(&Write) && Same.Storing.contains(L) &&
         !Short.contains(L)))
      return false;
    Known.insert(Load);
    if (!IsZero)
      NotZero.insert(Load);
    return !IsZero;
  });
}

/// Whether the user of \p U becomes constant with it.
bool LateConstants::follows(const Use &U) const {
  const auto &I = *cast<Instruction>(U.getUser());
  if (isa<StoreInst, MemIntrinsic>(I))
    return getWritten(I) == U;
  if (const auto *Phi = dyn_cast<PHINode>(&I)) {
    const Loop *L = LI.getLoopFor(Phi->getParent());
    return !LI.isLoopHeader(Phi->getParent()) || Short.contains(L) ||
           L->contains(Phi->getIncomingBlock(U));
  }
  return (isa<SelectInst>(I) && U.getOperandNo() != 0) ||
         all_of(I.operands(),
                [&](const Value *V) { return contains(V) || isLiteral(V); });
}

SmallVector<const Instruction *>
LateConstants::takeTrail(const Instruction &Use) {
  SmallVector<const Instruction *> Trail = {&Use};
  auto Add = [&](const Value *V) {
    if (contains(V) && Taken.insert(V).second)
      Trail.push_back(cast<Instruction>(V));
  };
  for (size_t At = 0; At < Trail.size();) {
    const Instruction &I = *Trail[At++];
    for_each(I.operands(), Add);
    if (!isa<LoadInst>(I))
      continue;
    Place From = getPlace(I);
    for (int64_t Offset : {From.front().second, AnyOffset}) {
      From.front().second = Offset;
      for_each(std::exchange(Places[From].ConstantWrites, {}), Add);
    }
  }
  return Trail;
}

DelicateLoops::DelicateLoops(Function &F, FunctionAnalysisManager &AM)
    : TTI(AM.getResult<TargetIRAnalysis>(F)) {
  SmallVector<CallBase *> Rounding;
  for (Instruction &I : instructions(F))
    if (!getRoundedOperands(I).empty())
      Rounding.push_back(cast<CallBase>(&I));
  if (Rounding.empty())
    return;
  LateConstants Late(F, AM);
  for (CallBase *Call : Rounding)
    if (mayRoundEarly(*Call, [&](Value *V) {
          return Call->getIntrinsicID() == Intrinsic::fmuladd
                     ? Late.mayBeInexactFactor(V)
                     : Late.contains(V);
        }))
      for (const Instruction *Part : Late.takeTrail(*Call)) {
        Trails.insert({Part->getParent(), refuseEarlyRounding(*Call)});
        if (!ThroughMemory && isa<StoreInst, MemIntrinsic>(Part))
          ThroughMemory = refuseEarlyRounding(*Call);
      }
}

std::optional<Refusal> DelicateLoops::check(const Loop &L) const {
  if (!Trails.empty())
    for (const BasicBlock *Block : L.blocks())
      if (auto Found = Trails.find(Block); Found != Trails.end())
        return Found->second;
  return checkFusedSum(L, TTI);
}
