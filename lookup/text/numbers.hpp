// Numbers as people read and type them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tilebase {

// "181,440"
std::string with_commas(std::uint64_t number);

// "518,918,400", or "4.2e+18" for a number that a double does not hold exactly.
std::string in_figures(double count);

// "1 move", "4 moves"
std::string counted(std::uint64_t number, std::string_view noun);

// "5.8 GB", in powers of 1000.
std::string in_units(double bytes);

// "13.25%", and "<0.01%" or ">99.99%" where rounding would say none or all.
std::string in_percent(double share);

std::string with_decimals(double number, int decimals);

// Decimal digits and nothing else.
std::optional<std::uint64_t> parse_number(std::string_view text);

// A finite number, perhaps with a sign, decimals or an exponent, and nothing else.
std::optional<double> parse_real(std::string_view text);

}  // namespace tilebase
