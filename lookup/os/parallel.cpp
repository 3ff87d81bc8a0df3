#include "lookup/os/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <system_error>
#include <vector>

#include "lookup/os/machine.hpp"
#include "lookup/os/thread.hpp"
#include "tilebase/lookup/error.hpp"

namespace tilebase {

int threads_or_cores(int threads) {
  if (threads < 0) throw InputError("the number of threads must be 1 or more, or 0 for one a core");
  if (threads > 0) return threads;
  // A static that is initialised by a call has a hidden lock, which a fork could leave held.
  static constinit std::atomic<int> cores = 0;
  if (cores == 0) cores = usable_cores();
  return cores;
}

void parallel_for(std::size_t count, int threads, const std::function<void(std::size_t)>& work) {
  const std::size_t wanted =
      count <= 1 && threads == 0 ? 1 : std::min<std::size_t>(count, threads_or_cores(threads));
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;  // guards the two below
  std::size_t first_failed = count;
  std::exception_ptr failure;
  const auto take_part = [&] {
    for (std::size_t at = next++; at < count; at = next++) {
      try {
        work(at);
      } catch (...) {
        next = count;
        const std::lock_guard lock(mutex);
        if (at > first_failed) return;
        first_failed = at;
        failure = std::current_exception();
      }
    }
  };
  std::vector<JoiningThread> others;
  try {
    while (others.size() + 1 < wanted) others.emplace_back(take_part);
  } catch (
      const std::system_error&) {  // NOLINT(bugprone-empty-catch): those that started do it all
  }
  take_part();
  others.clear();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace tilebase
