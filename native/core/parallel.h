#pragma once

#include <cstddef>
#include <functional>

namespace exovet {

// Calls body(task, worker) for each task in [0, tasks), on up to `threads` threads that take tasks in turn.
// `worker` is below `threads` and indexes per-thread scratch space. The first exception is rethrown to the caller.
void parallelFor(size_t tasks, int threads, const std::function<void(size_t task, int worker)>& body);

}  // namespace exovet
