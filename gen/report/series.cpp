// The words that go with distributions.
#include <fmt/format.h>

#include <algorithm>
#include <cassert>

#include "gen/report/report.hpp"
#include "lookup/notation/puzzle_words.hpp"
#include "lookup/text/numbers.hpp"
#include "tilebase/lookup/notation.hpp"

namespace tilebase {
namespace {

using Trait = std::string (*)(const Series&);

std::string shape_of(const Series& series) { return to_string(series.goal.shape()); }
std::string rules_of(const Series& series) { return std::string(name_of(series.rules)); }
std::string goal_of(const Series& series) { return goal_in_words(series.goal); }

std::string blank_of(const Series& series) {
  if (!series.blank) return "";
  const Shape shape = series.goal.shape();
  return fmt::format("r{}c{}", shape.row_of(*series.blank) + 1, shape.col_of(*series.blank) + 1);
}

bool is_shared(Trait trait, std::span<const Series> series) {
  return std::all_of(series.begin(), series.end(),
                     [&](const Series& one) { return trait(one) == trait(series.front()); });
}

}  // namespace

void label_differences(std::span<Series> series) {
  for (const Trait trait : {shape_of, goal_of, rules_of, blank_of}) {
    if (is_shared(trait, series)) continue;
    for (Series& one : series) one.label += (one.label.empty() ? "" : " ") + trait(one);
  }
  for (Series& one : series) {
    if (one.label.empty()) one.label = "states";
  }
}

std::string common_title(std::span<const Series> series) {
  assert(!series.empty());
  const Series& first = series.front();
  const bool one_shape = is_shared(shape_of, series);
  std::string title = one_shape ? in_words(first.goal.shape()) : "Several shapes";
  if (is_shared(rules_of, series)) title += unusual_rules(first.rules);
  if (is_shared(goal_of, series)) {
    const bool is_written = one_shape && first.goal.shape().cells() <= 64;
    title += ", goal " + (is_written ? goal_to_string(first.goal) : goal_of(first));
  }
  for (const Series& one : series) {
    if (one.distribution.is_cut)
      return title + fmt::format(", up to depth {}", one.distribution.max_depth());
  }
  return first.blank ? title + ", by the blank's row and column" : title;
}

std::string puzzle_in_words(const Board& goal, Rules rules) {
  return common_title(std::array{Series{{}, goal, rules}});
}

std::vector<std::string> depth_row(const Distribution& depths, int depth) {
  const std::optional<double> growth = depths.growth(depth);
  return {std::to_string(depth), with_commas(depths.count(depth)), in_percent(depths.share(depth)),
          in_percent(depths.cumulative_share(depth)), growth ? with_decimals(*growth, 3) : ""};
}

}  // namespace tilebase
