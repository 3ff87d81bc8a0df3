#include "gen/analysis/timed_draws.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "lookup/puzzle/symmetry.hpp"

namespace tilebase {
namespace {

constexpr double trial_seconds = 2;     // before an estimate is believed
constexpr double settled_seconds = 10;  // after which it takes a much worse one to give up
constexpr double round_seconds = 0.1;   // longer ones keep the threads busier
constexpr double worth_tables = 5;      // seconds of work left

// Without tables, no search takes a random board with more cells to an ordinary goal.
constexpr int most_searched_cells = 16;

// If one of the first few searches takes this share of the limit, then the many will not fit.
constexpr std::uint64_t first_searches = 32;
constexpr double share_for_a_first_search = 1.0 / 360;

std::string roughly(double seconds) {
  constexpr std::array units{std::pair{"years", 365.25 * 86400}, std::pair{"days", 86400.0},
                             std::pair{"hours", 3600.0}, std::pair{"minutes", 60.0}};
  if (seconds > 1e6 * units.front().second) return "over a million years";
  for (const auto& [name, size] : units) {
    if (seconds >= 2 * size) return fmt::format("about {:.0f} {}", seconds / size, name);
  }
  return fmt::format("about {:.3g} s", seconds);
}

[[noreturn]] void refuse_as_slow(const std::string& cause, const std::string& advice,
                                 const Remedy& tables) {
  const Remedy longer = give(Setting::time_limit, "0", "to wait however long it takes");
  throw InputError({cause, advice, tables.choices.empty() ? longer : tables, Code::past_limit});
}

bool has_tables(const Solver& solver) { return solver.has_table() || solver.has_patterns(); }

}  // namespace

TimedDraws::TimedDraws(const Board& goal, Rules rules, const Tablebase& tablebase, double limit,
                       Job& job)
    : goal_(goal),
      rules_(rules),
      tablebase_(tablebase),
      limit_(limit == 0 ? INFINITY : limit),
      job_(job) {
  if (limit_ > 0) return;
  throw InputError({"a time limit is some seconds, or 0 for none", "", give(Setting::time_limit)});
}

Solver TimedDraws::solver(double seconds, int threads) const {
  return tablebase_.solver(goal_, {.rules = rules_,
                                   .time_limit = seconds,
                                   .threads = threads,
                                   .stop = job_.options().stop,
                                   .needs_first_path = true});
}

bool TimedDraws::make_tables() const { return solver(limit_, job_.threads()).make_tables(); }

void TimedDraws::prepare_for_random_boards() const {
  const Puzzle puzzle = puzzle_for(goal_, rules_);
  if (make_tables() || !puzzle.is_ordinary() || puzzle.shape.cells() <= most_searched_cells) return;
  job_.poll();
  throw InputError({"this needs the distances of random " + to_string(goal_.shape()) +
                        " boards, and with no tables each can take hours or far more to prove",
                    "choose a smaller board or shallow depths", solver(0, 1).missing_tables(),
                    Code::past_limit});
}

// On one thread, a path that comes is always the first in the order.
void TimedDraws::for_each(std::size_t count,
                          const std::function<void(const Solver&, std::size_t)>& ask) {
  const Solver own = solver(search_limit_, 1);
  job_.for_ranges(count, 16, [&](std::uint64_t begin, std::uint64_t end) {
    for (std::uint64_t at = begin; at < end; ++at) ask(own, at);
  });
}

void TimedDraws::run(const std::string& advice, const Round& round) try {
  const auto since = [](Clock::time_point then) {
    return std::chrono::duration<double>(Clock::now() - then).count();
  };
  Clock::time_point timed_from = Clock::now();
  std::uint64_t drawn = 0;
  std::uint64_t timed = 0;
  bool is_fast = has_tables(solver(0, 1));
  bool asked_for_tables = is_fast;
  for (double size = job_.threads();;) {
    search_limit_ = drawn < first_searches ? std::max(limit_ * share_for_a_first_search,
                                                      std::min(limit_, settled_seconds))
                                           : limit_;
    const Clock::time_point began = Clock::now();
    const double needed = round(static_cast<std::size_t>(size));
    drawn += static_cast<std::uint64_t>(size);
    timed += static_cast<std::uint64_t>(size);
    if (needed == 0) return job_.report("draw", drawn, drawn);
    size = std::min(since(began) < round_seconds ? 2 * size : size, needed + job_.threads());

    const double taken = since(timed_from);
    const double left = needed * taken / static_cast<double>(timed);
    if (taken > round_seconds && left > worth_tables && !std::exchange(asked_for_tables, true))
      make_tables();
    if (!is_fast && has_tables(solver(0, 1))) {  // the pace so far says nothing
      is_fast = true;
      timed_from = Clock::now();
      timed = 0;
      continue;
    }
    const double spent = since(start_);
    const double allowed = taken < settled_seconds ? limit_ : 3 * limit_;
    if (spent > limit_ || (taken > trial_seconds && spent + left > allowed)) {
      refuse_as_slow("that would take " + roughly(spent + left), advice,
                     solver(0, 1).missing_tables());
    }
    job_.report({"draw", -1, drawn, UINT64_MAX, spent / (spent + left)});
  }
} catch (const OutOfReach&) {
  job_.poll();
  refuse_as_slow(
      fmt::format("that needs many searches, and one was not done after {:g} s", search_limit_),
      advice, solver(0, 1).missing_tables());
}

}  // namespace tilebase
