//===- Isl.h - The isl context and its budget -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// After an error, such as a spent budget, isl yields null objects. They flow
/// through later operations; a phase tests IslContext::hasFailed() at its end.
/// Ask questions through the predicates below: isl::boolean aborts on an error,
/// whereas these answer "not proved".
///
//===----------------------------------------------------------------------===//

#ifndef WEFT_MODEL_ISL_H
#define WEFT_MODEL_ISL_H

#include "isl/isl-noexceptions.h"
#include <cstdint>
#include <memory>
#include <optional>

namespace weft {

class Meter;

/// Must outlive every isl object made in it. Under -weft-verify, one that is
/// left stops the compiler, unless the context has failed.
class IslContext {
public:
  explicit IslContext(uint64_t MaxOperations);
  ~IslContext();
  IslContext(const IslContext &) = delete;
  IslContext &operator=(const IslContext &) = delete;

  isl_ctx *get() const { return Context; }
  bool hasFailed() const;
  /// Spends budget on work outside isl, which may make the context fail.
  void charge(uint64_t Operations);
  bool isHalfSpent() { return getOperationsSpent() > MaxOperations / 2; }

  /// To within a few. If its arithmetic has taken longer, the worth of that.
  uint64_t getOperationsSpent();

private:
  isl_ctx *Context;
  uint64_t MaxOperations;
  std::unique_ptr<Meter> Arithmetic;
};

bool isEmpty(const isl::set &Set);
bool isEmpty(const isl::map &Map);
bool isSubset(const isl::set &Part, const isl::set &Whole);
/// Whether the two are written alike, which is cheap to tell.
bool isPlainlyEqual(const isl::set &A, const isl::set &B);

/// Nothing for an infinite, fractional, huge or null value.
std::optional<int64_t> toInteger(const isl::val &Value);

/// The least or greatest value of \p Function on \p Set, over all parameters.
std::optional<int64_t> getMinimum(const isl::set &Set,
                                  const isl::aff &Function);
std::optional<int64_t> getMaximum(const isl::set &Set,
                                  const isl::aff &Function);

/// \p Set as one polyhedron, if it is one and is not empty.
std::optional<isl::basic_set> getConvex(const isl::set &Set);

/// The part of \p Set in which one parameter or index is \p Value.
isl::set fix(const isl::set &Set, isl_dim_type Kind, unsigned Position,
             int64_t Value);

isl::pw_aff addConstant(const isl::pw_aff &Function, int64_t Value);

/// Where \p Function is zero or more.
isl::set getNonNegativeSet(const isl::pw_aff &Function);

/// The pairs of \p Map whose first \p Depth indices agree.
isl::map equateOuter(isl::map Map, unsigned Depth);

/// The first \p Depth dimensions of \p Set.
isl::set projectOnOuter(const isl::set &Set, unsigned Depth);

unsigned countPieces(const isl::set &Set);

} // namespace weft

#endif // WEFT_MODEL_ISL_H
