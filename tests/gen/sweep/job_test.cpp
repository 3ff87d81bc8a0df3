#include "tilebase/gen/job.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>

#include "tests/support/catch.hpp"

namespace tilebase::test {

TEST_CASE("every thread of a job takes work, however long it has been idle", "[sweep]") {
  const int threads = GENERATE(2, 5);
  Job job({threads});
  for (int loop = 0; loop < 3; ++loop) {
    std::mutex mutex;
    std::condition_variable changed;
    int arrived = 0;
    int met = 0;
    job.for_ranges(threads, 1, [&](std::uint64_t, std::uint64_t) {
      std::unique_lock lock(mutex);
      ++arrived;
      changed.notify_all();
      if (changed.wait_for(lock, std::chrono::minutes(1), [&] { return arrived == threads; }))
        ++met;
    });
    REQUIRE(met == threads);
    std::this_thread::sleep_for(std::chrono::milliseconds(20));  // for the others to fall asleep
  }
}

}  // namespace tilebase::test
