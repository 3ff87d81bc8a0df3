#include "lookup/records/goal_guess.hpp"

namespace tilebase {
namespace {

// The board that its flat list would be, column by column.
Board by_columns(const Board& board) {
  const Shape shape = board.shape();
  std::vector<Tile> tiles(shape.cells());
  for (int cell = 0; cell < shape.cells(); ++cell) {
    tiles[cell] = board[shape.col_of(cell) * shape.rows + shape.row_of(cell)];
  }
  return Board::with_alike(shape, std::move(tiles));
}

}  // namespace

void GoalGuess::add(const Record& record, const Board& goal, Rules rules) {
  if (goals_.empty() && !by_columns_) return;
  const Board& start = record.start.value();
  const bool is_settled = record.goal || !start.is_ordinary() || can_reach(start, goal, rules);
  std::erase_if(goals_, [&](NamedGoal other) {
    return is_settled || !can_reach(start, goal_board(other, start.shape()), rules);
  });
  by_columns_ &= !is_settled && record.is_flat && can_reach(by_columns(start), goal, rules);
  ++boards_;
}

std::vector<Message> GoalGuess::notes() const {
  std::vector<Message> notes;
  if (boards_ < 2) return notes;
  for (const NamedGoal goal : goals_) {
    const std::string name(name_of(goal));
    notes.push_back({"no board is solvable, but all reach " + name, "",
                     give(Setting::goal, name, "if that is the goal")});
  }
  if (by_columns_) {
    notes.push_back({"no board is solvable, but all would be if listed column by column", "",
                     give(Setting::column_major, "", "if they are")});
  }
  return notes;
}

}  // namespace tilebase
