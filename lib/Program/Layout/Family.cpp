//===- Family.cpp - Arrays that must change their layout together ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Family.h"

#include "Wording.h"
#include "weft/Support/Funclets.h"
#include "weft/Support/Recursion.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace weft;
using namespace weft::layout;

bool Family::contains(const Places &Pointer) const {
  return any_of(Pointer,
                [&](const Place &P) { return Members.contains(P.Target); });
}

FamilyFinder::FamilyFinder(Module &M, PointsTo &Pointers,
                           FunctionAnalysisManager &AM, bool IsBeforeInliner)
    : DL(M.getDataLayout()), Pointers(Pointers), AM(AM),
      IsBeforeInliner(IsBeforeInliner) {
  auto Add = [&](Use &Pointer) {
    for (const Place &P : Pointers.get(Pointer))
      if (P.Target)
        UsesOf[P.Target].push_back(&Pointer);
  };
  for (Function &F : M)
    for (Instruction &I : instructions(F)) {
      for (const Touch &T : getTouches(I))
        Add(*T.Pointer);
      if (auto *Call = dyn_cast<CallBase>(&I))
        if (auto Release = getRelease(*Call, AM); Release && Release->Size)
          Add(Call->getArgOperandUse(0));
    }
}

static std::optional<Touch> getTouch(Use &Pointer) {
  for (const Touch &T : getTouches(*cast<Instruction>(Pointer.getUser())))
    if (T.Pointer == &Pointer)
      return T;
  return std::nullopt;
}

std::optional<Refusal> FamilyFinder::gather(Value *Pointer, Family &F,
                                            SetVector<Use *> &Uses) {
  std::optional<Refusal> Unseen;
  auto Join = [&](Value *V) {
    for (const Place &P : Pointers.get(V))
      if (P.Target)
        F.Members.insert(P.Target);
      else if (!Unseen)
        Unseen = P.Origin ? explainOrigin(*P.Origin)
                          : Refusal(Reason::PointersTooComplex);
  };
  Join(Pointer);
  for (size_t Index = 0; Index < F.Members.size(); ++Index)
    for (Use *U : UsesOf.lookup(F.Members[Index])) {
      if (!Uses.insert(U))
        continue;
      Join(U->get());
      // A long copy is cheap only between arrays of one layout.
      if (auto *Copy = dyn_cast<MemTransferInst>(U->getUser());
          Copy && getTouch(*U)->isBulk())
        for (const Place &P :
             Pointers.get(Copy->getArgOperand(1 - U->getOperandNo())))
          if (P.Target && !P.Target->Escape)
            F.Members.insert(P.Target);
    }
  for (const Object *Member : F.Members)
    if (Member->Escape)
      return explainEscape(*Member);
  return Unseen;
}

std::optional<uint64_t> FamilyFinder::getSize(const Object &Member) const {
  if (auto *Call = dyn_cast<CallBase>(Member.Site))
    return getAllocation(*Call, AM)->getConstant();
  if (auto *Global = dyn_cast<GlobalVariable>(Member.Site))
    return Global->isDeclaration()
               ? std::nullopt
               : std::optional(DL.getTypeAllocSize(Global->getValueType()));
  if (auto *Parameter = dyn_cast<Argument>(Member.Site))
    return DL.getTypeAllocSize(Parameter->getParamByValType());
  std::optional<TypeSize> Size =
      cast<AllocaInst>(Member.Site)->getAllocationSize(DL);
  return Size ? std::optional(Size->getKnownMinValue()) : std::nullopt;
}

bool FamilyFinder::isSmallerThan(const Family &F, uint64_t Bytes) const {
  return !F.Members.empty() && all_of(F.Members, [&](const Object *Member) {
    return getSize(*Member).value_or(Bytes) < Bytes;
  });
}

std::optional<Refusal> FamilyFinder::addStorage(const Object &Member,
                                                Family &F) {
  if (auto *Call = dyn_cast<CallBase>(Member.Site)) {
    if (Call->getFunction()->hasOptNone())
      return refuse(Reason::StructAccessFixed, *Call);
    F.Allocations.push_back({Call, *getAllocation(*Call, AM)});
  } else if (auto *Global = dyn_cast<GlobalVariable>(Member.Site);
             Global && !Global->isThreadLocal() && !Global->hasComdat()) {
    F.Globals.push_back(Global);
  } else {
    return explainStorage(*Member.Site);
  }
  std::optional<uint64_t> Length;
  if (std::optional<uint64_t> Bytes = getSize(Member);
      Bytes && *Bytes < MaxOffset)
    Length = divideCeil(*Bytes, F.ElementSize);
  F.Length = &Member == F.Members.front() || F.Length == Length ? Length
                                                                : std::nullopt;
  return std::nullopt;
}

/// Where \p All lie, if that is known well enough.
static std::optional<Root> getRoot(const Places &All, int64_t ElementSize) {
  Root Found{All[0].Offset, true};
  for (const Place &P : All) {
    if (P.Stride % ElementSize || (P.Offset - Found.Offset) % ElementSize)
      return std::nullopt;
    Found.IsFixed &= !P.Stride && P.Offset == Found.Offset;
  }
  if (!Found.IsFixed)
    Found.Offset = floorMod(Found.Offset, ElementSize);
  return Found;
}

