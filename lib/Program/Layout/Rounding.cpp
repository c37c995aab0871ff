//===- Rounding.cpp - Arithmetic that a split could change ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A split changes which loops LLVM vectorizes, and which stored constants it
/// forwards to loads. Either can change how a result is rounded.
///
//===----------------------------------------------------------------------===//

#include "Rounding.h"
#include "Wording.h"
#include "weft/Scalar/DelicateLoops.h"
#include "weft/Scalar/EarlyRounding.h"
#include "weft/Support/FixedValues.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallBitVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include <map>

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace weft;
using namespace weft::layout;

/// Values looked at behind one operand; beyond them it counts as constant.
constexpr unsigned MostVisited = 64;
/// Values that a constant is followed through; beyond them it is harmful.
constexpr unsigned MostReached = 1024;
/// A loop of more blocks is not vectorized, whatever the layout.
constexpr unsigned MostInlined = 512;

/// The function with a body that \p V calls, or null.
static Function *getDefinedCallee(Value &V) {
  auto *Call = dyn_cast<CallBase>(&V);
  Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  return Callee && !Callee->isDeclaration() ? Callee : nullptr;
}

namespace {

/// Finds constants that may go through an array into a multiply-add or a math
/// call, which LLVM folds to other bits than the machine computes.
class ConstantFlow {
public:
  ConstantFlow(FunctionAnalysisManager &AM, bool IsLast)
      : AM(AM), IsLast(IsLast) {}

  std::optional<Refusal> check(const Family &F);

private:
  bool isShort(const Loop &L) {
    return mayBeUnrolled(
        L, AM.getResult<ScalarEvolutionAnalysis>(*L.getHeader()->getParent()));
  }
  bool mayBeForwarded(Instruction &Access, Value *Pointer);
  bool mayBeConstant(Value *V);
  bool search(Value *V);
  bool hasConstantValue(Instruction &Write);
  bool mayReach(const Access &Write, const Access &Read);
  void findInOneLoop(const Family &F);
  std::optional<Refusal> checkFolding(Instruction &I);
  std::optional<Refusal> checkReaders(Instruction &Write);
  std::optional<Refusal> follow(SetVector<Value *> Reached);

  FunctionAnalysisManager &AM;
  bool IsLast;
  SmallPtrSet<const Function *, 8> Checked;
  DenseMap<const Loop *, bool> HasCalls;
  /// The instructions that write the arrays.
  SmallPtrSet<const Instruction *, 16> Own;
  /// Stores, and loads of the same bytes that the same loop makes.
  SmallPtrSet<const Instruction *, 8> InOneLoop;
  /// Loads that can be no other constant than zero.
  SmallPtrSet<const Value *, 8> Zeros;
  unsigned Visited = 0;
};

} // namespace

/// Whether \p V goes on from where a loop has stopped, as an address does in
/// the remainder of an unrolled loop.
static bool comesFromLoop(Value *V, const LoopInfo &LI, unsigned Depth = 5) {
  auto *I = dyn_cast<Instruction>(V);
  if (!Depth ||
      !isa_and_nonnull<PHINode, GetElementPtrInst, BinaryOperator, CastInst>(I))
    return false;
  if (isa<PHINode>(I))
    return LI.isLoopHeader(I->getParent()) ||
           any_of(I->operands(), [&](Value *Incoming) {
             auto *Last = dyn_cast<Instruction>(Incoming);
             return Last && LI.getLoopFor(Last->getParent());
           });
  return any_of(I->operands(), [&](Value *Operand) {
    return comesFromLoop(Operand, LI, Depth - 1);
  });
}

