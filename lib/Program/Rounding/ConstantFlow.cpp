//===- ConstantFlow.cpp - Constants that cross functions ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ConstantFlow.h"
#include "weft/Scalar/EarlyRounding.h"
#include "weft/Support/FixedValues.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace weft;

/// Values looked at behind one operand; beyond them it counts as constant.
constexpr unsigned MostVisited = 64;
/// Values that a constant is followed through; beyond them it is harmful.
constexpr unsigned MostReached = 1024;

bool ConstantFlow::isShort(const Loop &L) {
  return mayBeUnrolled(
      L, AM.getResult<ScalarEvolutionAnalysis>(*L.getHeader()->getParent()));
}

/// Whether \p V goes on from where a loop has stopped, as an address does in
/// the remainder of an unrolled loop.
static bool comesFromLoop(Value *V, const LoopInfo &LI, unsigned Depth = 5) {
  auto *I = dyn_cast<Instruction>(V);
  if (!Depth ||
      !isa_and_nonnull<PHINode, GetElementPtrInst, BinaryOperator, CastInst>(I))
    return false;
  if (isa<PHINode>(I))
    return LI.isLoopHeader(I->getParent()) ||
           any_of(I->operands(), [&](Value *Incoming) {
             auto *Last = dyn_cast<Instruction>(Incoming);
             return Last && LI.getLoopFor(Last->getParent());
           });
  return any_of(I->operands(), [&](Value *Operand) {
    return comesFromLoop(Operand, LI, Depth - 1);
  });
}

/// What one loop stores to each element does not reach another loop as a
/// constant. But a store and a load may be in one loop, or come to by inlining,
/// and a link forwards between loops that it has unrolled.
bool ConstantFlow::mayBeForwarded(Instruction &Access, Value *Pointer) {
  if (Elements.contains(&Access))
    return true;
  const LoopInfo &LI = AM.getResult<LoopAnalysis>(*Access.getFunction());
  const Loop *L = LI.getLoopFor(Access.getParent());
  if (!L)
    return !comesFromLoop(Pointer, LI);
  if (L->isLoopInvariant(Pointer) || InOneLoop.contains(&Access) ||
      (!IsLast && isShort(*L)) ||
      (isa<StoreInst>(Access) && Counted.contains(L)))
    return true;
  auto [It, IsNew] = HasCalls.try_emplace(L);
  if (IsNew)
    It->second = any_of(L->blocks(), [](BasicBlock *Block) {
      return any_of(*Block, getDefinedCallee);
    });
  return It->second;
}

/// Whether \p Pointer leads to a local that only other code than the module's
/// writes, as a clock does.
bool ConstantFlow::isFilledOutside(Value *Pointer) {
  auto *Local = dyn_cast<AllocaInst>(getUnderlyingObject(Pointer));
  if (!Local)
    return false;
  const VariableUses &Uses = getUses(*Local);
  return !Uses.IsCalledOn && Uses.Holders.empty() &&
         all_of(make_first_range(Uses.Accesses), IsaPred<LoadInst>);
}

bool ConstantFlow::mayBeConstant(Value *V) {
  Visited = 0;
  return search(V);
}

bool ConstantFlow::mayStartConstant(PHINode &Phi, const Loop &L) {
  if (!Counted.contains(&L))
    return (isShort(L) || Bounded.contains(&L)) &&
           any_of(Phi.operands(), IsaPred<Constant>);
  return any_of(Phi.incoming_values(), [&](Use &Start) {
    return isa<Constant>(Start) ||
           (!L.contains(Phi.getIncomingBlock(Start)) && search(Start));
  });
}

/// Whether \p V is a pointer such as `argv[1]` or `optarg`.
static bool isOutsideText(Value *V) {
  return isa<LoadInst>(V) && V->getType()->isPointerTy() &&
         leadsInto(cast<LoadInst>(V)->getPointerOperand(),
                   [](const Value &Table) {
                     return isa<GlobalVariable>(Table) &&
                            cast<GlobalVariable>(Table).isDeclaration();
                   });
}

