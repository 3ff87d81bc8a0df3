// The parallel loop. Its threads end with it, so there is no pool for a fork to break.
#pragma once

#include <cstddef>
#include <functional>

namespace tilebase {

// So many threads, or one for each usable core if that is 0. Throws InputError if it is negative.
int threads_or_cores(int threads);

// Calls work(i) for each i below `count`, in rising order, on the caller's thread and others: up to
// threads_or_cores(threads) in all, and fewer if no more can be started. Once a call has thrown no
// other begins, and the exception with the lowest i comes out.
void parallel_for(std::size_t count, int threads, const std::function<void(std::size_t)>& work);

}  // namespace tilebase
