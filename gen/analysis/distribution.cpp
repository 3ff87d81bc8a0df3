#include "tilebase/gen/distribution.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "gen/plan/limits.hpp"
#include "gen/plan/plan.hpp"

namespace tilebase {
namespace {

constexpr double z_95 = 1.959964;

double ratio(std::uint64_t part, std::uint64_t whole) {
  return static_cast<double>(part) / static_cast<double>(whole);
}

void require_whole(const Distribution& depths) {
  if (!depths.is_cut) return;
  throw InputError("these counts stop at depth " + std::to_string(depths.max_depth()) +
                   ", and a mean, a share or the like needs those of the whole puzzle");
}

}  // namespace

std::uint64_t Distribution::states() const {
  return std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
}

double Distribution::mean() const {
  require_whole(*this);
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
  require_whole(*this);
  const std::uint64_t all = states();
  int depth = 0;
  for (std::uint64_t within = count(0); 2 * within < all;) within += counts[++depth];
  return depth;
}

int Distribution::mode() const {
  require_whole(*this);
  return static_cast<int>(std::max_element(counts.begin(), counts.end()) - counts.begin());
}

double Distribution::share(int depth) const {
  require_whole(*this);
  return ratio(count(depth), states());
}

double Distribution::cumulative_share(int depth) const {
  require_whole(*this);
  const auto end = counts.begin() + std::clamp(depth, -1, max_depth()) + 1;
  return ratio(std::accumulate(counts.begin(), end, std::uint64_t{0}), states());
}

std::optional<double> Distribution::growth(int depth) const {
  if (depth <= 0 || count(depth - 1) == 0) return std::nullopt;
  return ratio(count(depth), count(depth - 1));
}

double count_states(const Board& goal, Rules rules) {
  return Extent(puzzle_for(goal, rules)).states;
}

// The quantile of t is the normal one and a series in the degrees of freedom, which is within 1%
// from 2 of them. The normal one alone would hold the mean of five boards only 88 times in 100.
Interval Estimate::mean_interval() const {
  const auto freedom = static_cast<double>(drawn.states() - 1);
  const double t =
      freedom < 2
          ? 12.706
          : z_95 + (2.372 + (2.822 + (2.556 + 1.590 / freedom) / freedom) / freedom) / freedom;
  const double margin = t * drawn.deviation() / std::sqrt(freedom);
  return {std::max(0.0, drawn.mean() - margin), drawn.mean() + margin};
}

Interval Estimate::share_interval(int depth) const {
  const auto all = static_cast<double>(drawn.states());
  const auto here = static_cast<double>(drawn.count(depth));
  const double centre = here + z_95 * z_95 / 2;
  const double margin = z_95 * std::sqrt(here * (all - here) / all + z_95 * z_95 / 4);
  return {here == 0 ? 0 : (centre - margin) / (all + z_95 * z_95),
          std::min(1.0, (centre + margin) / (all + z_95 * z_95))};
}

Distribution distribution_of(const Board& goal, Rules rules, const Catalog& catalog,
                             const JobOptions& options) {
  const Puzzle puzzle = puzzle_for(goal, rules);
  counting_limit.require("a distribution", goal, rules);
  if (const auto table = catalog.find(puzzle)) return {table->header().counts};
  if (visiting_limit.allows(goal, rules)) {
    Distribution depths;
    generate(goal, {.rules = rules,
                    .job = options,
                    .kind = TableKind::counts,
                    .on_done = [&](const Generated& made) { depths.counts = made.header.counts; }});
    return depths;
  }
  throw TableError(missing_table("there is no " + to_string(goal.shape()) +
                                     (goal.is_ordinary() ? " table" : " table for this goal") +
                                     ", and counting it takes more than seconds",
                                 goal, rules, Encoding::compact, catalog.folder(),
                                 resources_available(catalog.folder())));
}

}  // namespace tilebase
