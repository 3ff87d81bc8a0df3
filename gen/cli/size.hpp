// An amount of memory on the command line.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace tilebase::cli {

// For into(): the bytes in "512M", "1.5G" or "8GB", in powers of 1000, or in "8GiB", in powers of
// 1024. Throws InputError, which names the option. A bare number is refused, since programs differ
// on its unit.
std::uint64_t as_size(std::string_view name, const std::string& text);

}  // namespace tilebase::cli
