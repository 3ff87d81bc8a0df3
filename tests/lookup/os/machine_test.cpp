#include "lookup/os/machine.hpp"

#include <sched.h>

#include <thread>

#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace tilebase::test {

TEST_CASE("the cores are limited by the tightest quota, rounded up", "[machine]") {
  const Scratch root;
  const int all = usable_cores(root.path());
  const auto cores_with = [&](const std::string& file, const std::string& content) {
    write_file(root / ("sys/fs/cgroup/" + file), content);
    return usable_cores(root.path());
  };
  SECTION("version 2") {
    write_file(root / "proc/self/cgroup", "0::/outer/inner\n");
    CHECK(cores_with("outer/inner/cpu.max", "max 100000\n") == all);
    CHECK(cores_with("outer/inner/cpu.max", "150000 100000\n") == std::min(all, 2));
    CHECK(usable_cores(root.path(), 2) == 1);
    CHECK(cores_with("outer/cpu.max", "20000 100000\n") == 1);
  }
  SECTION("version 1") {
    write_file(root / "proc/self/cgroup", "6:cpuset:/other\n5:cpu,cpuacct:/docker/abc\n");
    write_file(root / "sys/fs/cgroup/cpu/other/cpu.cfs_quota_us", "1000\n");
    write_file(root / "sys/fs/cgroup/cpu/other/cpu.cfs_period_us", "100000\n");
    write_file(root / "sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
    CHECK(cores_with("cpu/cpu.cfs_quota_us", "-1\n") == all);
    CHECK(cores_with("cpu/cpu.cfs_quota_us", "100000\n") == 1);
  }
}

#ifdef __linux__
TEST_CASE("a job bound to one core has one thread", "[machine]") {
  int threads = 0;
  std::thread([&] {
    cpu_set_t one{};
    CPU_SET(sched_getcpu(), &one);
    if (sched_setaffinity(0, sizeof one, &one) == 0) threads = Job().threads();
  }).join();
  CHECK(threads == 1);
}
#endif

TEST_CASE("memory is limited by the tightest control group, less its cached files", "[machine]") {
  const Scratch root;
  write_file(root / "proc/meminfo", "MemTotal: 9000 kB\nMemAvailable: 8000 kB\n");
  CHECK(available_memory(root.path()) == 8'192'000);
  SECTION("version 2") {
    write_file(root / "proc/self/cgroup", "0::/outer/inner\n");
    write_file(root / "sys/fs/cgroup/outer/inner/memory.max", "max\n");
    write_file(root / "sys/fs/cgroup/outer/memory.max", "5000\n");
    write_file(root / "sys/fs/cgroup/outer/memory.current", "3000\n");
    write_file(root / "sys/fs/cgroup/outer/memory.stat", "inactive_file 500\nactive_file 100\n");
    CHECK(available_memory(root.path()) == 2600);
    write_file(root / "sys/fs/cgroup/outer/memory.high", "4000\n");
    CHECK(available_memory(root.path()) == 1600);
    write_file(root / "sys/fs/cgroup/outer/inner/memory.high", "900\n");
    CHECK(available_memory(root.path()) == 900);
  }
  SECTION("version 1, where a container sees its own group as the root") {
    write_file(root / "proc/self/cgroup", "5:cpu:/other\n4:memory:/docker/abc\n");
    write_file(root / "sys/fs/cgroup/memory/memory.limit_in_bytes", "7000\n");
    write_file(root / "sys/fs/cgroup/memory/memory.usage_in_bytes", "1000\n");
    CHECK(available_memory(root.path()) == 6000);
  }
}

}  // namespace tilebase::test
