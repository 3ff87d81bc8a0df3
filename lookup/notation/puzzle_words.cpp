#include "lookup/notation/puzzle_words.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "lookup/notation/goal_reader.hpp"
#include "lookup/puzzle/stage.hpp"

namespace tilebase {

std::string goal_in_words(const Board& goal) {
  const std::optional<NamedGoal> name = recognise_goal(goal);
  return name ? std::string(name_of(*name)) : goal_to_string(goal);
}

std::string unusual_rules(Rules rules) {
  return rules == Rules::single  ? ""
         : rules == Rules::multi ? ", multi-tile moves"
                                 : ", diagonal moves";
}

std::vector<Choice> unusual_choices(const Board& goal, Rules rules) {
  std::vector<Choice> choices;
  if (recognise_goal(goal) != NamedGoal::standard)
    choices.push_back({Setting::goal, goal_in_words(goal)});
  if (rules != Rules::single) choices.push_back({Setting::rules, std::string(name_of(rules))});
  return choices;
}

Board example_goal(const Puzzle& puzzle) {
  for (const NamedGoal name : {NamedGoal::row, NamedGoal::column, NamedGoal::fringe}) {
    const Board goal = goal_board(name, puzzle.shape.wide());
    if (!puzzle.is_ordinary() && puzzle_for(goal, puzzle.rules) == puzzle) return goal;
  }
  return shown_goal(puzzle);
}

std::string describe(const Puzzle& puzzle) {
  const Board goal = example_goal(puzzle);
  const Shape shape = goal.shape();
  const std::string start = to_string(shape) + unusual_rules(puzzle.rules) + ", ";
  if (!puzzle.is_ordinary()) return start + "the goal " + goal_in_words(goal);
  return fmt::format("{}the goal's blank in row {}, column {}", start,
                     shape.row_of(goal.blank()) + 1, shape.col_of(goal.blank()) + 1);
}

std::string goals_served(const Puzzle& puzzle) {
  std::string names;
  for (const std::string_view name : goal_names) {
    const Board goal = goal_board(parse_goal(std::string(name)), puzzle.shape.wide());
    if (puzzle_for(goal, puzzle.rules) != puzzle) continue;
    names += (names.empty() ? "" : ", ") + std::string(name);
  }
  return names.empty() ? to_string(shown_goal(puzzle)) : names;
}

std::string goals_guided(const Puzzle& puzzle) {
  std::string names;
  for (const Puzzle& whole : puzzles_of(puzzle.shape, puzzle.rules)) {
    const auto is_it = [&](const Board& stage) { return puzzle_for(stage, whole.rules) == puzzle; };
    if (std::ranges::any_of(stages_of(whole), is_it))
      names += (names.empty() ? "" : ", ") + goals_served(whole);
  }
  return names;
}

}  // namespace tilebase
