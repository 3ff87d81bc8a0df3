#include "lookup/solve/search_heuristic.hpp"

#include <cmath>

#include "lookup/puzzle/stage.hpp"

namespace tilebase {
namespace {

bool takes_named_heuristic(const SearchOptions& options) {
  return is_informed(options.method) && !options.own_heuristic;
}

std::optional<PatternEstimator> patterns_for(const Board& goal, const SearchOptions& options) {
  if (!takes_named_heuristic(options) || options.heuristic != Heuristic::patterns) return {};
  const Solver* solver = options.patterns_from;
  if (solver == nullptr) return PatternEstimator(Solver(goal, Catalog(), {options.rules}));
  if (solver->goal() != goal || solver->options().rules != options.rules) {
    throw InputError(Message{"the pattern databases are for another goal or other rules",
                             "take them from a solver for this puzzle"});
  }
  return PatternEstimator(*solver);
}

}  // namespace

SearchHeuristic::SearchHeuristic(const Board& goal, const SearchOptions& options)
    : options_(options),
      patterns_(patterns_for(goal, options)),
      is_built_in_(takes_named_heuristic(options) && !patterns_),
      estimator_(goal, options.rules, is_built_in_ ? options.heuristic : Heuristic::misplaced) {}

std::string SearchHeuristic::name() const {
  if (patterns_) return patterns_->name();
  if (is_built_in_) return std::string(name_of(options_.heuristic));
  return options_.own_heuristic ? "own" : "";
}

bool SearchHeuristic::is_admissible() const {
  return is_built_in_ ? tilebase::is_admissible(options_.heuristic) : !options_.own_heuristic;
}

double SearchHeuristic::own_value(const Board& board) const {
  const double value = options_.own_heuristic(board);
  if (std::isfinite(value)) return value;
  throw InputError(
      {"the heuristic's value for " + to_string(board) + " is " + std::to_string(value),
       "give a finite number for every board"});
}

std::vector<Heuristic> heuristics_of(const Board& goal, Rules rules) {
  const Puzzle puzzle = puzzle_for(goal, rules);
  std::vector<Heuristic> all;
  for (std::size_t at = 0; at < heuristic_names.size(); ++at)
    all.push_back(static_cast<Heuristic>(at));
  if (!can_have_patterns(puzzle) && stages_of(puzzle).empty()) std::erase(all, Heuristic::patterns);
  return all;
}

HeuristicFunction heuristic_for(const Board& goal, Rules rules, Heuristic heuristic) {
  if (heuristic == Heuristic::patterns)
    return heuristic_for(Solver(goal, Catalog(), {rules}), heuristic);
  return [goal, estimator = Estimator(goal, rules, heuristic)](const Board& board) {
    require_same_tiles(board, goal);
    return estimator.value(board);
  };
}

HeuristicFunction heuristic_for(const Solver& solver, Heuristic heuristic) {
  if (heuristic != Heuristic::patterns)
    return heuristic_for(solver.goal(), solver.options().rules, heuristic);
  return [goal = solver.goal(), patterns = PatternEstimator(solver)](const Board& board) {
    require_same_tiles(board, goal);
    return static_cast<double>(patterns(board));
  };
}

}  // namespace tilebase
