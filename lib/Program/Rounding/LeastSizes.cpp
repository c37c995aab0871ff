//===- LeastSizes.cpp - How small a link may find a size ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LeastSizes.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/MemoryBuiltins.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/PatternMatch.h"
#include <cmath>
#include <numeric>

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace weft;

/// Values looked at behind one input of a size, and the parts of a size.
constexpr unsigned MostSteps = 64;
constexpr double Data = HUGE_VAL, Unknown = -HUGE_VAL;

/// The values of which \p V is one, by calls and branches. None if not known.
static SmallVector<Value *> getSources(Value *V) {
  SmallVector<Value *> Sources;
  if (auto *Parameter = dyn_cast<Argument>(V);
      Parameter && !Parameter->getParent()->hasAddressTaken())
    for (CallBase *Call : getCallsOf(*Parameter->getParent()))
      Sources.push_back(Call->getArgOperand(Parameter->getArgNo()));
  if (isa<PHINode, SelectInst>(V))
    append_range(Sources, drop_begin(cast<User>(V)->operand_values(),
                                     isa<SelectInst>(V)));
  if (Function *Callee = getDefinedCallee(*V))
    for (BasicBlock &Block : *Callee)
      if (auto *Return = dyn_cast<ReturnInst>(Block.getTerminator()))
        Sources.push_back(Return->getReturnValue());
  return Sources;
}

namespace {

/// The search behind one input of a size.
class Search {
public:
  explicit Search(ConstantFlow &Flow) : Flow(Flow) {}

  /// Of the lowest \p Bits of \p V.
  double getLeast(Value *V, unsigned Bits);

private:
  bool addRead(LoadInst &Read, Value *Pointer, int64_t Offset,
               SmallVectorImpl<Value *> &Values);
  bool addHeld(LoadInst &Read, Value &Variable, int64_t Offset,
               SmallVectorImpl<Value *> &Values);

  ConstantFlow &Flow;
  unsigned Steps = 0;
};

} // namespace

/// Adds what \p Read may find at \p Offset in \p Variable, if all is known.
bool Search::addHeld(LoadInst &Read, Value &Variable, int64_t Offset,
                     SmallVectorImpl<Value *> &Values) {
  const VariableUses &Uses = Flow.getUses(Variable);
  Flow.Work += Uses.Accesses.size();
  if (Uses.IsKept || Uses.IsCalledOn || Flow.isSpent())
    return false;
  const DataLayout &DL = Read.getDataLayout();
  auto GetSize = [&](Type *Ty) {
    return int64_t(DL.getTypeStoreSize(Ty).getKnownMinValue());
  };
  for (auto [Write, Where] : Uses.Accesses) {
    Type *Ty = Write->getOperand(0)->getType();
    bool IsStore = isa<StoreInst>(Write);
    bool IsBeside = Where.At
                        ? *Where.At >= Offset + GetSize(Read.getType()) ||
                              (IsStore && *Where.At + GetSize(Ty) <= Offset)
                        : IsStore && !Ty->isIntOrIntVectorTy();
    if (isa<LoadInst>(Write) || IsBeside)
      continue;
    if (!IsStore || Where.At != Offset || Ty != Read.getType())
      return false;
    Values.push_back(Write->getOperand(0));
  }
  // The link may find that the stores never run.
  auto *Global = dyn_cast<GlobalVariable>(&Variable);
  Constant *First =
      Global && Global->hasInitializer()
          ? ConstantFoldLoadFromConst(Global->getInitializer(), Read.getType(),
                                      APInt(64, Offset, true), DL)
          : getInitialValueOfAllocation(&Variable, nullptr, Read.getType());
  if (First && !isa<UndefValue>(First))
    Values.push_back(First);
  return First || !Global;
}

