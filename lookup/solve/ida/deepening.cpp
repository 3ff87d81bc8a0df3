#include "tilebase/lookup/solve/ida/deepening.hpp"

#include <algorithm>
#include <chrono>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

#include "tilebase/lookup/os/machine.hpp"

namespace tilebase::ida {
namespace {

// The seconds after which a search has earned threads, a deep filter and a progress report.
constexpr double worth_threads = 0.0005;
constexpr double worth_deep_filter = 0.01;
constexpr double worth_a_report = 0.03;

constexpr int shallow_filter = 8;
constexpr int deep_filter = 11;  // a deeper one loses more to the cache than it prunes

// Counts the rounds that are running in this process.
class Running {
 public:
  Running() : count_(++total()) {}
  Running(const Running&) = delete;
  Running& operator=(const Running&) = delete;
  ~Running() { --total(); }

  int share_of(int threads) const {
    if (threads == 0) {
      static const int cores = usable_cores();
      threads = cores;
    }
    return std::max(1, threads / count_);
  }

 private:
  static std::atomic<int>& total() {
    static std::atomic<int> rounds = 0;
    return rounds;
  }

  int count_;
};

// Deep enough for thousands of branches.
int split_depth(Rules rules, int bound) { return std::min(bound, rules == Rules::single ? 18 : 7); }

std::optional<Path> play(const Guide& guide, Round& round, int threads) {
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
  {
    std::vector<std::jthread> helpers;
    try {
      for (int thread = 1; thread < threads; ++thread) helpers.emplace_back(take_part);
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
      // The threads that did start take every ticket.
    }
    take_part();
  }
  if (round.failure) std::rethrow_exception(round.failure);
  return first;
}

}  // namespace

Deepening::Deepening(const Guide& guide, const Board& start, const Settings& settings)
    : guide_(guide), start_(start), settings_(settings), bound_(guide.estimate(start)) {}

std::optional<Path> Deepening::run(int most, const Deadline& deadline) {
  using Clock = std::chrono::steady_clock;
  const bool single = settings_.rules == Rules::single;
  for (; bound_ <= most; bound_ += single ? 2 : 1) {
    if (bound_ == 0) return Path{};
    if (seconds_ > worth_a_report && settings_.on_bound) settings_.on_bound(bound_);
    const int depth = single && seconds_ > worth_deep_filter ? deep_filter : shallow_filter;
    Round round{start_, bound_, split_depth(settings_.rules, bound_),
                MoveFilter::shared(settings_.order, depth), deadline};
    const Running running;
    const Clock::time_point began = Clock::now();
    std::optional<Path> path =
        play(guide_, round, seconds_ > worth_threads ? running.share_of(settings_.threads) : 1);
    seconds_ += std::chrono::duration<double>(Clock::now() - began).count();
    was_cut_short_ = round.cut_short;
    if (path || round.cut_short) return path;
  }
  return std::nullopt;
}

}  // namespace tilebase::ida
