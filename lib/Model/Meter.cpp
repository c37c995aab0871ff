//===- Meter.cpp - The arithmetic that isl does not count -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// To isl a pivot is one operation, however large the tableau and however long
/// its numbers. So the linker's --wrap sends isl's calls of its own routines
/// for rows and long numbers through here; lib/CMakeLists.txt lists them.
///
//===----------------------------------------------------------------------===//

#include "Meter.h"
#include "isl/ctx.h"

using namespace weft;

constexpr uint64_t WorkPerOperation = 16;
/// What a long number costs, with the allocations for its product or quotient.
constexpr uint64_t WorkPerProduct = 24, WorkPerDivisorBit = 3;

static thread_local Meter *Newest;

Meter::Meter(isl_ctx *Context, uint64_t MaxOperations)
    : Context(Context), Limit(MaxOperations * WorkPerOperation), Older(Newest) {
  Newest = this;
}

Meter::~Meter() {
  Meter **Link = &Newest;
  while (*Link != this)
    Link = &(*Link)->Older;
  *Link = Older;
}

uint64_t Meter::getOperations() const { return Spent / WorkPerOperation; }

void Meter::count(uint64_t Work) {
  Meter *Own = Newest;
  if (!Own)
    return;
  Own->Spent += Work;
  if (Own->Spent > Own->Limit)
    isl_ctx_abort(Own->Context);
}

// A number is passed by its address, and so is a row of them.
#define WEFT_WRAP(Result, Name, Symbol, Parameters, Arguments, Work)           \
  extern "C" Result real##Name Parameters __asm__("__real_" #Symbol);          \
  extern "C" Result wrap##Name Parameters __asm__("__wrap_" #Symbol);          \
  Result wrap##Name Parameters {                                               \
    Meter::count(Work);                                                        \
    return real##Name Arguments;                                               \
  }

extern "C" int countBits(void *Number) __asm__("mp_int_count_bits");

WEFT_WRAP(void, Normalize, isl_seq_normalize,
          (isl_ctx * Context, void *Row, unsigned Length),
          (Context, Row, Length), 2 * uint64_t(Length))
WEFT_WRAP(void, Combine, isl_seq_combine,
          (void *To, void *M, void *A, void *N, void *B, unsigned Length),
          (To, M, A, N, B, Length), Length)
WEFT_WRAP(void, InnerProduct, isl_seq_inner_product,
          (void *A, void *B, unsigned Length, void *To), (A, B, Length, To),
          Length)
WEFT_WRAP(int, Product, mp_int_mul, (void *A, void *B, void *To), (A, B, To),
          WorkPerProduct)
WEFT_WRAP(int, Divisor, mp_int_gcd, (void *A, void *B, void *To), (A, B, To),
          WorkPerDivisorBit *(countBits(A) + countBits(B)))
