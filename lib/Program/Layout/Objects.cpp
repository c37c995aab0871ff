//===- Objects.cpp - Blocks of memory, and the pointers in them -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Objects.h"
#include <numeric>

using namespace llvm;
using namespace weft::layout;

/// More offsets in one object are summed up by a stride. Fewer would confuse
/// the members of a struct that are passed to one function.
constexpr unsigned MostOffsets = 4;
/// For one value or cell, and for one object. What does not fit escapes.
constexpr unsigned MostPlaces = 32;
constexpr unsigned MostCells = 256;

Place Place::moved(int64_t Bytes, int64_t Step) const {
  if (!Target)
    return *this;
  Place Moved = *this;
  Moved.Offset += Bytes;
  Moved.Stride =
      std::abs(Moved.Offset) < MaxOffset ? std::gcd(Stride, Step) : 1;
  if (Moved.Stride)
    Moved.Offset = floorMod(Moved.Offset, Moved.Stride);
  return Moved;
}

bool Place::covers(const Place &Other) const {
  return Target == Other.Target && Lane == Other.Lane &&
         (IsDistance || !Other.IsDistance) &&
         std::gcd(Stride, std::gcd(Other.Stride, Offset - Other.Offset)) ==
             Stride;
}

namespace {

/// The distances from the start of one span at which another may start and
/// overlap it: Count of them, from First on, Step apart.
struct Overlaps {
  Overlaps(const Span &A, const Span &B)
      : First(B.Start.Offset - A.Start.Offset),
        Step(std::gcd(A.Start.Stride, B.Start.Stride)) {
    if (!Step) {
      Count = First > -B.Size && First < A.Size;
      return;
    }
    First = floorMod(First + B.Size - 1, Step) - B.Size + 1;
    // A subscript of an array inside a struct seems to reach every member.
    bool AreApart =
        A.Kind != B.Kind && A.Kind != Content::Any && B.Kind != Content::Any;
    Count = AreApart ? 0 : floorDiv(A.Size - 1 - First, Step) + 1;
  }

  int64_t First, Step, Count = 0;
};

} // namespace

static bool isKnown(const Place &P) { return P.Target && !P.Target->Escape; }

static Place getUnknownContent(const Place &P) {
  if (!P.Target)
    return Place::outside(P.Origin);
  return Place::outside(P.Target->IsBeyondLimits ? nullptr : P.Target->Escape);
}

Object &Objects::get(Value *Site) {
  Object *&Found = BySite[Site];
  if (!Found)
    Found = &All.emplace_back(Object{Site});
  return *Found;
}

bool Objects::add(Places &Into, Place New, Value *By) {
  Work += 1 + Into.size();
  if (any_of(Into, [&](const Place &Old) { return Old.covers(New); }))
    return false;
  auto IsSibling = [&](const Place &Old) {
    return Old.Target == New.Target && Old.Lane == New.Lane;
  };
  if (count_if(Into, IsSibling) >= MostOffsets) {
    for (const Place &Old : make_filter_range(Into, IsSibling))
      New = New.moved(0, std::gcd(Old.Stride, Old.Offset - New.Offset));
  } else if (New.Target && Into.size() >= MostPlaces) {
    escape(New, By, /*IsBeyondLimits=*/true);
    return add(Into, Place::outside(nullptr, New.Lane), By);
  }
  erase_if(Into, [&](const Place &Old) { return New.covers(Old); });
  Into.push_back(New);
  return true;
}

void Objects::escape(ArrayRef<Place> Pointers, Value *By, bool IsBeyondLimits) {
  Places Pending(Pointers);
  while (!Pending.empty()) {
    Place Next = Pending.pop_back_val();
    if (!isKnown(Next))
      continue;
    Object &Lost = *Next.Target;
    Lost.Escape = By;
    Lost.IsBeyondLimits = IsBeyondLimits;
    Stale.insert(Lost.Readers.begin(), Lost.Readers.end());
    for (const Cell &C : Lost.Cells)
      append_range(Pending, C.Held);
  }
}

void Objects::write(Span To, ArrayRef<Place> Held, Value *By) {
  Object *Target = To.Start.Target;
  if (Held.empty())
    return;
  if (!Target)
    return escape(Held, By);
  if (Target->Escape)
    return escape(Held, Target->Escape, Target->IsBeyondLimits);
  Work += Target->Cells.size();
  auto *Found = find_if(Target->Cells, [&](const Cell &C) {
    return C.Where.Start.Offset == To.Start.Offset &&
           C.Where.Start.Stride == To.Start.Stride && C.Where.Size == To.Size &&
           C.Where.Kind == To.Kind;
  });
  if (Found == Target->Cells.end()) {
    // Past the limit, one last cell takes all that is left.
    if (Target->Cells.size() >= MostCells &&
        (To.Start.Stride != 1 || To.Size != 1)) {
      escape(Held, By, /*IsBeyondLimits=*/true);
      return write({To.Start.moved(0, 1), 1}, Place::outside(nullptr), By);
    }
    Found = &Target->Cells.emplace_back(Cell{To, {}});
  }
  bool HasGrown = false;
  for (const Place &P : Held)
    HasGrown |= add(Found->Held, P.inLane(0), By);
  if (!HasGrown)
    return;
  Work += Target->Readers.size();
  Stale.insert(Target->Readers.begin(), Target->Readers.end());
}

Places Objects::readWord(Span From, Instruction *By) {
  if (!isKnown(From.Start))
    return {getUnknownContent(From.Start)};
  Object &Source = *From.Start.Target;
  Source.Readers.insert(By);
  Work += Source.Cells.size();
  Places Read;
  for (const Cell &C : Source.Cells) {
    Overlaps At(From, C.Where);
    if (At.Count == 1 && At.First == 0) {
      append_range(Read, C.Held);
    } else if (At.Count) {
      escape(C.Held, By);
      Read.push_back(Place::outside(By));
    }
  }
  return Read;
}

void Objects::readData(Span From, Instruction *By) {
  if (!isKnown(From.Start))
    return;
  Object &Source = *From.Start.Target;
  Source.Readers.insert(By);
  Work += Source.Cells.size();
  for (const Cell &C : Source.Cells)
    if (Overlaps(From, C.Where).Count)
      escape(C.Held, By);
}

void Objects::copy(Place To, Place From, int64_t Size, Instruction *By) {
  if (!isKnown(From))
    return write(Size ? Span{To, Size} : Span{To.moved(0, 1), 1},
                 getUnknownContent(From), By);
  From.Target->Readers.insert(By);
  Work += From.Target->Cells.size();
  // A part of a pointer counts as the whole, as another copy may add the rest.
  for (const Cell &C : to_vector(From.Target->Cells)) {
    Overlaps At({From, Size ? Size : MaxOffset}, C.Where);
    bool AreMany = At.Count > MostOffsets;
    for (int64_t Index = 0; Index < (AreMany ? 1 : At.Count); ++Index)
      write({To.moved(At.First + Index * At.Step, AreMany ? At.Step : 0),
             C.Where.Size},
            C.Held, By);
  }
}
