#include "lookup/text/numbers.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <array>
#include <charconv>
#include <cmath>

namespace tilebase {

std::string with_commas(std::uint64_t number) {
  std::string text = std::to_string(number);
  for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, 1, ',');
  return text;
}

std::string in_figures(double count) {
  if (std::isinf(count)) return "countless";
  return count < 1e15 ? with_commas(std::llrint(count)) : fmt::format("{:.1e}", count);
}

std::string counted(std::uint64_t number, std::string_view noun) {
  return with_commas(number) + " " + std::string(noun) + (number == 1 ? "" : "s");
}

std::string in_units(double bytes) {
  constexpr std::array<std::string_view, 7> units{"bytes", "KB", "MB", "GB", "TB", "PB", "EB"};
  if (!std::isfinite(bytes)) return "more than 1e300 bytes";
  double scaled = bytes;
  for (const std::string_view unit : units) {
    if (scaled < 999.5) return fmt::format("{:.3g} {}", scaled, unit);
    scaled /= 1000;
  }
  return fmt::format("{:.1e} bytes", bytes);
}

std::string in_percent(double share) {
  if (share > 0 && share < 0.00005) return "<0.01%";
  if (share < 1 && share >= 0.99995) return ">99.99%";
  return with_decimals(100 * share, 2) + "%";
}

std::string with_decimals(double number, int decimals) {
  return fmt::format("{:.{}f}", number, decimals);
}

std::optional<std::uint64_t> parse_number(std::string_view text) {
  std::uint64_t number = 0;
  const char* end = text.data() + text.size();
  const std::from_chars_result result = std::from_chars(text.data(), end, number);
  if (result.ec != std::errc() || result.ptr != end) return std::nullopt;
  return number;
}

std::optional<double> parse_real(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double number = 0;
  const char* end = text.data() + text.size();
  const fast_float::from_chars_result result = fast_float::from_chars(text.data(), end, number);
  if (result.ec != std::errc() || result.ptr != end || !std::isfinite(number)) return std::nullopt;
  return number;
}

}  // namespace tilebase
