#include "tilebase/lookup/solver.hpp"

#include <climits>
#include <cmath>
#include <utility>

#include "lookup/solve/descent.hpp"
#include "lookup/solve/ida/deepening.hpp"
#include "lookup/solve/ida/guides.hpp"
#include "lookup/solve/rotate/rotate.hpp"
#include "lookup/table/folder.hpp"
#include "tilebase/lookup/board.hpp"

namespace tilebase {
namespace {

// Shares of the time limit.
constexpr double first_try = 0.1;
constexpr double quick_path = 0.03;
constexpr double fallback = 0.1;  // kept back from a search with patterns
constexpr double when_hopeless = 0.2;

constexpr double seconds_after_stop = 0.2;

// The time left allows two more rounds or so, and a path found quickly is seldom more than a
// quarter too long.
bool is_hopeless(int lower_bound, const Path& found) {
  return std::ssize(found) * 4 / 5 > lower_bound + 4;
}

[[noreturn]] void throw_out_of_reach(const std::string& shown) {
  const Remedy longer = give(Setting::time_limit, "", "for a longer search");
  throw OutOfReach({"a search could show only that " + shown, "", longer, Code::out_of_time});
}

std::string at_least(int bound) { return "the distance is at least " + std::to_string(bound); }

const SolverOptions& with_valid_limit(const SolverOptions& options) {
  if (options.time_limit.value_or(0) >= 0) return options;
  throw InputError({"a time limit is some seconds, or 0 for none", "", give(Setting::time_limit)});
}

}  // namespace

struct Solver::Engine {
  Engine(const Board& goal, const Catalog& catalog, const SolverOptions& options) {
    const Puzzle puzzle = puzzle_for(goal, options.rules);
    if (auto table = catalog.find(puzzle)) {
      descent.emplace(std::move(table), goal, checked(options.order));
    } else if (auto patterns = catalog.find_patterns(puzzle)) {
      guide = ida::pattern_guide(std::move(patterns), goal, checked(options.order));
      has_patterns = true;
    } else {
      guide = ida::conflict_guide(goal, options.rules, checked(options.order));
    }
  }

