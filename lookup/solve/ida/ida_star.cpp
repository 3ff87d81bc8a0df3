#include "lookup/solve/ida/ida_star.hpp"

#include <algorithm>
#include <cassert>
#include <mutex>

#include "lookup/os/parallel.hpp"
#include "lookup/os/wait.hpp"
#include "lookup/solve/widening.hpp"

namespace tilebase::ida {
namespace {

// The seconds after which a search has earned threads, a deep filter and a progress report.
constexpr double worth_threads = 0.0005;
constexpr double worth_deep_filter = 0.01;
constexpr double worth_a_report = 0.03;

constexpr int shallow_filter = 8;
constexpr int deep_filter = 11;  // a deeper one loses more to the cache than it prunes

constexpr int widest_beam = 400'000;  // about 300 MB on 5x5

// Rounds that run at once, as those of a batch do, divide the threads among them.
int share_of_threads(const SolverOptions& options, const UseCount::Use& running) {
  return std::max(1, threads_or_cores(options.threads) / static_cast<int>(running.by_others() + 1));
}

// Deep enough for thousands of branches.
int split_depth(Rules rules, int bound) { return std::min(bound, rules == Rules::single ? 18 : 7); }

// Calls take(turn, path) for each path that walk(turn) finds, one at a time.
template <class Walk, class Take>
void play(Round& round, int threads, const Walk& walk, const Take& take) {
  assert(threads >= 1 && round.split >= 1);
  parallel_for(threads, threads, [&](std::size_t /*thread*/) {
    Turn turn(round);
    try {
      std::optional<Path> path = walk(turn);
      const std::lock_guard lock(round.mutex);
      if (path) take(turn, std::move(*path));
    } catch (...) {
      turn.fail();
    }
  });
  if (round.failure) std::rethrow_exception(round.failure);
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
                  int most, const Deadline& deadline, Progress so_far) {
  const bool single = options.rules == Rules::single;
  int& bound = so_far.lower_bound;
  SearchStats& stats = so_far.stats;
  stats.heuristic = heuristic.name();
  stats.estimate = heuristic.estimate(start);
  bound = std::max(bound, static_cast<int>(stats.estimate));
  so_far.is_finished = true;
  if (bound == 0 && most >= 0) so_far.path.emplace();
  for (; bound > 0 && bound <= most; bound += single && heuristic.keeps_parity() ? 2 : 1) {
    if (stats.seconds > worth_a_report && options.on_bound) options.on_bound(bound);
    const int depth = single && stats.seconds > worth_deep_filter ? deep_filter : shallow_filter;
    Round round{start, bound, split_depth(options.rules, bound),
                heuristic.filter(options.order, depth), deadline};
    const UseCount::Use running(heuristic.rounds_running);
    const double began = seconds_now();
    play(
        round, stats.seconds > worth_threads ? share_of_threads(options, running) : 1,
        [&](Turn& turn) { return heuristic.walk(turn); },
        [&](const Turn& turn, Path path) {
          if (turn.ticket() > round.winner) return;
          round.winner = turn.ticket();
          so_far.path = std::move(path);
        });
    stats.seconds += seconds_now() - began;
    count(round, stats);
    so_far.is_finished = !round.cut_short;
    if (so_far.path || round.cut_short) break;
  }
  return so_far;
}

// Each thread runs a variant of its own, since they seldom lose the best path at the same place.
Path beam_search(const Heuristic& heuristic, const Board& start, const SolverOptions& options,
                 int lower_bound, const Deadline& deadline, Path best) {
  widen(best, lower_bound, widest_beam, deadline, [&](int width) {
    Round round{start, static_cast<int>(best.size()) - 2, 1,
                heuristic.filter(options.order, shallow_filter), deadline};
    const UseCount::Use running(heuristic.rounds_running);
    const int threads = std::min(share_of_threads(options, running), Heuristic::beam_variants);
    // A node and its children, and four bytes at each depth for the way back.
    const BeamRoom room(width, threads * (400 + 4 * best.size()));
    play(
        round, threads,
        [&](Turn& turn) {
          return heuristic.beam(turn, room.width(), static_cast<int>(turn.ticket()));
        },
        [&](const Turn& /*turn*/, Path path) {
          if (path.size() < best.size()) best = std::move(path);
        });
  });
  return best;
}

}  // namespace tilebase::ida
