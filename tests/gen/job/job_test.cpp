#include "tilebase/gen/job.hpp"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "tests/support/catch.hpp"
#include "tilebase/lookup/error.hpp"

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

TEST_CASE("ranges cover the work once, and are made small enough for every thread", "[sweep]") {
  Job job({3});
  std::vector<std::atomic<int>> visits(100);
  std::atomic<int> ranges = 0;
  job.for_ranges(visits.size(), 1000, [&](std::uint64_t begin, std::uint64_t end) {
    ++ranges;
    while (begin < end) ++visits[begin++];
  });
  CHECK(ranges >= 3);
  CHECK(std::count(visits.begin(), visits.end(), 1) == 100);
}

TEST_CASE("what a piece of work throws comes out of its loop, and the job goes on", "[sweep]") {
  Job job({GENERATE(1, 3)});
  const auto fail_at_40 = [](std::uint64_t item, std::uint64_t) {
    if (item == 40) throw InputError("forty");
  };
  std::uint64_t used = 0;
  const auto use = [&](std::uint64_t, std::size_t) { ++used; };
  CHECK_THROWS_AS(job.for_ranges(100, 1, fail_at_40), InputError);
  CHECK_THROWS_AS(job.in_order(
                      100, [](std::uint64_t, std::size_t) {}, fail_at_40),
                  InputError);
  CHECK_THROWS_AS(job.in_order(100, fail_at_40, use), InputError);
  CHECK(std::exchange(used, 0) <= 40);
  job.in_order(40, fail_at_40, use);
  CHECK(used == 40);
}

}  // namespace tilebase::test
