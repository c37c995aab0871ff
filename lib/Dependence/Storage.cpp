//===- Storage.cpp - Room for the scalars of a nest -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Dependence/Storage.h"
#include "weft/Support/Limits.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace weft;

uint64_t ScalarStorage::getCellCount() const {
  uint64_t Count = 1;
  for (uint64_t Factor : Cells)
    Count = SaturatingMultiply(Count, Factor);
  return Count;
}

ScalarStorage weft::getStorage(const Dependences &Deps, unsigned Scalar,
                               LoopPathRef Path) {
  ScalarStorage Storage;
  Storage.Cells.assign(Deps.getNest().Arrays[Scalar].Rank,
                       ScalarStorage::Unbounded);
  for (const ScheduleLoop *Loop : Path) {
    std::optional<unsigned> Shared;
    for (unsigned User : Deps.getUsers(Scalar)) {
      std::optional<unsigned> Dim = Loop->findDim(User);
      if (Dim && Shared && Dim != Shared)
        return Storage;
      if (Dim)
        Shared = Dim;
    }
    if (!Shared || *Shared >= Storage.Cells.size())
      break;
    Storage.Cells[*Shared] = Loop->isTile() ? Loop->TileSize : 1;
  }
  return Storage;
}

std::vector<ScalarStorage> weft::getStorage(const Dependences &Deps,
                                            const Schedule &Order) {
  const Nest &N = Deps.getNest();
  std::vector<ScalarStorage> Storage(N.Arrays.size());
  for (auto [Id, A] : enumerate(N.Arrays)) {
    if (A.Kind != Array::Scalar)
      continue;
    auto HasUser = [Users = Deps.getUsers(Id)](const ScheduleNode &Node) {
      return any_of(Users, [&](unsigned User) { return Node.contains(User); });
    };
    if (none_of(Order, HasUser))
      continue;
    LoopPath Path;
    for (const Schedule *Body = &Order; count_if(*Body, HasUser) == 1;) {
      const ScheduleNode &Node = *find_if(*Body, HasUser);
      if (Node.isLeaf())
        break;
      Path.push_back(&Node.Loop);
      Body = &Node.Body;
    }
    Storage[Id] = getStorage(Deps, Id, Path);
  }
  return Storage;
}

std::optional<unsigned> weft::findOversized(const Nest &N,
                                            ArrayRef<ScalarStorage> Storage,
                                            uint64_t Taken) {
  uint64_t Bytes = Taken ? Taken + BufferAlignment : 0;
  for (auto [Id, Scalar] : enumerate(Storage)) {
    if (Scalar.isRegister())
      continue;
    if (!Scalar.isBounded() || Scalar.getCellCount() > limits::StackBytes)
      return Id;
    Bytes +=
        alignTo(Scalar.getCellCount() * N.Arrays[Id].Unit, BufferAlignment) +
        BufferAlignment;
    if (Bytes > limits::StackBytes)
      return Id;
  }
  return std::nullopt;
}
