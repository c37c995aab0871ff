//===- Nest.cpp - The model of a loop nest --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Model/Nest.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetOperations.h"

using namespace llvm;
using namespace weft;

const OperationInfo &weft::getInfo(Operation Op) {
  static constexpr OperationInfo Table[] = {
      {"", 0, 0, true, Operation::None},
#define WEFT_OPERATION(Name, Text, Cycles, Latency, IsVectorizable, Combiner)  \
  {Text, Cycles, Latency, IsVectorizable, Operation::Combiner},
#include "weft/Model/Operations.def"
  };
  return Table[static_cast<unsigned>(Op)];
}

unsigned Access::getDimMask() const {
  unsigned Mask = 0;
  for (const Polynomial &Subscript : Subscripts)
    Mask |= Subscript.getDimMask();
  return Mask;
}

Access Access::substituteDim(unsigned Dim, const Polynomial &Value) const {
  Access Result = *this;
  for (Polynomial &Subscript : Result.Subscripts)
    Subscript = Subscript.substituteDim(Dim, Value);
  return Result;
}

Nest::Nest(IslContext &Isl) : Isl(&Isl) { Context = getUniverse(0).params(); }

/// \p Work and the operands that \p Follows picks, by their position.
static std::vector<ExprId>
collect(const Nest &N, SmallVector<ExprId> Work,
        function_ref<bool(const Expr &, unsigned)> Follows) {
  std::set<ExprId> Seen;
  while (!Work.empty())
    if (ExprId Id = Work.pop_back_val(); Seen.insert(Id).second)
      for (auto [Position, Operand] : enumerate(N[Id].Operands))
        if (Follows(N[Id], Position))
          Work.push_back(Operand);
  return {Seen.begin(), Seen.end()};
}

static bool isAny(const Expr &, unsigned) { return true; }

static bool isUsual(const Expr &E, unsigned Position) {
  return !(E.Op == Operation::RareThen && Position == 1) &&
         !(E.Op == Operation::RareElse && Position == 2);
}

static bool isSure(const Expr &E, unsigned Position) {
  return !E.isChoice() || Position == 0;
}

static std::vector<ExprId> findShared(const Nest &N, const Expr &E) {
  if (!E.isChoice())
    return {};
  auto GetCertain = [&](ExprId Side) {
    std::set<ExprId> Certain;
    for (ExprId Id : collect(N, {Side}, isSure)) {
      Certain.insert(Id);
      Certain.insert(N[Id].Shared.begin(), N[Id].Shared.end());
    }
    return Certain;
  };
  std::set<ExprId> Both = GetCertain(E.Operands[1]);
  set_intersect(Both, GetCertain(E.Operands[2]));
  return {Both.begin(), Both.end()};
}

ExprId Nest::add(Expr E) {
  auto [It, IsNew] = ExprIds.try_emplace(E, Exprs.size());
  if (IsNew) {
    E.DimMask = E.Value.getDimMask() | E.From.getDimMask();
    for (ExprId Operand : E.Operands)
      E.DimMask |= Exprs[Operand].DimMask;
    E.Shared = findShared(*this, E);
    Exprs.push_back(std::move(E));
  }
  return It->second;
}

ExprId Nest::addRead(const Access &From) {
  Expr E;
  E.Kind = Expr::Read;
  E.From = From;
  return add(std::move(E));
}

void Nest::rewrite(Statement &S, function_ref<void(Expr &)> Change) {
  std::map<ExprId, ExprId> Changed;
  for (ExprId Old : getExprs(S)) {
    Expr E = Exprs[Old];
    for (ExprId &Operand : E.Operands)
      Operand = Changed[Operand];
    Change(E);
    Changed[Old] = add(std::move(E));
  }
  S.Value = Changed[S.Value];
  for (Condition &Test : S.Conditions)
    Test.Value = Changed[Test.Value];
}