/// The same, at \p Offset behind \p Pointer.
bool Search::addRead(LoadInst &Read, Value *Pointer, int64_t Offset,
                     SmallVectorImpl<Value *> &Values) {
  if (++Steps > MostSteps)
    return false;
  int64_t Further = 0;
  Value *Base =
      GetPointerBaseWithConstantOffset(Pointer, Further, Read.getDataLayout());
  Offset += Further;
  if (isa<ConstantPointerNull>(Base))
    return true;
  if (isVariable(*Base) && !getDefinedCallee(*Base))
    return addHeld(Read, *Base, Offset, Values);
  SmallVector<Value *> Sources = getSources(Base);
  return !Sources.empty() && all_of(Sources, [&](Value *Source) {
    return addRead(Read, Source, Offset, Values);
  });
}

static double multiply(double A, double B) {
  if (A == Data || B == Data)
    return Data;
  return A < 0 || B < 0 ? Unknown : A * B;
}

double Search::getLeast(Value *V, unsigned Bits) {
  if (++Steps > MostSteps || !V->getType()->isIntegerTy())
    return Unknown;
  unsigned Width = V->getType()->getIntegerBitWidth();
  Bits = std::min(Bits, Width);
  if (auto *Literal = dyn_cast<ConstantInt>(V))
    return Literal->getValue().trunc(Bits).signedRoundToDouble();
  if (!Flow.mayBeConstant(V))
    return Data;
  Value *A = nullptr, *B = nullptr;
  if (match(V, m_ZExtOrSExt(m_Value(A))) || match(V, m_Trunc(m_Value(A))))
    return getLeast(A, Bits);
  if (Bits == Width && match(V, m_Mul(m_Value(A), m_Value(B)))) {
    double Left = getLeast(A, Bits);
    return multiply(Left, getLeast(B, Bits));
  }
  if (uint64_t Shift = 0;
      Bits == Width && match(V, m_Shl(m_Value(A), m_ConstantInt(Shift))))
    return multiply(getLeast(A, Bits), std::ldexp(1, int(Shift % Width)));
  SmallVector<Value *> Sources = getSources(V);
  if (auto *Read = dyn_cast<LoadInst>(V);
      Read && !addRead(*Read, Read->getPointerOperand(), 0, Sources))
    return Unknown;
  double Least = Sources.empty() ? Unknown : Data;
  for (Value *Source : Sources)
    Least = std::min(Least, getLeast(Source, Bits));
  return Least;
}

double weft::getLeastSize(Value *Size, ConstantFlow &Flow) {
  return Search(Flow).getLeast(Size, UINT_MAX);
}

double weft::getLeastSize(const SCEV *Size, ConstantFlow &Flow) {
  if (Size->getExpressionSize() > MostSteps)
    return Unknown;
  if (const auto *Literal = dyn_cast<SCEVConstant>(Size))
    return Literal->getAPInt().signedRoundToDouble();
  const SCEV *Whole = isa<SCEVTruncateExpr>(Size) ? Size->operands()[0] : Size;
  if (const auto *Input = dyn_cast<SCEVUnknown>(Whole))
    return Search(Flow).getLeast(Input->getValue(),
                                 Size->getType()->getScalarSizeInBits());
  SmallVector<double> Parts;
  for (const SCEV *Part : Size->operands())
    Parts.push_back(getLeastSize(Part, Flow));
  if (is_contained(Parts, Data))
    return Data;
  switch (Size->getSCEVType()) {
  case scAddExpr:
    return std::accumulate(Parts.begin(), Parts.end(), 0.0);
  case scMulExpr:
    return std::accumulate(Parts.begin(), Parts.end(), 1.0, multiply);
  case scUDivExpr:
    return isa<SCEVConstant>(Size->operands()[1]) && Parts[1] > 0
               ? std::floor(Parts[0] / Parts[1])
               : Unknown;
  case scSMaxExpr:
  case scUMaxExpr:
    return *max_element(Parts);
  case scZeroExtend:
  case scSignExtend:
  case scSMinExpr:
  case scUMinExpr:
  case scSequentialUMinExpr:
    return *min_element(Parts);
  default:
    return Unknown;
  }
}
