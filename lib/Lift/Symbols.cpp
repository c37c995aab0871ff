//===- Symbols.cpp - Parameters and what is assumed of them ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Symbols.h"
#include "weft/Support/Limits.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;
using namespace weft;

/// Limits on parameters. The first leaves room to add two values in 32 bits;
/// the second admits any address and leaves room for small factors.
constexpr int64_t NarrowLimit = int64_t(1) << 30;
constexpr int64_t WideLimit = int64_t(1) << 48;
/// A context of more convex pieces slows every later question down.
constexpr unsigned MaxContextPieces = 4;

Symbols::Symbols(LiftedNest &Lifted, const Region &R,
                 const LiftAnalyses &Analyses)
    : N(Lifted.Model), Origins(Lifted.Origins), R(R), Analyses(Analyses),
      Fixed(R, Analyses) {
  // The lengths of rows have no origin.
  Roles[nullptr] = Upper;
  for (BasicBlock *Block : R.Blocks)
    for (Instruction &I : *Block)
      if (Value *Equal = Fixed.find(&I))
        Origins.Equals[&I] = Equal;
  for (Loop *Outermost : R.Loops)
    for (Loop *L : Outermost->getLoopsInPreorder())
      noteSizes(*L);
}

Value *Symbols::strip(Value *V) const {
  if (Value *Equal = Fixed.find(V))
    return Equal;
  return Aliases.contains(V) ? Aliases.at(V) : V;
}

bool Symbols::isInRegion(const Loop *L) const {
  return R.Blocks.contains(L->getHeader());
}

bool Symbols::isInvariant(Value *V) const { return Fixed.find(strip(V)); }

bool Symbols::isCell(LoadInst &Load) const { return Fixed.find(&Load); }

/// \p S, an invariant, in terms of the values that stand for their equals.
const SCEV *Symbols::canonicalize(const SCEV *S) const {
  struct Rewriter : SCEVRewriteVisitor<Rewriter> {
    Rewriter(const Symbols &Names)
        : SCEVRewriteVisitor(Names.Analyses.SE), Names(Names) {}
    const SCEV *visitUnknown(const SCEVUnknown *Leaf) {
      Value *Equal = Names.strip(Leaf->getValue());
      if (Equal == Leaf->getValue())
        return Leaf;
      const SCEV *Whole = SE.getSCEV(Equal);
      return Names.isInvariant(Whole) ? visit(Whole) : SE.getUnknown(Equal);
    }
    const Symbols &Names;
  };
  return Rewriter(*this).visit(S);
}

bool Symbols::isInvariant(const SCEV *S) const {
  return !SCEVExprContains(S, [&](const SCEV *Part) {
    // To expand one of higher degree, LLVM needs the loop to have a preheader.
    if (const auto *Recurrence = dyn_cast<SCEVAddRecExpr>(Part))
      return !Recurrence->isAffine() ||
             !Recurrence->getLoop()->contains(R.Loops.front()) ||
             isInRegion(Recurrence->getLoop());
    const auto *Leaf = dyn_cast<SCEVUnknown>(Part);
    return Leaf && !isInvariant(Leaf->getValue());
  });
}

const SCEV *Symbols::getCounter(const Loop *L) const {
  ScalarEvolution &SE = Analyses.SE;
  Type *Wide = Type::getInt64Ty(SE.getContext());
  return SE.getAddRecExpr(SE.getZero(Wide), SE.getOne(Wide), L,
                          SCEV::FlagAnyWrap);
}

Polynomial Symbols::addParameter(Parameter P, const SCEV *Origin) {
  size_t Position = N.Parameters.size();
  if (Position == limits::Parameters) {
    IsFull = true;
    return 0;
  }
  P.Name = "p" + std::to_string(Position);
  N.Parameters.push_back(std::move(P));
  Origins.Parameters.push_back(Origin);
  return Polynomial::parameter(Position);
}

