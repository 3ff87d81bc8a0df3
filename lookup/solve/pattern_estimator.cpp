#include "lookup/solve/pattern_estimator.hpp"

#include "lookup/solve/ida/heuristics.hpp"
#include "lookup/solve/table_making.hpp"

namespace tilebase {

PatternEstimator::PatternEstimator(const Solver& solver)
    : tables_(solver.has_patterns() ? solver.tables_
                                    : with_patterns(*solver.tables_, "", solver.options())),
      set_(tables_->patterns()),
      name_(tables_->estimates().name_of({})),
      views_(ida::views_of(solver.goal(), solver.options().rules)) {}

const PatternSet& PatternEstimator::set() const { return *set_; }
const std::string& PatternEstimator::name() const { return name_; }

PatternEstimator::Sums PatternEstimator::measure(const Board& board) const {
  const Puzzle& puzzle = tables_->puzzle();
  // Where walls cut cells off, their tiles are in no pattern. Such a board is unsolvable.
  if (board.has_walls() &&
      (views_[0].stored_cell(board.blank()) < 0 || !views_[0].to_stored(board).is_ordinary()))
    return {};
  if (puzzle.rules == Rules::multi)
    return {tables_->heuristic().estimate(tables_->cropped(board)), 0};
  Sums sums{};
  for (std::size_t view = 0; view < views_.size(); ++view) {
    const Board stored = views_[view].to_stored(board);
    for (const auto& table : *set_) {
      sums[view] += table->distance(pattern_state(stored, puzzle, table->pattern()));
    }
  }
  return sums;
}

void PatternEstimator::apply(Move move, Board& board, Sums& sums) const {
  const Puzzle& puzzle = tables_->puzzle();
  const int to = board.blank();
  const int from = to + cell_step(board.shape(), move.direction);
  for (std::size_t view = 0; view < views_.size() && puzzle.rules != Rules::multi; ++view) {
    const Reduction& seen = views_[view];
    const int home = home_of(seen.stored_tile(board[from]), puzzle);
    const PatternTable& table = **std::ranges::find_if(
        *set_, [&](const auto& each) { return has_cell(each->pattern(), home); });
    const PatternState before = pattern_state(seen.to_stored(board), puzzle, table.pattern());
    const PatternState after{before.tiles.moved({seen.stored_cell(from), seen.stored_cell(to)}),
                             seen.stored_cell(from)};
    // A step up changes bit 1 of a distance just when that is odd.
    const unsigned is_odd = distance_parity(puzzle.shape, before.tiles.taken(), table.pattern());
    const unsigned changed =
        table.code(table.ranking().rank(before)) ^ table.code(table.ranking().rank(after));
    sums[view] += changed == is_odd ? 1 : -1;
  }
  board.apply_unchecked(move);
  if (puzzle.rules == Rules::multi) sums = measure(board);
}

}  // namespace tilebase
