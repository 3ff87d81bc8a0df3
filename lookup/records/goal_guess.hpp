// A file in which no board reaches its goal was probably made for another, or listed by columns.
#pragma once

#include <vector>

#include "lookup/records/record.hpp"

namespace tilebase {

class GoalGuess {
 public:
  explicit GoalGuess(const BoardStyle& style = {}) : by_columns_(!style.column_major) {}

  // A good record, and the goal and rules that it is answered under.
  void add(const Record& record, const Board& goal, Rules rules);

  // One for each reading under which all would be solvable.
  std::vector<Message> notes() const;

 private:
  std::vector<NamedGoal> goals_{named_goals.begin(), named_goals.end()};
  bool by_columns_;
  std::uint64_t boards_ = 0;
};

}  // namespace tilebase
