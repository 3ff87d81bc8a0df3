#include "lookup/solve/rotate/stored_beam.hpp"

#include <algorithm>
#include <cstdlib>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "lookup/puzzle/heuristic.hpp"

namespace tilebase::rotation {
namespace {

// Moving a tile a step takes the blank about this many.
constexpr int moves_a_step = 4;

struct Arrival {
  int parent;  // its place in the layer before
  Move move;
};

// The named tiles' steps from home, and the blank's from the nearest that has any to make.
int effort_left(const Estimator& estimator, const Board& board) {
  const Shape shape = board.shape();
  int steps = 0;
  int nearest = shape.rows + shape.cols;
  for (int cell = 0; cell < shape.cells(); ++cell) {
    if (board[cell] == blank_tile || board[cell] == any_tile) continue;
    const auto [across, down] = estimator.steps_of(board[cell], cell);
    if (across + down == 0) continue;
    steps += across + down;
    nearest = std::min(nearest, std::abs(shape.row_of(cell) - shape.row_of(board.blank())) +
                                    std::abs(shape.col_of(cell) - shape.col_of(board.blank())));
  }
  if (steps > 0) return moves_a_step * steps + nearest;
  const auto [across, down] = estimator.steps_of(blank_tile, board.blank());
  return across + down;
}

std::size_t hash_of(const Board& board) {
  const std::span<const Tile> tiles = board.tiles();
  return std::hash<std::string_view>()(
      {reinterpret_cast<const char*>(tiles.data()), tiles.size_bytes()});
}

}  // namespace

std::optional<Path> stored_beam(const Board& start, const Board& goal, Rules rules, int width,
                                std::size_t most_moves, const Deadline& deadline) {
  struct Child {
    int effort;
    std::size_t hash;
    Arrival arrival;
  };
  const Estimator estimator(goal, rules == Rules::multi ? Rules::single : rules,
                            Heuristic::manhattan);
  std::vector<Board> layer{as_seen_by(goal, start)};
  std::unordered_set<std::size_t> seen{hash_of(layer.front())};
  std::vector<std::vector<Arrival>> arrivals;  // by depth
  const auto path_to = [&](Arrival last) {
    Path back{last.move};
    for (std::size_t depth = arrivals.size(); depth-- > 0; back.push_back(last.move))
      last = arrivals[depth][last.parent];
    return Path(back.rbegin(), back.rend());
  };
  while (arrivals.size() < most_moves && !layer.empty() && !deadline.has_passed()) {
    std::vector<Child> children;
    for (int parent = 0; parent < std::ssize(layer); ++parent) {
      Board& board = layer[parent];
      for (const Move move : legal_moves(goal, board.blank(), rules)) {
        board.apply_unchecked(move);
        if (is_solved(board, goal)) return path_to({parent, move});
        children.push_back({effort_left(estimator, board), hash_of(board), {parent, move}});
        board.apply_unchecked(move.reversed());
      }
    }
    // The hash breaks ties, which the order of the layer would give to close relatives.
    std::ranges::sort(children, {},
                      [](const Child& child) { return std::pair(child.effort, child.hash); });
    std::vector<Board> next;
    arrivals.emplace_back();
    for (const Child& child : children) {
      if (std::ssize(next) == width) break;
      if (!seen.insert(child.hash).second) continue;
      next.push_back(layer[child.arrival.parent].after(child.arrival.move));
      arrivals.back().push_back(child.arrival);
    }
    layer = std::move(next);
  }
  return std::nullopt;
}

}  // namespace tilebase::rotation
