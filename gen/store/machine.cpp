#include "tilebase/gen/store/machine.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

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

struct GroupFiles {
  const char* mount;
  const char* limit;
  const char* usage;
  const char* stat_prefix;
};

constexpr GroupFiles version_1{"sys/fs/cgroup/memory", "memory.limit_in_bytes",
                               "memory.usage_in_bytes", "total_"};
constexpr GroupFiles version_2{"sys/fs/cgroup", "memory.max", "memory.current", ""};

// A group's usage includes cached files, which the kernel drops before it refuses memory.
std::uint64_t room_in_groups(const fs::path& root, const GroupFiles& files, fs::path group) {
  std::uint64_t room = unlimited;
  for (group = group.relative_path();; group = group.parent_path()) {
    const fs::path folder = root / files.mount / group;
    if (const auto limit = number_in(folder / files.limit)) {
      std::uint64_t used = number_in(folder / files.usage).value_or(0);
      for (const char* cache : {"active_file", "inactive_file"}) {
        const std::string key = std::string(files.stat_prefix) + cache;
        used = left_of(used, number_in(folder / "memory.stat", key).value_or(0));
      }
      room = std::min(room, left_of(*limit, used));
    }
    if (group.empty()) return room;
  }
}

}  // namespace

std::uint64_t available_memory(const fs::path& root, int sharers) {
  const auto installed =
      static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  std::uint64_t room =
      number_in(root / "proc/meminfo", "MemAvailable:").value_or(installed / 1024) * 1024;

  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {  // number:controllers:path
    const std::size_t first = line.find(':');
    const std::size_t second = line.find(':', first + 1);
    if (second == std::string::npos) continue;
    const std::string controllers = line.substr(first + 1, second - first - 1);
    if (!controllers.empty() && controllers.find("memory") == std::string::npos) continue;
    const GroupFiles& files = controllers.empty() ? version_2 : version_1;
    room = std::min(room, room_in_groups(root, files, line.substr(second + 1)));
  }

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

}  // namespace tilebase
