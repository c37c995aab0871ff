//===- Meter.h - The arithmetic that isl does not count -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_MODEL_METER_H
#define WEFT_LIB_MODEL_METER_H

#include <cstdint>

struct isl_ctx;

namespace weft {

/// While it is the newest on its thread, counts isl's arithmetic, and makes
/// \p Context fail once that has taken as long as \p MaxOperations do.
class Meter {
public:
  Meter(isl_ctx *Context, uint64_t MaxOperations);
  ~Meter();
  Meter(const Meter &) = delete;
  Meter &operator=(const Meter &) = delete;

  uint64_t getOperations() const;

  /// In products of small numbers.
  static void count(uint64_t Work);

private:
  isl_ctx *Context;
  uint64_t Spent = 0, Limit;
  Meter *Older;
};

} // namespace weft

#endif // WEFT_LIB_MODEL_METER_H
