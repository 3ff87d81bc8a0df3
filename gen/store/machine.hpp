// How much memory and disk this process could still use.
#pragma once

#include <cstdint>
#include <filesystem>

namespace tilebase {

// The least of the machine's available memory, the room left in each enclosing control group, and
// the process's own limits. `root` is where /proc and /sys are. The first two are divided among
// `sharers` processes.
std::uint64_t available_memory(const std::filesystem::path& root = "/", int sharers = 1);

// Measured at the nearest folder that exists.
std::uint64_t available_disk(const std::filesystem::path& folder);

}  // namespace tilebase
