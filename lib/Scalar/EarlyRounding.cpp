//===- EarlyRounding.cpp - Arithmetic that folds to other bits ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// In a copy of a loop's body, indices and table entries become constants. LLVM
/// then folds an fmuladd of two constant factors without asking whether the
/// target would have fused it, and a math function by the compiler's own
/// library. The IR allows both, but Weft promises the same bits. The same
/// can happen after the loop, to what is computed from its results.
///
//===----------------------------------------------------------------------===//

#include "weft/Scalar/EarlyRounding.h"
#include "weft/Support/Compat.h"
#include "weft/Support/SourceNames.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace weft;

/// Instructions looked at behind one operand; beyond them it counts as
/// constant.
constexpr unsigned MaxVisited = 64;

/// Instructions outside the loop that a constant is followed through; beyond
/// them it counts as harmful.
constexpr unsigned MaxReached = 1'024;

namespace {

/// Decides whether a value may be a constant once the body has been copied.
class ConstantSearch {
public:
  ConstantSearch(const Loop &L, const NewConstants &Made, const LoopInfo &LI,
                 const DominatorTree &DT)
      : L(L), Made(Made), LI(LI), DT(DT) {}

  /// Finds the code outside the loop that its constants reach, in registers,
  /// through memory or by deciding a branch. Fails if there is too much.
  bool followOutwards();
  ArrayRef<const Instruction *> getReached() const {
    return Reached.getArrayRef();
  }

  bool mayBeConstant(const Use &U) {
    Visited = 0;
    return search(U);
  }
  /// As above, but a value that is constant only as a zero, that it
  /// starts from or that was stored, does not count, since a product with zero
  /// is exact.
  bool mayBeInexactFactor(const Use &U);

private:
  bool search(const Use &U);
  bool searchOperands(const Instruction &I);
  bool mayWriteConstant(const Instruction &Access, bool CountsZero = true);
  void reachFrom(const Instruction &I);
  ArrayRef<const Instruction *> getNeighbours(const Instruction &Access);

  const Loop &L;
  const NewConstants &Made;
  const LoopInfo &LI;
  const DominatorTree &DT;
  SmallSetVector<const Instruction *, 16> Reached;
  std::optional<DenseMap<const Value *, SmallVector<const Instruction *, 2>>>
      Accesses;
  SmallPtrSet<const Instruction *, 16> OnPath;
  unsigned Visited = 0;
};

} // namespace

/// The object that \p I loads from, stores to or fills, or null.
static const Value *getObject(const Instruction &I) {
  const auto *Fill = dyn_cast<MemIntrinsic>(&I);
  const Value *Address =
      Fill ? Fill->getDest() : getLoadStorePointerOperand(&I);
  return Address ? getUnderlyingObject(Address) : nullptr;
}

/// The accesses to the same object. No value is forwarded to or from an
/// unrelated loop, so those are left out.
ArrayRef<const Instruction *>
ConstantSearch::getNeighbours(const Instruction &Access) {
  if (!Accesses) {
    Accesses.emplace();
    for (const BasicBlock &Block : *L.getHeader()->getParent()) {
      const Loop *Owner = LI.getLoopFor(&Block);
      if (Owner && !Owner->contains(&L) && !L.contains(Owner))
        continue;
      for (const Instruction &I : Block)
        if (const Value *Object = getObject(I))
          (*Accesses)[Object].push_back(&I);
    }
  }
  auto Found = Accesses->find(getObject(Access));
  if (Found == Accesses->end())
    return {};
  return Found->second;
}

bool ConstantSearch::mayWriteConstant(const Instruction &Access,
                                      bool CountsZero) {
  if (const auto *Copy = dyn_cast<MemTransferInst>(&Access))
    return search(Copy->getRawSourceUse());
  if (!isa<StoreInst, MemSetInst>(Access))
    return false;
  const Use &Written = Access.getOperandUse(isa<StoreInst>(Access) ? 0 : 1);
  const auto *Literal = dyn_cast<Constant>(Written);
  return Literal ? CountsZero || !Literal->isNullValue() : search(Written);
}

