// The heuristic of a textbook search, whichever kind it is: a sum of steps, pattern databases, the
// caller's function, or the 0 of a blind method.
#pragma once

#include <optional>
#include <string>

#include "lookup/puzzle/heuristic.hpp"
#include "lookup/solve/pattern_estimator.hpp"
#include "tilebase/lookup/search.hpp"

namespace tilebase {

class SearchHeuristic {
 public:
  // What a state carries, so that a move need not measure it again. With pattern databases, these
  // are the sums of the board and of its mirror image.
  using Steps = Estimator::Steps;

  // The options must outlive it.
  SearchHeuristic(const Board& goal, const SearchOptions& options);

  // Empty for a blind method.
  std::string name() const;
  bool is_admissible() const;

  Steps measure(const Board& board) const {
    return patterns_ ? as_steps(patterns_->measure(board)) : estimator_.measure(board);
  }

  // Makes the move.
  void apply(Move move, Board& board, Steps& steps) const {
    if (patterns_) {
      PatternEstimator::Sums sums{steps.across, steps.down};
      patterns_->apply(move, board, sums);
      steps = as_steps(sums);
    } else if (estimator_.counts(blank_tile)) {
      board.apply_unchecked(move);
      steps = estimator_.measure(board);
    } else {
      estimator_.apply(move, board, steps);
    }
  }

  double value(const Board& board, Steps steps) const {
    if (is_built_in_) return estimator_.value(board.tiles(), steps);
    if (patterns_) return PatternEstimator::value({steps.across, steps.down});
    return options_.own_heuristic ? own_value(board) : 0;
  }

  bool is_solved(std::span<const Tile> tiles, Steps steps) const {
    return estimator_.is_solved(tiles, steps);
  }

 private:
  static Steps as_steps(PatternEstimator::Sums sums) { return {sums[0], sums[1]}; }

  double own_value(const Board& board) const;

  const SearchOptions& options_;
  std::optional<PatternEstimator> patterns_;
  bool is_built_in_;     // and so the estimator's
  Estimator estimator_;  // otherwise it only tells the goal
};

}  // namespace tilebase