void Nest::substitute(Statement &S, ArrayRef<Polynomial> Indices,
                      unsigned Depth) {
  auto Change = [&](Access &Element) {
    if (isMemory(Element))
      for (Polynomial &Subscript : Element.Subscripts)
        Subscript = Subscript.substituteDims(Indices);
  };
  rewrite(S, [&](Expr &E) {
    E.Value = E.Value.substituteDims(Indices);
    if (E.Kind == Expr::Read)
      Change(E.From);
  });
  Change(S.Target);
  S.Domain = S.Domain.apply(toMap(Indices, Depth).reverse());
}

void Nest::substitute(Statement &S, unsigned Dim, const Polynomial &Index) {
  SmallVector<Polynomial, 4> Indices = getDims(S.getDepth());
  Indices[Dim] = Index;
  substitute(S, Indices, S.getDepth());
}

void Nest::watch(const Statement &S) {
  for (const AccessUse &Use : getAccesses(S))
    if (isMemory(Use.Element))
      Watched.push_back({Use, S.Domain, S.getDepth()});
}

unsigned Nest::getWave(const Polynomial &P) const {
  unsigned Wave = 0;
  for (const Polynomial::Term &T : P.terms())
    for (Variable V : T.Factors)
      if (V.Kind == Variable::Parameter)
        Wave = std::max(Wave, Parameters[V.Index].Wave);
  return Wave;
}

static SmallVector<ExprId> getRoots(const Statement &S) {
  SmallVector<ExprId> Roots;
  for (const Condition &Test : S.Conditions)
    Roots.push_back(Test.Value);
  Roots.push_back(S.Value);
  return Roots;
}

std::vector<ExprId> Nest::getExprs(const Statement &S) const {
  return collect(*this, getRoots(S), isAny);
}

std::vector<ExprId> Nest::getExprs(ExprId Root) const {
  return collect(*this, {Root}, isAny);
}

std::vector<ExprId> Nest::getUsualExprs(const Statement &S) const {
  return collect(*this, getRoots(S), isUsual);
}

std::vector<ExprId> Nest::getUsualExprs(ExprId Root) const {
  return collect(*this, {Root}, isUsual);
}

std::vector<ExprId> Nest::getSureExprs(const Statement &S) const {
  return collect(*this, {getRoots(S).front()}, isSure);
}

/// Takes from \p Left the nodes that \p Id adds to the code that has \p Made.
static void spend(const Nest &N, ExprId Id, std::set<ExprId> &Made,
                  int64_t &Left) {
  if (Left < 0 || !Made.insert(Id).second)
    return;
  --Left;
  for (ExprId Shared : N[Id].Shared)
    spend(N, Shared, Made, Left);
  for (auto [Position, Operand] : enumerate(N[Id].Operands)) {
    if (isSure(N[Id], Position)) {
      spend(N, Operand, Made, Left);
    } else {
      std::set<ExprId> Own = Made;
      spend(N, Operand, Own, Left);
    }
  }
}

bool Nest::isLargerThan(ArrayRef<Statement> Some, size_t Most) const {
  int64_t Left = Most;
  for (const Statement &S : Some) {
    std::set<ExprId> Made;
    for (ExprId Root : getRoots(S))
      spend(*this, Root, Made, Left);
  }
  return Left < 0;
}

std::vector<AccessUse> Nest::getAccesses(const Statement &S) const {
  std::vector<AccessUse> Uses;
  for (ExprId Id : getExprs(S))
    if (Exprs[Id].Kind == Expr::Read)
      Uses.push_back({Exprs[Id].From, false});
  Uses.push_back({S.Target, true});
  if (S.Errno)
    Uses.push_back({getScalarAccess(*S.Errno, 0), true});
  return Uses;
}

Polynomial Nest::getOffset(const Access &Element) const {
  const Array &A = Arrays[Element.Array];
  Polynomial Offset;
  for (unsigned At = A.Rows.has_value(); At < A.Strides.size(); ++At)
    Offset += Element.Subscripts[At] * A.Strides[At];
  return Offset;
}

