//===- Steps.h - Steps on a schedule --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A step only rearranges a tree. Whether the result is legal is for the
/// checker to say.
///
//===----------------------------------------------------------------------===//

#ifndef WEFT_TRANSFORM_STEPS_H
#define WEFT_TRANSFORM_STEPS_H

#include "weft/Model/Schedule.h"

namespace weft {

/// \p Node and the loops below it that are each the whole body of the last.
LoopPath getBand(const ScheduleNode &Node);

/// Moves the loop at \p Position of the band of \p Node to the outside.
ScheduleNode interchange(ScheduleNode Node, unsigned Position);

/// What is inside the loop over \p Dim, once that is the outermost of \p Chain,
/// a perfect nest around one statement.
ScheduleNode removeLoop(const ScheduleNode &Chain, unsigned Dim);

/// Gives each statement a copy of its loops, in the order of \p Nodes.
Schedule distribute(const Schedule &Nodes);

/// One loop that runs the body of \p First and then that of \p Second. Both
/// must have the same tile size.
ScheduleNode fuse(ScheduleNode First, ScheduleNode Second);

/// Puts a loop over tiles around \p Node for each loop of its band whose entry
/// in \p Sizes is not zero.
ScheduleNode tile(ScheduleNode Node, llvm::ArrayRef<unsigned> Sizes);

} // namespace weft

#endif // WEFT_TRANSFORM_STEPS_H
