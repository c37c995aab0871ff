//===- Availability.cpp - Which element holds which value -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Availability.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace weft;

Availability::Availability(const Memory &Accesses)
    : Control(Accesses.Control), N(Accesses.Names.N),
      Rotating(Accesses.getRotating()) {
  for (const ArrayAccess &Made : Accesses.getAccesses()) {
    if (Made.IsLookup)
      continue;
    Holder Here{Made.Element, Control.getPoint(Made.Origin)};
    if (Made.IsWrite)
      Writes.push_back({Made.Element, Here.Since, Made.In.Domain});
    if (auto *Store = dyn_cast<StoreInst>(Made.Origin))
      Stores[Accesses.Names.strip(Store->getValueOperand())].push_back(Here);
    else if (isa<LoadInst>(Made.Origin))
      Loads[Made.Origin] = Here;
  }
}

void Availability::addWrite(const Access &Element, Point At, Value *Stored) {
  Writes.push_back({Element, At, At.At->Domain});
  if (Stored)
    Stores[Stored].push_back({Element, At});
}

SmallVector<Holder, 2> Availability::getHolders(const Value *V) const {
  SmallVector<Holder, 2> Holders;
  if (auto Load = Loads.find(V); Load != Loads.end())
    Holders.push_back(Load->second);
  append_range(Holders, Stores.lookup(V));
  return Holders;
}

/// Whether \p At can run after the last run of \p From and before \p To, in one
/// iteration of the \p Depth loops that those two share.
bool Availability::mayRunBetween(Point At, Point From, Point To,
                                 unsigned Depth) const {
  // An earlier iteration of a loop that only To is in.
  if (To.At->getDepth() > Depth &&
      getCommonDepth(At.At->Loops, To.At->Loops) > Depth)
    return true;
  // The last iteration of a loop that only From is in stops at its exit.
  for (unsigned Id : drop_begin(From.At->Loops, Depth))
    if (is_contained(At.At->Loops, Id) &&
        At.At->Number > Control.getLoop(Id).Exiting->Number)
      return false;
  return From < At && At < To;
}

bool Availability::isIntact(const Holder &From, Point At) const {
  unsigned Depth = getCommonDepth(From.Since.At->Loops, At.At->Loops);
  if (!From.Since.dominates(At) || From.Element.getDimMask() >> Depth ||
      (Depth == 0 && isRotating(From.Element)))
    return false;
  return none_of(Writes, [&](const Write &W) {
    if (W.Element.Array != From.Element.Array ||
        !mayRunBetween(W.At, From.Since, At, Depth))
      return false;
    return !N.isMemory(W.Element) ||
           !isEmpty(equateOuter(
               N.getConflicts(From.Element, At.At->Domain, W.Element, W.Domain),
               Depth));
  });
}

SmallVector<PhiInput, 2> weft::getInputs(const Flow &Control,
                                         const PHINode &Phi) {
  const Place &Block = *Control.getPoint(&Phi).At;
  const FlowLoop *Own = Control.getLoopAt(Block);
  auto GetValue = [&](const Place *Edge) {
    return Control.Names.strip(Phi.getIncomingValueForBlock(Edge->Block));
  };
  SmallVector<PhiInput, 2> Inputs;
  for (const Place *Edge : Block.Incoming)
    Inputs.push_back({GetValue(Edge), Edge, Edge,
                      Own ? std::optional(Own->First) : std::nullopt});
  if (Own) {
    const Place *Back = Own->BackEdge;
    Inputs.push_back({GetValue(Back), Back,
                      Back->Dominator == Own->Exiting ? Own->Exiting : Back,
                      Polynomial::dim(Block.getDepth() - 1) + 1});
  }
  return Inputs;
}
