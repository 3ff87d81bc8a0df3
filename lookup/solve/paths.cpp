#include "tilebase/lookup/solver.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace tilebase {
namespace {

std::vector<Move> moves_of(const Solver& solver, const Board& board) {
  return legal_moves(board, board.blank(), solver.options().rules, solver.options().order);
}

// Paths can be without number, and each of these searches too short to look for a stop.
std::vector<Move> moves_closer(const Solver& solver, const Board& board, int distance) {
  if (Deadline(0, solver.options().stop).is_stopped()) {
    throw OutOfReach({.cause = "it was stopped before it had found every optimal path",
                      .code = Code::out_of_time});
  }
  std::vector<Move> moves = moves_of(solver, board);
  std::erase_if(moves,
                [&](Move move) { return !solver.is_within(board.after(move), distance - 1); });
  return moves;
}

void add_ways(std::uint64_t ways, std::uint64_t& sum) {
  if (!__builtin_add_overflow(sum, ways, &sum)) return;
  throw InputError(
      {"there are too many optimal paths to count", "the limit is 2^64 - 1", {}, Code::past_limit});
}

void extend(const Solver& solver, const Board& board, int distance, Path& path,
            const std::function<void(const Path&)>& visit) {
  if (distance == 0) return visit(path);
  for (const Move move : moves_closer(solver, board, distance)) {
    path.push_back(move);
    extend(solver, board.after(move), distance - 1, path, visit);
    path.pop_back();
  }
}

}  // namespace

std::vector<Hint> hints(const Solver& solver, const Board& start) {
  std::vector<Hint> found;
  const std::optional<int> distance = solver.distance(start);
  if (!distance) return found;
  for (const Move move : moves_of(solver, start)) {
    // A search is quickest at the smallest bound, and the largest needs none.
    int after = *distance - 1;
    while (after <= *distance && !solver.is_within(start.after(move), after)) ++after;
    found.push_back({move, after});
  }
  std::stable_sort(found.begin(), found.end(),
                   [](const Hint& a, const Hint& b) { return a.distance < b.distance; });
  return found;
}

std::vector<Move> best_moves(const Solver& solver, const Board& start) {
  return solver.best_moves(start);
}

std::uint64_t count_optimal_paths(const Solver& solver, const Board& start) {
  const std::optional<int> distance = solver.distance(start);
  if (!distance) return 0;
  // The ways to reach each board that is so many moves along some optimal path.
  using Layer = std::map<std::vector<Tile>, std::uint64_t>;
  const Board state = as_seen_by(solver.goal(), start);
  Layer layer{{{state.tiles().begin(), state.tiles().end()}, 1}};
  for (int left = *distance; left > 0; --left) {
    Layer next;
    for (const auto& [tiles, ways] : layer) {
      const Board board = Board::with_alike(start.shape(), tiles);
      for (const Move move : moves_closer(solver, board, left)) {
        const Board after = board.after(move);
        add_ways(ways, next[{after.tiles().begin(), after.tiles().end()}]);
      }
    }
    layer = std::move(next);
  }
  std::uint64_t paths = 0;
  for (const auto& solved : layer) add_ways(solved.second, paths);
  return paths;
}

void for_each_optimal_path(const Solver& solver, const Board& start,
                           const std::function<void(const Path&)>& visit) {
  Path path;
  if (const auto distance = solver.distance(start)) extend(solver, start, *distance, path, visit);
}

}  // namespace tilebase