/// What one loop stores to each element does not reach another loop as a
/// constant. But a store and a load may be in one loop, or come to by inlining,
/// and a link forwards between loops that it has unrolled.
bool ConstantFlow::mayBeForwarded(Instruction &Access, Value *Pointer) {
  const LoopInfo &LI = AM.getResult<LoopAnalysis>(*Access.getFunction());
  const Loop *L = LI.getLoopFor(Access.getParent());
  if (!L)
    return !comesFromLoop(Pointer, LI);
  if (L->isLoopInvariant(Pointer) || InOneLoop.contains(&Access) ||
      (!IsLast && isShort(*L)))
    return true;
  auto [It, IsNew] = HasCalls.try_emplace(L);
  if (IsNew)
    It->second = any_of(L->blocks(), [](BasicBlock *Block) {
      return any_of(*Block, getDefinedCallee);
    });
  return It->second;
}

bool ConstantFlow::mayBeConstant(Value *V) {
  Visited = 0;
  return search(V);
}

bool ConstantFlow::search(Value *V) {
  if (isa<Constant>(V) || ++Visited > MostVisited || getDefinedCallee(*V))
    return true;
  if (auto *Parameter = dyn_cast<Argument>(V))
    return any_of(Parameter->getParent()->users(), [&](User *U) {
      return getDefinedCallee(*U) == Parameter->getParent() &&
             search(U->getOperand(Parameter->getArgNo()));
    });
  auto *I = dyn_cast<Instruction>(V);
  if (!I)
    return false;
  if (auto *Load = dyn_cast<LoadInst>(I))
    return mayBeForwarded(*Load, Load->getPointerOperand());
  auto Search = [&](Value *Operand) { return search(Operand); };
  if (isa<PHINode>(I)) {
    const LoopInfo &LI = AM.getResult<LoopAnalysis>(*I->getFunction());
    if (LI.isLoopHeader(I->getParent()))
      return isShort(*LI.getLoopFor(I->getParent())) &&
             any_of(I->operands(), IsaPred<Constant>);
    return any_of(I->operands(), Search);
  }
  if (isa<SelectInst>(I))
    return any_of(drop_begin(I->operands()), Search);
  // LLVM folds no call without arguments, such as one to rand.
  if (auto *Call = dyn_cast<CallBase>(I))
    return !Call->arg_empty() && all_of(Call->args(), Search);
  return all_of(I->operands(), Search);
}

bool ConstantFlow::hasConstantValue(Instruction &Write) {
  if (auto *Copy = dyn_cast<MemTransferInst>(&Write))
    return mayBeForwarded(*Copy, Copy->getRawSource());
  return mayBeConstant(Write.getOperand(isa<MemSetInst>(Write)));
}

static bool writesZero(const Instruction &Write) {
  const auto *Literal =
      dyn_cast<Constant>(Write.getOperand(isa<MemSetInst>(Write)));
  return !isa<MemTransferInst>(Write) && Literal && Literal->isNullValue();
}

static SmallBitVector getBytes(const Family &F, const Access &A) {
  SmallBitVector Bytes(F.ElementSize, A.isBulk());
  for (int64_t Byte = 0; Byte < std::min(A.Extent, F.ElementSize); ++Byte)
    Bytes.set((A.Offset + Byte) % F.ElementSize);
  return Bytes;
}

/// Whether \p Read follows \p Write in one iteration of the latter's loop, or
/// may in the next.
bool ConstantFlow::mayReach(const Access &Write, const Access &Read) {
  Instruction *From = Write.getUser(), *To = Read.getUser();
  Function &Parent = *From->getFunction();
  const LoopInfo &LI = AM.getResult<LoopAnalysis>(Parent);
  const DominatorTree &DT = AM.getResult<DominatorTreeAnalysis>(Parent);
  const Loop *L = LI.getLoopFor(From->getParent());
  return L->contains(To) &&
         (DT.dominates(From, To) ||
          (LI.getLoopFor(To->getParent()) == L && L->getLoopLatch() &&
           Write.Pointer->get() != Read.Pointer->get() &&
           DT.dominates(From->getParent(), L->getLoopLatch())));
}

