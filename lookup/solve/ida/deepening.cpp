#include "lookup/solve/ida/deepening.hpp"

#include <algorithm>
#include <cassert>
#include <chrono>
#include <exception>
#include <functional>
#include <mutex>
#include <system_error>
#include <vector>

#include "lookup/os/machine.hpp"
#include "lookup/os/thread.hpp"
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
class Running {
 public:
  explicit Running(const Guide& guide) : rounds_(guide.rounds_running), count_(++rounds_) {}
  Running(const Running&) = delete;
  Running& operator=(const Running&) = delete;
  ~Running() { --rounds_; }

  int share_of(int threads) const {
    static const int cores = usable_cores();
    return std::max(1, (threads > 0 ? threads : cores) / count_);
  }

 private:
  std::atomic<int>& rounds_;
  int count_;
};

// Deep enough for thousands of branches.
int split_depth(Rules rules, int bound) { return std::min(bound, rules == Rules::single ? 18 : 7); }

// On fewer, if no more can be started.
void on_threads(int threads, const std::function<void()>& work) {
  std::vector<JoiningThread> helpers;
  try {
    for (int thread = 1; thread < threads; ++thread) helpers.emplace_back(work);
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
  }
  work();
}

std::optional<Path> play(const Guide& guide, Round& round, int threads) {
  assert(threads >= 1 && round.split >= 1 && round.split <= round.bound);
  std::optional<Path> first;
  const auto take_part = [&] {
    Turn turn(round);
    try {
      std::optional<Path> path = guide.walk(turn);
      const std::lock_guard lock(round.mutex);
      if (!path || turn.ticket() > round.winner) return;
      round.winner = turn.ticket();
      first = std::move(path);
    } catch (...) {
      turn.fail();
    }
  };
  on_threads(threads, take_part);  // those that start take every ticket
  if (round.failure) std::rethrow_exception(round.failure);
  return first;
}

}  // namespace

Deepening::Deepening(const Guide& guide, const Board& start, const SolverOptions& options)
    : guide_(guide), start_(start), options_(options), bound_(guide.estimate(start)) {}

std::optional<Path> Deepening::run(int most, const Deadline& deadline) {
  using Clock = std::chrono::steady_clock;
  const bool single = options_.rules == Rules::single;
  for (; bound_ <= most; bound_ += single && guide_.keeps_parity() ? 2 : 1) {
    if (bound_ == 0) return Path{};
    if (seconds_ > worth_a_report && options_.on_bound) options_.on_bound(bound_);
    const int depth = single && seconds_ > worth_deep_filter ? deep_filter : shallow_filter;
    Round round{start_, bound_, split_depth(options_.rules, bound_),
                guide_.filter(options_.order, depth), deadline};
    const Running running(guide_);
    const Clock::time_point began = Clock::now();
    std::optional<Path> path =
        play(guide_, round, seconds_ > worth_threads ? running.share_of(options_.threads) : 1);
    seconds_ += std::chrono::duration<double>(Clock::now() - began).count();
    was_cut_short_ = round.cut_short;
    if (path || round.cut_short) return path;
  }
  return std::nullopt;
}

// Each thread runs a variant of its own, since they seldom lose the best path at the same place.
void shorten(const Guide& guide, const Board& start, const SolverOptions& options, int lower_bound,
             const Deadline& deadline, Path& best) {
  widen(best, lower_bound, widest_beam, deadline, [&](int width) {
    Round round{start, static_cast<int>(best.size()) - 2, 1,
                guide.filter(options.order, shallow_filter), deadline};
    const Running running(guide);
    on_threads(std::min(running.share_of(options.threads), Guide::beam_variants), [&] {
      Turn turn(round);
      try {
        std::optional<Path> path = guide.beam(turn, width, static_cast<int>(turn.ticket()));
        const std::lock_guard lock(round.mutex);
        if (path && path->size() < best.size()) best = std::move(*path);
      } catch (...) {
        turn.fail();
      }
    });
    if (round.failure) std::rethrow_exception(round.failure);
  });
}

}  // namespace tilebase::ida
