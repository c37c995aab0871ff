//===- Rewrite.cpp - Moving accesses to the new layout --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Only the operands that reach memory change. Every other pointer keeps the
/// value that it has in the old layout, which still lies within its block.
///
/// Bytes move one to one, so two accesses overlap exactly if they did before.
/// TBAA tags, alias scopes and access groups therefore stay true.
///
//===----------------------------------------------------------------------===//

#include "Rewrite.h"
#include "Locator.h"
#include "Storage.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/MustExecute.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace weft::layout;

namespace {

/// What is left to do when all arrays are split.
struct Leftovers {
  SetVector<Function *> WithTemporaries;
  SmallVector<WeakTrackingVH> MaybeDead;
};

class Rewriter {
public:
  Rewriter(const Split &S, Leftovers &Left)
      : F(S.Arrays), Layout(S.Layout), Left(Left), Locations(locateAccesses(F)),
        Anchors(F.Accesses.size()) {}

  void run();

private:
  void makeScopes(LLVMContext &Context);
  void chooseAnchors(Function &Parent, ArrayRef<size_t> Indices);
  Value *getColumn(size_t Index, unsigned Number);
  Value *emitAddress(IRBuilder<> &B, size_t Index, int64_t Offset);
  Align getAlignment(int64_t Offset) const;
  void redirect(size_t Index);
  void stage(size_t Index);
  void splitBulk(size_t To, std::optional<size_t> From);

  const Family &F;
  const Columns &Layout;
  Leftovers &Left;
  /// For each access, its location, and a point before it at which its block is
  /// certain to be alive.
  std::vector<Location> Locations;
  std::vector<Instruction *> Anchors;

  MDNode *HeaderTag = nullptr;
  /// For each column and then the header: its own scope, and all the others.
  SmallVector<std::pair<MDNode *, MDNode *>> Scopes;
  DenseMap<Value *, Value *> Allocated;
  DenseMap<std::pair<Instruction *, Value *>, Value *> Capacities;
  DenseMap<std::tuple<Instruction *, Value *, unsigned>, Value *> Starts;
  DenseMap<std::tuple<BasicBlock *, unsigned, int64_t>, AllocaInst *> Passed;
};

} // namespace

/// A type that no access of the program aliases, as with a vtable pointer.
static MDNode *makeHeaderTag(const Family &F) {
  for (const Access &A : F.Accesses) {
    MDNode *Node = A.getUser()->getMetadata(LLVMContext::MD_tbaa);
    // A tag's second operand is its type, and a type's is its parent.
    while (Node && Node->getNumOperands() > 1)
      Node = dyn_cast<MDNode>(Node->getOperand(1));
    if (!Node)
      continue;
    MDBuilder B(Node->getContext());
    MDNode *Type = B.createTBAAScalarTypeNode("weft.capacity", Node);
    return B.createTBAAStructTagNode(Type, Type, 0);
  }
  return nullptr;
}

void Rewriter::makeScopes(LLVMContext &Context) {
  MDBuilder B(Context);
  MDNode *Domain = B.createAnonymousAliasScopeDomain("weft.columns");
  SmallVector<Metadata *> All;
  for (size_t Count = Layout.All.size() + 1; Count; --Count)
    All.push_back(B.createAnonymousAliasScope(Domain));
  for (Metadata *Own : All) {
    SmallVector<Metadata *> Others = All;
    erase(Others, Own);
    Scopes.emplace_back(MDNode::get(Context, Own),
                        MDNode::get(Context, Others));
  }
}

static void addScopes(Instruction &I, std::pair<MDNode *, MDNode *> Added) {
  for (auto [Kind, List] : {std::pair(LLVMContext::MD_alias_scope, Added.first),
                            std::pair(LLVMContext::MD_noalias, Added.second)})
    I.setMetadata(Kind, MDNode::concatenate(I.getMetadata(Kind), List));
}