bool ConstantSearch::searchOperands(const Instruction &I) {
  auto Search = [&](const Use &Operand) { return search(Operand); };
  if (isa<SelectInst>(I))
    return any_of(drop_begin(I.operands()), Search);
  if (isa<PHINode>(I))
    return any_of(I.operands(), IsaPred<ConstantData>) ||
           any_of(I.operands(), Search);
  return all_of(I.operands(), Search) ||
         (isa<LoadInst>(I) &&
          any_of(getNeighbours(I), [&](const Instruction *Access) {
            return mayWriteConstant(*Access);
          }));
}

bool ConstantSearch::search(const Use &U) {
  if (const auto *Global = dyn_cast<GlobalVariable>(U))
    return Global->isConstant();
  const auto *I = dyn_cast<Instruction>(U);
  if (!I || (!L.contains(I) && !Reached.contains(I)))
    return isa<Constant>(U);
  if (Made.AtEnd && L.contains(I) &&
      !L.contains(cast<Instruction>(U.getUser())) &&
      L.getExitingBlock() == L.getLoopLatch())
    return Made.AtEnd->contains(I);
  if (Made.InCopy.contains(I))
    return true;
  // A value cannot be what makes itself constant.
  if (OnPath.contains(I))
    return false;
  if (++Visited > MaxVisited)
    return true;
  OnPath.insert(I);
  bool Found = searchOperands(*I);
  OnPath.erase(I);
  return Found;
}

bool ConstantSearch::mayBeInexactFactor(const Use &U) {
  // A cleared array is common.
  if (const auto *Load = dyn_cast<LoadInst>(U))
    return mayBeConstant(U) &&
           (Made.InCopy.contains(Load) ||
            mayBeConstant(Load->getOperandUse(0)) ||
            any_of(getNeighbours(*Load), [&](const Instruction *Access) {
              return mayWriteConstant(*Access, /*CountsZero=*/false);
            }));
  const auto *Phi = dyn_cast<PHINode>(U);
  if (!Phi || !L.contains(Phi) || !LI.isLoopHeader(Phi->getParent()))
    return mayBeConstant(U);
  return any_of(Phi->incoming_values(), [&](const Use &Incoming) {
    const auto *Start = dyn_cast<Constant>(Incoming);
    return Start ? !Start->isNullValue() : mayBeConstant(Incoming);
  });
}

void ConstantSearch::reachFrom(const Instruction &I) {
  auto Reach = [&](const Instruction *Next) {
    if (!L.contains(Next))
      Reached.insert(Next);
  };
  for (const Use &U : I.uses())
    if (const auto *User = cast<Instruction>(U.getUser());
        !L.contains(User) && (!L.contains(&I) || mayBeConstant(U)))
      Reach(User);
  Visited = 0;
  if (mayWriteConstant(I))
    for (const Instruction *Access : getNeighbours(I))
      if (isa<LoadInst>(Access))
        Reach(Access);
  const DomTreeNode *Node = DT.getNode(I.getParent());
  if (I.isTerminator() && !L.contains(&I) && Node)
    for (const DomTreeNode *Join : Node->children())
      for (const PHINode &Phi : Join->getBlock()->phis())
        Reach(&Phi);
}

bool ConstantSearch::followOutwards() {
  for (const BasicBlock *Block : L.blocks())
    for (const Instruction &I : *Block)
      reachFrom(I);
  for (unsigned Next = 0; Next != Reached.size(); ++Next) {
    if (Next == MaxReached)
      return false;
    reachFrom(*Reached[Next]);
  }
  return true;
}

