//===- Report.h - The remarks of weft-licm --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Nothing here changes the IR or informs a decision.
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_SCALAR_LICM_REPORT_H
#define WEFT_LIB_SCALAR_LICM_REPORT_H

#include "Effects.h"
#include "weft/Support/Refusal.h"

namespace weft::licm {

void reportLoop(const llvm::Loop &L, llvm::StringRef Name,
                llvm::StringRef Message, const Context &C);
void reportMoved(llvm::Instruction &I, bool IsHoisted, const Context &C);
void reportPromoted(llvm::Instruction &Store, bool SinksStores,
                    const Context &C);
/// \p Freed are the accesses that leave the fast version.
void reportVersioned(const llvm::Loop &L,
                     llvm::ArrayRef<llvm::Instruction *> Freed,
                     unsigned MinTrips, const Context &C);
void reportNotVersioned(const llvm::Loop &L, const Refusal &Refused,
                        const Context &C);

/// \p Obstacle as a refusal: \p Why, unless it is a call or an ordered access.
Refusal blame(llvm::Instruction &Obstacle, Reason Why);

/// Says that \p Obstacle keeps \p Load in its loop.
void reportReload(llvm::Instruction &Load, llvm::Instruction &Obstacle,
                  const Context &C);
/// Explains each access to an invariant address that is still in \p L.
void reportLeftovers(llvm::Loop &L, const Context &C);

} // namespace weft::licm

#endif // WEFT_LIB_SCALAR_LICM_REPORT_H
