#include "lookup/solve/ida/ida_star.hpp"

#include <algorithm>
#include <cassert>
#include <mutex>
#include <utility>

#include "lookup/os/parallel.hpp"

namespace tilebase::ida {
namespace {

// The nodes after which a search has earned threads, and a progress report.
constexpr std::uint64_t worth_threads = 30'000;
constexpr std::uint64_t worth_a_report = 1'500'000;

// A deeper filter prunes more, but takes longer to make.
int filter_depth(Rules rules, std::uint64_t generated) {
  if (rules != Rules::single || generated <= 600'000) return 8;
  return generated <= 10'000'000 ? 11 : 13;
}

// Rounds that run at once, as those of a batch do, divide the threads among them.
int share_of_threads(const SolverOptions& options, const UseCount::Use& running) {
  return std::max(1, threads_or_cores(options.threads) / static_cast<int>(running.by_others() + 1));
}

// Deep enough for thousands of branches.
int split_depth(Rules rules, int bound) { return std::min(bound, rules == Rules::single ? 18 : 7); }

// The path in the first branch that has one.
std::optional<Path> play(Round& round, const Heuristic& heuristic, int threads) {
  assert(threads >= 1 && round.split >= 1);
  std::optional<Path> first;
  parallel_for(threads, threads, [&](std::size_t /*thread*/) {
    Turn turn(round);
    try {
      std::optional<Path> path = heuristic.walk(turn);
      const std::lock_guard lock(round.mutex);
      if (!path || turn.ticket() > round.winner) return;
      round.winner = turn.ticket();
      first = std::move(path);
    } catch (...) {
      turn.fail();
    }
  });
  if (round.failure) std::rethrow_exception(round.failure);
  return first;
}

// Partitions differ severalfold in how well they suit a board, and a small round tells which do. So
// this adds, one at a time, the views that leave the fewest nodes there.
Views best_views(const Heuristic& heuristic, const Round& coming, SearchStats& stats) {
  constexpr int smaller_by = 8;  // which leaves one node in some thousands
  Views best;
  while (std::ssize(best) < std::min(most_views_at_once, heuristic.views())) {
    const Views chosen = best;
    // With one view alone, a round is as large as the next one is with several.
    const int bound = std::max(coming.split, coming.bound - smaller_by - (best.empty() ? 2 : 0));
    std::uint64_t fewest = UINT64_MAX;
    for (int view = 0; view < heuristic.views(); ++view) {
      if (std::ranges::count(chosen, view) > 0) continue;
      Round trial{coming.start,    bound,  coming.split, coming.filter,
                  coming.deadline, fewest, chosen};
      trial.views.push_back(view);
      play(trial, heuristic, 1);
      stats.expanded += trial.expanded;
      stats.generated += trial.generated;
      if (trial.generated >= fewest) continue;
      fewest = trial.generated;
      best = trial.views;
    }
  }
  return best;
}

// A round that was cut short and begun again is one iteration.
void count(const Round& round, SearchStats& stats) {
  if (stats.iterations.empty() || stats.iterations.back().bound != round.bound) {
    stats.iterations.push_back({static_cast<double>(round.bound)});
  }
  stats.iterations.back().expanded += round.expanded;
  stats.iterations.back().generated += round.generated;
  stats.expanded += round.expanded;
  stats.generated += round.generated;
}

}  // namespace

Progress ida_star(const Heuristic& heuristic, const Board& start, const SolverOptions& options,
                  int most, const Deadline& deadline, Progress so_far,
                  std::uint64_t most_generated) {
  int& bound = so_far.lower_bound;
  SearchStats& stats = so_far.stats;
  const int estimate = heuristic.estimate(start);
  const std::optional<int> parity = heuristic.parity_of(start);
  stats.estimate = estimate;
  bound = std::max(bound, estimate);
  if (parity && bound % 2 != *parity) ++bound;
  so_far.is_finished = true;
  if (bound == 0 && most >= 0) so_far.path.emplace();
  for (; bound > 0 && bound <= most; bound += parity ? 2 : 1) {
    if (stats.generated > worth_a_report && options.on_bound) options.on_bound(bound);
    Round round{start,
                bound,
                split_depth(options.rules, bound),
                heuristic.filter(options.order, filter_depth(options.rules, stats.generated)),
                deadline,
                most_generated - std::min(most_generated, stats.generated)};
    so_far.views = round.views = best_views(heuristic, round, stats);
    const UseCount::Use running(heuristic.rounds_running);
    const int threads = stats.generated > worth_threads ? share_of_threads(options, running) : 1;
    std::optional<Path> path = play(round, heuristic, threads);
    if (path) so_far.path = std::move(path);
    count(round, stats);
    so_far.is_finished = !round.cut_short;
    if (so_far.path || round.cut_short) break;
  }
  return so_far;
}

std::optional<Path> weighted_rounds(const Heuristic& heuristic, const Board& start,
                                    const SolverOptions& options, const Deadline& deadline,
                                    Progress& so_far, std::uint64_t enough_expanded) {
  const int bound = so_far.lower_bound;
  SearchStats& stats = so_far.stats;
  const MoveFilter& filter =
      heuristic.filter(options.order, filter_depth(options.rules, stats.generated));
  const UseCount::Use running(heuristic.rounds_running);
  for (int trusted = 0; trusted < bound - Round::moves_a_margin; trusted += Round::moves_a_margin) {
    Round round{start,        bound,    split_depth(options.rules, bound),
                filter,       deadline, UINT64_MAX,
                so_far.views, trusted};
    std::optional<Path> path = play(round, heuristic, share_of_threads(options, running));
    stats.expanded += round.expanded;
    stats.generated += round.generated;
    if (path || round.cut_short || round.expanded > enough_expanded) return path;
  }
  return std::nullopt;
}

}  // namespace tilebase::ida