/// A header never changes, but the pointer to it may be null or dangling. So it
/// is read only where an access to its block has happened or is certain to.
void Rewriter::chooseAnchors(Function &Parent, ArrayRef<size_t> Indices) {
  DominatorTree DT(Parent);
  LoopInfo LI(DT);
  DenseMap<Loop *, SimpleLoopSafetyInfo> Safety;
  DenseMap<std::pair<BasicBlock *, Value *>, Instruction *> First;
  for (size_t Index : Indices) {
    Instruction *At = F.Accesses[Index].getUser();
    Value *Base = Locations[Index].Base;
    for (Loop *L = LI.getLoopFor(At->getParent());
         L && L->isLoopInvariant(Base); L = LI.getLoopFor(At->getParent())) {
      auto [It, IsNew] = Safety.try_emplace(L);
      if (IsNew)
        It->second.computeLoopSafetyInfo(L);
      // LLVM's query needs the preheader too.
      if ((!L->getLoopPreheader() &&
           !InsertPreheaderForLoop(L, &DT, &LI, nullptr, false)) ||
          !It->second.isGuaranteedToExecute(*At, &DT, L))
        break;
      At = L->getLoopPreheader()->getTerminator();
    }
    Anchors[Index] = At;
    Instruction *&Earliest = First[{At->getParent(), Base}];
    if (!Earliest || At->comesBefore(Earliest))
      Earliest = At;
  }
  for (size_t Index : Indices)
    for (DomTreeNode *Node = DT.getNode(Anchors[Index]->getParent()); Node;
         Node = Node->getIDom())
      if (Instruction *At =
              First.lookup({Node->getBlock(), Locations[Index].Base}))
        Anchors[Index] = At;
}

Value *Rewriter::getColumn(size_t Index, unsigned Number) {
  Value *Base = Locations[Index].Base;
  Value *&Start = Starts[{Anchors[Index], Base, Number}];
  if (Start)
    return Start;
  IRBuilder<> B(Anchors[Index]);
  Start = Base;
  if (!F.Length)
    Start = B.CreateInBoundsPtrAdd(Base, B.getInt64(getHeaderSize(F)));
  int64_t Position = Layout.All[Number].Position;
  if (!Position)
    return Start;
  Value *&Capacity = Capacities[{Anchors[Index], Base}];
  if (!Capacity)
    Capacity =
        F.Length ? B.getInt64(getCapacity(*F.Length)) : Allocated.lookup(Base);
  if (!Capacity) {
    LoadInst *Load =
        B.CreateAlignedLoad(B.getInt64Ty(), Base, Align(Word), "soa.capacity");
    Load->setMetadata(LLVMContext::MD_tbaa, HeaderTag);
    addScopes(*Load, Scopes.back());
    Capacity = Load;
  }
  return Start = B.CreateInBoundsPtrAdd(
             Start, B.CreateNSWMul(Capacity, B.getInt64(Position)),
             "soa.column");
}

/// The new address of the byte at \p Offset from the element of an access.
Value *Rewriter::emitAddress(IRBuilder<> &B, size_t Index, int64_t Offset) {
  int64_t Rows = Offset / F.ElementSize, Within = Offset % F.ElementSize;
  unsigned Number = Layout.getIndex(Within);
  const Column &C = Layout.All[Number];
  Value *Cell =
      B.CreateInBoundsGEP(ArrayType::get(B.getInt8Ty(), C.Width),
                          getColumn(Index, Number), {Locations[Index].Row});
  int64_t Rest = Rows * C.Width + Within - C.Offset;
  return Rest ? B.CreateInBoundsPtrAdd(Cell, B.getInt64(Rest)) : Cell;
}

Align Rewriter::getAlignment(int64_t Offset) const {
  Offset %= F.ElementSize;
  const Column &C = Layout.All[Layout.getIndex(Offset)];
  return commonAlignment(Align(Word),
                         C.Position | C.Width | (Offset - C.Offset));
}

