#include "lookup/os/machine.hpp"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#include <sys/sysctl.h>
#endif

#include <algorithm>
#include <array>
#include <climits>
#include <fstream>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

namespace tilebase {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

// The number after `key` in a file of words; with no key, the file's first word.
std::optional<std::uint64_t> number_in(const fs::path& path, std::string_view key = {}) {
  std::ifstream file(path);
  for (std::string word; word != key && file >> word;) {
  }
  std::uint64_t number = 0;
  if (file >> number) return number;
  return std::nullopt;
}

std::uint64_t left_of(std::uint64_t limit, std::uint64_t used) {
  return limit - std::min(limit, used);
}

struct Group {
  fs::path folder;
  bool is_version_1;
};

// The process's own control groups that may have this controller, and all that enclose them.
std::vector<Group> groups_of(const fs::path& root, const std::string& controller) {
  std::vector<Group> groups;
  std::ifstream lines(root / "proc/self/cgroup");
  for (std::string line; std::getline(lines, line);) {  // number:controllers:path
    const std::size_t first = line.find(':');
    const std::size_t second = line.find(':', first + 1);
    if (second == std::string::npos) continue;
    const std::string controllers = "," + line.substr(first + 1, second - first - 1) + ",";
    const bool is_version_1 = second > first + 1;
    if (is_version_1 && controllers.find("," + controller + ",") == std::string::npos) continue;
    const fs::path mount = root / "sys/fs/cgroup" / (is_version_1 ? controller : "");
    for (fs::path group = fs::path(line.substr(second + 1)).relative_path();;
         group = group.parent_path()) {
      groups.push_back({mount / group, is_version_1});
      if (group.empty()) break;
    }
  }
  return groups;
}

// Past memory.high nothing is killed, but the group is throttled to a crawl.
std::uint64_t room_in(const Group& group) {
  const auto number = [&](const char* name) { return number_in(group.folder / name); };
  const std::uint64_t limit = group.is_version_1
                                  ? number("memory.limit_in_bytes").value_or(unlimited)
                                  : std::min(number("memory.max").value_or(unlimited),
                                             number("memory.high").value_or(unlimited));
  if (limit == unlimited) return unlimited;
  std::uint64_t used =
      number(group.is_version_1 ? "memory.usage_in_bytes" : "memory.current").value_or(0);
  // The usage includes cached files, which the kernel drops before it refuses memory.
  for (const std::string cache : {"active_file", "inactive_file"}) {
    const std::string key = group.is_version_1 ? "total_" + cache : cache;
    used = left_of(used, number_in(group.folder / "memory.stat", key).value_or(0));
  }
  return left_of(limit, used);
}

// The quota, rounded up to whole cores. A group with none has "max" or -1.
std::uint64_t cores_in(const Group& group) {
  std::int64_t quota = 0;
  std::int64_t period = 0;
  if (group.is_version_1) {
    std::ifstream(group.folder / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group.folder / "cpu.cfs_period_us") >> period;
  } else {
    std::ifstream(group.folder / "cpu.max") >> quota >> period;
  }
  return quota > 0 && period > 0 ? (quota - 1) / period + 1 : unlimited;
}

std::uint64_t cores_in_affinity() {
#ifdef CPU_COUNT_S
  std::array<cpu_set_t, 8> sets{};  // one holds 1,024 cores, and a kernel may have more
  if (sched_getaffinity(0, sizeof sets, sets.data()) == 0) {
    return CPU_COUNT_S(sizeof sets, sets.data());
  }
#endif
  return unlimited;
}

std::uint64_t available_on_machine(const fs::path& root) {
  if (const auto kib = number_in(root / "proc/meminfo", "MemAvailable:")) return *kib * 1024;
  const auto installed =
      static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
#ifdef __APPLE__
  int percent = 0;
  std::size_t size = sizeof percent;
  if (sysctlbyname("kern.memorystatus_level", &percent, &size, nullptr, 0) == 0 && percent > 0) {
    return installed / 100 * percent;
  }
#endif
  return installed;
}

}  // namespace

int usable_cores(const fs::path& root, int sharers) {
  std::uint64_t cores = std::thread::hardware_concurrency();
  for (const Group& group : groups_of(root, "cpu")) cores = std::min(cores, cores_in(group));
  return std::max(1, static_cast<int>(std::min(cores / sharers, cores_in_affinity())));
}

std::uint64_t available_memory(const fs::path& root, int sharers) {
  std::uint64_t room = available_on_machine(root);
  for (const Group& group : groups_of(root, "memory")) room = std::min(room, room_in(group));
  room /= sharers;

  const auto apply_limit = [&](auto resource, std::string_view usage_key) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return;
    const std::uint64_t used = number_in(root / "proc/self/status", usage_key).value_or(0) * 1024;
    room = std::min(room, left_of(limit.rlim_cur, used));
  };
  apply_limit(RLIMIT_AS, "VmSize:");
  apply_limit(RLIMIT_DATA, "VmData:");
  return room;
}

std::uint64_t available_disk(const fs::path& folder) {
  std::error_code error;
  for (fs::path place = fs::absolute(folder, error);; place = place.parent_path()) {
    const fs::space_info space = fs::space(place, error);
    if (!error) return space.available;
    if (!place.has_relative_path()) return unlimited;
  }
}

fs::path own_program() {
  std::error_code absent;
#ifdef __APPLE__
  std::array<char, PATH_MAX> path{};
  auto size = static_cast<std::uint32_t>(path.size());
  return _NSGetExecutablePath(path.data(), &size) == 0 ? fs::canonical(path.data(), absent) : "";
#else
  return fs::read_symlink("/proc/self/exe", absent);
#endif
}

}  // namespace tilebase
