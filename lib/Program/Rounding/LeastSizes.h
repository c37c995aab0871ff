//===- LeastSizes.h - How small a link may find a size --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_PROGRAM_ROUNDING_LEASTSIZES_H
#define WEFT_LIB_PROGRAM_ROUNDING_LEASTSIZES_H

#include "ConstantFlow.h"

namespace weft {

class LeastSizes {
public:
  LeastSizes(llvm::ArrayRef<llvm::Function *> Functions, ConstantFlow &Flow);

  /// A lower bound on the constant that the size \p V may become. It is
  /// infinite if \p V is data, and zero if its sources are not known.
  double get(llvm::Value *V);

private:
  double search(llvm::Value *V);
  llvm::SmallVector<llvm::Value *> getSources(llvm::Value *V) const;

  ConstantFlow &Flow;
  /// What is stored to each field of a struct, by its type and offset.
  llvm::DenseMap<std::pair<llvm::Type *, int64_t>,
                 llvm::SmallVector<llvm::Value *, 2>>
      Stored;
  unsigned StepsLeft = 0;
};

} // namespace weft

#endif // WEFT_LIB_PROGRAM_ROUNDING_LEASTSIZES_H
