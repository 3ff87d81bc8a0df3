// The heuristics for IDA*, and what the two that probe tables share.
#pragma once

#include <memory>

#include "lookup/os/each_cpu.hpp"
#include "lookup/solve/ida/round.hpp"
#include "lookup/table/pattern_table.hpp"

namespace tilebase::ida {

// Linear conflict, for any board and any rules.
std::unique_ptr<Heuristic> conflict_heuristic(const Board& goal, Rules rules,
                                              const MoveOrder& order);

// The sum of the goal's pattern databases; and that of the board's mirror image, if a mirror leaves
// the goal's blank in place.
// Several sets must each be of four patterns, all of one size. They give views to choose from: two
// for each set.
std::unique_ptr<Heuristic> pattern_heuristic(PatternSets sets, const Board& goal,
                                             const MoveOrder& order);

// The greatest distance in the tables of the goal's stages, and that of the mirror image.
std::unique_ptr<Heuristic> stage_heuristic(std::shared_ptr<const PatternSet> tables,
                                           const Board& goal, const MoveOrder& order);

// The ways for the stored puzzle to see the user's board: directly, and perhaps in a mirror.
inline std::vector<Reduction> views_of(const Board& goal, Rules rules) {
  std::vector<Reduction> views = Reduction::all(goal, rules);
  // A blank in the centre has eight, and more than two cost more than they save.
  if (views.size() > 2) views.erase(views.begin() + 1, views.end() - 1);
  return views;
}

// A probe misses the cache, and a plain depth-first walk would wait for each in turn. So this one
// takes a batch of neighbouring nodes at once, which expand(level, begin, end, depth, next level)
// turns into the children that could finish within the bound from that depth; it returns their
// count. Batches are taken in order, so paths are still met in the order of the moves.
//
// It walks below the first `count` nodes at this depth. True if the first node of the level at the
// bound then ends a path.
template <int BatchSize, class Level, class Expand>
bool walk_in_batches(Level* levels, int depth, int count, Turn& turn, const Expand& expand) {
  const Round& round = turn.round();
  if (depth == round.bound) return count > 0;
  // They are even, since a small remainder would stay small all the way down.
  const int batches = (count + BatchSize - 1) / BatchSize;
  for (int batch = 0; batch < batches; ++batch) {
    if (depth + 1 == round.split && !turn.takes_branch()) continue;
    const int begin = count * batch / batches;
    const int end = count * (batch + 1) / batches;
    if (turn.is_over(2 * (end - begin))) break;
    const int children = expand(levels[depth], begin, end, depth + 1, levels[depth + 1]);
    if (walk_in_batches<BatchSize>(levels, depth + 1, children, turn, expand)) return true;
  }
  return false;
}

}  // namespace tilebase::ida
