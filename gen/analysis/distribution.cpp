#include "tilebase/gen/distribution.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "gen/analysis/limits.hpp"
#include "gen/write/generate.hpp"
#include "lookup/notation/board_writer.hpp"
#include "lookup/text/characters.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase {
namespace {

double ratio(std::uint64_t part, std::uint64_t whole) {
  return static_cast<double>(part) / static_cast<double>(whole);
}

}  // namespace

std::uint64_t Distribution::states() const {
  return std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
}

double Distribution::mean() const {
  std::uint64_t moves = 0;
  for (std::size_t depth = 0; depth < counts.size(); ++depth) moves += depth * counts[depth];
  return ratio(moves, states());
}

double Distribution::deviation() const {
  const double centre = mean();
  double variance = 0;
  for (int depth = 0; depth <= max_depth(); ++depth) {
    variance += share(depth) * (depth - centre) * (depth - centre);
  }
  return std::sqrt(variance);
}

int Distribution::median() const {
  const std::uint64_t all = states();
  int depth = 0;
  for (std::uint64_t within = counts[0]; 2 * within < all;) within += counts[++depth];
  return depth;
}

int Distribution::mode() const {
  return static_cast<int>(std::max_element(counts.begin(), counts.end()) - counts.begin());
}

double Distribution::share(int depth) const { return ratio(count(depth), states()); }

double Distribution::cumulative_share(int depth) const {
  const auto end = counts.begin() + std::clamp(depth, -1, max_depth()) + 1;
  return ratio(std::accumulate(counts.begin(), end, std::uint64_t{0}), states());
}

std::optional<double> Distribution::growth(int depth) const {
  if (depth <= 0 || count(depth - 1) == 0) return std::nullopt;
  return ratio(count(depth), count(depth - 1));
}

Distribution distribution_of(const Board& goal, Rules rules, const Catalog& catalog,
                             const JobOptions& options) {
  Job job(options);
  return find_distribution(goal, rules, catalog, job);
}

Distribution find_distribution(const Board& goal, Rules rules, const Catalog& catalog, Job& job) {
  const Puzzle puzzle = puzzle_for(goal, rules);
  const int cells = goal.shape().cells();
  counting_limit.require("a distribution", goal.shape());
  if (const auto table = catalog.find(puzzle)) return {table->header().counts};
  if (cells > max_cells_counted_unasked) {
    throw TableError("there is no " + to_string(goal.shape()) +
                     " table, and counting it takes more than seconds; " +
                     advice_on_table(goal, rules, Encoding::compact, catalog.folder(),
                                     resources_available(catalog.folder())));
  }
  return {count_depths(puzzle, job)};
}

std::string advice_on_table(const Board& goal, Rules rules, Encoding layout,
                            const std::filesystem::path& folder, Resources available) {
  const Shape shape = goal.shape();
  std::string command = "tilebase-gen";
  for (const auto& [setting, value] : generating(goal, rules).choices) {
    command += setting == Setting::shape
                   ? " " + value
                   : " --" + std::string(name_of(setting)) +
                         (is_digit(value[0]) ? " '" + value + "'" : " " + value);
  }
  const std::string kind =
      layout == default_layout(shape) ? "" : fmt::format(" --layout {}", name_of(layout));
  const Resources needed = resources_needed(shape, rules, layout);
  if (fits(needed, available)) {
    const bool is_usual = folder.empty() || folder == default_table_folder();
    return "run: " + command + (shape.cells() > max_table_cells ? " --whole" : "") + kind +
           (is_usual ? "" : " --tables '" + folder.string() + "'");
  }
  const std::string shortage = fmt::format(
      "the table needs {} of memory and {} of disk, and this machine has {} and {} free; ",
      in_units(needed.memory), in_units(needed.disk), in_units(available.memory),
      in_units(available.disk));
  if (layout == Encoding::compact &&
      fits(resources_needed(shape, rules, std::nullopt), available)) {
    return shortage + "for the counts alone, run: " + command + " --count-only";
  }
  return shortage + "choose a smaller board, or to see what a cluster would need, run: " + command +
         kind + " --plan --ranks 16";
}

std::string in_percent(double share) {
  if (share > 0 && share < 0.00005) return "<0.01%";
  if (share < 1 && share >= 0.99995) return ">99.99%";
  return fmt::format("{:.2f}%", 100 * share);
}

std::string puzzle_in_words(const Board& goal, Rules rules) {
  return in_words(goal.shape()) + ", " + std::string(name_of(rules)) + " rules, goal " +
         to_string(goal);
}

}  // namespace tilebase
