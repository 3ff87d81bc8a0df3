#include "lookup/solve/optimal_search.hpp"

#include <algorithm>
#include <utility>

namespace tilebase {
namespace {

// The nodes expanded in a round, after which the next one is worth more means.
constexpr std::uint64_t worth_a_choice = 100'000;  // among the pattern databases that there are
constexpr std::uint64_t worth_weighted_rounds = 1'500'000;
constexpr std::uint64_t worth_extra_patterns = 8'000'000;

// Weighted rounds grow about threefold, so if they stop past this share of those nodes, they cost
// about as much as that round did. Then they seldom miss.
constexpr std::uint64_t weighted_share = 3;

}  // namespace

OptimalSearch::OptimalSearch(GoalTables& tables, const Board& start, const SolverOptions& options,
                             int most, const Deadline& tables_by)
    : tables_(tables),
      start_(start),
      cropped_(tables.cropped(start)),
      options_(options),
      most_(most),
      making_(tables, options, tables_by) {}

void OptimalSearch::run(const Deadline& deadline, const Deadline& for_tables) {
  while (!progress_.is_finished && !is_settled_) {
    const double due = making_.seconds_until_due();
    if (due < a_moment) {
      making_.take_step();
      continue;
    }
    const Deadline& end = due < for_tables.seconds_left() ? for_tables : deadline;
    making_.count([&] { advance(end.within(due)); });
    const bool has_news = tables_.descent() != nullptr || making_.seconds_until_due() < a_moment;
    if (deadline.has_passed() && !has_news) return;
  }
}

void OptimalSearch::advance(const Deadline& deadline) {
  if (const Descent* descent = tables_.descent()) {
    Path path = descent->path(start_).value();
    progress_.stats.heuristic = "table";
    progress_.stats.estimate = progress_.lower_bound = static_cast<int>(path.size());
    progress_.is_finished = true;
    if (progress_.lower_bound <= most_) progress_.path = std::move(path);
  } else if (cropped_.shape().cells() <= small_board_cells) {
    play_rounds(most_, deadline);
  } else {
    for (int bound = -1; bound < progress_.lower_bound && !progress_.is_finished;) {
      bound = progress_.lower_bound;
      play_large_round(deadline);
    }
  }
}

void OptimalSearch::play_rounds(int most, const Deadline& deadline) {
  estimates_ =
      last_round() > worth_a_choice ? &tables_.with_extra_patterns() : &tables_.estimates();
  progress_ = ida::ida_star(*estimates_->heuristic, cropped_, options_, most, deadline, progress_);
  progress_.stats.heuristic = estimates_->name_of(progress_.views);
}

void OptimalSearch::play_large_round(const Deadline& deadline) {
  const int bound = progress_.lower_bound;
  const std::uint64_t nodes = last_round();
  if (nodes > worth_weighted_rounds && !options_.needs_first_path &&
      options_.order == default_order) {
    if (std::ssize(in_hand_) == bound) {
      progress_.path = in_hand_;
    } else if (std::exchange(weighted_bound_, bound) < bound) {
      progress_.path = ida::weighted_rounds(*estimates_->heuristic, cropped_, options_, deadline,
                                            progress_, nodes / weighted_share);
    }
    is_settled_ = progress_.path.has_value();
    if (is_settled_) return;
  }
  if (nodes > worth_extra_patterns) make_extra_patterns(tables_, options_, deadline);
  play_rounds(std::min(bound, most_), deadline);
  progress_.is_finished &= progress_.path || progress_.lower_bound > most_;
}

// The nodes expanded in the last that was finished.
std::uint64_t OptimalSearch::last_round() const {
  const std::vector<Iteration>& rounds = progress_.stats.iterations;
  const auto last = std::find_if(rounds.rbegin(), rounds.rend(), [&](const Iteration& round) {
    return round.bound < progress_.lower_bound;
  });
  return last != rounds.rend() ? last->expanded : 0;
}

}  // namespace tilebase
