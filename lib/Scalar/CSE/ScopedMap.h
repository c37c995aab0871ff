//===- ScopedMap.h - A map whose changes can be undone --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_SCALAR_CSE_SCOPEDMAP_H
#define WEFT_LIB_SCALAR_CSE_SCOPEDMAP_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include <optional>
#include <utility>

namespace weft::cse {

/// Holds what is true in a subtree of the dominator tree.
template <typename KeyT, typename ValueT,
          typename InfoT = llvm::DenseMapInfo<KeyT>>
class ScopedMap {
public:
  bool empty() const { return Undo.empty(); }

  /// The result is valid until the next change.
  const ValueT *find(const KeyT &Key) const {
    auto Found = Map.find(Key);
    return Found == Map.end() ? nullptr : &Found->second;
  }

  void set(const KeyT &Key, const ValueT &Value) {
    auto [Slot, IsNew] = Map.try_emplace(Key, Value);
    if (IsNew)
      Undo.emplace_back(Key, std::nullopt);
    else
      Undo.emplace_back(Key, std::exchange(Slot->second, Value));
  }

  size_t getMark() const { return Undo.size(); }

  /// Undoes every change since getMark() returned \p Mark.
  void rollBack(size_t Mark) {
    for (; Undo.size() > Mark; Undo.pop_back()) {
      auto &[Key, Old] = Undo.back();
      if (Old)
        Map[Key] = *Old;
      else
        Map.erase(Key);
    }
  }

private:
  llvm::SmallDenseMap<KeyT, ValueT, 32, InfoT> Map;
  llvm::SmallVector<std::pair<KeyT, std::optional<ValueT>>, 32> Undo;
};

} // namespace weft::cse

#endif // WEFT_LIB_SCALAR_CSE_SCOPEDMAP_H
