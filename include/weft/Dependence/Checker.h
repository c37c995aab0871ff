//===- Checker.h - The only judge of order --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_DEPENDENCE_CHECKER_H
#define WEFT_DEPENDENCE_CHECKER_H

#include "weft/Dependence/Storage.h"
#include <variant>

namespace weft {

struct Violation {
  enum KindType : uint8_t {
    /// A statement is missing or repeated, its loops are not its indices, a
    /// block has the wrong shape, or threads may not share a loop.
    Malformed,
    /// A dependence through Array is broken.
    Order,
    /// The scalar Array needs more room than the stack may give.
    Room
  };
  KindType Kind;
  unsigned Array = 0;
  const Dependence *Broken = nullptr;
};

/// A schedule that computes what the source does. Only check() makes one.
class CheckedSchedule {
public:
  /// Passes \p Order if:
  ///  1. it runs each instance of each statement once, and its blocks have the
  ///     shape that ScheduleLoop describes;
  ///  2. no loop runs a sink in an earlier iteration than its source, among the
  ///     pairs that the loops around it leave tied. For a loop over tiles this
  ///     is asked of the index itself, and every pair stays tied, which is
  ///     stricter than needed;
  ///  3. where tied pairs part ways, the source's side comes first;
  ///  4. the scalars fit in the limit on stack;
  ///  5. threads share only what Threads.h allows.
  static std::variant<CheckedSchedule, Violation> check(const Dependences &Deps,
                                                        Schedule Order);

  const Dependences &getDependences() const { return *Deps; }
  const Nest &getNest() const { return Deps->getNest(); }
  const Schedule &getOrder() const { return Order; }
  const ScalarStorage &getStorage(unsigned Array) const {
    return Storage[Array];
  }

private:
  CheckedSchedule(const Dependences &Deps, Schedule Order,
                  std::vector<ScalarStorage> Storage)
      : Deps(&Deps), Order(std::move(Order)), Storage(std::move(Storage)) {}

  const Dependences *Deps;
  Schedule Order;
  std::vector<ScalarStorage> Storage;
};

} // namespace weft

#endif // WEFT_DEPENDENCE_CHECKER_H