/// Whether IEEE 754 leaves only one possible result. fmin and fmax have two,
/// for zeros of both signs.
static bool isExactlyDefined(const CallBase &Call) {
  if (is_contained({Intrinsic::minnum, Intrinsic::maxnum},
                   Call.getIntrinsicID()))
    return any_of(Call.args(), [](Value *Bound) {
      return PatternMatch::match(Bound, PatternMatch::m_NonZeroFP());
    });
  // A root stays a call of the library where it may set errno. LLVM folds no
  // other function of that name.
  return is_contained({"sqrt", "sqrtf"}, Call.getCalledFunction()->getName()) ||
         is_contained({Intrinsic::fabs, Intrinsic::copysign, Intrinsic::sqrt,
                       Intrinsic::fma, Intrinsic::floor, Intrinsic::ceil,
                       Intrinsic::trunc, Intrinsic::round, Intrinsic::roundeven,
                       Intrinsic::rint, Intrinsic::nearbyint,
                       Intrinsic::minimum, Intrinsic::maximum,
                       Intrinsic::arithmetic_fence},
                      Call.getIntrinsicID());
}

/// Whether the user's flags leave the rounding of \p Call to the compiler.
static bool isFreeToRound(const CallBase &Call) {
  return Call.getIntrinsicID() == Intrinsic::fmuladd ? Call.hasAllowContract()
                                                     : Call.hasApproxFunc();
}

static bool mayFoldInexactly(const Instruction &I, ConstantSearch &Search) {
  const auto *Call = dyn_cast<CallBase>(&I);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  if (!Callee || !isa<FPMathOperator>(Call) || isFreeToRound(*Call))
    return false;
  if (Call->getIntrinsicID() == Intrinsic::fmuladd)
    return Search.mayBeInexactFactor(Call->getArgOperandUse(0)) &&
           Search.mayBeInexactFactor(Call->getArgOperandUse(1));
  return !isExactlyDefined(*Call) && canConstantFoldCallTo(Call, Callee) &&
         any_of(Call->args(), [&](const Use &Argument) {
           return !isa<Constant>(Argument) && Search.mayBeConstant(Argument);
         });
}

std::optional<Refusal> weft::checkEarlyRounding(const Loop &L,
                                                const NewConstants &Made,
                                                const LoopInfo &LI,
                                                const DominatorTree &DT) {
  ConstantSearch Search(L, Made, LI, DT);
  if (!Search.followOutwards())
    return Refusal(Reason::EarlyRounding, "the code after the loop");
  SmallVector<const Instruction *> Suspects;
  for (const BasicBlock *Block : L.blocks())
    append_range(Suspects, make_pointer_range(*Block));
  append_range(Suspects, Search.getReached());
  for (const Instruction *I : Suspects)
    if (mayFoldInexactly(*I, Search))
      return refuseEarlyRounding(cast<CallBase>(*I));
  return std::nullopt;
}

MutableArrayRef<Use> weft::getRoundedOperands(Instruction &I) {
  auto *Call = dyn_cast<CallInst>(&I);
  if (!Call || !Call->getType()->isFPOrFPVectorTy() || isFreeToRound(*Call) ||
      !Call->getCalledFunction() ||
      !Call->getCalledFunction()->isDeclaration() ||
      !(Call->doesNotAccessMemory() || compat::onlyWritesErrno(*Call)))
    return {};
  if (Call->getIntrinsicID() == Intrinsic::fmuladd)
    return {Call->arg_begin(), 2};
  if (isExactlyDefined(*Call))
    return {};
  return {Call->arg_begin(), Call->arg_end()};
}

bool weft::mayRoundEarly(Instruction &I, function_ref<bool(Value *)> IsKnown) {
  MutableArrayRef<Use> Operands = getRoundedOperands(I);
  auto IsNew = [&](Value *V) { return !isa<Constant>(V) && IsKnown(V); };
  if (none_of(Operands, IsNew))
    return false;
  return cast<CallInst>(I).getIntrinsicID() != Intrinsic::fmuladd ||
         all_of(Operands,
                [&](Value *V) { return isa<Constant>(V) || IsKnown(V); });
}

Refusal weft::refuseEarlyRounding(const CallBase &Call, Reason Why) {
  bool IsFused = Call.getIntrinsicID() == Intrinsic::fmuladd;
  return {Why, IsFused ? "a multiply-add" : describeCallee(Call),
          Call.getDebugLoc()};
}
