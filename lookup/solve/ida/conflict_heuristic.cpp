#include <algorithm>
#include <vector>

#include "lookup/puzzle/heuristic.hpp"
#include "lookup/solve/ida/heuristics.hpp"

namespace tilebase::ida {
namespace {

class ConflictHeuristic final : public Heuristic {
 public:
  ConflictHeuristic(const Board& goal, Rules rules, const MoveOrder& order)
      : Heuristic(goal, rules),
        estimator_(goal, rules, tilebase::Heuristic::linear_conflict),
        rules_(rules),
        names_every_tile_(!goal.has_alike_tiles() && !goal.blank_is_free()) {
    for (int cell = 0; cell < goal.shape().cells(); ++cell) {
      moves_.push_back(legal_moves(goal, cell, rules, order));
    }
  }

  int estimate(const Board& board) const override { return left(board, estimator_.measure(board)); }

  // A loop and not a recursion, since a large board's paths can be a million moves long.
  std::optional<Path> walk(Turn& turn) const override {
    const Round& round = turn.round();
    Board board = round.start;
    Path path;
    std::vector<Frame> frames{frame_at(board, estimator_.measure(board), MoveFilter::start)};
    turn.count(false, 1, 0);
    while (!turn.is_over(1)) {
      Frame& frame = frames.back();
      if (frame.next == frame.end) {
        if (path.empty()) break;
        board.apply_unchecked(path.back().reversed());
        path.pop_back();
        frames.pop_back();
        continue;
      }
      const Move move = *frame.next++;
      const MoveFilter::State state = state_after(round.filter, frame.state, path, move);
      if (state == MoveFilter::rejected) continue;
      Estimator::Steps steps = frame.steps;
      estimator_.apply(move, board, steps);
      const int depth = static_cast<int>(frames.size());
      turn.count(depth > round.split, 0, 1);
      if (left(board, steps) > round.budget(depth) ||
          (depth == round.split && !turn.takes_branch())) {
        board.apply_unchecked(move.reversed());
        continue;
      }
      path.push_back(move);
      if (depth == round.bound) return path;
      turn.count(depth >= round.split, 1, 0);
      frames.push_back(frame_at(board, steps, state));
    }
    return std::nullopt;
  }

 private:
  struct Frame {
    const Move* next;
    const Move* end;
    Estimator::Steps steps;
    MoveFilter::State state;
  };

  // Where tiles are alike they say less, and the blank may have the longest way to go.
  int left(const Board& board, Estimator::Steps steps) const {
    if (names_every_tile_) return estimator_.moves(steps);
    return std::max(static_cast<int>(estimator_.value(board.tiles(), steps)),
                    estimator_.moves(estimator_.steps_of(blank_tile, board.blank())));
  }

  Frame frame_at(const Board& board, Estimator::Steps steps, MoveFilter::State state) const {
    const std::vector<Move>& moves = moves_[board.blank()];
    return {moves.data(), moves.data() + moves.size(), steps, state};
  }

  // The filter knows single moves only.
  MoveFilter::State state_after(const MoveFilter& filter, MoveFilter::State state, const Path& path,
                                Move move) const {
    if (rules_ == Rules::single) return filter.after(state, move.direction);
    return !path.empty() && is_wasted(path.back(), move, rules_) ? MoveFilter::rejected : state;
  }

  Estimator estimator_;
  Rules rules_;
  bool names_every_tile_;
  std::vector<std::vector<Move>> moves_;  // by the blank's cell
};

}  // namespace

std::unique_ptr<Heuristic> conflict_heuristic(const Board& goal, Rules rules,
                                              const MoveOrder& order) {
  return std::make_unique<ConflictHeuristic>(goal, rules, order);
}

}  // namespace tilebase::ida
