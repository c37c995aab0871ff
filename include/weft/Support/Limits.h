//===- Limits.h - Bounds on the work for one nest -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Every limit counts things or operations, never time, so that the same input
/// gives the same output on any host.
///
//===----------------------------------------------------------------------===//

#ifndef WEFT_SUPPORT_LIMITS_H
#define WEFT_SUPPORT_LIMITS_H

#include <cstdint>

namespace weft::limits {

/// Tested before isl runs, because its counter sees only some of its work.
constexpr unsigned Depth = 8;
constexpr unsigned Loops = 48;
constexpr unsigned Instructions = 2000;
constexpr unsigned Statements = 96;
constexpr unsigned Arrays = 32;
constexpr unsigned Parameters = 24;

/// Operations and operands in all statements, each of which computes its own
/// copy of a value that they share.
constexpr unsigned Nodes = 3 * Instructions;

/// Neighbouring loops that are considered for fusion at once.
constexpr unsigned Neighbours = 8;

/// Pairs of arrays that one guard tests for overlap.
constexpr unsigned OverlapTests = 128;

/// Statements in the fast version, which repeats a statement for each piece of
/// its loop, as a multiple of those in the nest.
constexpr unsigned CodeGrowth = 12;

/// Operations for one nest, and for one function. An operation is an allocation
/// or a pivot of isl, or as much of the planner's work; some three million take
/// a second.
constexpr uint64_t OperationsPerNest = 1'500'000;
constexpr uint64_t OperationsPerFunction = 2'500'000;

/// What LLVM's later passes spend on each loop and each instruction that the
/// nest pass adds, in operations of the function's budget.
constexpr uint64_t OperationsPerNewLoop = 10'000;
constexpr uint64_t OperationsPerNewInstruction = 50;

/// Loops that all passes together may add to a function, or change in it. Past
/// CrowdedFunction other loops, the limit falls in proportion.
constexpr uint64_t ChangedLoops = 128;
constexpr uint64_t CrowdedFunction = 128;

/// Bytes of stack for expanded scalars, alignment included.
constexpr uint64_t StackBytes = 32 * 1024UL;

} // namespace weft::limits

#endif // WEFT_SUPPORT_LIMITS_H
