//===- Strides.cpp - How a final loop walks memory ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Unrolling and vectorizing turn one access into several, so accesses that lie
/// at constant distances and advance alike are judged together, as a stream. A
/// stream is contiguous if it stands still, if it leaves no gap from one
/// iteration to the next, or if it is as wide as a row of a register tile.
///
//===----------------------------------------------------------------------===//

#include "Strides.h"
#include "weft/Support/SourceNames.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace weft;

/// Bytes in one piece that make good use of a cache line, whatever the stride.
constexpr int64_t WideVectorRun = 32, WideScalarRun = 64;
/// Larger offsets and steps are no distances between elements.
constexpr unsigned OffsetBits = 48;

namespace {

/// Begin and end, in bytes.
using Piece = std::pair<int64_t, int64_t>;

struct Stream {
  Instruction *First = nullptr;
  const SCEV *Step = nullptr;
  bool HasVectors = false;
  SmallVector<Piece, 4> Pieces;
};

/// Rewrites addresses as 64-bit sums, with every conversion left out.
class Linearizer {
public:
  Linearizer(const Loop &L, ScalarEvolution &SE)
      : L(L), SE(SE), Wide(Type::getInt64Ty(L.getHeader()->getContext())) {
    for (BasicBlock *Block : L.blocks())
      for (Instruction &I : *Block)
        if (auto *Store = dyn_cast<StoreInst>(&I))
          Stored.insert(SE.getSCEV(Store->getPointerOperand()));
  }

  /// Null if \p S depends on data.
  const SCEV *get(const SCEV *S) {
    if (auto Found = Known.find(S); Found != Known.end())
      return Found->second;
    const SCEV *Result = rewrite(S);
    return Known[S] = Result;
  }

private:
  const SCEV *rewrite(const SCEV *S);
  const SCEV *rewriteVarying(Value *V);
  const SCEV *pickMoving(ArrayRef<const SCEV *> Choices);
  const SCEV *divide(const SCEV *S, uint64_t Divisor);

  const Loop &L;
  ScalarEvolution &SE;
  Type *Wide;
  SmallPtrSet<const SCEV *, 8> Stored;
  DenseMap<const SCEV *, const SCEV *> Known;
};

} // namespace

static std::optional<int64_t> getSmallConstant(const SCEV *S) {
  const auto *Constant = dyn_cast<SCEVConstant>(S);
  if (!Constant || !Constant->getAPInt().isSignedIntN(OffsetBits))
    return std::nullopt;
  return Constant->getAPInt().getSExtValue();
}

/// A clamped index or a chosen pointer moves as its moving operand does.
const SCEV *Linearizer::pickMoving(ArrayRef<const SCEV *> Choices) {
  const SCEV *Picked = nullptr;
  for (const SCEV *Choice : Choices) {
    const SCEV *Linear = get(Choice);
    if (!Linear)
      return nullptr;
    if (!Picked || SE.isLoopInvariant(Picked, &L))
      Picked = Linear;
  }
  return Picked;
}

/// As if the division were exact, as it is where flang turns bytes to elements.
const SCEV *Linearizer::divide(const SCEV *S, uint64_t Divisor) {
  const auto *Moving = dyn_cast_or_null<SCEVAddRecExpr>(get(S));
  if (!Moving || !Moving->isAffine() || Divisor == 0)
    return nullptr;
  const SCEV *By = SE.getConstant(Wide, Divisor);
  return SE.getAddRecExpr(SE.getUDivExpr(Moving->getStart(), By),
                          SE.getUDivExpr(Moving->getStepRecurrence(SE), By),
                          Moving->getLoop(), SCEV::FlagAnyWrap);
}

