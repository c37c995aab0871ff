//===- Memory.cpp - The arrays of a region and their accesses -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Memory.h"
#include "Shapes.h"
#include "weft/Support/Compat.h"
#include "weft/Support/Limits.h"
#include "weft/Support/SourceNames.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include <numeric>

using namespace llvm;
using namespace weft;

static Refusal refuseAccess(Reason Why, Value *Base, const Instruction &I) {
  return {Why, describeVariable(Base, "array", &I), I.getDebugLoc()};
}

OrRefusal<Memory::Address> Memory::getAddress(Value *Pointer, Instruction &I) {
  // The guard compares addresses as integers of one flat space.
  if (Pointer->getType()->getPointerAddressSpace() != 0 ||
      I.getDataLayout().getIndexSizeInBits(0) !=
          I.getDataLayout().getPointerSizeInBits(0))
    return Refusal(Reason::UnsupportedInstruction, "another address space",
                   I.getDebugLoc());
  Value *Base = nullptr;
  std::optional<Polynomial> Offset =
      Control.Values.getOffset(Pointer, *Control.getPoint(&I).At, Base);
  if (!Base || !Names.isInvariant(Base))
    return refuseAccess(Reason::PointerVaries, Base, I);
  if (!Offset)
    return refuseAccess(Reason::SubscriptNotAffine, Base, I);
  return Address{Base, *Offset};
}

void Memory::add(MemoryAccess Made, const Address &At, Type *Ty,
                 Align Alignment) {
  std::vector<Binding::ArrayOrigin> &Arrays = Names.Origins.Arrays;
  auto Known = find_if(
      Arrays, [&](const Binding::ArrayOrigin &A) { return A.Base == At.Base; });
  if (Known == Arrays.end())
    Known = Arrays.insert(Known, {At.Base, Made.Origin, Alignment});
  Known->Alignment = std::min(Known->Alignment, Alignment);
  Made.Element.Array = Known - Arrays.begin();
  Made.Element.Bytes = Made.Origin->getDataLayout().getTypeStoreSize(Ty);
  Made.Element.Type = Names.getType(Ty);
  Accesses.push_back(std::move(Made));
  Offsets.push_back(At.Offset);
}

/// The type by which to run \p Bulk as a loop: that of the other accesses to
/// \p Base if it divides \p Grain, so that they still meet element by element.
Type *Memory::chooseElement(MemIntrinsic &Bulk, Value *Base,
                            uint64_t Grain) const {
  const auto *Fill = dyn_cast<MemSetInst>(&Bulk);
  if (Fill && !isa<ConstantInt>(Fill->getValue()))
    return Fill->getValue()->getType();
  ScalarEvolution &SE = Names.Analyses.SE;
  for (Instruction *I : Control.getInstructions()) {
    Value *Pointer = getLoadStorePointerOperand(I);
    if (!Pointer || SE.getPointerBase(SE.getSCEV(Pointer)) != SE.getSCEV(Base))
      continue;
    Type *Ty = getLoadStoreType(I);
    if ((Ty->isFloatTy() || Ty->isDoubleTy() || Ty->isIntegerTy(8) ||
         Ty->isIntegerTy(16) || Ty->isIntegerTy(32) || Ty->isIntegerTy(64)) &&
        Grain % (Ty->getPrimitiveSizeInBits() / 8) == 0)
      // Some targets change a signalling NaN that is copied as a float.
      return Fill ? Ty
                  : Type::getIntNTy(Ty->getContext(),
                                    Ty->getPrimitiveSizeInBits());
  }
  return Type::getIntNTy(Bulk.getContext(), 8 * std::gcd<uint64_t>(Grain, 8));
}

std::optional<Refusal> Memory::addBulk(MemIntrinsic &Bulk) {
  const Place &Outer = *Control.getPoint(&Bulk).At;
  auto *Copy = dyn_cast<MemCpyInst>(&Bulk);
  OrRefusal<Address> To = getAddress(Bulk.getRawDest(), Bulk);
  OrRefusal<Address> From = Copy ? getAddress(Copy->getRawSource(), Bulk) : To;
  if (!To || !From)
    return (To ? From : To).getRefusal();
  if (!Outer.Tests.empty())
    return Refusal(Reason::LoopUnderCondition, {}, Bulk.getDebugLoc());
  std::optional<Polynomial> Length = Control.Values.getCount(
      Names.Analyses.SE.getSCEV(Bulk.getLength()), Outer);
  if (!Length)
    return Refusal(Reason::BoundNotAffine, {}, Bulk.getDebugLoc());
  if (Outer.getDepth() == limits::Depth)
    return Refusal(Reason::TooLarge, "levels of loops");

  Type *Ty = chooseElement(Bulk, To->Base, Length->getContent());
  int64_t Bytes = Ty->getPrimitiveSizeInBits() / 8;
  Scope Inner = Control.Values.addLoop(Outer, {nullptr, &Bulk}, 0,
                                       Length->divideExactly(Bytes) - 1);
  Polynomial Step = Polynomial::dim(Outer.getDepth()) * Bytes;
  // The two sides of a memcpy are equal or apart, so any order of it is right.
  if (Copy)
    add({&Bulk, false, Inner, {}}, {From->Base, From->Offset + Step}, Ty,
        commonAlignment(Copy->getSourceAlign().valueOrOne(), Bytes));
  add({&Bulk, true, Inner, {}}, {To->Base, To->Offset + Step}, Ty,
      commonAlignment(Bulk.getDestAlign().valueOrOne(), Bytes));
  return std::nullopt;
}

