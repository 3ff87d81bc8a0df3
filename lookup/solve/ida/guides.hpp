// The two guides for IDA*.
#pragma once

#include <memory>

#include "lookup/solve/ida/round.hpp"
#include "lookup/table/pattern_table.hpp"

namespace tilebase::ida {

// Linear conflict, for any board and any rules.
std::unique_ptr<Guide> conflict_guide(const Board& goal, Rules rules, const MoveOrder& order);

// The sum of the goal's pattern tables; and that of the board's mirror image, if a mirror leaves
// the goal's blank in place.
std::unique_ptr<Guide> pattern_guide(std::shared_ptr<const PatternSet> tables, const Board& goal,
                                     const MoveOrder& order);

}  // namespace tilebase::ida
