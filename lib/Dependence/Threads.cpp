//===- Threads.cpp - Which loops threads may share ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Dependence/Threads.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace weft;

bool weft::isPrivate(const Dependences &Deps, unsigned Scalar,
                     LoopPathRef Path) {
  const Array &A = Deps.getNest().Arrays[Scalar];
  ArrayRef<unsigned> Users = Deps.getUsers(Scalar);
  return A.Kind == Array::Scalar && all_of(Path, [&](const ScheduleLoop *Loop) {
           std::optional<unsigned> Dim = Loop->findDim(Users.front());
           return Dim && *Dim < A.Rank &&
                  all_of(
                      Users,
                      [&](unsigned User) {
                        return Loop->findDim(User) == Dim;
                      });
         });
}

const Dependence *weft::findCarried(const Dependences &Deps, LoopPathRef Path,
                                    const ScheduleLoop &Loop) {
  return Deps.find(Loop, Loop,
                   [&](const Dependence &D) { return D.crosses(Path, Loop); });
}

bool weft::needsOwnThread(const Nest &N, const ScheduleLoop &Loop) {
  return any_of(Loop.Members, [&](const ScheduleLoop::Member &M) {
    return any_of(N.getExprs(N.Statements[M.Statement]),
                  [&](ExprId Id) { return N[Id].NeedsOwnThread; });
  });
}

static bool hasOwnScalars(const Dependences &Deps, LoopPathRef Path) {
  const Nest &N = Deps.getNest();
  for (const ScheduleLoop::Member &M : Path.back()->Members)
    for (const auto &[Element, IsWrite] : Deps.getAccesses(M.Statement)) {
      const Array &A = N.Arrays[Element.Array];
      if (A.Kind == Array::Memory || A.Kind == Array::Errno ||
          isPrivate(Deps, Element.Array, Path))
        continue;
      // Only a loop over tiles gives a scalar a buffer.
      if (IsWrite || any_of(Path, [&](const ScheduleLoop *Loop) {
            return Loop->isTile() && Loop->getDim(M.Statement) < A.Rank;
          }))
        return false;
    }
  return true;
}

static bool canPipeline(const Dependences &Deps, const ScheduleNode &Node,
                        LoopPathRef Path) {
  const ScheduleNode &Steps = Node.Body.front();
  if (Node.Body.size() != 1 || Steps.isLeaf() || Steps.isInnermost() ||
      Steps.Loop.StartsBlock)
    return false;
  return !Deps.find(Node.Loop, Node.Loop, [&](const Dependence &D) {
    return Deps.getNest().Arrays[D.Array].Kind == Array::Errno ||
           D.isReversedBy(Path, Node.Loop) || D.isReversedBy(Path, Steps.Loop);
  });
}

bool weft::canShare(const Dependences &Deps, const ScheduleNode &Node,
                    LoopPathRef Path) {
  if (Node.isLeaf() || Node.Loop.StartsBlock ||
      any_of(Path, [](const ScheduleLoop *Outer) {
        return Outer->StartsBlock || Outer->isShared();
      }))
    return false;
  return !needsOwnThread(Deps.getNest(), Node.Loop) &&
         hasOwnScalars(Deps, extend(Path, Node.Loop)) &&
         (Node.Loop.Threads == ScheduleLoop::Pipeline
              ? canPipeline(Deps, Node, Path)
              : !findCarried(Deps, Path, Node.Loop));
}
