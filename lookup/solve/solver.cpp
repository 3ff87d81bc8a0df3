#include "tilebase/lookup/solver.hpp"

#include <algorithm>
#include <climits>
#include <utility>

#include "lookup/os/parallel.hpp"
#include "lookup/os/wait.hpp"
#include "lookup/solve/rotate/rotate.hpp"
#include "lookup/solve/schedule.hpp"
#include "lookup/solve/stretches.hpp"
#include "lookup/solve/table_making.hpp"
#include "lookup/table/missing.hpp"

namespace tilebase {
namespace {

// `still_open` is what it could not tell, if it has the distance.
[[noreturn]] void throw_out_of_reach(int lower_bound, std::optional<int> upper_bound,
                                     const std::string& still_open = "") {
  const std::string shown = still_open.empty()
                                ? "at least " + std::to_string(lower_bound)
                                : std::to_string(lower_bound) + ", and not " + still_open;
  const Remedy longer = give(Setting::time_limit, "", "for a longer search");
  OutOfReach error(
      {"a search could show only that the distance is " + shown, "", longer, Code::out_of_time});
  error.lower_bound = lower_bound;
  error.upper_bound = upper_bound;
  throw error;  // NOLINT(misc-throw-by-value-catch-by-reference): its bounds must be set first
}

const SolverOptions& with_valid_limits(const SolverOptions& options) {
  if (options.threads != 0) threads_or_cores(options.threads);  // which refuses a negative number
  if (options.width && (*options.width < 1 || *options.width > max_beam_width)) {
    throw InputError("a beam's width is from 1 to " + std::to_string(max_beam_width) + " boards");
  }
  if (options.time_limit.value_or(0) >= 0) return options;
  throw InputError({"a time limit is some seconds, or 0 for none", "", give(Setting::time_limit)});
}

bool reaches_goal(const Solver& solver, const Board& start) {
  return can_reach(start, solver.goal(), solver.options().rules);
}

Solution from_table(Path path) {
  const int length = static_cast<int>(path.size());
  return {std::move(path), length, false, {.estimate = 1.0 * length, .heuristic = "table"}};
}

// An optimal path that follows the known one as far as it can.
Path path_nearest(const Descent& descent, Board board, const Path& known) {
  Path path = descent.path(board).value();
  if (path.size() == known.size()) return known;
  std::size_t kept = 0;
  while (std::ranges::count(descent.best_moves(board), known[kept]) > 0) board.apply(known[kept++]);
  path = descent.path(board).value();
  path.insert(path.begin(), known.begin(), known.begin() + static_cast<std::ptrdiff_t>(kept));
  return path;
}

// Nothing if the board needs more moves, or is unsolvable. Throws OutOfReach if time runs out.
std::optional<Solution> solve_within(const Solver& solver, GoalTables& tables, const Board& start,
                                     int moves) {
  if (!reaches_goal(solver, start)) return std::nullopt;
  ida::Progress found =
      find_optimal_path(tables, start, solver.options(), moves, deadline_of(solver.options()));
  if (found.path) return Solution{std::move(*found.path), found.lower_bound, !found.is_finished};
  if (!found.is_finished) throw_out_of_reach(found.lower_bound, std::nullopt);
  return std::nullopt;
}

// A limit that was asked for goes to the optimal search alone. Otherwise, `solve` knows when to
// give up.
std::optional<Solution> solve_exactly(const Solver& solver, GoalTables& tables,
                                      const Board& start) {
  if ((!solver.has_table() && solver.options().time_limit) || solver.options().width) {
    return solve_within(solver, tables, start, INT_MAX);
  }
  std::optional<Solution> solution = solver.solve(start);
  if (solution && !solution->is_optimal())
    throw_out_of_reach(solution->lower_bound, solution->length());
  return solution;
}

}  // namespace

Solver::Solver(const Board& goal, const Catalog& catalog, const SolverOptions& options)
    : Solver(std::make_shared<GoalTables>(catalog.folders_, goal, options.rules, options.order),
             options) {}

Solver::Solver(std::shared_ptr<GoalTables> tables, const SolverOptions& options)
    : options_(with_valid_limits(options)),
      tables_(options.patterns ? with_patterns(*tables, *options.patterns, options)
                               : std::move(tables)) {}

const Board& Solver::goal() const { return tables_->goal(); }
bool Solver::has_table() const { return tables_->descent() != nullptr; }
bool Solver::has_patterns() const { return !has_table() && tables_->patterns() != nullptr; }

bool Solver::make_tables() const {
  make_tables_now(*tables_, options_);
  return has_table() || has_patterns();
}

Remedy Solver::missing_tables() const {
  if (options_.width || has_table() || has_patterns() || sees_to_tables(*tables_, options_))
    return {};
  Remedy remedy = generating_for_speed(goal(), options_.rules);
  if (remedy.choices.empty()) return remedy;
  const TableFolders& folders = *tables_->folders();
  const std::optional<std::string> obstacle = folders.obstacle_to_making(goal(), options_.rules);
  if (!obstacle) return in_folder(remedy, folders.options().folder);
  remedy.purpose = "(" + *obstacle + "; so choose a DIR of your own, and give it here too)";
  return in_folder(remedy, "DIR");
}

std::optional<Solution> Solver::solve(const Board& start) const {
  const double began = seconds_now();
  std::optional<Solution> solution;
  if (const Descent* descent = options_.width ? nullptr : tables_->descent()) {
    if (std::optional<Path> path = descent->path(start)) solution = from_table(std::move(*path));
  } else if (reaches_goal(*this, start)) {
    solution = options_.width ? find_beam_path(*tables_, start, options_)
                              : find_best_path(*tables_, start, options_);
  }
  if (solution) solution->stats.seconds = seconds_now() - began;
  return solution;
}

std::optional<Solution> Solver::rotate(const Board& start) const {
  if (!reaches_goal(*this, start)) return std::nullopt;
  return Solution{rotate_into_place(start, goal(), options_.rules), lower_bound(start)};
}

Improvement Solver::improve(const Board& start, Path known) const {
  require_same_tiles(start, goal());
  if (!is_solved(after_path(start, known, options_.rules), goal())) {
    throw InputError("these moves do not end at the goal; give a path that solves the board");
  }
  const double began = seconds_now();
  Improvement best{options_.width ? find_beam_path(*tables_, start, options_, known)
                   : has_table()  ? from_table(path_nearest(*tables_->descent(), start, known))
                                  : find_best_path(*tables_, start, options_, known)};
  best.replaced = shorter_stretches(start, goal(), known, best.path);
  best.path = with_replaced(known, best.replaced);
  best.stats.seconds = seconds_now() - began;
  return best;
}

std::optional<int> Solver::distance(const Board& start) const {
  if (const Descent* descent = tables_->descent()) return descent->distance(start);
  const std::optional<Solution> solution = solve_exactly(*this, *tables_, start);
  if (!solution) return std::nullopt;
  return solution->length();
}

std::optional<Path> Solver::path(const Board& start) const {
  std::optional<Solution> solution = solve_exactly(*this, *tables_, start);
  if (!solution) return std::nullopt;
  if (solution->may_be_out_of_order &&
      (options_.needs_first_path || options_.order != default_order)) {
    throw_out_of_reach(solution->length(), solution->length(),
                       "which path is the first in the order");
  }
  return std::move(solution->path);
}

bool Solver::is_within(const Board& start, int moves) const {
  if (!has_table()) return solve_within(*this, *tables_, start, moves).has_value();
  const std::optional<int> exact = distance(start);
  return exact && *exact <= moves;
}

std::optional<Path> Solver::path_within(const Board& start, int moves) const {
  std::optional<Solution> found = solve_within(*this, *tables_, start, moves);
  return found ? std::optional(std::move(found->path)) : std::nullopt;
}

std::vector<Move> Solver::best_moves(const Board& start) const {
  if (const Descent* descent = tables_->descent()) return descent->best_moves(start);
  const std::optional<Solution> best = solve_exactly(*this, *tables_, start);
  if (!best || best->path.empty()) return {};
  std::vector<Move> moves = legal_moves(start, start.blank(), options_.rules, options_.order);
  // A move before that of the first optimal path is known to be worse.
  const Move known = best->path.front();
  if (!best->may_be_out_of_order) moves.erase(moves.begin(), std::ranges::find(moves, known));
  try {
    std::erase_if(moves, [&](Move move) {
      return move != known && !is_within(start.after(move), best->length() - 1);
    });
  } catch (const OutOfReach&) {  // whose bounds are a neighbour's
    throw_out_of_reach(best->length(), best->length(), "which moves lead nearer");
  }
  return moves;
}

std::optional<int> Solver::distance_by(const Board& start, const Deadline& deadline) const {
  if (has_table()) return distance(start);
  if (!reaches_goal(*this, start)) return std::nullopt;
  const double limit = options_.time_limit.value_or(0);
  const ida::Progress found = find_optimal_path(*tables_, start, options_, INT_MAX,
                                                limit > 0 ? deadline.within(limit) : deadline);
  return found.path ? std::optional(found.lower_bound) : std::nullopt;
}

int Solver::lower_bound(const Board& start) const {
  if (!reaches_goal(*this, start)) {
    throw InputError("the board cannot reach the goal, so it has no bound; ask can_reach first");
  }
  if (!has_table()) tables_->refresh_if_stale();
  return has_table() ? distance(start).value()
                     : tables_->heuristic().estimate(tables_->cropped(start));
}

std::optional<Rank> Solver::rank(const Board& start) const {
  require_same_tiles(start, goal());
  return has_table() ? tables_->descent()->rank(start) : std::nullopt;
}

}  // namespace tilebase