std::optional<Refusal> FamilyFinder::addRoot(Value *Pointer, Instruction &User,
                                             Family &F) {
  for (SmallVector<Value *> Pending{Pointer}; !Pending.empty();) {
    Value *Next = Pending.pop_back_val();
    Places All = Pointers.get(Next);
    if (All.empty() || F.Roots.contains(Next))
      continue;
    std::optional<Root> Found = getRoot(All, F.ElementSize);
    if (!Found)
      return refuse(Reason::StructBytesUsed, User);
    F.Roots[Next] = *Found;
    // The way back to the start of the array needs a place in the code.
    if (Found->IsFixed && !(Found->Offset && isa<InvokeInst>(Next)))
      continue;
    if (!isa<PHINode, SelectInst>(Next))
      return explainElementAddress(*Next, User);
    for (Value *Choice : drop_begin(cast<Instruction>(Next)->operands(),
                                    isa<SelectInst>(Next))) {
      Address Parts = decompose(Choice, DL);
      if (any_of(Parts.Terms,
                 [&](const Term &T) { return T.Scale % F.ElementSize; }))
        return refuse(Reason::StructBytesUsed, User);
      Pending.push_back(Parts.Root);
    }
  }
  return std::nullopt;
}

/// The least and the greatest value of \p T, if they are small.
static std::optional<std::pair<int64_t, int64_t>>
getRange(const Term &T, ScalarEvolution &SE) {
  Value *Narrow =
      isa<ZExtInst>(T.Index) ? cast<User>(T.Index)->getOperand(0) : T.Index;
  ConstantRange Range =
      computeConstantRange(Narrow, /*ForSigned=*/false)
          .zextOrTrunc(T.Index->getType()->getIntegerBitWidth())
          .intersectWith(SE.getSignedRange(SE.getSCEV(T.Index)));
  APInt Least = Range.getSignedMin(), Most = Range.getSignedMax();
  if (Range.isEmptySet() || Least.slt(-MaxShortAccess) ||
      Most.sgt(MaxShortAccess))
    return std::nullopt;
  auto GetValue = [&](const APInt &Index) {
    int64_t N = Index.getSExtValue();
    return T.Bias ? floorDiv(N - *T.Bias, T.Scale) * T.Scale : N * T.Scale;
  };
  int64_t A = GetValue(Least), B = GetValue(Most);
  return std::pair(std::min(A, B), std::max(A, B));
}

std::optional<Refusal> FamilyFinder::addAccess(const Touch &T, Family &F) {
  Instruction &User = *T.getUser();
  Function &Parent = *User.getFunction();
  // Funclets, for exceptions on Windows, leave no room for code in some blocks.
  if (User.isVolatile() || User.isAtomic() || Parent.hasOptNone() ||
      hasFunclets(Parent))
    return refuse(Reason::StructAccessFixed, User);
  // What is passed by value is put together in the frame first.
  if (T.isByValue() && !MayGrow.contains(&Parent)) {
    if ((Parent.getName() != "main" || !Parent.use_empty()) &&
        mayPileUp(Parent, AM, IsBeforeInliner))
      return refuse(Reason::InRecursion, User);
    MayGrow.insert(&Parent);
  }
  Access A{T, decompose(T.Pointer->get(), DL)};
  if (std::optional<Refusal> Refused = addRoot(A.Parts.Root, User, F))
    return Refused;
  A.Extent = T.Size;
  for (const Term &Part : std::exchange(A.Parts.Terms, {})) {
    if (Part.Scale % F.ElementSize == 0) {
      A.Parts.Terms.push_back(Part);
      continue;
    }
    auto Range = getRange(Part, AM.getResult<ScalarEvolutionAnalysis>(Parent));
    if (!Range)
      return refuse(Reason::StructBytesUsed, User);
    A.Inner.push_back(Part);
    A.LeastInner += Range->first;
    A.Extent += Range->second - Range->first;
  }
  A.Offset =
      floorMod(F.Roots.at(A.Parts.Root).Offset + A.Parts.Offset + A.LeastInner,
               F.ElementSize);
  if ((A.isBulk() && !isa<MemIntrinsic>(User)) ||
      (!A.Inner.empty() && (!isa<LoadInst, StoreInst>(User) ||
                            A.Offset + A.Extent > F.ElementSize)))
    return refuse(Reason::StructBytesUsed, User);
  F.Accesses.push_back(std::move(A));
  return std::nullopt;
}

/// A long copy must go from one member to the same field of another.
static std::optional<Refusal> checkCopies(const Family &F) {
  DenseMap<Instruction *, SmallVector<int64_t, 2>> Offsets;
  for (const Access &A : F.Accesses)
    if (A.isBulk())
      Offsets[A.getUser()].push_back(A.Offset);
  for (const Access &A : F.Accesses)
    if (A.isBulk() && isa<MemTransferInst>(A.getUser()))
      if (ArrayRef<int64_t> Both = Offsets[A.getUser()];
          Both.size() != 2 || !all_equal(Both))
        return refuse(Reason::StructBytesUsed, *A.getUser());
  return std::nullopt;
}

std::optional<Refusal> FamilyFinder::find(Value *Pointer, Family &F) {
  SetVector<Use *> Uses;
  if (std::optional<Refusal> Refused = gather(Pointer, F, Uses))
    return Refused;
  for (const Object *Member : F.Members)
    if (std::optional<Refusal> Refused = addStorage(*Member, F))
      return Refused;
  for (Use *U : Uses) {
    std::optional<Touch> T = getTouch(*U);
    if (!T)
      F.ReleasedSizes.push_back(
          getRelease(*cast<CallBase>(U->getUser()), AM)->Size);
    else if (std::optional<Refusal> Refused = addAccess(*T, F))
      return Refused;
  }
  return checkCopies(F);
}