Polynomial Symbols::getParameter(const SCEV *S) {
  S = canonicalize(S);
  if (auto Known = find(Origins.Parameters, S);
      Known != Origins.Parameters.end())
    return Polynomial::parameter(Known - Origins.Parameters.begin());
  Parameter P;
  P.Limit = S->getType()->getIntegerBitWidth() <= 32 ? NarrowLimit : WideLimit;
  ConstantRange Range = Analyses.SE.getSignedRange(S);
  P.Limit =
      APIntOps::umax(Range.getSignedMin().abs(), Range.getSignedMax().abs())
          .getLimitedValue(P.Limit);
  Polynomial Result = addParameter(P, S);
  if (Range.isAllNonNegative() && P.Limit == 1)
    assume(getNonNegativeSet(N.toAff(Result, 0))
               .intersect(getNonNegativeSet(N.toAff(1 - Result, 0)))
               .params());
  return Result;
}

Polynomial Symbols::getRowLength(RowLength Use) {
  auto Known =
      find_if(Lengths, [&](const RowLength &Old) { return Old.Of == Use.Of; });
  Use.Parameter =
      Known == Lengths.end() ? N.Parameters.size() : Known->Parameter;
  if (Known == Lengths.end() &&
      (addParameter({"", WideLimit}, nullptr).isZero() ||
       !assume(getNonNegativeSet(
                   N.toAff(Polynomial::parameter(Use.Parameter) - 1, 0))
                   .params())))
    return 0;
  Lengths.push_back(std::move(Use));
  return Polynomial::parameter(Lengths.back().Parameter);
}

std::optional<unsigned> Symbols::addEqualLength(unsigned Position) {
  unsigned New = N.Parameters.size();
  if (addParameter({"", WideLimit}, nullptr).isZero() ||
      !assumeEqual(New, Polynomial::parameter(Position)))
    return std::nullopt;
  return New;
}

const RowLength *Symbols::findLength(const LoadInst &Load) const {
  auto Found =
      find_if(Lengths, [&](const RowLength &Use) { return Use.Load == &Load; });
  return Found == Lengths.end() ? nullptr : &*Found;
}

bool Symbols::assumeEqual(unsigned Position, const Polynomial &Value) {
  Polynomial Gap = Polynomial::parameter(Position) - Value;
  if (!assume(getNonNegativeSet(N.toAff(Gap, 0))
                  .intersect(getNonNegativeSet(N.toAff(Gap * -1, 0)))
                  .params()))
    return false;
  Equalities.emplace_back(Position, Value);
  return true;
}

Polynomial Symbols::simplify(const Polynomial &P) const {
  return P.substitute([&](Variable V) {
    for (const auto &[Position, Value] : Equalities)
      if (V.Kind == Variable::Parameter && V.Index == Position)
        return Value;
    return Polynomial(V);
  });
}

std::optional<Polynomial> Symbols::getUnclamped(const Polynomial &P) const {
  bool IsAffine = true;
  Polynomial Result = P.substitute([&](Variable V) {
    if (V.Kind != Variable::Atom)
      return Polynomial(V);
    const Atom &Part = Atoms[V.Index];
    std::optional<Polynomial> Side =
        getUnclamped(Part.A.isInvariant() ? Part.B : Part.A);
    IsAffine &= Side && Part.Kind != Atom::Quotient &&
                (Part.A.isInvariant() || Part.B.isInvariant());
    return Side.value_or(0);
  });
  return IsAffine ? std::optional(Result) : std::nullopt;
}

bool Symbols::involvesDim(const Polynomial &P, unsigned Dim) const {
  return P.getDimMask() >> Dim & 1 ||
         any_of(P.terms(), [&](const Polynomial::Term &T) {
           return any_of(T.Factors, [&](Variable V) {
             return V.Kind == Variable::Atom &&
                    (involvesDim(Atoms[V.Index].A, Dim) ||
                     involvesDim(Atoms[V.Index].B, Dim));
           });
         });
}

unsigned Symbols::countQuotients(const Polynomial &P) const {
  unsigned Count = 0;
  for (const Polynomial::Term &T : P.terms())
    for (Variable V : T.Factors)
      Count += V.Kind == Variable::Atom ? Atoms[V.Index].Quotients : 0;
  return Count;
}

