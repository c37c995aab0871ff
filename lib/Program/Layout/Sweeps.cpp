//===- Sweeps.cpp - Loops that walk an array of structs -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Sweeps.h"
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

/// A shorter loop does not make up for the start of several streams.
constexpr unsigned LeastTrips = 64;
/// A loop that uses more of each element has little to gain.
constexpr double MostUsedShare = 2.0 / 3;
/// Of an access under a condition.
constexpr double ConditionalShare = 0.5;

/// The bytes by which \p Pointer advances, if it is the variable of a loop.
static int64_t getStep(Value *Pointer, const DataLayout &DL) {
  if (auto *Phi = dyn_cast<PHINode>(Pointer))
    for (Value *Incoming : Phi->incoming_values())
      if (Address Next = decompose(Incoming, DL);
          Next.Root == Phi && Next.Terms.empty())
        return std::abs(Next.Offset);
  return 0;
}

/// "Cell" for "struct.(anonymous namespace)::Cell.12".
static StringRef getSourceName(const StructType &Struct) {
  StringRef Name = Struct.hasName() ? Struct.getName() : "";
  Name = Name.split('.').second.split('.').first;
  Name = Name.substr(Name.rfind(':') + 1);
  return Name == "anon" ? "" : Name;
}

std::optional<Field> weft::layout::guessField(const Touch &T) {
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
               Parts.Element ? getSourceName(*Parts.Element) : ""};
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

static bool wouldGain(const Sweep &S, ScalarEvolution &SE) {
  unsigned Trips = SE.getSmallConstantMaxTripCount(S.L);
  SmallVector<double> Usage = S.getUsage();
  return (!Trips || Trips >= LeastTrips) &&
         std::accumulate(Usage.begin(), Usage.end(), 0.0) <=
             MostUsedShare * S.ElementSize;
}

static void addSweeps(Function &F, FunctionAnalysisManager &AM, bool Force,
                      std::vector<Sweep> &Sweeps) {
  SmallVector<std::pair<Touch, Field>> Fields;
  for (Instruction &I : instructions(F))
    for (const Touch &T : getTouches(I))
      if (std::optional<Field> Guess = guessField(T); Guess && T.Size)
        Fields.emplace_back(T, *Guess);
  if (Fields.empty() || AM.getResult<LoopAnalysis>(F).empty())
    return;
  LoopInfo &LI = AM.getResult<LoopAnalysis>(F);
  DominatorTree &DT = AM.getResult<DominatorTreeAnalysis>(F);
  ScalarEvolution &SE = AM.getResult<ScalarEvolutionAnalysis>(F);
  size_t First = Sweeps.size();
  DenseMap<std::tuple<const Loop *, const SCEV *, int64_t>, size_t> Positions;
  for (const auto &[T, Guess] : Fields) {
    BasicBlock *Block = T.getUser()->getParent();
    if (!LI.getLoopFor(Block))
      continue;
    const SCEV *Pointer = SE.getSCEV(T.Pointer->get());
    const Loop *L = getSweepingLoop(Pointer, Guess.ElementSize, SE);
    if (!L || !L->contains(Block))
      continue;
    auto [It, IsNew] = Positions.try_emplace(
        {L, getArray(Pointer, SE), Guess.ElementSize}, Sweeps.size());
    if (IsNew)
      Sweeps.push_back(
          {LI.getLoopFor(L->getHeader()), Guess.ElementSize, Guess.TypeName});
    BasicBlock *Latch = L->getLoopLatch();
    bool IsConditional =
        Latch && LI.getLoopFor(Block) == L && !DT.dominates(Block, Latch);
    Sweeps[It->second].Members.push_back(
        {T, Guess.Offset, IsConditional ? ConditionalShare : 1});
  }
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
