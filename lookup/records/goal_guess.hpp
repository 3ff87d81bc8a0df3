// A file in which no board reaches its goal was probably made for another.
#pragma once

#include <vector>

#include "lookup/records/record.hpp"

namespace tilebase {

class GoalGuess {
 public:
  // A good record, and the goal and rules that it is answered under.
  void add(const Record& record, const Board& goal, Rules rules) {
    if (goals_.empty()) return;
    const Board& start = record.start.value();
    const bool is_settled = record.goal || can_reach(start, goal, rules);
    std::erase_if(goals_, [&](NamedGoal other) {
      return is_settled || !can_reach(start, goal_board(other, start.shape()), rules);
    });
    ++boards_;
  }

  std::optional<Message> note() const {
    if (boards_ < 2 || goals_.empty()) return std::nullopt;
    const std::string name(name_of(goals_.front()));
    return Message{"no board is solvable, but all reach " + name, "",
                   give(Setting::goal, name, "if that is the goal")};
  }

 private:
  std::vector<NamedGoal> goals_{named_goals.begin(), named_goals.end()};
  std::uint64_t boards_ = 0;
};

}  // namespace tilebase