Polynomial Symbols::getAtom(Atom New) {
  New.Quotients = (New.Kind == Atom::Quotient) + countQuotients(New.A) +
                  countQuotients(New.B);
  auto Known = find_if(Atoms, [&](const Atom &Old) {
    return Old.Kind == New.Kind && Old.A == New.A && Old.B == New.B;
  });
  auto Position = static_cast<uint16_t>(Known - Atoms.begin());
  if (Known == Atoms.end())
    Atoms.push_back(std::move(New));
  return Variable{Variable::Atom, Position};
}

Polynomial Symbols::getExtremum(bool IsMax, const Polynomial &A,
                                const Polynomial &B) {
  return getAtom({IsMax ? Atom::Max : Atom::Min, A, B});
}

Polynomial Symbols::getQuotient(const Polynomial &Dividend, int64_t Divisor) {
  int64_t Constant = Dividend.getConstant();
  if ((Dividend - Constant).getContent() % Divisor == 0)
    return (Dividend - Constant).divideExactly(Divisor) +
           divideFloorSigned(Constant, Divisor);
  if (int64_t Whole = divideFloorSigned(Constant, Divisor))
    return getQuotient(Dividend - Polynomial(Whole) * Divisor, Divisor) + Whole;
  if (!Dividend.isInvariant())
    return getAtom({Atom::Quotient, Dividend, Divisor});
  for (auto [Position, P] : enumerate(N.Parameters))
    if (P.Definition == Dividend && P.Divisor == Divisor)
      return Polynomial::parameter(Position);
  double Limit =
      std::min<double>(getMagnitude(Dividend, {}) / Divisor + 2, WideLimit);
  Polynomial Quotient =
      addParameter({"", int64_t(Limit), 0, Dividend, Divisor}, nullptr);
  // Telling isl what the quotient is costs the guard two tests that hold.
  Polynomial Remainder = Dividend - Quotient * Divisor;
  assume(getNonNegativeSet(N.toAff(Remainder, 0))
             .intersect(getNonNegativeSet(N.toAff(Divisor - 1 - Remainder, 0)))
             .params());
  return Quotient;
}

Polynomial Symbols::linearize(const Polynomial &P) {
  Polynomial Result;
  for (const Polynomial::Term &T : P.terms()) {
    Polynomial Product(T.Factors, 1);
    if (!Product.isAffine() && Product.isInvariant()) {
      auto Known = find_if(N.Parameters, [&](const Parameter &Old) {
        return Old.Definition == Product && Old.Divisor == 1;
      });
      Product = Known != N.Parameters.end()
                    ? Polynomial::parameter(Known - N.Parameters.begin())
                    : addParameter({"", WideLimit, 0, Product}, nullptr);
    }
    Result += Product * T.Coefficient;
  }
  return Result;
}

isl::pw_aff Symbols::toPwAff(const Polynomial &Affine, unsigned Depth) const {
  isl::pw_aff Sum = N.toAff(Affine.substitute([](Variable V) {
    return V.Kind == Variable::Atom ? Polynomial() : Polynomial(V);
  }),
                            Depth);
  for (const Polynomial::Term &T : Affine.terms()) {
    if (T.Factors.empty() || T.Factors[0].Kind != Variable::Atom)
      continue;
    const Atom &Part = Atoms[T.Factors[0].Index];
    isl::pw_aff A = toPwAff(Part.A, Depth), B = toPwAff(Part.B, Depth);
    isl::pw_aff Value = Part.Kind == Atom::Min   ? A.min(B)
                        : Part.Kind == Atom::Max ? A.max(B)
                                                 : A.div(B).floor();
    Sum = Sum.add(Value.mul(N.toAff(T.Coefficient, Depth)));
  }
  return Sum;
}

bool Symbols::isZero(const Polynomial &P, const Scope &In) const {
  if (P.isConstant())
    return P.isZero();
  auto IsZero = [&](const Polynomial &Affine) {
    return Affine.isAffine() &&
           isSubset(In.Domain.intersect_params(N.Context),
                    isl::manage(isl_pw_aff_zero_set(
                        toPwAff(Affine, In.getDepth()).release())));
  };
  return P.isAffine()
             ? IsZero(P)
             : all_of(make_second_range(P.groupByParameters()), IsZero);
}

