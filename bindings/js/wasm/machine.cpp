// In place of lookup/os/machine.cpp.
#include "lookup/os/machine.hpp"

#include <malloc.h>

namespace tilebase {

int usable_cores(const std::filesystem::path& /*root*/, int /*sharers*/) { return 1; }

std::uint64_t available_memory(const std::filesystem::path& /*root*/, int /*sharers*/) {
  constexpr std::uint64_t heap = std::uint64_t{2} << 30;  // as far as Emscripten lets it grow
  return heap - static_cast<std::size_t>(mallinfo().uordblks);
}

// Files are in JavaScript's memory, and a table is smaller than the sweep that made it.
std::uint64_t available_disk(const std::filesystem::path& /*folder*/) { return available_memory(); }

}  // namespace tilebase