static void setPointer(const Touch &T, Value *Pointer, Align Alignment) {
  T.Pointer->set(Pointer);
  if (auto *Load = dyn_cast<LoadInst>(T.getUser()))
    return Load->setAlignment(Alignment);
  if (auto *Store = dyn_cast<StoreInst>(T.getUser()))
    return Store->setAlignment(Alignment);
  // On a byval argument, the attribute is part of the calling convention.
  if (auto *Call = dyn_cast<MemIntrinsic>(T.getUser())) {
    unsigned Number = T.Pointer->getOperandNo();
    Call->removeParamAttr(Number, Attribute::Alignment);
    Call->addParamAttr(
        Number, Attribute::getWithAlignment(Call->getContext(), Alignment));
  }
}

/// For an access within one column.
void Rewriter::redirect(size_t Index) {
  const Access &A = F.Accesses[Index];
  IRBuilder<> B(A.getUser());
  Value *Pointer = emitAddress(B, Index, A.Offset);
  Align Alignment = getAlignment(A.Offset);
  if (!A.Inner.empty()) {
    Pointer = B.CreatePtrAdd(
        Pointer, emitSum(B, B.getInt64(-A.LeastInner), A.Inner, /*Unit=*/1));
    for (const Term &T : A.Inner)
      Alignment = commonAlignment(Alignment, T.Scale);
  }
  setPointer(A, Pointer, Alignment);
  if (isa<LoadInst, StoreInst>(A.getUser()))
    addScopes(*A.getUser(), Scopes[Layout.getIndex(A.Offset)]);
}

/// An access across columns goes to a temporary in the old layout.
void Rewriter::stage(size_t Index) {
  const Access &A = F.Accesses[Index];
  Instruction *User = A.getUser();
  BasicBlock &Entry = User->getFunction()->getEntryBlock();
  IRBuilder<> B(&Entry, Entry.begin());
  // SROA removes no copy that is passed by value, so the calls take turns.
  AllocaInst *Own = nullptr;
  AllocaInst *&Temporary =
      A.isByValue() ? Passed[{&Entry, A.Pointer->getOperandNo(), A.Size}] : Own;
  if (!Temporary)
    Temporary = B.CreateAlloca(isa<LoadInst, StoreInst>(User)
                                   ? getLoadStoreType(User)
                                   : ArrayType::get(B.getInt8Ty(), A.Size),
                               nullptr, "soa.whole");
  if (auto *Call = dyn_cast<CallInst>(User))
    Call->setTailCall(false);
  if (auto *Call = dyn_cast<CallBase>(User))
    Temporary->setAlignment(
        std::max(Temporary->getAlign(),
                 Call->getParamAlign(A.Pointer->getOperandNo()).valueOrOne()));
  setPointer(A, Temporary, Temporary->getAlign());
  for (unsigned Kind :
       {LLVMContext::MD_invariant_load, LLVMContext::MD_invariant_group,
        LLVMContext::MD_nontemporal})
    User->setMetadata(Kind, nullptr);
  Left.WithTemporaries.insert(User->getFunction());

  B.SetInsertPoint(A.isWrite() ? User->getNextNode() : User);
  B.SetCurrentDebugLocation(User->getDebugLoc());
  for (int64_t Done = 0, Size = 0; Done < A.Size; Done += Size) {
    int64_t Offset = A.Offset + Done, Within = Offset % F.ElementSize;
    const Column &C = Layout.All[Layout.getIndex(Within)];
    Size = std::min(A.Size - Done, C.Offset + C.Width - Within);
    std::pair From(emitAddress(B, Index, Offset), getAlignment(Offset));
    std::pair To(B.CreateInBoundsPtrAdd(Temporary, B.getInt64(Done)),
                 commonAlignment(Temporary->getAlign(), Done));
    if (A.isWrite())
      std::swap(From, To);
    B.CreateMemCpy(To.first, To.second, From.first, From.second, Size);
  }
}

