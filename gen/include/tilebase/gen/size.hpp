// An amount of memory as people write it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace tilebase {

// The bytes in "512M", "1.5G" or "8GB", in powers of 1000, or in "8GiB", in powers of 1024. Throws
// InputError, which starts with `name`. A bare number is refused, since programs differ on its
// unit.
std::uint64_t parse_size(std::string_view name, const std::string& text);

}  // namespace tilebase
