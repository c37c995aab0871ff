//===- Rotation.cpp - Loops that swap their buffers -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Rotation.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace weft;

/// Schemes of second order in time keep three buffers.
constexpr size_t MaxBuffers = 3;

SmallVector<PHINode *, 3> weft::findRotation(const Symbols &Names,
                                             Value *Pointer) {
  const Loop &L = *Names.R.Loops.front();
  SmallVector<PHINode *, 3> Ring;
  for (Value *Next = Pointer; Ring.size() < MaxBuffers;) {
    auto *Phi = dyn_cast<PHINode>(Next);
    if (!Phi || Phi->getParent() != L.getHeader() || Names.R.Loops.size() > 1)
      break;
    Ring.push_back(Phi);
    Next = Names.strip(Phi->getIncomingValueForBlock(L.getLoopLatch()));
    if (Next == Pointer)
      return Ring;
  }
  return {};
}

Value *weft::getStart(const Symbols &Names, PHINode &Phi) {
  return Phi.getIncomingValueForBlock(*find_if(Phi.blocks(), [&](auto *From) {
    return !Names.R.Loops.front()->contains(From);
  }));
}

void weft::unrollRotation(LiftedNest &Lifted, ArrayRef<unsigned> Arrays,
                          const Polynomial &First) {
  Nest &N = Lifted.Model;
  Binding &Origins = Lifted.Origins;
  auto IsInLoop = [](const Statement &S) { return !S.Loops.empty(); };
  auto Begin = find_if(N.Statements, IsInLoop);
  auto End = std::find_if_not(Begin, N.Statements.end(), IsInLoop);
  std::vector<Statement> Unrolled;
  std::vector<WatchedAccess> Watched = N.Watched;

  for (size_t Copy = 0; Copy < Arrays.size(); ++Copy) {
    std::map<unsigned, unsigned> NewLoops, NewArrays;
    for (auto [Position, Id] : enumerate(Arrays))
      NewArrays[Id] = Arrays[(Position + Copy) % Arrays.size()];
    auto Rename = [&](Access &Element) {
      unsigned Old = Element.Array;
      if (Copy && N.Arrays[Old].Kind == Array::Scalar && N.Arrays[Old].Rank &&
          NewArrays.try_emplace(Old, N.Arrays.size()).second) {
        N.Arrays.push_back(N.Arrays[Old]);
        N.Arrays.back().Name += "_" + std::to_string(Copy);
        Origins.Arrays.push_back(Origins.Arrays[Old]);
      }
      if (NewArrays.count(Old))
        Element.Array = NewArrays[Old];
    };
    for (Statement S : make_range(Begin, End)) {
      for (unsigned &Loop : drop_begin(S.Loops, Copy ? 1 : S.getDepth())) {
        if (NewLoops.try_emplace(Loop, N.LoopNames.size()).second) {
          N.LoopNames.push_back("i" + std::to_string(N.LoopNames.size()));
          Origins.Loops.push_back(Origins.Loops[Loop]);
        }
        Loop = NewLoops[Loop];
      }
      N.substitute(S, 0, First + Polynomial::dim(0) * Arrays.size() + Copy);
      N.rewrite(S, [&](Expr &E) {
        if (E.Kind == Expr::Read)
          Rename(E.From);
      });
      Rename(S.Target);
      Unrolled.push_back(std::move(S));
    }
    for (WatchedAccess Use : Watched)
      if (Copy && is_contained(Arrays, Use.Use.Element.Array)) {
        Rename(Use.Use.Element);
        N.Watched.push_back(std::move(Use));
      }
  }
  N.Statements.insert(N.Statements.erase(Begin, End), Unrolled.begin(),
                      Unrolled.end());
  N.Interiors.clear();
}
