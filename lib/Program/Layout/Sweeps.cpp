//===- Sweeps.cpp - Loops that walk an array of structs -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Sweeps.h"
#include "weft/Program/SoA.h"
#include "weft/Support/ColdLoops.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include <numeric>

using namespace llvm;
using namespace weft;
using namespace weft::layout;

/// A larger struct holds arrays of its own, which loops walk within it.
constexpr int64_t MaxElementSize = 1024;
/// A shorter loop does not make up for the start of several streams.
constexpr unsigned LeastTrips = 64;
/// A loop that uses more of each element has little to gain.
constexpr double MostUsedShare = 2.0 / 3;
/// Of an access under a condition.
constexpr double ConditionalShare = 0.5;

namespace {

/// A guess at the struct that an access belongs to. Legality never rests on it.
struct Field {
  int64_t ElementSize;
  int64_t Offset;
  /// What the IR calls the struct, in a type or a TBAA tag.
  llvm::StringRef TypeName;
};

} // namespace

/// The bytes by which \p Pointer advances, if it is the variable of a loop.
static int64_t getStep(Value *Pointer, const DataLayout &DL) {
  if (auto *Phi = dyn_cast<PHINode>(Pointer))
    for (Value *Incoming : Phi->incoming_values())
      if (Address Next = decompose(Incoming, DL);
          Next.Root == Phi && Next.Terms.empty())
        return std::abs(Next.Offset);
  return 0;
}

static StringRef getTypeName(const Address &Parts, const MDNode *MemberTag) {
  // A link merges the IR's types by their shape, whatever their names.
  if (MemberTag)
    if (const auto *Struct = dyn_cast<MDNode>(MemberTag->getOperand(0)))
      if (const auto *Name = dyn_cast<MDString>(Struct->getOperand(0));
          Name && Name->getLength())
        return Name->getString();
  return Parts.Element && Parts.Element->hasName()
             ? Parts.Element->getName().split('.').second.split('.').first
             : "";
}

/// Cheap, and needs no analysis.
static std::optional<Field> guessField(const Touch &T) {
  if (!isa<GEPOperator, PHINode>(T.Pointer->get()))
    return std::nullopt;
  const DataLayout &DL = T.getUser()->getDataLayout();
  Address Parts = decompose(T.Pointer->get(), DL);
  // The TBAA tag of a member names the struct, its own type and its offset.
  const MDNode *Tag = T.getUser()->getMetadata(LLVMContext::MD_tbaa);
  bool IsMember = Tag && Tag->getNumOperands() > 2 &&
                  Tag->getOperand(0) != Tag->getOperand(1);
  int64_t Size = Parts.Element ? int64_t(DL.getTypeAllocSize(Parts.Element))
                 : IsMember    ? getStep(Parts.Root, DL)
                               : 0;
  if (!Size && IsMember && Parts.Terms.size() == 1)
    Size = std::abs(Parts.Terms[0].Scale);
  if (!Size || Size > MaxElementSize || (!Parts.Element && Size <= T.Size))
    return std::nullopt;
  // The address may also hold the offset of the array in something larger.
  if (IsMember)
    Parts.Offset =
        mdconst::extract<ConstantInt>(Tag->getOperand(2))->getSExtValue();
  return Field{Size, floorMod(Parts.Offset, Size),
               getTypeName(Parts, IsMember ? Tag : nullptr)};
}

SmallVector<double> Sweep::getUsage() const {
  SmallVector<double> Usage(ElementSize);
  for (const Member &M : Members)
    for (int64_t Byte = 0; Byte < std::min(M.Size, ElementSize); ++Byte) {
      double &Share = Usage[(M.Offset + Byte) % ElementSize];
      Share = std::max(Share, M.Share);
    }
  return Usage;
}

/// The loop in which \p Pointer moves by \p Size bytes.
static const Loop *getSweepingLoop(const SCEV *Pointer, int64_t Size,
                                   ScalarEvolution &SE) {
  const auto *Moving = dyn_cast<SCEVAddRecExpr>(SE.removePointerBase(Pointer));
  // A shorter step belongs to a loop over an array inside the element.
  for (; Moving && Moving->isAffine();
       Moving = dyn_cast<SCEVAddRecExpr>(Moving->getStart())) {
    const auto *Step = dyn_cast<SCEVConstant>(Moving->getOperand(1));
    if (!Step || Step->getAPInt().abs().ugt(Size))
      break;
    if (Step->getAPInt().abs() == Size)
      return Moving->getLoop();
  }
  return nullptr;
}

/// What tells the arrays of a loop apart. LLVM reloads the pointer to one after
/// each store that might have changed it.
static const SCEV *getArray(const SCEV *Pointer, ScalarEvolution &SE) {
  const SCEV *Base = SE.getPointerBase(Pointer);
  if (const auto *Opaque = dyn_cast<SCEVUnknown>(Base))
    if (auto *Load = dyn_cast<LoadInst>(Opaque->getValue()))
      return SE.getSCEV(Load->getPointerOperand());
  return Base;
}

