#include "tilebase/lookup/notation.hpp"

#include "lookup/text/numbers.hpp"

namespace tilebase {

std::string parity_in_words(const Board& board) {
  const std::int64_t inversions = count_inversions(board);
  const int row = board.shape().row_of(board.blank()) + 1;
  const bool row_counts = board.shape().cols % 2 == 0;
  std::string text = counted(inversions, "inversion");
  if (row_counts) text += " + the blank in row " + std::to_string(row);
  return text + ((inversions + (row_counts ? row : 0)) % 2 == 0 ? " (even)" : " (odd)");
}

std::vector<NamedGoal> goals_reached_by(const Board& start) {
  std::vector<NamedGoal> reached;
  for (const NamedGoal name : named_goals) {
    if (can_reach(start, goal_board(name, start.shape()), Rules::single)) reached.push_back(name);
  }
  return reached;
}

std::string why_unsolvable(const Board& start, const Board& goal) {
  std::string text = "no move changes this parity: the board has " + parity_in_words(start) +
                     ", and the goal " + parity_in_words(solved_boards(goal).front()) +
                     "; exchanging any two tiles would mend that";
  const char* before = ", and as it is it reaches the goal ";
  for (const NamedGoal name : goals_reached_by(start)) {
    text += before + std::string(name_of(name));
    before = " or ";
  }
  return text;
}

}  // namespace tilebase
