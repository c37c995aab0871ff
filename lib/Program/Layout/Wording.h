//===- Wording.h - The use that keeps a layout, in words --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_PROGRAM_LAYOUT_WORDING_H
#define WEFT_LIB_PROGRAM_LAYOUT_WORDING_H

#include "Objects.h"
#include "weft/Support/Refusal.h"

namespace weft::layout {

/// Blames \p User, as "a read" or "a call to 'memcpy'".
Refusal refuse(Reason Why, llvm::Instruction &User);

Refusal explainEscape(const Object &Lost);
/// For a pointer from outside, made by \p Origin.
Refusal explainOrigin(llvm::Value &Origin);
/// For the site of an object that cannot be given a new size or layout.
Refusal explainStorage(llvm::Value &Site);
/// For a \p Pointer into the middle of an array, which \p User goes through.
Refusal explainElementAddress(llvm::Value &Pointer, llvm::Instruction &User);

} // namespace weft::layout

#endif // WEFT_LIB_PROGRAM_LAYOUT_WORDING_H
