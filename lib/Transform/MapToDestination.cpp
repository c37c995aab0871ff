//===- MapToDestination.cpp - Scalars into their element ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
///     s = 0                         c[i][j] = 0
///     for k: s += a[i][k]    =>     for k: c[i][j] += a[i][k]
///     c[i][j] = s / n               c[i][j] = c[i][j] / n
///
/// The last statement that uses the scalar is its consumer. The scalar may live
/// in the consumer's target if:
///  1. the consumer reads it, lies in exactly the scalar's loops, has no
///     condition on data, and stores a value of the scalar's type;
///  2. the consumer runs in every iteration of those loops that uses the
///     scalar, so each new store goes to an element that is about to be stored;
///  3. from the first write of the scalar to the consumer's own store, nothing
///     else in that iteration touches the element. The exception is a statement
///     that starts the scalar from the element before any other write.
///
//===----------------------------------------------------------------------===//

#include "weft/Transform/MapToDestination.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace weft;

namespace {

class Mapper {
public:
  Mapper(Nest &N, unsigned Scalar)
      : N(N), Scalar(Scalar), Rank(N.Arrays[Scalar].Rank) {
    for (auto [Id, S] : enumerate(N.Statements))
      for (const AccessUse &Use : N.getAccesses(S))
        if (Use.Element.Array == Scalar) {
          Users.push_back(Id);
          Type = Use.Element.Type;
        }
  }

  bool shouldMap() const;
  bool canMap() const;
  void map();

private:
  const Statement &getConsumer() const { return N.Statements[Users.back()]; }
  isl::set getIterations(const Statement &S) const {
    return projectOnOuter(S.Domain, Rank).intersect_params(N.Context);
  }
  bool isElementFree() const;

  Nest &N;
  unsigned Scalar;
  unsigned Rank;
  unsigned Type = 0;
  SmallVector<unsigned> Users;
};

} // namespace

bool Mapper::shouldMap() const {
  // A root has a scalar only so that its call is not repeated.
  if (Users.size() == 2 &&
      N[N.Statements[Users[0]].Value].Op == Operation::Sqrt &&
      N[getConsumer().Value].Kind == Expr::Read)
    return true;
  // A scalar that lives within one iteration is best left in a register.
  return any_of(
      Users, [&](unsigned Id) { return N.Statements[Id].getDepth() > Rank; });
}

bool Mapper::isElementFree() const {
  const Statement &Consumer = getConsumer();
  // { [the scalar's indices] }: iterations in which it may have been written.
  isl::set Live = isl::set::empty(N.getSpace(Rank));
  // The scalar may be first written in the middle of an inner loop.
  unsigned First = Users.front();
  while (First > 0 && getCommonDepth(N.Statements[First - 1].Loops,
                                     N.Statements[Users.front()].Loops) > Rank)
    --First;
  for (unsigned Id = First; Id <= Users.back(); ++Id) {
    const Statement &S = N.Statements[Id];
    bool WritesScalar = S.Target.Array == Scalar;
    if (WritesScalar && S.getDepth() > Rank)
      Live = Live.unite(getIterations(S));
    // A later statement of the same inner loop runs before this one too.
    for (unsigned Later : Users) {
      const Statement &Other = N.Statements[Later];
      if (Later > Id && Other.Target.Array == Scalar &&
          getCommonDepth(S.Loops, Other.Loops) > Rank)
        Live = Live.unite(getIterations(Other));
    }
    for (const AccessUse &Use : N.getAccesses(S)) {
      if (Use.Element.Array != Consumer.Target.Array ||
          (Use.IsWrite && Id == Users.back()))
        continue;
      isl::map Conflicts =
          N.getConflicts(Consumer.Target, Live, Use.Element, S.Domain);
      if (!isEmpty(equateOuter(Conflicts, Rank)))
        return false;
    }
    if (WritesScalar)
      Live = Live.unite(getIterations(S)).coalesce();
  }
  return true;
}

bool Mapper::canMap() const {
  const Statement &Consumer = getConsumer();
  if (Consumer.Target.Array == Scalar || Consumer.Target.Type != Type ||
      Consumer.getDepth() != Rank || !Consumer.Conditions.empty())
    return false;
  return all_of(Users,
                [&](unsigned Id) {
                  return isSubset(getIterations(N.Statements[Id]),
                                  Consumer.Domain);
                }) &&
         isElementFree();
}

void Mapper::map() {
  Access Destination = getConsumer().Target;
  for (unsigned Id : Users) {
    Statement &S = N.Statements[Id];
    N.rewrite(S, [&](Expr &E) {
      if (E.Kind == Expr::Read && E.From.Array == Scalar)
        E.From = Destination;
    });
    if (S.Target.Array == Scalar)
      S.Target = Destination;
  }
  erase_if(N.Statements, [&](const Statement &S) {
    bool IsIdle = N[S.Value].Kind == Expr::Read && N[S.Value].From == S.Target;
    if (IsIdle)
      N.watch(S);
    return IsIdle;
  });
}

void weft::mapScalarsToDestinations(Nest &N) {
  // Inner scalars go first: each lands in the scalar of the loop around it.
  SmallVector<unsigned> Scalars;
  for (auto [Id, A] : enumerate(N.Arrays))
    if (A.Kind == Array::Scalar)
      Scalars.push_back(Id);
  stable_sort(Scalars, [&](unsigned A, unsigned B) {
    return N.Arrays[A].Rank > N.Arrays[B].Rank;
  });
  for (bool Changed = true; Changed && !N.getIsl().hasFailed();) {
    Changed = false;
    for (unsigned Scalar : Scalars)
      if (Mapper M(N, Scalar); M.shouldMap() && M.canMap()) {
        M.map();
        Changed = true;
      }
  }
}
