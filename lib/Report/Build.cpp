//===- Build.cpp - What the records say of a build ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Report/Build.h"
#include "Facts.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace weft;

StringRef weft::getName(Quality Q) {
  return Q == Vectorized ? "vectorized" : "contiguous";
}

Tally SourceLoop::count(Quality Q) const {
  return {unsigned(count_if(
              Copies, [&](const Copy &C) { return C.Lacks[Q].Code.empty(); })),
          unsigned(Copies.size())};
}

namespace {

/// Finds the source loops around a position.
class LoopIndex {
public:
  struct Entry {
    const Place *At;
    const LoopFact *Fact;
    /// The furthest end of this loop and of those that start before it.
    const Place *Reach;
    /// Positions in Build::Nests, and in that nest's loops.
    size_t Nest, Loop;
  };

  /// Loops must be added in the order of their places.
  void add(const Place &At, const LoopFact &Fact, size_t Nest, size_t Loop) {
    bool IsFurthest = Entries.empty() || *Entries.back().Reach < Fact.Last;
    Entries.push_back({&At, &Fact,
                       IsFurthest ? &Fact.Last : Entries.back().Reach, Nest,
                       Loop});
  }

  /// The innermost; with \p Scope, only in that function.
  const Entry *find(const Place &At, std::optional<uint32_t> Scope = {}) const {
    auto End =
        partition_point(Entries, [&](const Entry &E) { return !(At < *E.At); });
    for (const Entry &Each : reverse(make_range(Entries.begin(), End))) {
      if (*Each.Reach < At)
        break;
      if (!(Each.Fact->Last < At) &&
          Scope.value_or(Each.Fact->Scope) == Each.Fact->Scope)
        return &Each;
    }
    return nullptr;
  }

private:
  std::vector<Entry> Entries;
};

} // namespace

static LoopIndex addNests(const Facts &Found, std::vector<SourceNest> &Nests) {
  LoopIndex Index;
  for (const auto &[At, Fact] : Found.Loops) {
    const LoopIndex::Entry *Parent =
        Fact.Parent ? Index.find(*Fact.Parent, Fact.Scope) : nullptr;
    size_t Nest = Parent ? Parent->Nest : Nests.size();
    if (Parent)
      Nests[Nest].Loops[Parent->Loop].IsInnermost = false;
    else
      Nests.push_back({Fact.Function});
    Index.add(At, Fact, Nest, Nests[Nest].Loops.size());
    Nests[Nest].Loops.push_back(
        {At, Fact.Last, true, !Fact.IsFinal, Fact.Body});
  }
  return Index;
}

/// Copies in one function that fare alike, such as an unrolled loop and its
/// epilogue, or the same inline function in two modules, count as one.
static void addCopies(const Facts &Found, const LoopIndex &Index,
                      std::vector<SourceNest> &Nests) {
  for (WorkFact::KindType Kind :
       {WorkFact::FinalLoop, WorkFact::OuterLoop, WorkFact::BulkCall}) {
    std::vector<std::pair<SourceLoop *, const Copy *>> New;
    for (const WorkFact &Work : Found.Work) {
      const LoopIndex::Entry *Around =
          Work.Kind == Kind ? Index.find(Work.Where.At, Work.Where.Scope)
                            : nullptr;
      if (!Around)
        continue;
      SourceLoop &Loop = Nests[Around->Nest].Loops[Around->Loop];
      bool IsExact = Loop.At == Work.Where.At;
      if (!Loop.IsInnermost || Loop.AwaitsLink ||
          (Work.IsThroughCall && !(IsExact && Loop.At == Loop.Last)) ||
          any_of(Loop.Copies,
                 [&](const Copy &C) { return C.Symbol == Work.Doer->Symbol; }))
        continue;
      if (New.empty() || New.back() != std::pair(&Loop, Work.Doer))
        New.emplace_back(&Loop, Work.Doer);
    }
    for (auto [Loop, Doer] : New)
      Loop->Copies.push_back(*Doer);
  }
  auto GetKey = [](const Copy &C) {
    return std::tuple(C.Symbol, C.Lacks[Vectorized].Code.empty(),
                      C.Lacks[Contiguous].Code.empty());
  };
  for (SourceNest &Nest : Nests)
    for (SourceLoop &Loop : Nest.Loops) {
      stable_sort(Loop.Copies, [&](const Copy &A, const Copy &B) {
        return std::pair(GetKey(A), B.Lanes) < std::pair(GetKey(B), A.Lanes);
      });
      Loop.Copies.erase(unique(Loop.Copies,
                               [&](const Copy &A, const Copy &B) {
                                 return GetKey(A) == GetKey(B);
                               }),
                        Loop.Copies.end());
      Loop.Copies.shrink_to_fit();
    }
}

/// Copies of a loop draw the same remark in other words. The longest speaks for
/// all, since a copy with fewer known values has more conditions.
static void addNote(const Note &New, std::vector<Note> &Notes) {
  auto Same = find_if(Notes, [&](const Note &Known) {
    return Known.Pass == New.Pass && Known.Code == New.Code &&
           Known.IsAdvice == New.IsAdvice &&
           (Known.At == New.At || Known.Text == New.Text);
  });
  if (Same == Notes.end())
    Notes.push_back(New);
  else if (Same->Conditions.size() < New.Conditions.size())
    *Same = New;
}

Expected<Build> weft::readBuild(ArrayRef<std::string> Paths, Progress Tell) {
  Expected<Facts> Found = collectFacts(Paths, Tell);
  if (!Found)
    return Found.takeError();
  Build Whole = std::move(Found->Whole);
  std::vector<SourceNest> &Nests = Whole.Nests;
  LoopIndex Index = addNests(*Found, Nests);
  addCopies(*Found, Index, Nests);
  for (const Note &Each : Found->Notes)
    if (const LoopIndex::Entry *Around = Index.find(Each.At))
      addNote(Each, Nests[Around->Nest].Notes);
  for (auto [At, Count] : Found->Heat)
    if (const LoopIndex::Entry *Around = Index.find(At)) {
      std::optional<uint64_t> &Sum = Nests[Around->Nest].Iterations;
      Sum = Sum.value_or(0) + Count;
    }
  stable_sort(Nests, [](const SourceNest &A, const SourceNest &B) {
    return A.Iterations > B.Iterations;
  });
  return Whole;
}
