//===- VariableUses.h - Where the address of a variable goes --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_PROGRAM_ROUNDING_VARIABLEUSES_H
#define WEFT_LIB_PROGRAM_ROUNDING_VARIABLEUSES_H

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Instructions.h"
#include <optional>

namespace weft {

/// The function with a body that \p V calls, or null. A constructor is often
/// called by an alias.
llvm::Function *getDefinedCallee(llvm::Value &V);

/// The calls of \p F, but for those in twins.
llvm::SmallVector<llvm::CallBase *> getCallsOf(llvm::Function &F);

/// Whether \p V is a global, an alloca or the result of an allocation.
bool isVariable(const llvm::Value &V);

/// Whether \p Global starts with numbers: is no string literal, no variable of
/// zeros and no table of pointers.
bool holdsNumbers(const llvm::GlobalVariable &Global);

/// Whether \p Pointer leads, in each call of its function, into an object that
/// passes \p Test, or into one that comes from outside the module.
bool leadsInto(llvm::Value *Pointer, bool (*Test)(const llvm::Value &),
               unsigned Depth = 4);

/// The uses of such a variable that a link may come to see as such: also
/// in the functions that it is passed to, and behind a pointer to it that is
/// kept in another variable.
class VariableUses {
public:
  /// Nothing if it varies.
  using Offset = std::optional<int64_t>;
  struct Access {
    Offset At;
    /// If not, the address was read from memory and may be another.
    bool IsSure;
  };

  explicit VariableUses(llvm::Value &Variable, bool FollowsMemory = true);

  /// Loads, stores, fills and copies.
  llvm::MapVector<llvm::Instruction *, Access> Accesses;
  /// The functions that are passed the address, or do more with it than that.
  llvm::SetVector<llvm::Function *> Holders;
  /// Whether the address also goes where it is not followed.
  bool Escapes = false;
  /// Whether it is passed in an indirect call, and whether it is stored.
  bool IsCalledOn = false, IsKept = false;

  size_t size() const { return Offsets.size() + Accesses.size(); }

private:
  void reach(llvm::Value *Pointer, Offset At);
  void drain();
  void visit(llvm::Use &U, Offset At);
  void visitCall(llvm::CallBase &Call, llvm::Use &U, Offset At);

  const llvm::DataLayout &DL;
  llvm::DenseMap<llvm::Value *, Offset> Offsets;
  llvm::SmallVector<llvm::Value *> Work;
  /// The variables in which the address is stored.
  llvm::SetVector<llvm::Value *> Keepers;
  bool IsSure = true;
};

} // namespace weft

#endif // WEFT_LIB_PROGRAM_ROUNDING_VARIABLEUSES_H
