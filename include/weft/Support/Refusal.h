//===- Refusal.h - A reason to leave code alone ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_SUPPORT_REFUSAL_H
#define WEFT_SUPPORT_REFUSAL_H

#include "llvm/ADT/StringRef.h"
#include "llvm/IR/DebugLoc.h"
#include <cstdint>
#include <string>
#include <utility>
#include <variant>

namespace weft {

enum class Reason : uint8_t {
#define WEFT_REASON(Name, Code, Cause, Fix, ...) Name,
#include "weft/Support/Reasons.def"
};

/// The fix of a reason that is no fault of the code.
constexpr llvm::StringLiteral NoFixNeeded = "nothing needs to change";

struct ReasonText {
  llvm::StringRef Code;
  llvm::StringRef Cause;
  llvm::StringRef Fix;
};

const ReasonText &getReasonText(Reason Why);

struct Refusal {
  Refusal(Reason Why, std::string Subject = {},
          const llvm::DebugLoc &Where = {});

  /// The cause, with the subject filled in.
  std::string getCause() const;

  Reason Why;
  std::string Subject;
  /// The construct in the way, if it is not the nest as a whole.
  llvm::DebugLoc Where;
};

/// A value, or the reason why there is none.
template <typename T> class [[nodiscard]] OrRefusal {
public:
  OrRefusal(T Value) : State(std::move(Value)) {}
  OrRefusal(Refusal Refused) : State(std::move(Refused)) {}

  explicit operator bool() const { return State.index() == 0; }
  T &operator*() { return std::get<T>(State); }
  T *operator->() { return &**this; }
  const Refusal &getRefusal() const { return std::get<Refusal>(State); }

private:
  std::variant<T, Refusal> State;
};

} // namespace weft

#endif // WEFT_SUPPORT_REFUSAL_H
