//===- Locator.cpp - The array and the element that an address is in ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Locator.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace weft::layout;

static Value *emitAdd(IRBuilder<> &B, Value *X, Value *Y) {
  Value *Zero = B.getInt64(0);
  return X == Zero ? Y : Y == Zero ? X : B.CreateAdd(X, Y);
}

/// \p Bytes divided by \p Unit and rounded down, given the remainder \p Rest. A
/// loop's counter gets a twin, since the vectorizer sees through no division.
static Value *emitQuotient(IRBuilder<> &B, Value *Bytes, int64_t Rest,
                           int64_t Unit, bool MayAddTwin = true) {
  using namespace PatternMatch;
  Value *Start = nullptr, *Step = nullptr;
  const APInt *N = nullptr;
  if (match(Bytes, m_NSWMul(m_Value(Start), m_APInt(N))) && !N->srem(Unit))
    return *N == Unit ? Start : B.CreateNSWMul(Start, B.getInt(N->sdiv(Unit)));
  if (match(Bytes, m_NSWShl(m_Value(Start), m_APInt(N))) && N->ult(32) &&
      int64_t(1) << N->getZExtValue() == Unit)
    return Start;
  if (match(Bytes, m_NSWAddLike(m_Value(Start), m_APInt(N))) &&
      isa<PHINode>(Start) && N->abs().ult(MaxOffset)) {
    int64_t Before = Rest - N->getSExtValue();
    return B.CreateAdd(
        emitQuotient(B, Start, floorMod(Before, Unit), Unit, MayAddTwin),
        B.getInt64(-floorDiv(Before, Unit)));
  }
  BinaryOperator *Next = nullptr;
  auto *Phi = dyn_cast<PHINode>(Bytes);
  if (!Phi || !MayAddTwin || !matchSimpleRecurrence(Phi, Next, Start, Step) ||
      !match(Next, m_NSWAdd(m_Specific(Phi), m_APInt(N))) || N->srem(Unit) ||
      isa<InvokeInst>(Start))
    return B.CreateExactSDiv(emitAdd(B, Bytes, B.getInt64(-Rest)),
                             B.getInt64(Unit));
  PHINode *Twin = IRBuilder<>(Phi).CreatePHI(B.getInt64Ty(), 2, "soa.row");
  for (auto [Incoming, From] : zip(Phi->incoming_values(), Phi->blocks())) {
    IRBuilder<> End(From->getTerminator());
    Twin->addIncoming(Incoming == Next
                          ? End.CreateAdd(Twin, B.getInt(N->sdiv(Unit)))
                          : emitQuotient(End, Start, Rest, Unit, false),
                      From);
  }
  return Twin;
}

Value *weft::layout::emitSum(IRBuilder<> &B, Value *Sum, ArrayRef<Term> Terms,
                             int64_t Unit) {
  for (const Term &T : Terms) {
    Value *Part = B.CreateSExtOrTrunc(T.Index, B.getInt64Ty());
    if (T.Bias)
      Part = emitAdd(B, emitQuotient(B, Part, *T.Bias % Unit, Unit),
                     B.getInt64(-*T.Bias / Unit));
    else if (T.Scale != Unit)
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