/// The bytes that a run of the old layout has in one column are a run again.
void Rewriter::splitBulk(size_t To, std::optional<size_t> From) {
  const Access &A = F.Accesses[To];
  auto *Call = cast<MemIntrinsic>(A.getUser());
  IRBuilder<> B(Call);
  Value *End =
      B.CreateAdd(B.CreateZExtOrTrunc(Call->getLength(), B.getInt64Ty()),
                  B.getInt64(A.Offset));
  Value *Rows = B.CreateUDiv(End, B.getInt64(F.ElementSize));
  Value *Rest = B.CreateURem(End, B.getInt64(F.ElementSize));
  for (auto [Number, C] : enumerate(Layout.All)) {
    Value *Width = B.getInt64(C.Width);
    Value *Skipped =
        B.getInt64(std::clamp<int64_t>(A.Offset - C.Offset, 0, C.Width));
    Value *Last = B.CreateBinaryIntrinsic(
        Intrinsic::umin, Width,
        B.CreateBinaryIntrinsic(Intrinsic::usub_sat, Rest,
                                B.getInt64(C.Offset)));
    auto *Part = cast<MemIntrinsic>(Call->clone());
    Part->setAttributes({});
    Part->setMetadata(LLVMContext::MD_tbaa_struct, nullptr);
    Part->setMetadata(LLVMContext::MD_DIAssignID, nullptr);
    Part->setLength(B.CreateZExtOrTrunc(
        B.CreateSub(B.CreateAdd(B.CreateMul(Rows, Width), Last), Skipped),
        Call->getLength()->getType()));
    Part->setDest(B.CreatePtrAdd(emitAddress(B, To, C.Offset), Skipped));
    if (From)
      Part->setArgOperand(
          1, B.CreatePtrAdd(emitAddress(B, *From, C.Offset), Skipped));
    B.Insert(Part);
  }
}

void Rewriter::run() {
  HeaderTag = makeHeaderTag(F);
  makeScopes(F.Accesses[0].getUser()->getContext());
  Allocated = resizeBlocks(F, HeaderTag);
  MapVector<Function *, SmallVector<size_t>> ByFunction;
  // For each long memset or copy, the accesses of its two operands.
  MapVector<Instruction *, std::array<std::optional<size_t>, 2>> Bulk;
  for (auto [Index, A] : enumerate(F.Accesses)) {
    Left.MaybeDead.push_back(A.Pointer->get());
    ByFunction[A.getUser()->getFunction()].push_back(Index);
    if (A.isBulk())
      Bulk[A.getUser()][A.Pointer->getOperandNo()] = Index;
  }
  // With a length of zero there need not be a block, nor a header to read.
  for (Instruction *Call : make_first_range(Bulk)) {
    Value *Length = cast<MemIntrinsic>(Call)->getLength();
    if (isa<ConstantInt>(Length))
      continue;
    Instruction *End = SplitBlockAndInsertIfThen(
        IRBuilder<>(Call).CreateIsNotNull(Length), Call, /*Unreachable=*/false);
    Call->moveBefore(*End->getParent(), End->getIterator());
  }
  for (const auto &[Parent, Indices] : ByFunction)
    chooseAnchors(*Parent, Indices);
  for (auto [Index, A] : enumerate(F.Accesses)) {
    if (A.isBulk())
      continue;
    const Column &C = Layout.All[Layout.getIndex(A.Offset)];
    if (A.Offset + A.Extent <= C.Offset + C.Width && !A.isByValue())
      redirect(Index);
    else
      stage(Index);
  }
  for (const auto &Operands : make_second_range(Bulk))
    splitBulk(*Operands[0], Operands[1]);
  for (Instruction *Call : make_first_range(Bulk))
    Call->eraseFromParent();
}

SetVector<Function *> weft::layout::rewrite(ArrayRef<Split> Splits) {
  Leftovers Left;
  // All are located first, while the phis are those that the analysis saw.
  std::deque<Rewriter> Rewriters;
  for (const Split &S : Splits)
    Rewriters.emplace_back(S, Left);
  for (Rewriter &R : Rewriters)
    R.run();
  for (const Split &S : Splits)
    replaceGlobals(S.Arrays, S.Layout);
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Left.MaybeDead);
  return std::move(Left.WithTemporaries);
}
