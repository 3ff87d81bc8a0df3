#include "tilebase/lookup/solve/solver.hpp"

#include <utility>

#include "tilebase/lookup/text/numbers.hpp"

namespace tilebase {

Solver::Solver(const Board& goal, const Catalog& catalog, const SolverOptions& options)
    : goal_(goal), options_(options) {
  if (auto table = catalog.find(puzzle_for(goal, options.rules))) {
    descent_.emplace(std::move(table), goal, options.order);
  }
}

std::optional<int> Solver::distance(const Board& start) const {
  if (descent_) return descent_->distance(start);
  const std::optional<Path> found = path(start);
  if (!found) return std::nullopt;
  return static_cast<int>(found->size());
}

std::optional<Path> Solver::path(const Board& start) const {
  if (descent_) return descent_->path(start);
  SearchResult result = search(start, goal_,
                               {Method::idastar, Heuristic::linear_conflict, options_.rules,
                                options_.order, options_.node_limit});
  if (!result.solvable || result.path) return std::move(result.path);
  throw OutOfReach("the board is solvable, but there is no " + to_string(goal_.shape()) +
                   " table and a search found no path in " + counted(result.generated, "node") +
                   (goal_.shape().cells() <= max_table_cells
                        ? "; make the table with: " + generating_command(goal_, options_.rules)
                        : "; raise --node-limit"));
}

std::optional<Rank> Solver::rank(const Board& start) const {
  return descent_ ? descent_->rank(start) : std::nullopt;
}

}  // namespace tilebase