Polynomial Nest::getStride(const Access &Element, unsigned Dim) const {
  Polynomial Stride;
  for (auto [Subscript, Step] :
       zip(Element.Subscripts, Arrays[Element.Array].Strides))
    Stride += Subscript.getDimCoefficient(Dim) * Step;
  return Stride;
}

Access Nest::getScalarAccess(unsigned Array, unsigned Type) const {
  Access Element{Array, {}, Arrays[Array].Unit, Type};
  for (unsigned Dim = 0; Dim < Arrays[Array].Rank; ++Dim)
    Element.Subscripts.push_back(Polynomial::dim(Dim));
  return Element;
}

/// Whether the operand at \p Position of \p Op is simply combined with the
/// rest.
static bool accumulates(Operation Op, unsigned Position) {
  if (Op == Operation::Sub || Op == Operation::ReassocFSub)
    return Position == 0;
  return Op != Operation::ReassocFMA || Position == 2;
}

SmallVector<ExprId, 2> Nest::getReductionPath(const Statement &S) const {
  Operation Combiner = getInfo(Exprs[S.Value].Op).Combiner;
  std::vector<ExprId> Ids = getExprs(S);
  auto Reads = to_vector(make_filter_range(Ids, [&](ExprId Id) {
    return Exprs[Id].Kind == Expr::Read &&
           Exprs[Id].From.Array == S.Target.Array;
  }));
  if (Combiner == Operation::None || Reads.size() != 1 ||
      !(Exprs[Reads[0]].From == S.Target))
    return {};

  // Each partial result may feed the next one and nothing else.
  SmallVector<ExprId, 2> Path = {Reads[0]};
  for (ExprId Id : Ids)
    for (auto [Position, Operand] : enumerate(Exprs[Id].Operands)) {
      if (!is_contained(Path, Operand))
        continue;
      if (Operand != Path.front() || !accumulates(Exprs[Id].Op, Position) ||
          getInfo(Exprs[Id].Op).Combiner != Combiner)
        return {};
      Path.insert(Path.begin(), Id);
    }
  bool IsTested = any_of(S.Conditions, [&](const Condition &Test) {
    return is_contained(Path, Test.Value);
  });
  if (IsTested || Path.front() != S.Value)
    return {};
  return Path;
}

isl::space Nest::getSpace(unsigned Depth) const {
  isl_space *Space = isl_space_set_alloc(Isl->get(), Parameters.size(), Depth);
  for (auto [Position, P] : enumerate(Parameters))
    Space =
        isl_space_set_dim_name(Space, isl_dim_param, Position, P.Name.c_str());
  return isl::manage(Space);
}

isl::set Nest::getUniverse(unsigned Depth) const {
  return isl::set::universe(getSpace(Depth));
}

isl::aff Nest::toAff(const Polynomial &Affine, unsigned Depth) const {
  isl_aff *Aff = isl_aff_zero_on_domain_space(getSpace(Depth).release());
  for (const Polynomial::Term &T : Affine.terms()) {
    isl_val *Value = isl_val_int_from_si(Isl->get(), T.Coefficient);
    if (T.Factors.empty()) {
      Aff = isl_aff_set_constant_val(Aff, Value);
      continue;
    }
    Variable V = T.Factors[0];
    Aff = isl_aff_set_coefficient_val(
        Aff, V.Kind == Variable::Dim ? isl_dim_in : isl_dim_param, V.Index,
        Value);
  }
  return isl::manage(Aff);
}

isl::map Nest::toMap(ArrayRef<Polynomial> Affine, unsigned Depth) const {
  isl::map Map = isl::map::from_domain(getUniverse(Depth));
  for (const Polynomial &Value : Affine)
    Map = isl::manage(isl_map_flat_range_product(
        Map.release(), isl_map_from_aff(toAff(Value, Depth).release())));
  return Map;
}

