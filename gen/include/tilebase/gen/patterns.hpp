// What pattern databases hold, for other programs.
//
// An entry is the fewest moves of the pattern's own tiles that bring them home. It depends on where
// they are, and on which *zone* the blank is in: the cells that it can reach without moving them.
// The entries are a matrix, with a row for each placement and zone, and a column for each order:
//
//     entry = entries[rows[placement][blank]][order]
//
// `placement` is the lexicographic rank of the set of cells that the tiles take, `order` is that of
// the tiles as they are read row by row, and cells are numbered by their places in cells().
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "tilebase/gen/distribution.hpp"

namespace tilebase {

class PatternDatabase {
 public:
  // Of the file with that header. Throws InputError unless it is a pattern database for the goal.
  PatternDatabase(const Board& goal, const Header& header);

  const Board& goal() const { return goal_; }
  const std::vector<Tile>& tiles() const { return tiles_; }  // as the goal numbers them, ascending
  const std::vector<int>& cells() const { return cells_; }   // all that are not locked or walls
  const Distribution& histogram() const { return histogram_; }  // the entries with each value

  std::uint64_t orders() const;
  std::uint64_t zones() const { return histogram_.states() / orders(); }

  // For each placement and each of cells(), the row for a blank there; -1 where a tile is.
  std::vector<std::int32_t> rows() const;

  // Gives the entries in order, some whole rows at a time. A file has only one bit of each, so this
  // sweeps the pattern again. Throws SystemError if memory is short, or Interrupted.
  void scan(Job& job, const std::function<void(ByteView)>& use) const;

 private:
  struct Layout;

  Board goal_;
  CellSet pattern_;
  std::vector<Tile> tiles_;
  std::vector<int> cells_;
  Distribution histogram_;
};

// Those that Heuristic::patterns adds up for this solver, by their least tiles. Throws as
// heuristic_for does, and InputError under multi rules, whose tables are of no patterns.
std::vector<PatternDatabase> pattern_databases(const Solver& solver);

}  // namespace tilebase
