#include "tilebase/gen/size.hpp"

#include <cmath>

#include "lookup/text/characters.hpp"
#include "lookup/text/numbers.hpp"
#include "tilebase/lookup/error.hpp"

namespace tilebase {

std::uint64_t parse_size(std::string_view name, const std::string& text) {
  constexpr std::string_view prefixes = "bkmgt";
  const std::string lower = lower_case(text);
  const std::size_t unit = lower.find_first_of(prefixes);
  if (unit != std::string::npos) {
    const std::string rest = lower.substr(unit + 1);
    const auto power = static_cast<double>(prefixes.find(lower[unit]));
    const double bytes =
        parse_real(lower.substr(0, unit)).value_or(0) * std::pow(rest == "ib" ? 1024 : 1000, power);
    if (bytes >= 1 && bytes < 1e18 && (rest.empty() || (power > 0 && is_one_of(rest, {"b", "ib"}))))
      return std::llrint(bytes);
  }
  throw InputError(std::string(name) + " takes a size with its unit, such as 512M or 8G, not " +
                   excerpt(text));
}

}  // namespace tilebase