bool ConstantFlow::search(Value *V) {
  if (isa<Constant>(V) || ++Visited > MostVisited)
    return true;
  if (Function *Callee = getDefinedCallee(*V))
    return any_of(*Callee, [&](BasicBlock &Block) {
      auto *Return = dyn_cast<ReturnInst>(Block.getTerminator());
      return Return && Return->getReturnValue() &&
             search(Return->getReturnValue());
    });
  // Inlining may make an indirect call direct.
  if (!IsLast &&
      ((isa<CallBase>(V) && cast<CallBase>(V)->isIndirectCall()) ||
       (isa<Argument>(V) && cast<Argument>(V)->getParent()->hasAddressTaken())))
    return true;
  if (auto *Parameter = dyn_cast<Argument>(V))
    return any_of(getCallsOf(*Parameter->getParent()), [&](CallBase *Call) {
      return search(Call->getArgOperand(Parameter->getArgNo()));
    });
  auto *I = dyn_cast<Instruction>(V);
  if (!I)
    return false;
  if (auto *Load = dyn_cast<LoadInst>(I))
    return !Load->isVolatile() &&
           mayBeForwarded(*Load, Load->getPointerOperand()) &&
           !isFilledOutside(Load->getPointerOperand());
  auto Search = [&](Value *Operand) { return search(Operand); };
  if (isa<PHINode>(I)) {
    const LoopInfo &LI = AM.getResult<LoopAnalysis>(*I->getFunction());
    if (const Loop *L = LI.getLoopFor(I->getParent());
        L && L->getHeader() == I->getParent())
      return mayStartConstant(*cast<PHINode>(I), *L);
    return any_of(I->operands(), Search);
  }
  if (isa<SelectInst>(I))
    return any_of(drop_begin(I->operands()), Search);
  // One field or lane is enough.
  if (isa<InsertValueInst, InsertElementInst, ShuffleVectorInst>(I))
    return any_of(ArrayRef(I->op_begin(), 2), [&](Value *Part) {
      return !isa<UndefValue>(Part) && search(Part);
    });
  // LLVM folds no call without arguments, such as one to rand, and atoi only
  // for a literal.
  if (auto *Call = dyn_cast<CallBase>(I))
    return !Call->arg_empty() && all_of(Call->args(), [&](Value *Passed) {
      return !isOutsideText(Passed) && search(Passed);
    });
  return all_of(I->operands(), Search);
}

bool ConstantFlow::hasConstantValue(Instruction &Write) {
  if (auto *Copy = dyn_cast<MemTransferInst>(&Write))
    return mayBeForwarded(*Copy, Copy->getRawSource());
  return mayBeConstant(Write.getOperand(isa<MemSetInst>(Write)));
}

bool ConstantFlow::storesConstant(Instruction &I) {
  return isa<StoreInst, MemTransferInst>(I) &&
         mayBeForwarded(I, I.getOperand(isa<StoreInst>(I))) &&
         hasConstantValue(I);
}

static bool isNoTable(const Value &Object) {
  SmallVector<const Value *, 2> Choices;
  getUnderlyingObjects(&Object, Choices);
  return none_of(Choices, [](const Value *Choice) {
    return isa<GlobalVariable>(Choice) &&
           holdsNumbers(*cast<GlobalVariable>(Choice));
  });
}

bool ConstantFlow::storesNumber(Instruction &I, bool CountsZeros) {
  if (!isa<StoreInst, MemSetInst>(I))
    return storesConstant(I);
  bool IsFill = isa<MemSetInst>(I);
  Value *Stored = I.getOperand(IsFill);
  if (!mayBeForwarded(I, I.getOperand(!IsFill)))
    return false;
  if (Stored->getType()->isPointerTy())
    return hasConstantValue(I) && !leadsInto(Stored, isNoTable);
  return match(Stored, m_Zero()) ? CountsZeros : hasConstantValue(I);
}

std::optional<Refusal> ConstantFlow::checkFolding(Instruction &I) {
  if (mayRoundEarly(I, [&](Value *V) { return mayBeConstant(V); }))
    return refuseEarlyRounding(cast<CallBase>(I));
  return std::nullopt;
}

std::optional<Refusal> ConstantFlow::checkFolding(Function &F) {
  for (Instruction &I : instructions(F))
    if (std::optional<Refusal> Refused = checkFolding(I))
      return Refused;
  return std::nullopt;
}

const VariableUses &ConstantFlow::getUses(Value &Variable) {
  auto [Entry, IsNew] = Variables.try_emplace(&Variable, Variable);
  if (IsNew)
    Work += Entry->second.size();
  return Entry->second;
}