double Symbols::getMagnitude(const Polynomial &P, const Scope &In) const {
  double Sum = 0;
  for (const Polynomial::Term &T : P.terms())
    Sum += std::abs(Polynomial(T.Factors, T.Coefficient)
                        .evaluate([&](Variable V) -> double {
                          if (V.Kind == Variable::Dim)
                            return In.Magnitudes[V.Index];
                          if (V.Kind == Variable::Parameter)
                            return N.Parameters[V.Index].Limit;
                          const Atom &Part = Atoms[V.Index];
                          double A = getMagnitude(Part.A, In),
                                 B = getMagnitude(Part.B, In);
                          return Part.Kind == Atom::Quotient ? A / B + 1
                                                             : std::max(A, B);
                        }));
  return Sum;
}

bool Symbols::assume(const isl::set &Holds) {
  if (isSubset(N.Context, Holds))
    return true;
  isl::set Narrowed = N.Context.intersect(Holds).coalesce();
  if (isEmpty(Narrowed) || countPieces(Narrowed) > MaxContextPieces)
    return false;
  N.Context = Narrowed;
  return true;
}

bool Symbols::assumeInRange(const Polynomial &P, int64_t Low, int64_t High,
                            const Scope &In) {
  if (!P.isAffine()) {
    // The guard bounds each term by the extremes of its indices.
    for (const Polynomial::Term &T : P.terms()) {
      if (count_if(T.Factors,
                   [](Variable V) { return V.Kind == Variable::Dim; }) > 1)
        return false;
      for (Variable V : T.Factors)
        if (V.Kind == Variable::Atom ||
            (V.Kind == Variable::Parameter && T.Factors.size() > 1 &&
             !assume(getNonNegativeSet(N.toAff(V, 0)).params())))
          return false;
    }
    if (none_of(N.Ranges, [&](const RangeAssumption &Old) {
          return Old.Value == P && Old.Low >= Low && Old.High <= High &&
                 Old.Domain.get() == In.Domain.get();
        }))
      N.Ranges.push_back({P, In.Domain, In.getDepth(), Low, High, In.Number});
    return true;
  }

  double Magnitude = getMagnitude(P, In);
  if (Magnitude > SafeMagnitude)
    return false;
  for (bool IsLow : {true, false}) {
    if (IsLow ? -Magnitude >= Low : Magnitude <= High)
      continue;
    isl::set Outside = getNonNegativeSet(
        toPwAff(IsLow ? Low - 1 - P : P - High - 1, In.getDepth()));
    // A plain condition on the parameters, if it is likely, keeps the context
    // convex.
    if (P.isInvariant() && askSamples(Outside.params()) == false) {
      if (!isEmpty(N.withinLimits(Outside)) &&
          !assume(Outside.params().complement()))
        return false;
      continue;
    }
    Outside = Outside.intersect(In.Domain).intersect_params(N.Context);
    if (!isEmpty(N.withinLimits(Outside)) &&
        !assume(Outside.params().gist(N.Context).complement()))
      return false;
  }
  return true;
}

Symbols::Checkpoint Symbols::save() const {
  return {N.Parameters.size(), Atoms.size(),      N.Ranges.size(),
          Lengths.size(),      Equalities.size(), N.Context};
}

void Symbols::restore(const Checkpoint &Saved) {
  N.Parameters.resize(Saved.Parameters);
  Origins.Parameters.resize(Saved.Parameters);
  Atoms.resize(Saved.Atoms);
  N.Ranges.resize(Saved.Ranges);
  Lengths.resize(Saved.Lengths);
  Equalities.resize(Saved.Equalities);
  N.Context = Saved.Context;
}

unsigned Symbols::getOrigin(Value *V) {
  auto [It, IsNew] = ValueKeys.try_emplace(V, Origins.Values.size());
  if (IsNew)
    Origins.Values.push_back(V);
  return It->second;
}

unsigned Symbols::getType(Type *Ty) {
  if (!is_contained(Origins.Types, Ty))
    Origins.Types.push_back(Ty);
  return find(Origins.Types, Ty) - Origins.Types.begin();
}
