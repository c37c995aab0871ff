//===- Memory.cpp - The arrays of a region and their accesses -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Memory.h"
#include "Operations.h"
#include "Strides.h"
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

Refusal weft::refuseAccess(Reason Why, Value *Base, const Instruction &I) {
  return {Why, describeVariable(Base, "array", &I), I.getDebugLoc()};
}

void Memory::add(ArrayAccess Made, const Address &At, Type *Ty,
                 Align Alignment) {
  Made.Element.Array = getArray(At, *Made.Origin);
  Align &Least = Names.Origins.Arrays[Made.Element.Array].Alignment;
  Least = std::min(Least, Alignment);
  Made.Element.Bytes = Made.Origin->getDataLayout().getTypeStoreSize(Ty);
  Made.Element.Type = Names.getType(Ty);
  Made.Element.IsNumber = isNumber(*Ty);
  Accesses.push_back(std::move(Made));
  Addresses.push_back(At);
}

/// The type by which to run \p Bulk as a loop: that of the other accesses to
/// its array if that divides \p Grain, so that they still meet element by
/// element.
Type *Memory::chooseElement(MemIntrinsic &Bulk, const Address &To,
                            uint64_t Grain) const {
  const auto *Fill = dyn_cast<MemSetInst>(&Bulk);
  if (Fill && !isa<ConstantInt>(Fill->getValue()))
    return Fill->getValue()->getType();
  ScalarEvolution &SE = Names.Analyses.SE;
  for (Instruction *I : Control.getInstructions()) {
    Value *Pointer = getLoadStorePointerOperand(I);
    const auto *Leaf =
        Pointer ? dyn_cast<SCEVUnknown>(SE.getPointerBase(SE.getSCEV(Pointer)))
                : nullptr;
    if (!Leaf)
      continue;
    Value *Base = Names.strip(Leaf->getValue());
    if (auto *Load = dyn_cast<LoadInst>(Base); Load && To.InRow)
      Base = Names.strip(getUnderlyingObject(Load->getPointerOperand()));
    if (Base != To.Base)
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
  auto *Copy = dyn_cast<MemTransferInst>(&Bulk);
  OrRefusal<Address> To = getAddress(Bulk.getRawDest(), Bulk, Outer);
  OrRefusal<Address> From =
      Copy ? getAddress(Copy->getRawSource(), Bulk, Outer) : To;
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

  Type *Ty = chooseElement(Bulk, *To, Length->getContent());
  int64_t Bytes = Ty->getPrimitiveSizeInBits() / 8;
  Scope Inner = Control.Values.addLoop(Outer, {nullptr, &Bulk}, 0,
                                       Length->divideExactly(Bytes) - 1);
  Polynomial Step = Polynomial::dim(Outer.getDepth()) * Bytes;
  From->Offset += Step;
  To->Offset += Step;
  // Any order of a copy is right if its sides are equal or apart. They are in a
  // memcpy, and in a memmove between two arrays; no other one is lifted.
  if (Copy)
    add({&Bulk, false, Inner, {}}, *From, Ty,
        commonAlignment(Copy->getSourceAlign().valueOrOne(), Bytes));
  add({&Bulk, true, Inner, {}}, *To, Ty,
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

/// A complex number is often loaded as a vector, and then taken apart.
static unsigned getGrain(const Instruction &Origin, unsigned Bytes) {
  const auto *Ty = dyn_cast<FixedVectorType>(Origin.getType());
  return Ty && Ty->getElementType()->isFloatTy() ? sizeof(float) : Bytes;
}

bool Memory::shapeArray(unsigned Id) {
  // Arrays that take each other's place must have one shape.
  bool IsRotating = is_contained(Rotating, Id);
  Binding::ArrayOrigin &Origin = Names.Origins.Arrays[Id];
  SmallVector<RawAccess> Raw;
  SmallVector<size_t> Positions;
  for (auto [Position, Made] : enumerate(Accesses)) {
    unsigned Own = Made.Element.Array;
    if (Own != Id && !(IsRotating && is_contained(Rotating, Own)))
      continue;
    Raw.push_back({Names.simplify(Addresses[Position].Offset),
                   Made.Element.Bytes, Made.IsWrite, &Made.In,
                   getGrain(*Made.Origin, Made.Element.Bytes)});
    Positions.push_back(Position);
    Origin.Alignment = commonAlignment(
        std::min(Origin.Alignment, Names.Origins.Arrays[Own].Alignment),
        Raw.back().Grain);
  }
  if (Raw.empty())
    return false;
  assumeUnitStride(Names, Raw);
  assumeWholeElements(Names, Raw);
  if (!Sources[Id])
    Origin.Start = takeCommonStart(Raw);
  std::optional<Shape> Found = findShape(Names, Raw);
  if (!Found)
    return false;

  Array A{"a" + std::to_string(Id), Array::Memory, 0, Found->Unit,
          Found->Strides};
  if (Sources[Id]) {
    // Rows are taken to lie about as far apart as those of a flat matrix.
    constexpr int64_t UsualLength = 1500;
    A.Strides.insert(A.Strides.begin(), A.Strides.front() * UsualLength);
    A.Rows = RowTable{Sources[Id]->Stride, Sources[Id]->Field};
  }
  A.Rank = A.Strides.size();
  for (auto [Position, Subscripts] : zip(Positions, Found->Subscripts)) {
    if (A.Rows)
      Subscripts.insert(Subscripts.begin(), Addresses[Position].InRow->Index);
    Accesses[Position].Element.Subscripts = Subscripts;
  }
  Names.N.Arrays.push_back(std::move(A));

  // Only whole objects are compared. Scopes of inlined restrict parameters
  // hold for one call, not across iterations, and types may be punned.
  for (unsigned Other = 0; Other < Id; ++Other)
    if (!Sources[Id] && !Sources[Other] &&
        Names.Analyses.AA.isNoAlias(
            MemoryLocation::getBeforeOrAfter(Origin.Base),
            MemoryLocation::getBeforeOrAfter(Names.Origins.Arrays[Other].Base)))
      Names.N.KnownDisjoint.emplace(Other, Id);
  return true;
}

void Memory::findWriters(LoadInst &Load, std::set<unsigned> &Writers) const {
  BatchAAResults AA(Names.Analyses.AA);
  AA.enableCrossIterationMode();
  for (const ArrayAccess &Made : Accesses) {
    if (!Made.IsWrite ||
        AA.alias(getUnscopedLocation(*Made.Origin),
                 getUnscopedLocation(Load)) == AliasResult::NoAlias)
      continue;
    Writers.insert(Made.Element.Array);
    if (is_contained(Rotating, Made.Element.Array))
      Writers.insert(Rotating.begin(), Rotating.end());
  }
}

void Memory::watchLookups() {
  Nest &N = Names.N;
  for (const ArrayAccess &Made : Accesses) {
    if (!Made.IsLookup)
      continue;
    N.Watched.push_back(
        {{Made.Element, false}, Made.In.Domain, Made.In.getDepth()});
    const Lookup &Parts = Lookups.at(Made.Origin);
    if (is_contained(Parts.Usual, std::nullopt))
      continue;
    unsigned Depth = Made.In.getDepth() - Parts.Usual.size();
    SmallVector<Polynomial, 4> Indices = getDims(Depth);
    for (const std::optional<Polynomial> &Usual : Parts.Usual)
      Indices.push_back(Usual.value_or(0));
    Interior Plain{Made.Element,
                   Made.In.Domain.apply(N.toMap(Indices, Depth).reverse())};
    for (Polynomial &Subscript : Plain.Element.Subscripts)
      Subscript = Subscript.substituteDims(Indices);
    N.Interiors[Names.getOrigin(Made.Origin)] = std::move(Plain);
  }
}

/// The model has no accesses for \p Call, so it must not meet any.
std::optional<Refusal> Memory::checkCall(CallBase &Call) const {
  bool SetsErrno = compat::onlyWritesErrno(Call);
  auto Touches = [&](const MemoryLocation &Location) {
    return compat::mayAccess(Names.Analyses.AA, Call, Location);
  };
  auto Meets = [&](Instruction *I) {
    // Its type or size can tell an access from errno, which is an int.
    if (SetsErrno && isa<LoadInst, StoreInst>(I))
      return Touches(getUnscopedLocation(*I));
    if (auto *Copy = dyn_cast<MemTransferInst>(I);
        Copy && SetsErrno &&
        Touches(MemoryLocation::getBeforeOrAfter(Copy->getRawSource())))
      return true;
    if (isa<StoreInst, MemIntrinsic>(I))
      return Touches(MemoryLocation::getBeforeOrAfter(
          getUnderlyingObject(getUnscopedLocation(*I).Ptr)));
    return !SetsErrno && isa<CallBase>(I) &&
           compat::onlyWritesErrno(*cast<CallBase>(I));
  };
  if (none_of(Control.getInstructions(), Meets))
    return std::nullopt;
  return Refusal(SetsErrno ? Reason::ErrnoVisible : Reason::CallHasEffects,
                 describeCallee(Call), Call.getDebugLoc());
}

std::optional<Refusal> Memory::addAccesses() {
  SmallVector<std::pair<LoadInst *, Refusal>> Irregular;
  for (Instruction *I : Control.getInstructions()) {
    auto *Load = dyn_cast<LoadInst>(I);
    if (auto *Bulk = dyn_cast<MemIntrinsic>(I))
      if (std::optional<Refusal> Refused = addBulk(*Bulk))
        return Refused;
    if (!isa<LoadInst, StoreInst>(I) || (Load && Names.isCell(*Load)))
      continue;
    if (I->getDataLayout().getTypeStoreSize(getLoadStoreType(I)).isZero())
      return Refusal(Reason::UnsupportedInstruction, "an empty access");
    const Place &Here = *Control.getPoint(I).At;
    Symbols::Checkpoint Saved = Names.save();
    OrRefusal<Address> At = getAddress(getLoadStorePointerOperand(I), *I, Here);
    if (At) {
      add({I, !Load, Here, {}}, *At, getLoadStoreType(I),
          getLoadStoreAlignment(I));
      if (Load)
        noteContent(*Load);
    } else if (Load) {
      Names.restore(Saved);
      Irregular.emplace_back(Load, At.getRefusal());
    } else {
      return At.getRefusal();
    }
  }
  for (auto &[Load, Refused] : Irregular) {
    std::set<unsigned> Writers;
    if (!addLookup(*Load))
      findWriters(*Load, Writers);
    if (!Writers.empty())
      return Refused;
  }
  return std::nullopt;
}

std::optional<Refusal> Memory::build() {
  if (std::optional<Refusal> Refused = addAccesses())
    return Refused;
  if (Names.Origins.Arrays.size() > limits::Arrays)
    return Refusal(Reason::TooLarge, "arrays");

  for (Instruction *I : Control.getInstructions())
    if (auto *Call = dyn_cast<CallBase>(I);
        Call && I->mayReadOrWriteMemory() && !isComplexArithmetic(*Call) &&
        !isa<AssumeInst, NoAliasScopeDeclInst, MemIntrinsic>(I))
      if (std::optional<Refusal> Refused = checkCall(*Call))
        return Refused;

  for (unsigned Id : FilledArrays)
    if (count_if(Accesses, [&](const ArrayAccess &Made) {
          return Made.IsWrite && Made.Element.Array == Id;
        }) > 1)
      return refuseAccess(Reason::SubscriptNotAffine,
                          Names.Origins.Arrays[Id].Base,
                          *Names.Origins.Arrays[Id].Use);
  for (auto [Made, At] : zip(Accesses, Addresses))
    if (is_contained(Rotating, Made.Element.Array) && !At.IsRotating)
      return refuseAccess(Reason::PointerVaries, At.Base, *Made.Origin);
  for (auto [Id, Origin] : enumerate(Names.Origins.Arrays))
    if (!shapeArray(Id))
      return refuseAccess(Reason::SubscriptNotAffine, Origin.Base, *Origin.Use);
  watchLookups();
  return checkRows();
}
