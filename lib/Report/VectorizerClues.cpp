//===- VectorizerClues.cpp - Why LLVM left a loop scalar ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "VectorizerClues.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace weft;

namespace {

struct Known {
  /// A part of the remark's name.
  StringLiteral Name;
  Reason Why;
};

} // namespace

/// One obstacle draws several remarks: a call also makes the memory accesses
/// unknown, and a break the number of iterations. The root cause comes first.
constexpr Known Table[] = {

    {"ForceOnly", Reason::VectorDisabled},
    {"NonSimple", Reason::VolatileOrAtomic},
    {"CantVectorizeLibcall", Reason::VectorCall},
    {"CantVectorizeCall", Reason::VectorCall},
    {"EarlyExit", Reason::EarlyExit},
    {"PotentiallyFaulting", Reason::EarlyExit},
    {"Switch", Reason::ControlFlow},
    {"CFGNotUnderstood", Reason::ControlFlow},
    {"CantComputeNumberOfIterations", Reason::UnknownTripCount},
    {"Uncountable", Reason::UnknownTripCount},
    {"CantReorderFPOps", Reason::FloatSumOrder},
    {"NonReductionValueUsedOutsideLoop", Reason::VectorRecurrence},
    {"UnsafeDep", Reason::VectorDependence},
    {"CantIdentifyArrayBounds", Reason::VectorOverlap},
    {"CantCheckMemDepsAtRunTime", Reason::VectorOverlap},
    {"CantReorderMemOps", Reason::VectorOverlap},
    {"OptForSize", Reason::OptimizingForSize},
    {"VectorizationNotBeneficial", Reason::VectorNoGain},
    // Also said of a loop on the same line that is vectorized already.
    {"Disabled", Reason::VectorDisabled},
};

void VectorizerClues::add(const remarks::Remark &Record) {
  StringRef Name = Record.RemarkName;
  if (!Record.Loc || Record.RemarkType == remarks::Type::Passed ||
      Name == "MissedDetails" || Name.starts_with("Interleav"))
    return;
  std::string Text = Record.getArgsAsMsg();
  Clue New{
      size_t(find_if(Table,
                     [&](const Known &K) { return Name.contains(K.Name); }) -
             Table),
      {}};
  if (New.Rank == std::size(Table) || StringRef(Text).contains("errno")) {
    StringRef Message = StringRef(Text).split('\n').first;
    Message.consume_front("loop not vectorized: ");
    New.Message = Message.str();
  }
  Clue &Kept =
      Clues[Record.FunctionName]
          .try_emplace(
              {Record.Loc->SourceFilePath.str(), Record.Loc->SourceLine}, New)
          .first->second;
  if (New.Rank < Kept.Rank)
    Kept = New;
}

Refusal VectorizerClues::explain(const remarks::Remark &Loop) const {
  auto Own = Clues.find(Loop.FunctionName);
  const Clue *Best = nullptr;
  StringRef Callee;
  for (const remarks::Argument &Each : Loop.Args) {
    if (Each.Key == "Callee")
      Callee = Each.Val;
    if (Each.Key != "Lines" || Own == Clues.end())
      continue;
    auto [Numbers, File] = Each.Val.split(':');
    for (StringRef Number : split(Numbers, ',')) {
      unsigned Line = 0;
      to_integer(Number, Line);
      auto Found = Own->second.find({File.str(), Line});
      if (Found != Own->second.end() &&
          (!Best || Found->second.Rank < Best->Rank))
        Best = &Found->second;
    }
  }
  if (!Best)
    return Callee.empty()
               ? Refusal(Reason::VectorRefused,
                         "it recorded no reason, as under -fno-vectorize")
               : Refusal(Reason::VectorCall, Callee.str());
  if (Best->Rank == std::size(Table))
    return {Reason::VectorRefused, Best->Message};
  Reason Why = Table[Best->Rank].Why;
  if (Why == Reason::VectorCall)
    return {Best->Message.empty() ? Why : Reason::VectorMathCall,
            Callee.empty() ? "a call" : Callee.str()};
  return {Why, "a floating-point sum"};
}
