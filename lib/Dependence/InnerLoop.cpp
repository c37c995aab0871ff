//===- InnerLoop.cpp - Facts about an innermost loop ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Dependence/InnerLoop.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace weft;

Access weft::inScheduleTerms(const Access &Element, unsigned Statement,
                             LoopPathRef Path) {
  SmallVector<unsigned, 8> Dims;
  for (const ScheduleLoop *Loop : Path)
    if (!Loop->isTile())
      Dims.push_back(Loop->getDim(Statement));
  Access Renamed = Element;
  for (Polynomial &Subscript : Renamed.Subscripts)
    Subscript = Subscript.substitute([&](Variable V) {
      if (V.Kind == Variable::Dim)
        V.Index = find(Dims, V.Index) - Dims.begin();
      return Polynomial(V);
    });
  return Renamed;
}

namespace {

/// The accesses of one loop that name the same element in each iteration.
struct AccessGroup {
  SmallVector<std::pair<unsigned, Access>, 2> Uses;
  bool IsWritten = false;
  bool IsInvariant = false;
};

} // namespace

/// Whether two groups can touch one byte during one run of a loop inside Path.
static bool mayMeet(const Nest &N, const AccessGroup &A, const AccessGroup &B,
                    LoopPathRef Path) {
  for (const auto &[IdA, ElementA] : A.Uses)
    for (const auto &[IdB, ElementB] : B.Uses) {
      isl::map Pairs = N.getConflicts(ElementA, N.Statements[IdA].Domain,
                                      ElementB, N.Statements[IdB].Domain);
      if (!isEmpty(equateLoops(Pairs, Path, IdA, IdB)))
        return true;
    }
  return false;
}

/// Whether \p Loop moves each access to \p Id by its own size, or not at all.
static bool isContiguous(const Dependences &Deps, const ScheduleLoop &Loop,
                         unsigned Id) {
  for (auto [Statement, Dim] : Loop.Members)
    for (const auto &[Element, IsWrite] : Deps.getAccesses(Statement)) {
      if (Element.Array != Id)
        continue;
      Polynomial Stride = Deps.getNest().getStride(Element, Dim);
      if (!Stride.isZero() &&
          (!Stride.isConstant() || Stride.getContent() != Element.Bytes))
        return false;
    }
  return true;
}

/// The groups whose elements pass from one iteration of the loop at \p Dim to
/// the next.
static std::vector<InnerLoopFacts::Relay>
findRelays(const Nest &N, const std::map<Access, AccessGroup> &Groups,
           unsigned Dim) {
  std::vector<InnerLoopFacts::Relay> Relays;
  for (const auto &[Element, Group] : Groups) {
    const Array &A = N.Arrays[Element.Array];
    if (!Group.IsWritten || Group.IsInvariant || A.Kind != Array::Memory)
      continue;
    Access Behind = Element.substituteDim(Dim, Polynomial::dim(Dim) - 1);
    // Two accesses are apart if they differ by a constant that is not zero.
    auto IsApart = [&](const Access &X, const Access &Y) {
      return X.Bytes == A.Unit && Y.Bytes == A.Unit &&
             any_of(zip(X.Subscripts, Y.Subscripts), [](const auto &Pair) {
               Polynomial Gap = std::get<0>(Pair) - std::get<1>(Pair);
               return Gap.isConstant() && !Gap.isZero();
             });
    };
    const Access &Own = Element;
    if (Groups.count(Behind) && all_of(Groups, [&](const auto &Other) {
          return Other.first.Array != Own.Array || Other.first == Own ||
                 (!Other.second.IsWritten && IsApart(Other.first, Own));
        }))
      Relays.push_back({Group.Uses, Groups.at(Behind).Uses});
  }
  return Relays;
}

InnerLoopFacts weft::analyzeInnerLoop(const CheckedSchedule &Checked,
                                      const ScheduleNode &Node,
                                      LoopPathRef Path) {
  const Dependences &Deps = Checked.getDependences();
  const Nest &N = Checked.getNest();
  InnerLoopFacts Facts;
  Facts.IsParallel = !Deps.find(Node.Loop, Node.Loop, [&](const Dependence &D) {
    bool IsRegister = N.Arrays[D.Array].Kind != Array::Memory &&
                      Checked.getStorage(D.Array).isRegister();
    return !IsRegister &&
           (D.crosses(Path, Node.Loop) ||
            (D.getTied(Path) && !isContiguous(Deps, Node.Loop, D.Array)));
  });

  std::map<Access, AccessGroup> Groups;
  LoopPath Inside = extend(Path, Node.Loop);
  for (auto [Id, Dim] : Node.Loop.Members)
    for (const auto &[Element, IsWrite] : Deps.getAccesses(Id)) {
      if (N.Arrays[Element.Array].Kind == Array::Errno)
        continue;
      AccessGroup &Group = Groups[inScheduleTerms(Element, Id, Inside)];
      if (!is_contained(Group.Uses, std::pair(Id, Element)))
        Group.Uses.emplace_back(Id, Element);
      Group.IsWritten |= IsWrite;
      Group.IsInvariant = !(Element.getDimMask() >> Dim & 1);
    }

  Facts.Relays = findRelays(
      N, Groups,
      Path.size() - count_if(Path, std::mem_fn(&ScheduleLoop::isTile)));

  unsigned Count = 0;
  for (const auto &Entry : Groups) {
    const AccessGroup &Group = Entry.second;
    if (!Group.IsInvariant || any_of(Groups, [&](const auto &Other) {
          return &Other != &Entry && Other.first.Array == Entry.first.Array &&
                 (Group.IsWritten || Other.second.IsWritten) &&
                 mayMeet(N, Group, Other.second, Path);
        }))
      continue;
    for (const auto &Use : Group.Uses)
      Facts.Cells[Use] = Count;
    ++Count;
  }
  return Facts;
}
