#include "lookup/solve/rotate/rotate.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "lookup/puzzle/heuristic.hpp"
#include "lookup/solve/descent.hpp"
#include "lookup/solve/rotate/placer.hpp"
#include "lookup/solve/rotate/steer.hpp"
#include "tilebase/lookup/board.hpp"
#include "tilebase/lookup/error.hpp"

namespace tilebase {
namespace {

using rotation::WorkingBoard;

constexpr int plain_finish_cells = 6;
constexpr int largest_finish_cells = 9;

constexpr int first_width = 8;
constexpr int width_growth = 8;
constexpr int most_children = 1 << 20;  // of one depth, which bounds the memory
constexpr double untimed_boards = 1e6;  // in the widest pass, when there is no time limit
constexpr double share_of_time = 0.75;  // a pass that is cut short is mostly wasted

void require_solvable(const Board& start, const Board& goal, Rules rules) {
  if (can_reach(start, goal, rules)) return;
  throw InputError(
      "the board cannot reach the goal; exchange two of its tiles, or allow diagonal moves");
}

// Rotates tiles into place until so many cells are open, and solves those from their table.
Path finish(WorkingBoard board, int cells, const Catalog& catalog) {
  rotation::Placer(board).shrink_to(cells);
  const Board goal = board.open_goal();
  const Descent descent(catalog.find(puzzle_for(goal, board.rules())), goal);
  const Path rest = descent.path(board.open_board()).value();
  for (const Move move : rest) {
    const int step = row_step(move.direction) * board.stride() + col_step(move.direction);
    for (int slid = 0; slid < move.length; ++slid) board.step_to(board.blank() + step);
  }
  return board.path();
}

int most_moves(Shape shape, Rules rules) {
  const int middle = shape.cell_at(shape.rows / 2, shape.cols / 2);
  return static_cast<int>(legal_moves(shape, middle, rules).size());
}

// Narrow passes only time the machine and give a path to fall back on, so the last gets the most.
int next_width(int width, double affordable) {
  return affordable > 2.0 * width_growth * width ? width_growth * width
                                                 : static_cast<int>(affordable);
}

}  // namespace

Path rotate_into_place(const Board& start, const Board& goal, Rules rules) {
  require_solvable(start, goal, rules);
  return finish(WorkingBoard(start, goal, rules), plain_finish_cells, Catalog({.folder = {}}));
}

Path shortest_found(const Board& start, const Board& goal, Rules rules, const Deadline& deadline) {
  require_solvable(start, goal, rules);
  const Catalog catalog({.folder = {}});
  const WorkingBoard untouched(start, goal, rules);
  Path best = finish(untouched, plain_finish_cells, catalog);
  const auto offer = [&](WorkingBoard board) {
    Path path = finish(std::move(board), largest_finish_cells, catalog);
    if (path.size() < best.size()) best = std::move(path);
  };
  if (goal.shape().cells() <= largest_finish_cells) {
    offer(untouched);
    return best;
  }
  const int bound = Estimator(goal, rules, Heuristic::linear_conflict)(start);
  const int widest = most_children / most_moves(goal.shape(), rules);
  for (int width = first_width; std::ssize(best) > bound && !deadline.has_passed();) {
    const double seconds_before = deadline.seconds_left();
    WorkingBoard board = untouched;
    rotation::steer(board, {width, std::ssize(best), largest_finish_cells}, deadline);
    offer(std::move(board));
    const double seconds = deadline.seconds_left();
    const double affordable = std::isinf(seconds)
                                  ? untimed_boards / std::ssize(best)
                                  : width * share_of_time * seconds / (seconds_before - seconds);
    const int wider = next_width(width, std::min<double>(affordable, widest));
    if (wider <= width) break;
    width = wider;
  }
  return best;
}

}  // namespace tilebase
