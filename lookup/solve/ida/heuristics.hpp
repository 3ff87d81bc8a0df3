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
std::unique_ptr<Heuristic> pattern_heuristic(std::shared_ptr<const PatternSet> tables,
                                             const Board& goal, const MoveOrder& order);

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

// Cuts `count` nodes at that depth into batches, and calls search(begin, end, the moves left after
// the next) for this turn's, until one finds a node. Batches are even, since a small remainder
// would stay small all the way down.
template <class Node, class Search>
const Node* first_in_batches(int depth, int count, int batch_size, Turn& turn,
                             const Search& search) {
  const Round& round = turn.round();
  const int batches = (count + batch_size - 1) / batch_size;
  for (int batch = 0; batch < batches; ++batch) {
    if (depth + 1 == round.split && !turn.takes_branch()) continue;
    const int begin = count * batch / batches;
    const int end = count * (batch + 1) / batches;
    if (turn.is_over(2 * (end - begin))) break;
    if (const Node* found = search(begin, end, round.bound - depth - 1)) return found;
  }
  return nullptr;
}

}  // namespace tilebase::ida