SmallVector<Polynomial, 2> weft::getGaps(const Access &A, unsigned DepthA,
                                         const Access &B) {
  SmallVector<Polynomial, 2> Gaps;
  for (auto [OfA, OfB] : zip(A.Subscripts, B.Subscripts))
    Gaps.push_back(OfA - OfB.substitute([&](Variable V) {
      if (V.Kind == Variable::Dim)
        V.Index += DepthA;
      return Polynomial(V);
    }));
  return Gaps;
}

isl::map Nest::getConflicts(const Access &A, const isl::set &DomainA,
                            const Access &B, const isl::set &DomainB) const {
  // Work on { [indices of A, indices of B] }.
  unsigned DepthA = std::max(0, isl_set_dim(DomainA.get(), isl_dim_set));
  unsigned DepthB = std::max(0, isl_set_dim(DomainB.get(), isl_dim_set));
  unsigned Depth = DepthA + DepthB;
  isl::set Pairs = getUniverse(Depth);
  const Array &Shared = Arrays[A.Array];
  for (auto [Position, Gap] : enumerate(getGaps(A, DepthA, B))) {
    // A wide access covers several steps of the last subscript.
    bool IsLast = Position + 1 == Shared.Rank;
    int64_t PastA = IsLast ? A.Bytes / Shared.Unit - 1 : 0;
    int64_t PastB = IsLast ? B.Bytes / Shared.Unit - 1 : 0;
    if (Gap.isConstant() &&
        (Gap.getConstant() < -PastA || Gap.getConstant() > PastB))
      return isl::map::empty(
          isl::map::from_domain_and_range(DomainA, DomainB).space());
    if (PastA + PastB == 0)
      Pairs = Pairs.intersect(isl::manage(isl_set_from_basic_set(
          isl_aff_zero_basic_set(toAff(Gap, Depth).release()))));
    else
      Pairs = Pairs.intersect(getNonNegativeSet(toAff(Gap + PastA, Depth)))
                  .intersect(getNonNegativeSet(toAff(PastB - Gap, Depth)));
  }
  // Each intersection tests its result for emptiness, which a product does not.
  return isl::map::from_domain_and_range(DomainA.intersect_params(Context),
                                         DomainB)
      .intersect(isl::map::from_range(Pairs).move_dims(
          isl::dim::in, 0, isl::dim::out, 0, DepthA));
}

isl::set Nest::withinLimits(isl::set Set) const {
  Set = Set.align_params(getSpace(0));
  for (auto [Position, P] : enumerate(Parameters)) {
    auto GetValue = [&](int64_t Value) {
      return isl_val_int_from_si(Isl->get(), Value);
    };
    isl_set *Above = isl_set_lower_bound_val(Set.release(), isl_dim_param,
                                             Position, GetValue(-P.Limit));
    Set = isl::manage(isl_set_upper_bound_val(Above, isl_dim_param, Position,
                                              GetValue(P.Limit)));
  }
  return Set;
}

SmallVector<int64_t> Nest::getEstimates() const {
  return to_vector(map_range(Parameters, std::mem_fn(&Parameter::Estimate)));
}

isl::set Nest::fixAllParameters(const isl::set &Set,
                                ArrayRef<int64_t> Values) const {
  isl::set Result = Set.align_params(getSpace(0));
  for (auto [Position, Value] : enumerate(Values))
    Result = fix(Result, isl_dim_param, Position, Value);
  return Result;
}

isl::set Nest::fixParameters(const isl::set &Set,
                             ArrayRef<int64_t> Values) const {
  if (isl::set All = fixAllParameters(Set, Values); !isEmpty(All))
    return All;
  isl::set Result = Set.align_params(getSpace(0));
  for (auto [Position, Value] : enumerate(Values))
    if (isl::set Fixed = fix(Result, isl_dim_param, Position, Value);
        !isEmpty(Fixed))
      Result = Fixed;
  return Result;
}
