//===- Locator.cpp - The array and the element that an address is in ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Locator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace weft::layout;

static Value *emitAdd(IRBuilder<> &B, Value *X, Value *Y) {
  Value *Zero = B.getInt64(0);
  return X == Zero ? Y : Y == Zero ? X : B.CreateAdd(X, Y);
}

Value *weft::layout::emitSum(IRBuilder<> &B, Value *Sum, ArrayRef<Term> Terms,
                             int64_t Unit) {
  for (const Term &T : Terms) {
    Value *Part = B.CreateSExtOrTrunc(T.Index, B.getInt64Ty());
    if (T.Scale != Unit)
      Part = B.CreateMul(Part, B.getInt64(T.Scale / Unit));
    Sum = emitAdd(B, Part, Sum);
  }
  return Sum;
}

namespace {

class Locator {
public:
  explicit Locator(const Family &F) : F(F) {}

  Location locate(const Address &Parts, Instruction *Before);
  void finish();

private:
  Location locateRoot(Value *Pointer);
  void complete(Instruction &Choice);

  const Family &F;
  DenseMap<Value *, Location> Known;
  /// The phis and selects whose twins have no operands yet.
  SmallVector<Instruction *> Pending;
};

} // namespace

/// The start of the block that \p Pointer is \p Offset bytes into.
static Value *emitBase(Value *Pointer, int64_t Offset) {
  if (!Offset)
    return Pointer;
  IRBuilder<> B(Pointer->getContext());
  if (auto *Parameter = dyn_cast<Argument>(Pointer))
    B.SetInsertPointPastAllocas(Parameter->getParent());
  else if (auto *I = dyn_cast<Instruction>(Pointer))
    B.SetInsertPoint(*I->getInsertionPointAfterDef());
  return B.CreatePtrAdd(Pointer, B.getInt64(-Offset), "soa.base");
}

Location Locator::locateRoot(Value *Pointer) {
  if (auto It = Known.find(Pointer); It != Known.end())
    return It->second;
  IRBuilder<> B(Pointer->getContext());
  const Root &Where = F.Roots.at(Pointer);
  if (Where.IsFixed)
    return Known[Pointer] = {emitBase(Pointer, Where.Offset), B.getInt64(0)};
  auto *Choice = cast<Instruction>(Pointer);
  Pending.push_back(Choice);
  B.SetInsertPoint(Choice);
  auto MakeTwin = [&](Type *T, const char *Name) -> Value * {
    if (isa<PHINode>(Choice))
      return B.CreatePHI(T, Choice->getNumOperands(), Name);
    Value *Later = PoisonValue::get(T);
    return B.Insert(SelectInst::Create(Choice->getOperand(0), Later, Later),
                    Name);
  };
  return Known[Pointer] = {MakeTwin(B.getPtrTy(), "soa.base"),
                           MakeTwin(B.getInt64Ty(), "soa.row")};
}

Location Locator::locate(const Address &Parts, Instruction *Before) {
  IRBuilder<> B(Before);
  auto It = F.Roots.find(Parts.Root);
  // It is null or undefined, and so cannot be used.
  if (It == F.Roots.end())
    return {Constant::getNullValue(B.getPtrTy()), B.getInt64(0)};
  Location Start = locateRoot(Parts.Root);
  int64_t Rows = floorDiv(It->second.Offset + Parts.Offset, F.ElementSize);
  return {Start.Base,
          emitAdd(B, emitSum(B, Start.Row, Parts.Terms, F.ElementSize),
                  B.getInt64(Rows))};
}

void Locator::complete(Instruction &Choice) {
  Location Twins = Known.at(&Choice);
  auto *Base = cast<Instruction>(Twins.Base),
       *Row = cast<Instruction>(Twins.Row);
  const DataLayout &DL = Choice.getDataLayout();
  auto *Phi = dyn_cast<PHINode>(&Choice);
  if (!Phi) {
    for (unsigned Index : {1, 2}) {
      Location Chosen = locate(decompose(Choice.getOperand(Index), DL), Base);
      Base->setOperand(Index, Chosen.Base);
      Row->setOperand(Index, Chosen.Row);
    }
    return;
  }
  // Several edges from one block must bring the same value.
  SmallDenseMap<BasicBlock *, Location> ByBlock;
  for (auto [Incoming, From] : zip(Phi->incoming_values(), Phi->blocks())) {
    auto [It, IsNew] = ByBlock.try_emplace(From);
    if (IsNew)
      It->second = locate(decompose(Incoming, DL), From->getTerminator());
    cast<PHINode>(Base)->addIncoming(It->second.Base, From);
    cast<PHINode>(Row)->addIncoming(It->second.Row, From);
  }
}

/// The one value that \p Twin may be, through any of \p Twins; or null.
static Value *getOnlySource(Instruction *Twin,
                            const SetVector<Instruction *> &Twins) {
  // A larger web is left for LLVM to simplify.
  constexpr unsigned MostVisited = 64;
  SmallSetVector<Value *, 8> Web;
  Web.insert(Twin);
  Value *Source = nullptr;
  for (size_t Index = 0; Index < Web.size(); ++Index) {
    auto *Member = dyn_cast<Instruction>(Web[Index]);
    if (Index < MostVisited && Twins.contains(Member))
      Web.insert(Member->op_begin() + isa<SelectInst>(Member),
                 Member->op_end());
    else if (Index >= MostVisited || std::exchange(Source, Web[Index]))
      return nullptr;
  }
  return Source;
}

void Locator::finish() {
  SetVector<Instruction *> Bases;
  while (!Pending.empty()) {
    Instruction *Choice = Pending.pop_back_val();
    complete(*Choice);
    Bases.insert(cast<Instruction>(Known.at(Choice).Base));
  }
  // Mostly a pointer stays in one block, whose header is then read only once.
  SmallVector<Instruction *> Replaced;
  for (Instruction *Twin : Bases)
    if (Value *Source = getOnlySource(Twin, Bases)) {
      Twin->replaceAllUsesWith(Source);
      Replaced.push_back(Twin);
    }
  for (Instruction *Twin : Replaced)
    Twin->eraseFromParent();
}

std::vector<Location> weft::layout::locateAccesses(const Family &F) {
  Locator Finder(F);
  std::vector<Location> Locations;
  for (const Access &A : F.Accesses) {
    Address First = A.Parts;
    First.Offset += A.LeastInner;
    Locations.push_back(Finder.locate(First, A.getUser()));
  }
  Finder.finish();
  return Locations;
}
