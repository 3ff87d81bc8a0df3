#include "lookup/table/missing.hpp"

#include <algorithm>
#include <cmath>

#include "lookup/notation/puzzle_words.hpp"
#include "lookup/puzzle/class_rank.hpp"
#include "lookup/puzzle/pattern.hpp"
#include "lookup/puzzle/stage.hpp"
#include "tilebase/lookup/table.hpp"

namespace tilebase {
namespace {

// The ways to put so many tiles on the board.
double placements(int tiles, int cells) {
  double ways = 1;
  for (int tile = 0; tile < tiles; ++tile) ways *= cells - tile;
  return ways;
}

}  // namespace

// The rates are those of the machine in docs/performance.md.
TableCost cost_of_tables(const Board& goal, Rules rules) {
  const Puzzle puzzle = puzzle_for(goal, rules);
  if (!is_best_with_patterns(goal, rules)) {
    const Extent extent(puzzle);
    if (!extent.is_ranked()) return {INFINITY, INFINITY};
    const double bits = extent.entries * compact_bits(puzzle);
    const double edges = extent.layouts * (rules == Rules::single ? 4 : 8);
    return {bits * 1.2e-9 + edges * 0.17e-6, bits * 0.3 + edges * 15};
  }
  TableCost cost;
  for (const Board& stage : stages_of(puzzle)) {
    const TableCost one = cost_of_tables(stage, rules);
    cost = {cost.seconds + one.seconds, one.bytes};
  }
  if (!can_have_patterns(puzzle)) return cost;
  for (const CellSet pattern : default_partition(puzzle)) {
    const double ways = placements(count_of(pattern), goal.shape().cells());
    cost.seconds += ways * 3.5e-9;
    cost.bytes = std::max(cost.bytes, ways * 0.8);
  }
  return cost;
}

bool is_best_with_patterns(const Board& goal, Rules rules) {
  constexpr int max_cells_on_any_machine = 12;  // the next size takes 12 GB of memory
  const Puzzle puzzle = puzzle_for(goal, rules);
  return goal.shape().cells() > max_cells_on_any_machine &&
         (can_have_patterns(puzzle) || !stages_of(puzzle).empty());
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

Remedy generating_for_speed(const Board& goal, Rules rules) {
  constexpr double memory_of_any_machine = 2e9;
  if (cost_of_tables(goal, rules).bytes > memory_of_any_machine) return {};
  Remedy remedy = generating(goal, rules);
  if (is_best_with_patterns(goal, rules) && goal.shape().cells() <= max_table_cells) {
    remedy.choices.push_back({Setting::patterns});
  }
  return remedy;
}

}  // namespace tilebase