std::optional<Stride> weft::layout::getStride(const Touch &T,
                                              int64_t ElementSize,
                                              FunctionAnalysisManager &AM) {
  BasicBlock *Block = T.getUser()->getParent();
  Function &F = *Block->getParent();
  LoopInfo &LI = AM.getResult<LoopAnalysis>(F);
  if (!LI.getLoopFor(Block))
    return std::nullopt;
  ScalarEvolution &SE = AM.getResult<ScalarEvolutionAnalysis>(F);
  if (T.Pointer->get()->getType()->getPointerAddressSpace())
    return std::nullopt;
  const SCEV *Pointer = SE.getSCEV(T.Pointer->get());
  const Loop *L = getSweepingLoop(Pointer, ElementSize, SE);
  if (!L || !L->contains(Block))
    return std::nullopt;
  BasicBlock *Latch = L->getLoopLatch();
  bool IsConditional =
      Latch && LI.getLoopFor(Block) == L &&
      !AM.getResult<DominatorTreeAnalysis>(F).dominates(Block, Latch);
  return Stride{LI.getLoopFor(L->getHeader()), getArray(Pointer, SE),
                IsConditional ? ConditionalShare : 1};
}

static bool wouldGain(const Sweep &S, ScalarEvolution &SE) {
  unsigned Trips = SE.getSmallConstantMaxTripCount(S.L);
  SmallVector<double> Usage = S.getUsage();
  return (!Trips || Trips >= LeastTrips) &&
         std::accumulate(Usage.begin(), Usage.end(), 0.0) <=
             MostUsedShare * S.ElementSize;
}

/// For an access that shows no struct, from its distance to one that does.
static std::optional<int64_t> getOffset(const Touch &T, const Sweep &S,
                                        ScalarEvolution &SE) {
  auto GetBytes = [&](Value *V) { return SE.removePointerBase(SE.getSCEV(V)); };
  const auto *Distance = dyn_cast<SCEVConstant>(
      SE.getMinusSCEV(GetBytes(T.Pointer->get()), GetBytes(S.getPointer())));
  if (!Distance)
    return std::nullopt;
  return floorMod(S.Members[0].Offset +
                      Distance->getAPInt().srem(S.ElementSize),
                  S.ElementSize);
}

static void addSweeps(Function &F, FunctionAnalysisManager &AM, bool Force,
                      std::vector<Sweep> &Sweeps) {
  size_t First = Sweeps.size();
  DenseMap<std::tuple<Loop *, const SCEV *, int64_t>, size_t> Positions;
  SmallSetVector<int64_t, 2> Sizes;
  SmallVector<Touch> Others;
  for (Instruction &I : instructions(F))
    for (const Touch &T : getTouches(I)) {
      std::optional<Field> Guess = T.Size ? guessField(T) : std::nullopt;
      std::optional<Stride> Moves =
          Guess ? getStride(T, Guess->ElementSize, AM) : std::nullopt;
      if (!Moves) {
        Others.push_back(T);
        continue;
      }
      auto [It, IsNew] = Positions.try_emplace(
          {Moves->L, Moves->Array, Guess->ElementSize}, Sweeps.size());
      if (IsNew)
        Sweeps.push_back({Moves->L, Guess->ElementSize, Guess->TypeName});
      Sweeps[It->second].Members.push_back({T, Guess->Offset, Moves->Share});
      Sizes.insert(Guess->ElementSize);
    }
  if (Sizes.empty())
    return;
  ScalarEvolution &SE = AM.getResult<ScalarEvolutionAnalysis>(F);
  for (int64_t Size : Sizes)
    for (const Touch &T : Others)
      if (std::optional<Stride> Moves = getStride(T, Size, AM))
        if (auto It = Positions.find({Moves->L, Moves->Array, Size});
            It != Positions.end())
          if (std::optional<int64_t> At = getOffset(T, Sweeps[It->second], SE))
            Sweeps[It->second].Members.push_back({T, *At, Moves->Share});
  ColdLoops Cold(F, AM);
  for (Sweep &S : drop_begin(Sweeps, First))
    S.WouldGain = Force || (!Cold.contains(*S.L) && wouldGain(S, SE));
}

std::vector<Sweep>
weft::layout::findSweeps(Module &M, FunctionAnalysisManager &AM, bool Force) {
  std::vector<Sweep> Sweeps;
  for (Function &F : M)
    if (!F.isDeclarationForLinker() && !F.hasOptNone() && F.size() > 1)
      addSweeps(F, AM, Force, Sweeps);
  return Sweeps;
}

bool weft::walksStructs(const Loop &L) {
  for (BasicBlock *Block : L.blocks())
    for (Instruction &I : *Block)
      for (const Touch &T : getTouches(I))
        if (guessField(T) && !L.isLoopInvariant(T.Pointer->get()))
          return true;
  return false;
}