const SCEV *Linearizer::rewriteVarying(Value *V) {
  using namespace PatternMatch;
  Value *Whole = nullptr;
  uint64_t Amount = 0;
  if (match(V, m_SDiv(m_Value(Whole), m_ConstantInt(Amount))))
    return divide(SE.getSCEV(Whole), Amount);
  if (match(V, m_AShr(m_Value(Whole), m_ConstantInt(Amount))) &&
      Amount < OffsetBits)
    return divide(SE.getSCEV(Whole), uint64_t(1) << Amount);
  if (auto *Select = dyn_cast<SelectInst>(V))
    return pickMoving({SE.getSCEV(Select->getTrueValue()),
                       SE.getSCEV(Select->getFalseValue())});
  if (auto *Freeze = dyn_cast<FreezeInst>(V))
    return get(SE.getSCEV(Freeze->getOperand(0)));
  // A size or a pointer that is read again only for fear of aliasing. Its
  // address stands in for it.
  auto *Load = dyn_cast<LoadInst>(V);
  const SCEV *From = Load ? SE.getSCEV(Load->getPointerOperand()) : nullptr;
  const SCEV *Address = From && !Stored.contains(From) ? get(From) : nullptr;
  return Address && SE.isLoopInvariant(Address, &L) ? Address : nullptr;
}

const SCEV *Linearizer::rewrite(const SCEV *S) {
  if (const auto *Cast = dyn_cast<SCEVCastExpr>(S))
    return get(Cast->getOperand());
  if (isa<SCEVAddExpr, SCEVMulExpr, SCEVAddRecExpr>(S)) {
    SmallVector<const SCEV *, 4> Parts;
    for (const SCEV *Operand : S->operands())
      if (!Parts.emplace_back(get(Operand)))
        return nullptr;
    if (const auto *Recurrence = dyn_cast<SCEVAddRecExpr>(S))
      return SE.getAddRecExpr(Parts, Recurrence->getLoop(), SCEV::FlagAnyWrap);
    return isa<SCEVAddExpr>(S) ? SE.getAddExpr(Parts) : SE.getMulExpr(Parts);
  }
  if (SE.isLoopInvariant(S, &L)) {
    const SCEV *Integer = S->getType()->isPointerTy()
                              ? SE.getPtrToIntExpr(S, Wide)
                              : SE.getTruncateOrSignExtend(S, Wide);
    return isa<SCEVCouldNotCompute>(Integer) ? nullptr : Integer;
  }
  if (const auto *Quotient = dyn_cast<SCEVUDivExpr>(S))
    return divide(Quotient->getLHS(),
                  getSmallConstant(Quotient->getRHS()).value_or(0));
  if (isa<SCEVMinMaxExpr>(S))
    return pickMoving(S->operands());
  const auto *Unknown = dyn_cast<SCEVUnknown>(S);
  return Unknown ? rewriteVarying(Unknown->getValue()) : nullptr;
}

static int64_t getOffset(const SCEV *S) {
  return isa<SCEVAddExpr, SCEVAddRecExpr>(S) ? getOffset(S->operands().front())
                                             : getSmallConstant(S).value_or(0);
}

/// The address and the type that \p I accesses, or nulls.
static std::pair<Value *, Type *> getAccess(Instruction &I) {
  if (isa<LoadInst, StoreInst>(I))
    return {getLoadStorePointerOperand(&I), getLoadStoreType(&I)};
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  switch (Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic) {
  case Intrinsic::masked_load:
  case Intrinsic::masked_gather:
    return {I.getOperand(0), I.getType()};
  case Intrinsic::masked_store:
  case Intrinsic::masked_scatter:
    return {I.getOperand(1), I.getOperand(0)->getType()};
  default:
    return {};
  }
}

/// The vectorizer reads every other element by loading them all, so of a load
/// that is only shuffled, only the lanes that are picked count.
static void addPieces(Instruction &I, Type *Ty, int64_t Offset, Stream &Into) {
  int64_t Size =
      I.getModule()->getDataLayout().getTypeAllocSize(Ty).getKnownMinValue();
  auto *Vector = dyn_cast<FixedVectorType>(Ty);
  if (!Vector || !isa<LoadInst>(I) ||
      !all_of(I.users(), [](User *U) { return isa<ShuffleVectorInst>(U); })) {
    Into.Pieces.emplace_back(Offset, Offset + Size);
    return;
  }
  int Lanes = Vector->getNumElements();
  Size /= Lanes;
  for (const Use &U : I.uses())
    for (int Picked : cast<ShuffleVectorInst>(U.getUser())->getShuffleMask())
      if (int Lane = Picked - Lanes * static_cast<int>(U.getOperandNo());
          Lane >= 0 && Lane < Lanes)
        Into.Pieces.emplace_back(Offset + Lane * Size,
                                 Offset + (Lane + 1) * Size);
}

