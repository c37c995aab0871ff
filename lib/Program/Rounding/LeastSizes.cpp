//===- LeastSizes.cpp - How small a link may find a size ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LeastSizes.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/LoopInfo.h"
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

/// Values looked at behind a size, and accesses of a variable that holds one.
constexpr unsigned MostSteps = 256, MostAccesses = 1024;
/// Data with fewer bits is small enough for LLVM to unroll up to its bound.
constexpr unsigned LeastBits = 8;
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

class Search {
public:
  Search(ConstantFlow &Flow, FunctionAnalysisManager &AM)
      : Flow(Flow), AM(AM) {}

  /// Each of the lowest \p Bits of its operand.
  double getLeast(Value *V, unsigned Bits);
  double getLeast(const SCEV *Size, unsigned Bits);

private:
  double getLeastInput(Value *V, unsigned Bits);
  bool isChecked(Value &V);
  double combine(const SCEV &Size, unsigned Bits);
  bool addRead(LoadInst &Read, Value *Pointer, int64_t Offset,
               SmallVectorImpl<Value *> &Values);
  bool addHeld(LoadInst &Read, Value &Variable, int64_t Offset,
               SmallVectorImpl<Value *> &Values);

  ConstantFlow &Flow;
  FunctionAnalysisManager &AM;
  unsigned Steps = 0;
};

} // namespace

/// Adds what \p Read may find at \p Offset in \p Variable, if all is known.
bool Search::addHeld(LoadInst &Read, Value &Variable, int64_t Offset,
                     SmallVectorImpl<Value *> &Values) {
  const VariableUses &Uses = Flow.getUses(Variable);
  if (Uses.IsKept || Uses.IsCalledOn || Uses.Accesses.size() > MostAccesses)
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

/// \p V is no arithmetic that scalar evolution sees through.
double Search::getLeastInput(Value *V, unsigned Bits) {
  Value *Whole = nullptr;
  if (match(V, m_SDiv(m_Value(Whole), m_ConstantInt())) ||
      match(V, m_AShr(m_Value(Whole), m_ConstantInt())))
    return getLeast(Whole, UINT_MAX) == Data ? Data : Unknown;
  SmallVector<Value *> Sources = getSources(V);
  if (Sources.empty() && !isa<BinaryOperator>(V) && !Flow.mayBeConstant(V))
    return Data;
  if (auto *Read = dyn_cast<LoadInst>(V);
      Read && !addRead(*Read, Read->getPointerOperand(), 0, Sources))
    return Unknown;
  double Least = Sources.empty() ? Unknown : Data;
  for (Value *Source : Sources)
    Least = std::min(Least, getLeast(Source, Bits));
  return Least;
}

/// Data may cancel in a difference, or be multiplied by zero.
static double multiply(double A, double B) {
  if (A < 0 || B < 0)
    return Unknown;
  return A == 0 || B == 0 ? 0 : A * B;
}

double Search::combine(const SCEV &Size, unsigned Bits) {
  SmallVector<double> Parts;
  for (const SCEV *Part : Size.operands())
    Parts.push_back(getLeast(Part, Bits));
  switch (Size.getSCEVType()) {
  case scAddExpr:
    return is_contained(Parts, Unknown)
               ? Unknown
               : std::accumulate(Parts.begin(), Parts.end(), 0.0);
  case scMulExpr:
    return std::accumulate(Parts.begin(), Parts.end(), 1.0, multiply);
  case scUDivExpr:
    return isa<SCEVConstant>(Size.operands()[1]) && Parts[1] > 0
               ? std::floor(Parts[0] / Parts[1])
               : Unknown;
  case scAddRecExpr:
    return Parts[0] == Data ? Data : Unknown;
  case scSMaxExpr:
  case scUMaxExpr:
    return *max_element(Parts);
  case scSMinExpr:
  case scUMinExpr:
  case scSequentialUMinExpr:
    return *min_element(Parts);
  default:
    return Unknown;
  }
}

double Search::getLeast(const SCEV *Size, unsigned Bits) {
  if (++Steps > MostSteps || !Size->getType()->isIntegerTy())
    return Unknown;
  unsigned Width = Size->getType()->getIntegerBitWidth();
  Bits = std::min(Bits, Width);
  if (const auto *Literal = dyn_cast<SCEVConstant>(Size))
    return getLeast(Literal->getValue(), Bits);
  if (Bits < LeastBits)
    return Unknown;
  if (const auto *Input = dyn_cast<SCEVUnknown>(Size))
    return getLeastInput(Input->getValue(), Bits);
  if (const auto *Cast = dyn_cast<SCEVIntegralCastExpr>(Size))
    return getLeast(Cast->getOperand(), Bits);
  // A number may be cut, or wrap.
  double Least = combine(*Size, Width);
  return Least == Data ||
                 (Bits == Width && Least < std::ldexp(1, int(Bits - 1)))
             ? Least
             : Unknown;
}

/// Whether \p V goes to a function that tests it, but not to run a loop. Once
/// that is inlined, LLVM knows \p V wherever the test has passed.
bool Search::isChecked(Value &V) {
  return any_of(V.uses(), [&](Use &U) {
    Function *Callee = getDefinedCallee(*U.getUser());
    Flow.Work += Callee != nullptr;
    return Callee && U.getOperandNo() < Callee->arg_size() &&
           any_of(Callee->getArg(U.getOperandNo())->users(),
                  IsaPred<ICmpInst, SwitchInst>) &&
           AM.getResult<LoopAnalysis>(*Callee).empty();
  });
}

double Search::getLeast(Value *V, unsigned Bits) {
  if (auto *Literal = dyn_cast<ConstantInt>(V))
    return Literal->getValue()
        .trunc(std::min(Bits, Literal->getBitWidth()))
        .signedRoundToDouble();
  if (isa<Constant>(V) || isChecked(*V))
    return Unknown;
  Function &F = isa<Argument>(V) ? *cast<Argument>(V)->getParent()
                                 : *cast<Instruction>(V)->getFunction();
  return getLeast(AM.getResult<ScalarEvolutionAnalysis>(F).getSCEV(V), Bits);
}

double weft::getLeastSize(Value *Size, ConstantFlow &Flow,
                          FunctionAnalysisManager &AM) {
  return Search(Flow, AM).getLeast(Size, UINT_MAX);
}

double weft::getLeastSize(const SCEV *Size, ConstantFlow &Flow,
                          FunctionAnalysisManager &AM) {
  return Search(Flow, AM).getLeast(Size, UINT_MAX);
}
