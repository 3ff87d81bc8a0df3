#include "tilebase/lookup/solver.hpp"

#include <climits>
#include <cmath>
#include <mutex>
#include <utility>

#include "lookup/solve/descent.hpp"
#include "lookup/solve/ida/deepening.hpp"
#include "lookup/solve/ida/guides.hpp"
#include "lookup/solve/rotate/rotate.hpp"
#include "lookup/table/demand.hpp"
#include "lookup/table/missing.hpp"
#include "tilebase/lookup/board.hpp"

namespace tilebase {
namespace {

// Shares of the time limit.
constexpr double first_try = 0.1;
constexpr double quick_path = 0.03;
constexpr double quick_beam = 0.2;
constexpr double fallback = 0.1;  // kept back from a search with tables
constexpr double when_hopeless = 0.2;
constexpr double longest_first_try = 0.3;  // if that earns the tables

constexpr double seconds_after_stop = 0.2;
constexpr double seconds_before_beam = 0.002;  // for a path that bounds it
constexpr double most_seconds_of_quick_beam = 0.5;

// With tables, any board of so many cells is proven in seconds, and a beam would only delay that.
constexpr int quickly_proven_cells = 16;

// After the first try there is time for two more rounds, and a quick beam is seldom more than two
// moves too long.
constexpr int provable_gap = 6;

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

// In seconds; 0 is none.
double limit_of(const SolverOptions& options) {
  const double asked = options.time_limit.value_or(default_time_limit);
  return std::isinf(asked) ? 0 : asked;
}

// A multi-tile answer must be no longer than the single-tile one written as runs, so that gets some
// of the time. Up to 4x4 it can be proven. Beyond, the multi-tile beam does better unless the board
// is easy, or is so large that a beam over whole boards has too many moves to try.
double seconds_for_single_path(const Board& goal, const Deadline& end, const Deadline& early_end) {
  const int cells = goal.shape().cells();
  if (cells <= quickly_proven_cells) return end.seconds_left() / 2;
  if (goal.is_ordinary()) return end.seconds_left() * quick_path;
  return early_end.seconds_left() * (cells <= 64 ? 0.3 : 0.95);
}

Path single_path_as_runs(const Solver& solver, const Catalog& catalog, const Board& start,
                         double seconds) {
  const SolverOptions& given = solver.options();
  const SolverOptions options{Rules::single, given.order, std::max(seconds, 1e-3), given.threads,
                              given.stop};
  return simplified(Solver(solver.goal(), catalog, options).solve(start).value().path,
                    Rules::multi);
}

const SolverOptions& with_valid_limit(const SolverOptions& options) {
  if (options.time_limit.value_or(0) >= 0) return options;
  throw InputError({"a time limit is some seconds, or 0 for none", "", give(Setting::time_limit)});
}

}  // namespace

// It only ever gains tables, and each flag is set after what it stands for.
struct Solver::Engine {
  const ida::Guide& guide() const { return has_patterns ? *by_patterns : *by_conflict; }

  Catalog catalog;
  Puzzle puzzle;
  std::optional<Descent> descent{};
  std::unique_ptr<const ida::Guide> by_patterns{};
  std::unique_ptr<const ida::Guide> by_conflict{};
  std::shared_ptr<Demand> demand{};
  std::atomic<bool> has_table = false;
  std::atomic<bool> has_patterns = false;
  std::mutex mutex{};  // for gaining one
};

// The search for an optimal path from one start, which must reach the goal. It can be stopped and
// taken up again, and it changes to the tables as soon as it has earned them.
class Solver::Proof {
 public:
  // Tables are made only if they can be by that deadline.
  Proof(const Solver& solver, const Board& start, const Deadline& tables_by)
      : solver_(solver), engine_(*solver.engine_), start_(start), tables_by_(tables_by) {}

  // The first optimal path in the order; nothing if it has over `most` moves or time runs out.
  std::optional<Path> run(int most, const Deadline& deadline) {
    std::optional<Path> path;
    if (solver_.wants_tables()) {
      if (const double due = solver_.seconds_until_tables(tables_by_); due > 0) {
        const Demand::Search counted(*engine_.demand);
        path = advance(most, deadline.within(due));
        if (!was_cut_short_ || deadline.is_stopped()) return path;
      }
      constexpr double a_moment = 0.01;
      if (solver_.seconds_until_tables(tables_by_) < a_moment) solver_.make_tables(tables_by_);
      if (was_cut_short_ && deadline.has_passed() && !solver_.has_table()) return path;
    }
    std::optional<Path> first = advance(most, deadline);
    return first ? first : path;
  }

