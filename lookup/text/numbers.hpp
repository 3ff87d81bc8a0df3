// Numbers as people read and type them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tilebase {

// "181,440"
std::string with_commas(std::uint64_t number);

// "1 move", "4 moves"
std::string counted(std::uint64_t number, std::string_view noun);

// "5.8 GB", in powers of 1000.
std::string in_units(double bytes);

// Decimal digits and nothing else.
std::optional<std::uint64_t> parse_number(std::string_view text);

// A finite number, perhaps with a sign, decimals or an exponent, and nothing else.
std::optional<double> parse_real(std::string_view text);

}  // namespace tilebase
