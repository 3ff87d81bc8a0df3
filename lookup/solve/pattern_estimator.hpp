// The pattern databases' estimate of any board, for the textbook searches and for audits.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "lookup/puzzle/symmetry.hpp"
#include "lookup/table/pattern_table.hpp"
#include "tilebase/lookup/solver.hpp"

namespace tilebase {

// Safe to use from many threads. Boards must have the goal's tiles, but need not be solvable.
class PatternEstimator {
 public:
  // The sum over the patterns: for the board, and for its mirror image if that counts too.
  using Sums = std::array<int, 2>;

  // Of the set that the solver's options name, or else of the best that there is, or else of the
  // usual one, which is made if it is missing. Throws InputError if the puzzle can have none, and
  // TableError if it cannot be made.
  explicit PatternEstimator(const Solver& solver);

  // Under multi rules, these are the tables of stages.
  const PatternSet& set() const;

  // "patterns 1,2,3,4/5,6,7,8", with the tiles as the solver's goal numbers them.
  const std::string& name() const;

  int operator()(const Board& board) const { return value(measure(board)); }
  static int value(Sums sums) { return std::max(sums[0], sums[1]); }

  // An entry has one bit, so this steps down through each database to its goal.
  Sums measure(const Board& board) const;

  // Makes the move, and updates the board's sums with two probes for each.
  void apply(Move move, Board& board, Sums& sums) const;

 private:
  std::shared_ptr<GoalTables> tables_;
  const PatternSet* set_;
  std::string name_;
  std::vector<Reduction> views_;
};

}  // namespace tilebase