void ConstantFlow::findInOneLoop(const Family &F) {
  MapVector<const Loop *, SmallVector<const Access *>> Nests;
  for (const Access &A : F.Accesses)
    if (const Loop *L = AM.getResult<LoopAnalysis>(*A.getUser()->getFunction())
                            .getLoopFor(A.getUser()->getParent()))
      Nests[L->getOutermostLoop()].push_back(&A);
  for (const auto &[Nest, Accesses] : Nests) {
    SmallPtrSet<const Access *, 8> Constant;
    // What a load receives may make a further store constant.
    for (size_t Before = -1;
         std::exchange(Before, InOneLoop.size()) != InOneLoop.size();)
      for (const Access *Write : Accesses) {
        if (!Write->isWrite() || !hasConstantValue(*Write->getUser()) ||
            !Constant.insert(Write).second)
          continue;
        SmallBitVector Bytes = getBytes(F, *Write);
        for (const Access *Read : Accesses)
          if (!Read->isWrite() && mayReach(*Write, *Read) &&
              Bytes.anyCommon(getBytes(F, *Read)))
            InOneLoop.insert({Write->getUser(), Read->getUser()});
      }
  }
}

std::optional<Refusal> ConstantFlow::checkFolding(Instruction &I) {
  if (mayRoundEarly(I, [&](Value *V) { return mayBeConstant(V); }))
    return refuseEarlyRounding(cast<CallBase>(I));
  return std::nullopt;
}

/// For a constant that \p Write puts in other memory, from where any load may
/// get it that ends up in the same function.
std::optional<Refusal> ConstantFlow::checkReaders(Instruction &Write) {
  Function &Parent = *Write.getFunction();
  if (Checked.contains(&Parent))
    return std::nullopt;
  for (Function &F : *Parent.getParent())
    if ((!IsLast || &F == &Parent) && Checked.insert(&F).second)
      for (Instruction &I : instructions(F))
        if (std::optional<Refusal> Refused = checkFolding(I))
          return Refused;
  return std::nullopt;
}

std::optional<Refusal> ConstantFlow::follow(SetVector<Value *> Reached) {
  for (size_t Index = 0, Most = Reached.size() + MostReached;
       Index < Reached.size(); ++Index)
    for (Use &U : Reached[Index]->uses()) {
      auto *User = cast<Instruction>(U.getUser());
      if (Reached.size() > Most)
        return Refusal(Reason::PointersTooComplex);
      // Products with zero are exact.
      if (!Zeros.contains(U) || !match(User, m_Intrinsic<Intrinsic::fmuladd>()))
        if (std::optional<Refusal> Refused = checkFolding(*User))
          return Refused;
      if (auto *Store = dyn_cast<StoreInst>(User);
          Store && !Own.contains(Store) &&
          mayBeForwarded(*Store, Store->getPointerOperand()))
        if (std::optional<Refusal> Refused = checkReaders(*Store))
          return Refused;
      if (Function *Callee = getDefinedCallee(*User)) {
        if (U.getOperandNo() < Callee->arg_size())
          Reached.insert(Callee->getArg(U.getOperandNo()));
      } else if (isa<ReturnInst>(User)) {
        for (Value *Caller : User->getFunction()->users())
          if (getDefinedCallee(*Caller) == User->getFunction())
            Reached.insert(Caller);
      } else if (!User->getType()->isPointerTy() && !User->use_empty() &&
                 !Reached.contains(User) && mayBeConstant(User)) {
        Reached.insert(User);
      }
    }
  return std::nullopt;
}

std::optional<Refusal> ConstantFlow::check(const Family &F) {
  findInOneLoop(F);
  SmallBitVector Written(F.ElementSize), NotZero(F.ElementSize);
  for (const Access &A : F.Accesses) {
    if (!A.isWrite())
      continue;
    Instruction &Write = *A.getUser();
    Own.insert(&Write);
    if (!mayBeForwarded(Write, A.Pointer->get()) || !hasConstantValue(Write))
      continue;
    Written |= getBytes(F, A);
    if (!writesZero(Write))
      NotZero |= getBytes(F, A);
  }
  for (const Access &A : F.Accesses)
    if (isa<MemTransferInst>(A.getUser()) && !Own.contains(A.getUser()) &&
        getBytes(F, A).anyCommon(Written) &&
        mayBeForwarded(*A.getUser(), A.Pointer->get()))
      if (std::optional<Refusal> Refused = checkReaders(*A.getUser()))
        return Refused;
  SetVector<Value *> Loads;
  for (const Access &A : F.Accesses)
    if (isa<LoadInst>(A.getUser()) && !A.getUser()->getType()->isPointerTy() &&
        getBytes(F, A).anyCommon(Written) && mayBeConstant(A.getUser())) {
      Loads.insert(A.getUser());
      if (!getBytes(F, A).anyCommon(NotZero))
        Zeros.insert(A.getUser());
    }
  return follow(std::move(Loads));
}