static int64_t getLongestRun(SmallVector<Piece, 4> Pieces) {
  sort(Pieces);
  int64_t Longest = 0;
  std::optional<Piece> Run;
  for (const Piece &Next : Pieces) {
    if (Run && Next.first <= Run->second)
      Run->second = std::max(Run->second, Next.second);
    else
      Run = Next;
    Longest = std::max(Longest, Run->second - Run->first);
  }
  return Longest;
}

static bool isContiguous(const Stream &S) {
  int64_t Run = getLongestRun(S.Pieces);
  if (Run >= (S.HasVectors ? WideVectorRun : WideScalarRun))
    return true;
  // Each iteration of a loop over scalable vectors advances by one of them.
  if (SCEVExprContains(S.Step,
                       [](const SCEV *Part) { return isa<SCEVVScale>(Part); }))
    return S.HasVectors;
  std::optional<int64_t> Step = getSmallConstant(S.Step);
  if (!Step)
    return false;
  // A gap may be filled by what another access reaches in other iterations.
  int64_t Length = std::abs(*Step);
  SmallVector<Piece, 4> Folded;
  for (auto [Begin, End] : S.Pieces)
    for (int64_t Turn : {0, 1}) {
      int64_t At = (Begin % Length + Length) % Length + Turn * Length;
      Folded.emplace_back(At, At + End - Begin);
    }
  return getLongestRun(Folded) >= Length;
}

static std::string describeArray(Instruction &Access, ScalarEvolution &SE) {
  Value *Address = getAccess(Access).first;
  if (auto *Each = dyn_cast<GEPOperator>(Address))
    Address = Each->getPointerOperand();
  const auto *Base =
      Address->getType()->isPointerTy()
          ? dyn_cast<SCEVUnknown>(SE.getPointerBase(SE.getSCEV(Address)))
          : nullptr;
  return describeVariable(Base ? Base->getValue() : nullptr, "array", &Access);
}

Walk weft::judgeWalk(const Loop &L, ScalarEvolution &SE) {
  Walk Result;
  auto Blame = [&](Reason Why, Instruction &Access) {
    if (!Result.Scattered)
      Result.Scattered.emplace(Why, describeArray(Access, SE),
                               Access.getDebugLoc());
  };
  Linearizer Addresses(L, SE);
  MapVector<const SCEV *, Stream> Streams;
  auto IsOwn = [&](const BasicBlock *Block) {
    return none_of(L,
                   [&](const Loop *Inner) { return Inner->contains(Block); });
  };
  for (BasicBlock *Block : make_filter_range(L.blocks(), IsOwn))
    for (Instruction &I : *Block) {
      auto [Pointer, Ty] = getAccess(I);
      if (!Pointer)
        continue;
      const SCEV *Address = Pointer->getType()->isPointerTy()
                                ? Addresses.get(SE.getSCEV(Pointer))
                                : nullptr;
      if (Address && SE.isLoopInvariant(Address, &L))
        continue;
      const auto *Moving = dyn_cast_or_null<SCEVAddRecExpr>(Address);
      if (!Moving || !Moving->isAffine() || Moving->getLoop() != &L) {
        Blame(Reason::IrregularAccess, I);
        continue;
      }
      int64_t Offset = getOffset(Moving);
      Stream &S = Streams[SE.getMinusSCEV(
          Moving,
          SE.getConstant(Moving->getType(), Offset, /*isSigned=*/true))];
      S.First = S.First ? S.First : &I;
      S.Step = Moving->getStepRecurrence(SE);
      S.HasVectors |= Ty->isVectorTy();
      addPieces(I, Ty, Offset, S);
    }

  SmallPtrSet<const SCEV *, 4> RunTimeSteps;
  for (const Stream &S : make_second_range(Streams)) {
    if (!isContiguous(S))
      Blame(Reason::StridedAccess, *S.First);
    if (SCEVExprContains(S.Step,
                         [](const SCEV *Part) {
                           return isa<SCEVUnknown, SCEVAddRecExpr>(Part);
                         }) &&
        RunTimeSteps.insert(S.Step).second && Result.RunTimeArray.empty())
      Result.RunTimeArray = describeArray(*S.First, SE);
  }
  Result.RunTimeStrides = RunTimeSteps.size();
  return Result;
}