  std::optional<Descent> descent;
  std::unique_ptr<const ida::Guide> guide;  // if there is no descent
  bool has_patterns = false;
};

Solver::Solver(const Board& goal, const Catalog& catalog, const SolverOptions& options)
    : goal_(goal),
      options_(with_valid_limit(options)),
      engine_(std::make_shared<const Engine>(goal, catalog, options)) {}

Solver::Solver(const Solver& other, const SolverOptions& options)
    : goal_(other.goal_), options_(with_valid_limit(options)), engine_(other.engine_) {}

bool Solver::has_table() const { return engine_->descent.has_value(); }
bool Solver::has_patterns() const { return engine_->has_patterns; }

Remedy Solver::missing_tables() const {
  return has_table() || has_patterns() ? Remedy{} : generating_for_speed(goal_, options_.rules);
}

bool Solver::reaches_goal(const Board& start) const {
  return can_reach(start, goal_, options_.rules);
}

// Tries for a proof; finds some path; and gives the rest of the time to whichever is more use.
Solution Solver::search(const Board& start, std::optional<Path> known) const {
  const double asked = options_.time_limit.value_or(default_time_limit);
  const double limit = std::isinf(asked) ? 0 : asked;
  const Deadline end(limit, options_.stop);
  const Deadline early_end = options_.time_limit ? end : end.within(limit * when_hopeless);
  const int most = known ? static_cast<int>(known->size()) - 1 : INT_MAX;
  ida::Deepening proof(*engine_->guide, start, options_);
  bool is_settled = false;  // the path is the first in the order, or the known one is optimal
  const auto prove = [&](const Deadline& deadline) {
    std::optional<Path> path = proof.run(most, deadline);
    is_settled = path ? !proof.was_cut_short() : proof.lower_bound() > most;
    if (path) known = std::move(path);
  };
  const auto shorten = [&](const Deadline& deadline) {
    Path path = shortest_found(start, goal_, options_.rules, deadline);
    if (!known || path.size() < known->size()) known = std::move(path);
  };
  const auto is_optimal = [&] { return known && std::ssize(*known) == proof.lower_bound(); };
  const auto look_for_path = [&] {
    if (end.has_passed()) {
      shorten(Deadline(limit == 0 ? seconds_after_stop
                                  : std::min(seconds_after_stop, limit * fallback)));
    } else if (has_patterns()) {
      shorten(end);
    } else {
      shorten(end.within(limit * quick_path));
      if (is_hopeless(proof.lower_bound(), known.value())) {
        shorten(early_end);
      } else {
        prove(end);
      }
    }
  };
  const double first_seconds = limit * (has_patterns() ? 1 - fallback : first_try);
  prove(limit == 0 ? end : end.within(first_seconds));
  if (!is_optimal()) look_for_path();
  if (is_optimal() && !is_settled && !end.has_passed()) prove(end);
  const bool may_be_out_of_order = is_optimal() && !is_settled;
  return {std::move(known.value()), proof.lower_bound(), may_be_out_of_order};
}

std::optional<Solution> Solver::solve(const Board& start) const {
  if (!has_table()) {
    if (!reaches_goal(start)) return std::nullopt;
    return search(start, std::nullopt);
  }
  std::optional<Path> path = engine_->descent->path(start);
  if (!path) return std::nullopt;
  const int length = static_cast<int>(path->size());
  return Solution{std::move(*path), length};
}

std::optional<Solution> Solver::rotate(const Board& start) const {
  if (!reaches_goal(start)) return std::nullopt;
  return Solution{rotate_into_place(start, goal_, options_.rules), lower_bound(start)};
}

Solution Solver::improve(const Board& start, Path known) const {
  require_same_shape(start, goal_);
  if (after_path(start, known, options_.rules) != goal_) {
    throw InputError("the known path does not end at the goal; give one that solves the board");
  }
  if (!has_table()) return search(start, std::move(known));
  Solution best = solve(start).value();
  if (best.path.size() == known.size()) best.path = std::move(known);
  return best;
}

std::optional<int> Solver::distance(const Board& start) const {
  if (has_table()) return engine_->descent->distance(start);
  const std::optional<Solution> solution = solve_exactly(start);
  if (!solution) return std::nullopt;
  return solution->length();
}

std::optional<Path> Solver::path(const Board& start) const {
  std::optional<Solution> solution = solve_exactly(start);
  if (!solution) return std::nullopt;
  if (solution->may_be_out_of_order && options_.order != default_order) {
    throw_out_of_reach("the distance is " + std::to_string(solution->length()) +
                       ", and not which path is the first in the order");
  }
  return std::move(solution->path);
}

std::optional<Solution> Solver::solve_exactly(const Board& start) const {
  // A limit that was asked for goes to the proof alone. Otherwise, solve knows when to give up.
  if (!has_table() && options_.time_limit) {
    return reaches_goal(start) ? prove_within(start, INT_MAX) : std::nullopt;
  }
  std::optional<Solution> solution = solve(start);
  if (solution && !solution->is_optimal()) throw_out_of_reach(at_least(solution->lower_bound));
  return solution;
}

bool Solver::is_within(const Board& start, int moves) const {
  if (!has_table()) return reaches_goal(start) && prove_within(start, moves).has_value();
  const std::optional<int> distance = engine_->descent->distance(start);
  return distance && *distance <= moves;
}

std::optional<Solution> Solver::prove_within(const Board& start, int moves) const {
  ida::Deepening proof(*engine_->guide, start, options_);
  const Deadline end(options_.time_limit.value_or(default_time_limit), options_.stop);
  std::optional<Path> path = proof.run(moves, end);
  if (path) return Solution{std::move(*path), proof.lower_bound(), proof.was_cut_short()};
  if (proof.lower_bound() <= moves) throw_out_of_reach(at_least(proof.lower_bound()));
  return std::nullopt;
}

std::optional<int> Solver::distance_by(const Board& start, const Deadline& deadline) const {
  if (has_table()) return engine_->descent->distance(start);
  if (!reaches_goal(start)) return std::nullopt;
  const double limit = options_.time_limit.value_or(0);
  ida::Deepening proof(*engine_->guide, start, options_);
  if (!proof.run(INT_MAX, limit > 0 ? deadline.within(limit) : deadline)) return std::nullopt;
  return proof.lower_bound();
}

int Solver::lower_bound(const Board& start) const {
  if (!reaches_goal(start)) {
    throw InputError("the board cannot reach the goal, so it has no bound; ask can_reach first");
  }
  return has_table() ? engine_->descent->distance(start).value() : engine_->guide->estimate(start);
}

std::optional<Rank> Solver::rank(const Board& start) const {
  require_same_shape(start, goal_);
  return has_table() ? engine_->descent->rank(start) : std::nullopt;
}

}  // namespace tilebase