/// Looks at \p L and at what a link may inline into it. A function from
/// -fveclib rounds otherwise than the scalar one, which takes the last
/// iterations. A multiply-add in a callee may turn out to be a running sum.
static std::optional<Refusal> checkBody(const Loop &L,
                                        const TargetTransformInfo &TTI,
                                        const TargetLibraryInfo &TLI) {
  SetVector<BasicBlock *> Blocks(L.block_begin(), L.block_end());
  for (size_t At = 0; At < Blocks.size(); ++At)
    for (Instruction &I : *Blocks[At]) {
      auto *Call = dyn_cast<CallBase>(&I);
      Function *Callee = Call ? Call->getCalledFunction() : nullptr;
      if (!Callee)
        continue;
      if (!(isa<FPMathOperator>(I) && I.hasApproxFunc()) &&
          (TLI.isFunctionVectorizable(Callee->getName()) ||
           Call->hasFnAttr("vector-function-abi-variant")))
        return refuse(Reason::StructAccessFixed, I);
      if (At >= L.getNumBlocks() && TTI.enableOrderedReductions() &&
          Callee->getIntrinsicID() == Intrinsic::fmuladd &&
          !I.hasAllowReassoc())
        return Refusal(Reason::FusedSumRounding, {}, I.getDebugLoc());
      if (L.isInnermost() && !Call->isNoInline() && Blocks.size() < MostInlined)
        for (BasicBlock &Block : *Callee)
          Blocks.insert(&Block);
    }
  return std::nullopt;
}

/// The loops that directly hold one of \p Found, or would after inlining.
static SetVector<const Loop *> findLoopsAround(SetVector<Instruction *> Found,
                                               FunctionAnalysisManager &AM) {
  SetVector<const Loop *> Loops;
  SmallPtrSet<const Function *, 8> Seen;
  for (size_t At = 0; At < Found.size(); ++At) {
    Function &Parent = *Found[At]->getFunction();
    if (const Loop *L = AM.getResult<LoopAnalysis>(Parent).getLoopFor(
            Found[At]->getParent()))
      Loops.insert(L);
    else if (!Parent.hasFnAttribute(Attribute::NoInline) &&
             Seen.insert(&Parent).second)
      for (User *Caller : Parent.users())
        if (getDefinedCallee(*Caller) == &Parent)
          Found.insert(cast<Instruction>(Caller));
  }
  return Loops;
}

std::optional<Refusal>
weft::layout::checkRounding(const Family &F, bool IsLast,
                            FunctionAnalysisManager &AM) {
  SetVector<Instruction *> Accesses;
  for (const Access &A : F.Accesses)
    Accesses.insert(A.getUser());
  std::map<const Function *, DelicateLoops> Delicate;
  for (const Loop *L : findLoopsAround(Accesses, AM)) {
    Function &Parent = *L->getHeader()->getParent();
    const TargetTransformInfo &TTI = AM.getResult<TargetIRAnalysis>(Parent);
    if (std::optional<Refusal> Refused =
            Delicate.try_emplace(&Parent, Parent, AM).first->second.check(*L))
      return Refused;
    if (std::optional<Refusal> Refused =
            checkBody(*L, TTI, AM.getResult<TargetLibraryAnalysis>(Parent)))
      return Refused;
  }
  return ConstantFlow(AM, IsLast).check(F);
}
