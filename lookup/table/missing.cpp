#include "lookup/table/missing.hpp"

#include <algorithm>

#include "lookup/notation/puzzle_words.hpp"
#include "lookup/puzzle/class_rank.hpp"
#include "lookup/puzzle/pattern.hpp"
#include "lookup/puzzle/stage.hpp"
#include "lookup/table/folder.hpp"
#include "tilebase/lookup/catalog.hpp"

namespace tilebase {

bool is_best_with_patterns(const Board& goal, Rules rules) {
  constexpr int max_cells_on_any_machine = 12;  // the next size takes 12 GB of memory
  const Puzzle puzzle = puzzle_for(goal, rules);
  return puzzle.shape.cells() > max_cells_on_any_machine &&
         (can_have_patterns(puzzle) || !stages_of(puzzle).empty());
}

bool has_modest_tables(const Board& goal, Rules rules) {
  constexpr double most_file_bytes = 800e6;
  if (!goal.has_walls() && goal.shape().cells() > max_class_cells) return false;
  const Puzzle puzzle = puzzle_for(goal, rules);
  if (puzzle.shape.cells() > max_class_cells) return false;
  const Extent extent(puzzle);
  return is_best_with_patterns(goal, rules) ||
         (extent.is_ranked() && extent.entries * compact_bits(puzzle) / 8 <= most_file_bytes);
}

std::vector<std::string> usual_file_names(const Board& goal, Rules rules) {
  const Puzzle puzzle = puzzle_for(goal, rules);
  if (!is_best_with_patterns(goal, rules)) return {table_file_name(puzzle, Encoding::compact)};
  std::vector<std::string> names;
  for (const Board& stage : stages_of(puzzle)) {
    names.push_back(table_file_name(puzzle_for(stage, rules), Encoding::compact));
  }
  for (const CellSet pattern : names.empty() ? default_partition(puzzle) : Partition{}) {
    names.push_back(pattern_file_name(puzzle, pattern));
  }
  return names;
}

Remedy generating(const Board& goal, Rules rules) {
  Remedy remedy{Remedy::Action::make_table, {{Setting::shape, to_string(goal.shape())}}};
  if (puzzle_for(goal, rules) != puzzles_of(goal.shape(), rules).front()) {
    remedy.choices.push_back({Setting::goal, goal_in_words(goal)});
  }
  if (rules != Rules::single)
    remedy.choices.push_back({Setting::rules, std::string(name_of(rules))});
  return remedy;
}

// The tiles of a partition are named by their numbers in the goal.
Remedy generating_patterns(const Board& goal, Rules rules, const std::string& partition) {
  Remedy remedy = generating(goal, rules);
  if (std::ranges::count(remedy.choices, Setting::goal, &Choice::setting) == 0 &&
      recognise_goal(goal) != NamedGoal::standard) {
    remedy.choices.push_back({Setting::goal, goal_in_words(goal)});
  }
  remedy.choices.push_back({Setting::patterns, partition});
  return remedy;
}

Remedy generating_for_speed(const Board& goal, Rules rules) {
  if (!has_modest_tables(goal, rules)) return {};
  Remedy remedy = generating(goal, rules);
  if (is_best_with_patterns(goal, rules) &&
      puzzle_for(goal, rules).shape.cells() <= max_table_cells) {
    remedy.choices.push_back({Setting::patterns});
  }
  return remedy;
}

Remedy in_folder(Remedy remedy, const std::filesystem::path& folder) {
  if (folder != default_table_folder())
    remedy.choices.push_back({Setting::tables, folder.string()});
  return remedy;
}

}  // namespace tilebase
