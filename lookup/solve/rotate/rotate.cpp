#include "lookup/solve/rotate/rotate.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "lookup/puzzle/graph.hpp"
#include "lookup/solve/descent.hpp"
#include "lookup/solve/rotate/placer.hpp"
#include "lookup/solve/rotate/round_walls.hpp"
#include "lookup/table/built_in.hpp"
#include "tilebase/lookup/board.hpp"
#include "tilebase/lookup/notation.hpp"

namespace tilebase {
namespace {

using rotation::WorkingBoard;

constexpr int finish_cells = 6;

void require_solvable(const Board& start, const Board& goal, Rules rules) {
  if (can_reach(start, goal, rules)) return;
  throw InputError("the board cannot reach the goal; " +
                   (goal.has_walls() ? why_unsolvable(start, goal, rules)
                                     : "exchange two of its tiles, or allow diagonal moves"));
}

// Opens each once, so that its blocks are read once.
class BuiltInTables {
 public:
  std::shared_ptr<const Table> of(const Puzzle& puzzle) {
    std::shared_ptr<const Table>& table = opened_[puzzle];
    if (!table) table = std::make_shared<const Table>(built_in_table(puzzle).value());
    return table;
  }

 private:
  std::map<Puzzle, std::shared_ptr<const Table>> opened_;
};

// Rotates tiles into place until a few cells are open, and solves those from their table.
Path finish(WorkingBoard& board, BuiltInTables& tables, rotation::Matching* matching = nullptr) {
  rotation::Placer(board, matching).shrink_to(finish_cells);
  const Board goal = board.open_goal();
  const Descent descent(tables.of(puzzle_for(goal, board.rules())), goal);
  const Path rest = descent.path(board.open_board()).value();
  for (const Move move : rest) {
    const int step = row_step(move.direction) * board.stride() + col_step(move.direction);
    for (int slid = 0; slid < move.length; ++slid) board.step_to(board.blank() + step);
  }
  return board.path();
}

// Cuts a path of single steps where the goal is first met.
void stop_when_solved(Board board, const Board& goal, Path& path) {
  const auto is_wrong = [&](int cell) {
    return goal.written(cell) != any_tile && board[cell] != goal[cell] ? 1 : 0;
  };
  int wrong = 0;
  for (int cell = 0; cell < goal.shape().cells(); ++cell) wrong += is_wrong(cell);
  std::size_t made = 0;
  for (; wrong > 0; ++made) {
    const int from = board.blank();
    const int to = from + cell_step(goal.shape(), path.at(made).direction);
    wrong -= is_wrong(from) + is_wrong(to);
    board.apply_unchecked(path[made]);
    wrong += is_wrong(from) + is_wrong(to);
  }
  path.resize(made);
}

// Lines are placed towards the blank's home, so a free blank tries the cell nearest each corner.
std::vector<Board> ends_to_try(const Board& goal) {
  if (!goal.blank_is_free()) return {goal};
  const Shape shape = goal.shape();
  const std::vector<int> cells = ends_of(goal);
  const auto slant = [&](int cell) { return shape.row_of(cell) - shape.col_of(cell); };
  std::vector<Board> ends;
  for (const int cell : std::set{cells.front(), cells.back(), std::ranges::min(cells, {}, slant),
                                 std::ranges::max(cells, {}, slant)}) {
    ends.push_back(solved_with_blank_in(goal, cell));
  }
  return ends;
}

// A line of unnamed tiles costs next to nothing, since it keeps those that it has.
Path rotate_into_set(const Board& start, const Board& goal, Rules rules, BuiltInTables& tables) {
  const Rules of_steps = rules == Rules::multi ? Rules::single : rules;
  std::optional<Path> best;
  for (const Board& end : ends_to_try(goal)) {
    if (!can_reach(start, end, rules)) continue;
    rotation::Matching matching(start, end, of_steps);
    Path path = finish(matching.board(), tables, &matching);
    stop_when_solved(start, goal, path);
    path = simplified(path, rules);
    if (!best || path.size() < best->size()) best = std::move(path);
  }
  return std::move(best.value());
}

Path rotate_plainly(const Board& start, const Board& goal, Rules rules, BuiltInTables& tables) {
  if (goal.has_walls()) {
    const Reduction reduction(goal, rules);
    if (!reduction.puzzle().has_walls()) {
      return reduction.to_own(
          rotate_plainly(reduction.to_stored(start), reduction.puzzle().goal(), rules, tables));
    }
    Path steps = rotation::steps_round_walls(start, goal, rules);
    stop_when_solved(start, goal, steps);
    return simplified(steps, rules);
  }
  if (!goal.is_ordinary()) return rotate_into_set(start, goal, rules, tables);
  const auto under = [&](Rules used) {
    WorkingBoard board(start, goal, used);
    return finish(board, tables);
  };
  Path path = under(rules);
  if (rules != Rules::multi) return path;
  // The finish that is shortest alone may join the moves before it less well.
  Path runs = simplified(under(Rules::single), rules);
  return runs.size() < path.size() ? runs : path;
}

}  // namespace

Path rotate_into_place(const Board& start, const Board& goal, Rules rules) {
  require_solvable(start, goal, rules);
  BuiltInTables tables;
  return rotate_plainly(start, goal, rules, tables);
}

}  // namespace tilebase
