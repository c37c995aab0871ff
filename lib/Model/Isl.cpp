//===- Isl.cpp - The isl context and its budget ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Model/Isl.h"
#include "Meter.h"
#include "weft/Support/Verify.h"

#include "isl/options.h"
#include <algorithm>

using namespace weft;

IslContext::IslContext(uint64_t MaxOperations)
    : Context(isl_ctx_alloc()), MaxOperations(MaxOperations),
      Arithmetic(std::make_unique<Meter>(Context, MaxOperations)) {
  isl_options_set_on_error(Context, ISL_ON_ERROR_CONTINUE);
  isl_ctx_set_max_operations(Context, MaxOperations);
}

IslContext::~IslContext() {
  // To isl, freeing a context that still has objects is an error like any
  // other. After an earlier error the objects may be some that isl has lost.
  if (shouldVerify() && !hasFailed())
    isl_options_set_on_error(Context, ISL_ON_ERROR_ABORT);
  isl_ctx_free(Context);
}

bool IslContext::hasFailed() const {
  return isl_ctx_last_error(Context) != isl_error_none;
}

/// Whether isl has counted fewer than \p Quota operations. If not, it fails.
static bool isWithin(isl_ctx *Context, uint64_t Quota) {
  // To isl, zero means no limit.
  isl_ctx_set_max_operations(Context, std::max<uint64_t>(Quota, 1));
  return !isl::manage(isl_val_zero(Context)).is_null();
}

void IslContext::charge(uint64_t Operations) {
  uint64_t Quota = isl_ctx_get_max_operations(Context);
  isWithin(Context, Quota - std::min(Quota, Operations));
}

uint64_t IslContext::getOperationsSpent() {
  // isl does not show its counter, so find the quota at which it objects.
  isl_error Error = isl_ctx_last_error(Context);
  uint64_t Quota = isl_ctx_get_max_operations(Context), Spent = 0;
  for (uint64_t Step = MaxOperations / 2 + 1; Step > 1; Step = (Step + 1) / 2)
    if (!isWithin(Context, Spent + Step))
      Spent += Step;
  isl_ctx_set_error(Context, Error);
  isl_ctx_set_max_operations(Context, Quota);
  return std::min(
      std::max(Spent + (MaxOperations - Quota), Arithmetic->getOperations()),
      MaxOperations);
}

bool weft::isEmpty(const isl::set &Set) {
  return isl_set_is_empty(Set.get()) == isl_bool_true;
}

bool weft::isEmpty(const isl::map &Map) {
  return isl_map_is_empty(Map.get()) == isl_bool_true;
}

bool weft::isSubset(const isl::set &Part, const isl::set &Whole) {
  return isl_set_is_subset(Part.get(), Whole.get()) == isl_bool_true;
}

bool weft::isPlainlyEqual(const isl::set &A, const isl::set &B) {
  return isl_set_plain_is_equal(A.get(), B.get()) == isl_bool_true;
}

std::optional<int64_t> weft::toInteger(const isl::val &Value) {
  constexpr long Limit = 1L << 62;
  if (isl_val_is_int(Value.get()) != isl_bool_true ||
      isl_val_cmp_si(Value.get(), Limit) > 0 ||
      isl_val_cmp_si(Value.get(), -Limit) < 0)
    return std::nullopt;
  return isl_val_get_num_si(Value.get());
}

std::optional<int64_t> weft::getMinimum(const isl::set &Set,
                                        const isl::aff &Function) {
  return toInteger(Set.min_val(Function));
}

std::optional<int64_t> weft::getMaximum(const isl::set &Set,
                                        const isl::aff &Function) {
  return toInteger(Set.max_val(Function));
}

std::optional<isl::basic_set> weft::getConvex(const isl::set &Set) {
  isl::set Joined = Set.coalesce();
  isl::basic_set Hull = isl::manage(
      countPieces(Joined) == 1
          ? isl_set_simple_hull(isl_set_remove_divs(Joined.copy()))
          : isl_set_polyhedral_hull(isl_set_remove_divs(Joined.copy())));
  if (isEmpty(Joined) || !isSubset(isl::set(Hull), Joined))
    return std::nullopt;
  return Hull;
}

isl::set weft::fix(const isl::set &Set, isl_dim_type Kind, unsigned Position,
                   int64_t Value) {
  if (Set.is_null())
    return Set;
  return isl::manage(isl_set_fix_val(
      Set.copy(), Kind, Position, isl_val_int_from_si(Set.ctx().get(), Value)));
}

isl::pw_aff weft::addConstant(const isl::pw_aff &Function, int64_t Value) {
  if (Function.is_null())
    return Function;
  return Function.add_constant(
      isl::manage(isl_val_int_from_si(Function.ctx().get(), Value)));
}

isl::set weft::getNonNegativeSet(const isl::pw_aff &Function) {
  return isl::manage(isl_pw_aff_nonneg_set(Function.copy()));
}

isl::map weft::equateOuter(isl::map Map, unsigned Depth) {
  for (unsigned Dim = 0; Dim < Depth; ++Dim)
    Map = Map.equate(isl::dim::in, Dim, isl::dim::out, Dim);
  return Map;
}

isl::set weft::projectOnOuter(const isl::set &Set, unsigned Depth) {
  isl_size Dims = isl_set_dim(Set.get(), isl_dim_set);
  return Set.project_out(isl::dim::set, Depth, Dims - Depth);
}

unsigned weft::countPieces(const isl::set &Set) {
  return std::max(0, isl_set_n_basic_set(Set.get()));
}
