#include "gen/analysis/values.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <optional>
#include <string>
#include <utility>

#include "lookup/os/machine.hpp"
#include "lookup/text/characters.hpp"
#include "lookup/text/numbers.hpp"
#include "tilebase/lookup/error.hpp"

namespace tilebase {
namespace {

constexpr std::uint64_t max_heading_lines = 20;
constexpr std::string_view remedy =
    "give one number a line, in the order of `tilebase-stats export --format boards`";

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
  return std::string(text);
}

std::string fault_of(const Line& line, const std::string& cell) {
  const std::string place = "line " + std::to_string(line.number);
  if (!line.fault.empty()) return place + ": " + line.fault;
  if (cell.empty()) return fmt::format("{} has no value; {}", place, remedy);
  return fmt::format("{}: {} is not a number; {}", place, excerpt(cell),
                     cell.find_first_of(",;\t") == std::string::npos
                         ? remedy
                         : "keep only the column of values, and write decimals with a point");
}

// The lines passed over. If the values fall short, the likeliest culprit is the first such line
// between two values, then the last before them all, then the first after them all.
class Skipped {
 public:
  void add(const Line& line, const std::string& cell, bool before_values) {
    ++lines_;
    if (before_values) leading_ = fault_of(line, cell);
    if (!before_values && later_.empty()) later_ = fault_of(line, cell);
  }

  void note_value() { later_is_inside_ = !later_.empty(); }
  bool could_hold(std::uint64_t missing) const { return missing <= lines_; }
  const std::string& fault() const {
    return later_is_inside_ || leading_.empty() ? later_ : leading_;
  }

 private:
  std::uint64_t lines_ = 0;
  std::string leading_;
  std::string later_;
  bool later_is_inside_ = false;
};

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
  Skipped skipped;
  std::uint64_t last = 0;
  for (; const Line* line = lines.peek(); lines.drop()) {
    std::optional<double> value = parse_real(line->text);
    const std::string cell = value ? "" : cell_of(line->text);
    if (!value) value = parse_real(cell);
    if (value && values.size() == states) {
      throw InputError(fmt::format(
          "line {} is one value more than the {} states; check the shape and --rules, and remove "
          "any number that heads the column",
          line->number, with_commas(states)));
    }
    if (value) {
      values.push_back(*value);
      last = line->number;
      skipped.note_value();
      continue;
    }
    const bool heading = values.empty() && line->number <= max_heading_lines && !cell.empty() &&
                         !is_digit(cell.front());
    if (!line->fault.empty() || !(cell.empty() || heading || is_comment(cell))) {
      throw InputError(fault_of(*line, cell));
    }
    skipped.add(*line, cell, values.empty());
    if (heading) last = line->number;
  }
  if (values.size() == states) return values;
  const std::string shortfall =
      fmt::format("{} for {} states", counted(values.size(), "value"), with_commas(states));
  if (skipped.could_hold(states - values.size())) {
    throw InputError(skipped.fault() + " (the file has " + shortfall + ")");
  }
  throw InputError(
      fmt::format("line {} is missing: the file ends after {}; {}", last + 1, shortfall, remedy));
}

}  // namespace tilebase
