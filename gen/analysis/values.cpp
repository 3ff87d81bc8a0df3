#include "tilebase/gen/analysis/values.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <optional>
#include <string>
#include <utility>

#include "tilebase/gen/store/machine.hpp"
#include "tilebase/lookup/puzzle/error.hpp"
#include "tilebase/lookup/text/characters.hpp"
#include "tilebase/lookup/text/numbers.hpp"

namespace tilebase {
namespace {

constexpr std::uint64_t max_heading_lines = 20;
constexpr std::string_view remedy =
    "give one number a line, in the order of `tilebase-stats export --format boards`";

std::optional<double> number_in(std::string_view text) {
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(number)) {
    return std::nullopt;
  }
  return number;
}

// Without what a spreadsheet puts around the one cell of a row.
std::string cell_of(std::string_view line) {
  const std::string plain = folded(line);
  std::string_view text = trimmed(plain);
  while (text.ends_with(',') || text.ends_with(';') || text.ends_with("\"\"")) {
    text = trimmed(text.substr(0, text.size() - (text.back() == '"' ? 2 : 1)));
  }
  if (text.size() >= 2 && text.front() == '"' && text.back() == '"') {
    text = trimmed(text.substr(1, text.size() - 2));
  }
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  return std::string(text);
}

std::string fault_of(const Line& line, const std::string& cell) {
  if (line.too_long)
    return fmt::format("line {} is too long for a number; {}", line.number, remedy);
  if (cell.empty()) return fmt::format("line {} has no value; {}", line.number, remedy);
  return fmt::format("line {}: {} is not a number; {}", line.number, excerpt(cell),
                     cell.find(',') == std::string::npos
                         ? remedy
                         : "give one number a line, with a point for decimals and no commas");
}

}  // namespace

std::vector<double> room_for_values(std::uint64_t states) {
  const auto needed = static_cast<double>(states * sizeof(double));
  if (const auto available = static_cast<double>(available_memory()); needed > available) {
    throw SystemError(fmt::format("the values need {} of memory, and only {} is free; free some",
                                  in_units(needed), in_units(available)));
  }
  std::vector<double> values;
  values.reserve(states);
  return values;
}

std::vector<double> read_values(ByteStream stream, std::uint64_t states) {
  std::vector<double> values = room_for_values(states);
  LineReader lines(std::move(stream));
  std::string suspect;  // the first line passed over, which is to blame if a value is missing
  std::uint64_t last = 0;
  for (; const Line* line = lines.peek(); lines.drop()) {
    std::optional<double> value = number_in(line->text);
    const std::string cell = value ? "" : cell_of(line->text);
    if (!value) value = number_in(cell);
    if (value && values.size() == states) {
      throw InputError(fmt::format(
          "line {} is one value more than the {} states; check the shape and --rules, and remove "
          "any number that heads the column",
          line->number, with_commas(states)));
    }
    if (value) {
      values.push_back(*value);
      last = line->number;
      continue;
    }
    const bool heading = values.empty() && line->number <= max_heading_lines && !cell.empty() &&
                         !is_digit(cell.front());
    if (line->too_long || !(cell.empty() || heading)) throw InputError(fault_of(*line, cell));
    if (suspect.empty()) suspect = fault_of(*line, cell);
  }
  if (values.size() == states) return values;
  const std::string shortfall =
      fmt::format("{} for {} states", counted(values.size(), "value"), with_commas(states));
  if (!suspect.empty()) throw InputError(suspect + " (there are " + shortfall + ")");
  throw InputError(
      fmt::format("line {} is missing: the file ends after {}; {}", last + 1, shortfall, remedy));
}

}  // namespace tilebase