/// Adds what may read back \p Write, if all of that is known.
bool ConstantFlow::reachReaders(Instruction &Write,
                                SetVector<Value *> &Reached) {
  Value *Object = getUnderlyingObject(Write.getOperand(isa<StoreInst>(Write)));
  if (IsLast || !isVariable(*Object))
    return false;
  const VariableUses &Uses = getUses(*Object);
  if (Uses.Escapes)
    return false;
  for (Instruction *Read : make_first_range(Uses.Accesses))
    if (isa<LoadInst>(Read) ? mayBeConstant(Read) : isa<MemTransferInst>(Read))
      Reached.insert(Read);
  return true;
}

/// Adds the phis that \p Test picks an input of, and those of a loop that it
/// ends.
void ConstantFlow::reachDecided(Instruction &Test,
                                SetVector<Value *> &Reached) {
  BasicBlock *Block = Test.getParent();
  Function &F = *Block->getParent();
  SmallVector<BasicBlock *> Joins;
  const Loop *L = AM.getResult<LoopAnalysis>(F).getLoopFor(Block);
  if (L && L->isLoopExiting(Block) &&
      Block->getTerminator()->getOperand(0) == &Test) {
    Bounded.insert(L);
    Joins.push_back(L->getHeader());
  } else if (const DomTreeNode *Node =
                 AM.getResult<DominatorTreeAnalysis>(F).getNode(Block);
             Node && Test.isTerminator()) {
    for (const DomTreeNode *Join : Node->children())
      Joins.push_back(Join->getBlock());
  }
  for (BasicBlock *Join : Joins)
    for (PHINode &Phi : Join->phis())
      if (!Phi.getType()->isPointerTy() && mayBeConstant(&Phi))
        Reached.insert(&Phi);
}

/// For a constant that \p Write puts in memory, from where any load may get it
/// that ends up in the same function.
std::optional<Refusal> ConstantFlow::checkReaders(Instruction &Write) {
  Function &Parent = *Write.getFunction();
  auto [Entry, IsNew] = Checked.try_emplace(IsLast ? &Parent : nullptr);
  if (!IsNew)
    return Entry->second;
  for (Function &F : *Parent.getParent())
    if (!IsLast || &F == &Parent)
      for (Instruction &I : instructions(F))
        if (std::optional<Refusal> Refused = checkFolding(I);
            Refused && (!MayRead || MayRead(I)))
          return Entry->second = Refused;
  return std::nullopt;
}

std::optional<Refusal> ConstantFlow::follow(SetVector<Value *> Reached) {
  Bounded.clear();
  for (size_t Index = 0, Most = Reached.size() + MostReached;
       Index < Reached.size(); ++Index, ++Work) {
    if (auto *Write = dyn_cast<Instruction>(Reached[Index]);
        isa_and_nonnull<StoreInst, MemTransferInst>(Write) &&
        !reachReaders(*Write, Reached))
      if (std::optional<Refusal> Refused = checkReaders(*Write))
        return Refused;
    for (Use &U : Reached[Index]->uses()) {
      auto *User = cast<Instruction>(U.getUser());
      if (Reached.size() > Most)
        return Refusal(Reason::PointersTooComplex);
      // Products with zero are exact.
      if (!Zeros.contains(U) || !match(User, m_Intrinsic<Intrinsic::fmuladd>()))
        if (std::optional<Refusal> Refused = checkFolding(*User))
          return Refused;
      if (FollowsBranches && isa<ICmpInst, BranchInst, SwitchInst>(User))
        reachDecided(*User, Reached);
      if (auto *Store = dyn_cast<StoreInst>(User)) {
        if (!Own.contains(Store) &&
            mayBeForwarded(*Store, Store->getPointerOperand()))
          Reached.insert(Store);
      } else if (Function *Callee = getDefinedCallee(*User)) {
        if (U.getOperandNo() < Callee->arg_size())
          Reached.insert(Callee->getArg(U.getOperandNo()));
      } else if (isa<ReturnInst>(User)) {
        for (CallBase *Caller : getCallsOf(*User->getFunction()))
          Reached.insert(Caller);
      } else if (!User->getType()->isPointerTy() && !User->use_empty() &&
                 !Reached.contains(User) && mayBeConstant(User)) {
        Reached.insert(User);
      }
    }
  }
  return std::nullopt;
}