  // If so, a path that came is optimal, but may not be the first.
  bool was_cut_short() const { return was_cut_short_; }
  int lower_bound() const { return bound_; }

 private:
  std::optional<Path> advance(int most, const Deadline& deadline) {
    if (solver_.has_table()) {
      std::optional<Path> path = engine_.descent->path(start_);
      bound_ = static_cast<int>(path.value().size());
      was_cut_short_ = false;
      return bound_ <= most ? path : std::nullopt;
    }
    if (const ida::Guide* best = &engine_.guide(); std::exchange(guide_, best) != best) {
      deepening_.emplace(*guide_, start_, solver_.options_);
    }
    std::optional<Path> path = deepening_->run(most, deadline);
    bound_ = std::max(bound_, deepening_->lower_bound());
    was_cut_short_ = deepening_->was_cut_short();
    return path;
  }

  const Solver& solver_;
  Engine& engine_;
  const Board& start_;
  Deadline tables_by_;
  const ida::Guide* guide_ = nullptr;
  std::optional<ida::Deepening> deepening_;
  int bound_ = 0;
  bool was_cut_short_ = false;
};

Solver::Solver(const Board& goal, const Catalog& catalog, const SolverOptions& options)
    : goal_(goal),
      options_(with_valid_limit(options)),
      engine_(new Engine{catalog, puzzle_for(goal, options.rules)}) {
  if (look_for_tables()) return;
  engine_->by_conflict = ida::conflict_guide(goal, options.rules, checked(options.order));
  engine_->demand = catalog.demand_for(goal, options.rules);
}

Solver::Solver(const Solver& other, const SolverOptions& options)
    : goal_(other.goal_), options_(with_valid_limit(options)), engine_(other.engine_) {}

bool Solver::has_table() const { return engine_->has_table; }
bool Solver::has_patterns() const { return engine_->has_patterns && !has_table(); }

// Takes up the best tables that the catalog has now. False if there are none.
bool Solver::look_for_tables() const {
  if (has_table()) return true;
  Engine& engine = *engine_;
  auto table = engine.catalog.find(engine.puzzle);
  auto patterns = table ? nullptr : engine.catalog.find_patterns(engine.puzzle);
  const std::lock_guard lock(engine.mutex);
  if (table && !engine.has_table) {
    engine.descent.emplace(std::move(table), goal_, checked(options_.order));
    engine.has_table = true;
  } else if (patterns && !engine.has_patterns) {
    engine.by_patterns = ida::pattern_guide(std::move(patterns), goal_, checked(options_.order));
    engine.has_patterns = true;
  }
  return engine.has_table || engine.has_patterns;
}

bool Solver::wants_tables() const { return engine_->demand && !has_table() && !has_patterns(); }

double Solver::seconds_until_tables(const Deadline& deadline) const {
  return wants_tables() ? engine_->demand->seconds_until_due(options_.threads, deadline) : INFINITY;
}

void Solver::make_tables(const Deadline& deadline) const {
  engine_->demand->meet(
      {goal_, options_.rules, engine_->catalog.folder(), options_.threads, deadline},
      [&] { return look_for_tables(); });
}

bool Solver::make_tables() const {
  const Deadline never(0, options_.stop);
  if (std::isfinite(seconds_until_tables(never))) make_tables(never);
  return has_table() || has_patterns();
}

Remedy Solver::missing_tables() const {
  if (has_table() || has_patterns()) return {};
  const Deadline end(limit_of(options_));
  const bool come_soon = seconds_until_tables(end) < end.seconds_left() * longest_first_try;
  return come_soon ? Remedy{} : generating_for_speed(goal_, options_.rules);
}

bool Solver::reaches_goal(const Board& start) const {
  return can_reach(start, goal_, options_.rules);
}

// Tries for a proof; finds some path; and gives the rest of the time to whichever is more use.
Solution Solver::search(const Board& start, std::optional<Path> known) const {
  const double limit = limit_of(options_);
  const Deadline end(limit, options_.stop);
  const Deadline proof_end(limit * (1 - fallback), options_.stop);
  const Deadline early_end = options_.time_limit ? end : end.within(limit * when_hopeless);
  const int most = known ? static_cast<int>(known->size()) - 1 : INT_MAX;
  Proof proof(*this, start, proof_end);
  bool is_settled = false;  // the path is the first in the order, or the known one is optimal
  const auto prove = [&](const Deadline& deadline) {
    std::optional<Path> path = proof.run(most, deadline);
    is_settled = path ? !proof.was_cut_short() : proof.lower_bound() > most;
    if (path) known = std::move(path);
  };
  const auto offer = [&](Path path) {
    if (!known || path.size() < known->size()) known = std::move(path);
  };
  const auto has_beam = [&] { return has_patterns() && options_.rules == Rules::single; };
  const auto shorten = [&](const Deadline& deadline) {
    offer(shortest_found(start, goal_, options_.rules,
                         has_beam() ? deadline.within(seconds_before_beam) : deadline));
    if (has_beam())
      ida::shorten(engine_->guide(), start, options_, proof.lower_bound(), deadline, known.value());
  };
  const auto is_optimal = [&] { return known && std::ssize(*known) == proof.lower_bound(); };
  const auto look_for_path = [&] {
    if (end.has_passed()) {
      return shorten(Deadline(limit == 0 ? seconds_after_stop
                                         : std::min(seconds_after_stop, limit * fallback)));
    }
    if (options_.rules == Rules::multi) {
      offer(single_path_as_runs(*this, engine_->catalog, start,
                                seconds_for_single_path(goal_, end, early_end)));
    }
    if (has_beam()) {
      shorten(end.within(std::min(limit * quick_beam, most_seconds_of_quick_beam)));
      if (std::ssize(known.value()) > proof.lower_bound() + provable_gap) shorten(end);
      prove(end);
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
  if (limit > 0 && !has_patterns()) {
    const double due = seconds_until_tables(proof_end);
    prove(end.within(std::max(limit * first_try, due < limit * longest_first_try ? due : 0)));
  }
  if (limit == 0 || (!is_settled && (has_table() || has_patterns()))) {
    const bool is_doubtful =
        limit > 0 && has_beam() && goal_.shape().cells() > quickly_proven_cells;
    prove(is_doubtful ? proof_end.within(limit * first_try) : proof_end);
  }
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
  require_same_tiles(start, goal_);
  if (!is_solved(after_path(start, known, options_.rules), goal_)) {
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

std::optional<Path> Solver::path_within(const Board& start, int moves) const {
  std::optional<Solution> found = reaches_goal(start) ? prove_within(start, moves) : std::nullopt;
  return found ? std::optional(std::move(found->path)) : std::nullopt;
}

std::vector<Move> Solver::best_moves(const Board& start) const {
  if (has_table()) return engine_->descent->best_moves(start);
  const std::optional<Solution> best = solve_exactly(start);
  if (!best || best->path.empty()) return {};
  std::vector<Move> moves =
      legal_moves(start.shape(), start.blank(), options_.rules, options_.order);
  // A move before that of the first optimal path is known to be worse.
  const Move known = best->path.front();
  if (!best->may_be_out_of_order) moves.erase(moves.begin(), std::ranges::find(moves, known));
  std::erase_if(moves, [&](Move move) {
    return move != known && !is_within(start.after(move), best->length() - 1);
  });
  return moves;
}

std::optional<Solution> Solver::prove_within(const Board& start, int moves) const {
  const Deadline end(limit_of(options_), options_.stop);
  Proof proof(*this, start, end);
  std::optional<Path> path = proof.run(moves, end);
  if (path) return Solution{std::move(*path), proof.lower_bound(), proof.was_cut_short()};
  if (proof.lower_bound() <= moves) throw_out_of_reach(at_least(proof.lower_bound()));
  return std::nullopt;
}

std::optional<int> Solver::distance_by(const Board& start, const Deadline& deadline) const {
  if (has_table()) return engine_->descent->distance(start);
  if (!reaches_goal(start)) return std::nullopt;
  const double limit = options_.time_limit.value_or(0);
  const Deadline end = limit > 0 ? deadline.within(limit) : deadline;
  Proof proof(*this, start, end);
  if (!proof.run(INT_MAX, end)) return std::nullopt;
  return proof.lower_bound();
}

int Solver::lower_bound(const Board& start) const {
  if (!reaches_goal(start)) {
    throw InputError("the board cannot reach the goal, so it has no bound; ask can_reach first");
  }
  return has_table() ? engine_->descent->distance(start).value() : engine_->guide().estimate(start);
}

std::optional<Rank> Solver::rank(const Board& start) const {
  require_same_tiles(start, goal_);
  return has_table() ? engine_->descent->rank(start) : std::nullopt;
}

}  // namespace tilebase
