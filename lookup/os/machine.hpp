// The cores, memory and disk that this process could use, and where its program is.
#pragma once

#include <cstdint>
#include <filesystem>

namespace tilebase {

// The default number of threads: the cores that this process may run on, or fewer if an enclosing
// control group has a quota of processor time. The machine's cores and the quota are divided among
// `sharers` processes. It reads several files, so ask only once there is work to share.
int usable_cores(const std::filesystem::path& root = "/", int sharers = 1);

// The least of the machine's available memory, the room left in each enclosing control group, and
// the process's own limits. `root` is where /proc and /sys are. The first two are divided among
// `sharers` processes.
std::uint64_t available_memory(const std::filesystem::path& root = "/", int sharers = 1);

// Measured at the nearest folder that exists.
std::uint64_t available_disk(const std::filesystem::path& folder);

// The running program's file, with no links in its path; empty if the system does not say.
std::filesystem::path own_program();

}  // namespace tilebase
