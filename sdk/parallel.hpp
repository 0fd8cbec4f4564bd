#pragma once

#include <cstddef>
#include <functional>

namespace tenon {

/// The CPUs that this process may use.
int allowed_cpus();

/// Calls `work(0)` to `work(count - 1)` on at most `threads` threads, this one included. After an
/// exception no further call starts, and the first is thrown again once the others have ended.
void parallel_for(std::size_t count, int threads, const std::function<void(std::size_t)>& work);

}  // namespace tenon
