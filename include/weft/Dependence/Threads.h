//===- Threads.h - Which loops threads may share ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Threads may *split* a loop that carries no dependence, not even that of a
/// reduction. They may run a loop as a *pipeline* if its body is one loop, and
/// no dependence runs backward in that one: a step of the inner loop then waits
/// only for the same step of the iteration before. In both cases:
///
///  1. a scalar that the loop writes lives within one of its iterations, so
///     that each thread can have its own; any other that it reads is a
///     register;
///  2. no call in it may depend on the thread that makes it;
///  3. no loop around it is shared, and it is no part of a block.
///
/// In a pipeline, moreover, the order of calls that set errno must not matter.
///
//===----------------------------------------------------------------------===//

#ifndef WEFT_DEPENDENCE_THREADS_H
#define WEFT_DEPENDENCE_THREADS_H

#include "weft/Dependence/Storage.h"

namespace weft {

/// Whether \p Scalar lives within one iteration of the last loop of \p Path.
bool isPrivate(const Dependences &Deps, unsigned Scalar, LoopPathRef Path);

/// A dependence between different iterations of \p Loop, inside \p Path.
const Dependence *findCarried(const Dependences &Deps, LoopPathRef Path,
                              const ScheduleLoop &Loop);

/// Whether a statement of \p Loop fails condition 2.
bool needsOwnThread(const Nest &N, const ScheduleLoop &Loop);

/// Whether threads may share \p Node, inside \p Path, in the way that it says.
bool canShare(const Dependences &Deps, const ScheduleNode &Node,
              LoopPathRef Path);

} // namespace weft

#endif // WEFT_DEPENDENCE_THREADS_H
