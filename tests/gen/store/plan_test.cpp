#include "tilebase/gen/store/plan.hpp"

#include "tilebase/gen/store/machine.hpp"
#include "tilebase/tests/support/catch.hpp"
#include "tilebase/tests/support/helpers.hpp"

namespace tilebase::test {

TEST_CASE("a job that does not fit is refused with the figures and what would", "[store]") {
  const auto refusal = [](Shape shape, Layout layout, Resources available) {
    return error_of<SystemError>([&] { require_room(shape, Rules::single, layout, available); });
  };
  CHECK(refusal({2, 7}, Layout::compact, {13e9, 6e9}).empty());
  CHECK(has(refusal({2, 7}, Layout::full, {24e9, 1e12}), "--layout compact would fit"));
  CHECK(has(refusal({2, 7}, Layout::compact, {24e9, 1e9}),
            "only 1 GB of disk is free; --count-only"));
  const std::string too_big = refusal({3, 5}, Layout::compact, {24e9, 1e12});
  CHECK(has(too_big, "needs 175 GB of memory and 82 GB of disk, and only 24 GB of memory"));
  CHECK(has(too_big, "2x7 would fit"));
  CHECK(has(refusal({100, 100}, Layout::compact, {24e9, 1e12}), "2x7 would fit"));
}

TEST_CASE("the disk that is planned is enough, and not far more", "[store]") {
  for (const Rules rules : all_rules) {
    for (const Layout layout : {Layout::full, Layout::compact}) {
      for (const Shape shape : {Shape{3, 3}, {2, 5}}) {
        const auto size =
            static_cast<double>(table_bytes(corner_puzzle(shape, rules), layout).size());
        CHECK(size <= resources_needed(shape, rules, layout).disk);
        CHECK(size >= resources_needed(shape, rules, layout).disk / 2);
      }
    }
  }
}

TEST_CASE("memory is limited by the tightest control group, less its cached files", "[store]") {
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
  }
  SECTION("version 1, where a container sees its own group as the root") {
    write_file(root / "proc/self/cgroup", "5:cpu:/other\n4:memory:/docker/abc\n");
    write_file(root / "sys/fs/cgroup/memory/memory.limit_in_bytes", "7000\n");
    write_file(root / "sys/fs/cgroup/memory/memory.usage_in_bytes", "1000\n");
    CHECK(available_memory(root.path()) == 6000);
  }
}

}  // namespace tilebase::test
