//===- Homes.cpp - Phis that mirror an element of memory ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
///     p = a[0]
///     for i in 1..n:              for i in 1..n:
///       p = p + b[i]       =>       a[i] = a[i - 1] + b[i]
///       a[i] = p
///
/// The home of a phi is guessed from the accesses to its inputs, and proved by
/// induction: on each edge into the phi, the element that the phi will stand
/// for holds the incoming value. Other phis may be assumed at home in that
/// proof, so long as their own proofs then succeed.
///
//===----------------------------------------------------------------------===//

#include "Availability.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace weft;

/// How many phis a guess may look through, and how many guesses a phi gets.
constexpr unsigned MaxChain = 4;
constexpr unsigned MaxGuesses = 4;

namespace {

class HomeFinder {
public:
  explicit HomeFinder(Availability &Known)
      : Known(Known), Control(Known.Control), Names(Control.Names) {}

  void find(PHINode &Phi);

private:
  void guess(PHINode &Phi, unsigned Chain, SmallVectorImpl<Access> &Guesses);
  bool areEqual(const Access &A, const Access &B, const Place &On) const;
  bool holds(Value *V, const Access &Element, const Place &Edge);
  bool prove(PHINode &Phi, const Access &Home);

  Availability &Known;
  const Flow &Control;
  Symbols &Names;
  /// The phis that the current proof has taken to be at home.
  SmallVector<PHINode *> Assumed;
};

} // namespace

void HomeFinder::guess(PHINode &Phi, unsigned Chain,
                       SmallVectorImpl<Access> &Guesses) {
  const Place &Block = *Control.getPoint(&Phi).At;
  SmallVector<PhiInput, 2> Inputs = getInputs(Control, Phi);
  // Of a loop's inputs only the one that goes round shows how the home moves.
  bool IsHeader = Control.getLoopAt(Block);
  for (const PhiInput &Input :
       ArrayRef(Inputs).take_back(IsHeader ? 1 : MaxGuesses)) {
    SmallVector<Access> Found;
    if (Names.isInRegion(Input.Incoming) || IsHeader)
      for (const Holder &H : Known.getHolders(Input.Incoming))
        Found.push_back(H.Element);
    if (auto *Earlier = dyn_cast<PHINode>(Input.Incoming);
        Found.empty() && Chain > 0 && Earlier && Names.isInRegion(Earlier))
      guess(*Earlier, Chain - 1, Found);
    for (Access &Element : Found) {
      unsigned Depth = Block.getDepth();
      if (IsHeader)
        Element =
            Element.substituteDim(Depth - 1, Polynomial::dim(Depth - 1) - 1);
      if (!(Element.getDimMask() >> Depth) && !is_contained(Guesses, Element))
        Guesses.push_back(Element);
    }
  }
}

bool HomeFinder::areEqual(const Access &A, const Access &B,
                          const Place &On) const {
  if (A.Array != B.Array || A.Type != B.Type || A.getDimMask() >> On.getDepth())
    return false;
  return all_of(zip(A.Subscripts, B.Subscripts), [&](const auto &Pair) {
    return Names.isZero(std::get<0>(Pair) - std::get<1>(Pair), On);
  });
}

bool HomeFinder::holds(Value *V, const Access &Element, const Place &Edge) {
  auto IsHeld = [&] {
    return any_of(Known.getHolders(V), [&](const Holder &H) {
      return areEqual(H.Element, Element, Edge) &&
             Known.isIntact(H, {&Edge, 0});
    });
  };
  if (IsHeld())
    return true;
  auto *Phi = dyn_cast<PHINode>(V);
  if (!Phi || !Names.isInRegion(Phi) || Known.isLoad(Phi) ||
      Element.Type != Names.getType(Phi->getType()) ||
      any_of(Element.Subscripts,
             [](const Polynomial &P) { return P.uses(Variable::Atom); }))
    return false;
  unsigned Depth = getCommonDepth(Control.getPoint(Phi).At->Loops, Edge.Loops);
  return !(Element.getDimMask() >> Depth) && prove(*Phi, Element) && IsHeld();
}

bool HomeFinder::prove(PHINode &Phi, const Access &Home) {
  Point At = Control.getPoint(&Phi);
  if (Known.isRotating(Home) && Control.getLoop(0).Header == At.At)
    return false;
  Known.setLoad(&Phi, {Home, At});
  Assumed.push_back(&Phi);
  return all_of(getInputs(Control, Phi), [&](const PhiInput &Input) {
    return holds(Input.Incoming,
                 Input.NextIndex ? Home.substituteDim(At.At->getDepth() - 1,
                                                      *Input.NextIndex)
                                 : Home,
                 *Input.Edge);
  });
}

void HomeFinder::find(PHINode &Phi) {
  SmallVector<Access> Guesses;
  guess(Phi, MaxChain, Guesses);
  for (const Access &Home : ArrayRef(Guesses).take_front(MaxGuesses)) {
    Assumed.clear();
    if (prove(Phi, Home))
      return;
    for (PHINode *Wrong : Assumed)
      Known.forgetLoad(Wrong);
  }
}

void weft::findHomes(Availability &Known) {
  HomeFinder Finder(Known);
  const Symbols &Names = Known.Control.Names;
  for (Instruction *I : Known.Control.getInstructions())
    if (auto *Phi = dyn_cast<PHINode>(I);
        Phi && Names.strip(Phi) == Phi && !Known.isLoad(Phi))
      Finder.find(*Phi);
}
