//===- LeastSizes.cpp - How small a link may find a size ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LeastSizes.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"
#include <cmath>

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace weft;

/// Values looked at behind one size.
constexpr unsigned MostSteps = 64;

/// The offsets that \p Access may have in a struct: by its TBAA tag, which the
/// assignment of a whole struct does not leave, and by its address.
static SmallVector<int64_t, 2> getOffsets(Instruction &Access) {
  SmallVector<int64_t, 2> Offsets;
  if (const MDNode *Tag = Access.getMetadata(LLVMContext::MD_tbaa);
      Tag && Tag->getNumOperands() > 2 &&
      Tag->getOperand(0) != Tag->getOperand(1))
    Offsets.push_back(
        mdconst::extract<ConstantInt>(Tag->getOperand(2))->getSExtValue());
  int64_t Offset = 0;
  Value *Base = GetPointerBaseWithConstantOffset(
      getLoadStorePointerOperand(&Access), Offset, Access.getDataLayout());
  auto *Global = dyn_cast<GlobalVariable>(Base);
  if (!isa<GEPOperator, PHINode>(Base) && !is_contained(Offsets, Offset) &&
      (!Global || Global->getValueType()->isAggregateType()))
    Offsets.push_back(Offset);
  return Offsets;
}

LeastSizes::LeastSizes(ArrayRef<Function *> Functions, ConstantFlow &Flow)
    : Flow(Flow) {
  for (Function *F : Functions)
    for (Instruction &I : instructions(*F))
      if (isa<StoreInst>(I) && getLoadStoreType(&I)->isIntegerTy())
        for (int64_t Offset : getOffsets(I))
          Stored[{getLoadStoreType(&I), Offset}].push_back(I.getOperand(0));
}

/// The values of which \p V is one, if they are known.
SmallVector<Value *> LeastSizes::getSources(Value *V) const {
  SmallVector<Value *> Sources;
  if (auto *Parameter = dyn_cast<Argument>(V);
      Parameter && !Parameter->getParent()->hasAddressTaken())
    for (CallBase *Call : getCallsOf(*Parameter->getParent()))
      Sources.push_back(Call->getArgOperand(Parameter->getArgNo()));
  if (isa<PHINode, SelectInst>(V))
    append_range(Sources, drop_begin(cast<User>(V)->operand_values(),
                                     isa<SelectInst>(V)));
  auto *Read = dyn_cast<LoadInst>(V);
  if (!Read)
    return Sources;
  auto *Global = dyn_cast<GlobalVariable>(Read->getPointerOperand());
  if (!Global || Global->getValueType() != V->getType()) {
    for (int64_t Offset : getOffsets(*Read))
      if (auto Field = Stored.find({V->getType(), Offset});
          Field != Stored.end())
        append_range(Sources, ArrayRef(Field->second).take_front(MostSteps));
    return Sources;
  }
  if (!Global->hasInitializer() || Global->hasNUsesOrMore(MostSteps))
    return {};
  for (User *U : Global->users()) {
    if (getLoadStorePointerOperand(U) != Global)
      return {};
    if (isa<StoreInst>(U))
      Sources.push_back(U->getOperand(0));
  }
  // A link does not take the initial value for that of a variable that is set.
  if (Sources.empty())
    Sources.push_back(Global->getInitializer());
  return Sources;
}

double LeastSizes::search(Value *V) {
  if (!StepsLeft)
    return 0;
  --StepsLeft;
  if (auto *Literal = dyn_cast<ConstantInt>(V))
    return Literal->getValue().roundToDouble();
  if (!Flow.mayBeConstant(V))
    return HUGE_VAL;
  Value *A = nullptr, *B = nullptr;
  if (match(V, m_ZExtOrSExt(m_Value(A))) || match(V, m_Trunc(m_Value(A))))
    return search(A);
  if (match(V, m_Mul(m_Value(A), m_Value(B)))) {
    double Left = search(A), Right = search(B);
    return std::isinf(Left + Right) ? HUGE_VAL : Left * Right;
  }
  if (uint64_t Bits = 0; match(V, m_Shl(m_Value(A), m_ConstantInt(Bits))))
    return std::ldexp(search(A), int(Bits));
  SmallVector<Value *> Sources = getSources(V);
  double Least = Sources.empty() ? 0 : HUGE_VAL;
  for (Value *Source : Sources)
    Least = std::min(Least, search(Source));
  return Least;
}

double LeastSizes::get(Value *V) {
  StepsLeft = MostSteps;
  return search(V);
}
