// How a puzzle's states spread over the depths.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tilebase/gen/job.hpp"
#include "tilebase/lookup/tablebase.hpp"

namespace tilebase {

struct Distribution {
  std::vector<std::uint64_t> counts;  // the states at each depth; the last is not 0
  // Deeper states exist, and were not counted. Then states() and max_depth() are of the part that
  // was, and the figures that need the whole, from mean() to cumulative_share(), throw InputError.
  bool is_cut = false;

  std::uint64_t states() const;
  int max_depth() const { return static_cast<int>(counts.size()) - 1; }
  double mean() const;
  double deviation() const;  // of the whole population
  int median() const;        // the least depth within which half the states lie
  int mode() const;          // the least depth that no other outnumbers
  double share(int depth) const;
  double cumulative_share(int depth) const;

  std::uint64_t count(int depth) const {
    return depth >= 0 && depth <= max_depth() ? counts[depth] : 0;
  }

  // The count over that of the depth before; nothing if there is none there.
  std::optional<double> growth(int depth) const;
};

// From the header of the goal's table, or else by a sweep, which up to 12 cells takes seconds at
// most. Past that it throws TableError, with a remedy that fits this machine, and past 16 cells
// InputError.
Distribution distribution_of(const Board& goal, Rules rules, const Catalog& catalog,
                             const JobOptions& options = {});

// The boards that can reach the goal, to 15 digits. Infinite past 10^308.
double count_states(const Board& goal, Rules rules);

// A 95% confidence interval.
struct Interval {
  double low = 0;
  double high = 0;
};

struct Estimate {
  Distribution drawn;  // of the boards that were drawn
  double states = 0;   // of the whole puzzle

  Interval mean_interval() const;            // Student's
  Interval share_interval(int depth) const;  // Wilson's
};

// Work on drawn boards that would take more seconds than this is refused, unless the caller says.
inline constexpr double default_drawing_limit = 3600;

struct EstimateOptions {
  std::uint64_t count = 1000;
  std::uint64_t seed = 0;
  double time_limit = default_drawing_limit;  // 0 is none
};

// From the distances of boards that are drawn uniformly and independently. Throws InputError, with
// an estimate, if that would pass the time limit.
Estimate estimate_distribution(const Board& goal, Rules rules, const Tablebase& tablebase,
                               const EstimateOptions& options, Job& job);

// A bar for each depth, as an <svg> element. An estimate's have their intervals.
std::string to_svg(const Distribution& depths);
std::string to_svg(const Estimate& estimate);

}  // namespace tilebase