/// Takes out of \p Accesses the start that they share, if it involves a product
/// such as the plane picked by a loop around the region.
static Polynomial takeCommonStart(MutableArrayRef<RawAccess> Accesses) {
  Polynomial Start;
  for (const Polynomial::Term &T : Accesses.front().Offset.terms())
    if (Polynomial Term(T.Factors, T.Coefficient);
        Term.isInvariant() && !Term.isConstant() &&
        all_of(Accesses, [&](const RawAccess &A) {
          return is_contained(A.Offset.terms(), T);
        }))
      Start += Term;
  if (Start.isAffine())
    return 0;
  for (RawAccess &A : Accesses)
    A.Offset = A.Offset - Start;
  return Start;
}

std::optional<Refusal> Memory::shapeArrays() {
  for (auto [Id, Origin] : enumerate(Names.Origins.Arrays)) {
    SmallVector<RawAccess> Raw;
    SmallVector<Access *> Elements;
    for (auto [Made, Offset] : zip(Accesses, Offsets))
      if (Made.Element.Array == Id) {
        Raw.push_back({Offset, Made.Element.Bytes, Made.IsWrite, &Made.In});
        Elements.push_back(&Made.Element);
      }
    Origin.Start = takeCommonStart(Raw);
    std::optional<Shape> Found = findShape(Names, Raw);
    if (!Found)
      return refuseAccess(Reason::SubscriptNotAffine, Origin.Base, *Origin.Use);
    for (auto [Element, Subscripts] : zip(Elements, Found->Subscripts))
      Element->Subscripts = Subscripts;
    Names.N.Arrays.push_back({"a" + std::to_string(Id), Array::Memory,
                              unsigned(Found->Strides.size()), Found->Unit,
                              Found->Strides});

    // Only whole objects are compared. Scopes of inlined restrict parameters
    // hold for one call, not across iterations, and types may be punned.
    for (unsigned Other = 0; Other < Id; ++Other)
      if (Names.Analyses.AA.isNoAlias(
              MemoryLocation::getBeforeOrAfter(Origin.Base),
              MemoryLocation::getBeforeOrAfter(
                  Names.Origins.Arrays[Other].Base)))
        Names.N.KnownDisjoint.emplace(Other, Id);
  }
  return std::nullopt;
}

/// The model has no accesses for \p Call, so it must not meet any.
std::optional<Refusal> Memory::checkCall(CallBase &Call) const {
  bool SetsErrno = onlySetsErrno(Call);
  auto Meets = [&](const MemoryAccess &Made) {
    auto Location = MemoryLocation::getBeforeOrAfter(
        Names.Origins.Arrays[Made.Element.Array].Base);
    // Its type or size can tell an access from errno, which is an int.
    if (SetsErrno && !isa<MemIntrinsic>(Made.Origin)) {
      Location = MemoryLocation::get(Made.Origin);
      Location.AATags.Scope = Location.AATags.NoAlias = nullptr;
    }
    return (SetsErrno || Made.IsWrite) &&
           compat::mayAccess(Names.Analyses.AA, Call, Location);
  };
  bool MayReadErrno =
      !SetsErrno && any_of(Control.getInstructions(), [](Instruction *I) {
        return isa<CallBase>(I) && onlySetsErrno(*cast<CallBase>(I));
      });
  if (!MayReadErrno && none_of(Accesses, Meets))
    return std::nullopt;
  return Refusal(SetsErrno ? Reason::ErrnoVisible : Reason::CallHasEffects,
                 describeCallee(Call), Call.getDebugLoc());
}

std::optional<Refusal> Memory::build() {
  SmallVector<CallBase *> Calls;
  for (Instruction *I : Control.getInstructions()) {
    if (Value *Pointer = getLoadStorePointerOperand(I)) {
      OrRefusal<Address> At = getAddress(Pointer, *I);
      if (!At)
        return At.getRefusal();
      if (I->getDataLayout().getTypeStoreSize(getLoadStoreType(I)).isZero())
        return Refusal(Reason::UnsupportedInstruction, "an empty access");
      add({I, isa<StoreInst>(I), *Control.getPoint(I).At, {}}, *At,
          getLoadStoreType(I), getLoadStoreAlignment(I));
    } else if (auto *Bulk = dyn_cast<MemIntrinsic>(I)) {
      if (std::optional<Refusal> Refused = addBulk(*Bulk))
        return Refused;
    } else if (isa<CallBase>(I) && I->mayReadOrWriteMemory() &&
               !isa<AssumeInst, NoAliasScopeDeclInst>(I)) {
      Calls.push_back(cast<CallBase>(I));
    }
  }
  if (Names.Origins.Arrays.size() > limits::Arrays)
    return Refusal(Reason::TooLarge, "arrays");
  if (count_if(Accesses, std::mem_fn(&MemoryAccess::IsWrite)) >
      limits::Statements)
    return Refusal(Reason::TooLarge, "statements");
  for (CallBase *Call : Calls)
    if (std::optional<Refusal> Refused = checkCall(*Call))
      return Refused;
  return shapeArrays();
}
