// The greatest distance to any stage. A batch of nodes asks for its entries, and then reads them.
#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "lookup/puzzle/stage.hpp"
#include "lookup/solve/ida/heuristics.hpp"

namespace tilebase::ida {
namespace {

// A view is the user's board as one stage's table sees it, directly or in a mirror: three bits a
// cell, with 0 for the blank and the unnamed tiles.
using View = std::uint64_t;
constexpr int most_views = 4;

// ClassRanking::rank for views, by six loads and no loop.
class ViewRanking {
 public:
  explicit ViewRanking(const Puzzle& stage) : set_of_(1 << max_ranked_cells), order_of_(1 << 18) {
    const ClassRanking ranking(stage);
    open_cells_ = stage.shape.cells() - ranking.tiles();
    for (Rank set = 0; set < ranking.entries() / orders / open_cells_; ++set) {
      set_of_[ranking.placed(set * open_cells_).taken] = static_cast<std::uint16_t>(set);
    }
    for (std::uint16_t rank = 0; rank < orders; ++rank) {
      const std::uint64_t order = ranking.unrank(rank).order;
      std::size_t first_six = 0;
      for (int place = 0; place < 6; ++place)
        first_six |= ((order >> 4 * place & 15) + 1) << 3 * place;
      order_of_[first_six] = rank;
    }
    for (std::size_t cells = 0; cells < fours_.size(); ++cells) {
      Four& four = fours_[cells];
      for (int cell = 0; cell < 4; ++cell) {
        if ((cells >> 3 * cell & 7) == 0) continue;
        four.order |= (cells >> 3 * cell & 7) << four.bits;
        four.bits += 3;
        four.taken |= 1 << cell;
      }
    }
  }

  [[gnu::always_inline]] Rank operator()(View view, int blank) const {
    CellSet taken = 0;
    std::uint32_t order = 0;
#pragma GCC unroll 4
    for (int group = 3; group >= 0; --group) {
      const Four four = fours_[view >> 12 * group & 0xfff];
      taken = taken << 4 | four.taken;
      order = order << four.bits | four.order;
    }
    const Rank placement =
        set_of_[taken] * open_cells_ + blank - count_of(taken & cells_before(blank));
    return placement * orders + order_of_[order & 0x3ffff];
  }

 private:
  static constexpr Rank orders = factorial(stage_tiles);

  // The named tiles of four cells.
  struct Four {
    std::uint16_t order;
    std::uint8_t bits;  // of the order
    std::uint8_t taken;
  };

  int open_cells_;
  std::array<Four, 1 << 12> fours_{};
  std::vector<std::uint16_t> set_of_;
  std::vector<std::uint16_t> order_of_;
};

class StageHeuristic final : public Heuristic {
 public:
  StageHeuristic(std::shared_ptr<const PatternSet> tables, const Board& goal,
                 const MoveOrder& order)
      : Heuristic(goal, Rules::multi),
        set_(std::move(tables)),
        goal_(goal),
        rank_(set_->front()->file().header().puzzle) {
    for (const Reduction& whole : views_of(goal, Rules::multi)) {
      const std::vector<Board> stages = stages_of(whole.puzzle());
      for (std::size_t stage = 0; stage < stages.size(); ++stage) {
        tables_[viewers_.size()] = (*set_)[stage].get();
        viewers_.push_back({whole, Reduction(stages[stage], Rules::multi)});
      }
    }
    for (int cell = 0; cell < goal.shape().cells(); ++cell) {
      for (const Move move : legal_moves(goal, cell, Rules::multi, order)) {
        const auto index = static_cast<std::uint8_t>(steps_.size());
        steps_.push_back(step_of(cell, move));
        from_[cell][any_line].push_back(index);
        from_[cell][steps_.back().line ^ 1].push_back(index);
      }
    }
  }

  int estimate(const Board& board) const override {
    int most = 0;
    for (int view = 0; view < view_count(); ++view) most = std::max(most, distance(board, view));
    return most;
  }

  std::optional<Path> walk(Turn& turn) const override {
    const Round& round = turn.round();
    // Left uninitialised: a short round would spend more on clearing it than on the walk.
    const std::unique_ptr<Level[]> levels(new Level[round.bound + 1]);  // NOLINT(*-c-arrays)
    Node& root = levels[0].nodes[levels[0].kept[0] = 0] = {};
    root.blank = static_cast<std::uint8_t>(round.start.blank());
    root.line = any_line;
    for (int view = 0; view < view_count(); ++view) {
      root.views[view] = viewers_[view].view_of(round.start);
      root.distances[view] = static_cast<std::uint8_t>(distance(round.start, view));
    }
    const auto step = [&](const Level& level, int begin, int end, int depth, Level& next) {
      return expand(level, begin, end, depth, turn, next);
    };
    if (!walk_in_batches<batch_size>(levels.get(), 0, 1, turn, step)) return std::nullopt;
    const Node* node = &levels[round.bound].nodes[levels[round.bound].kept[0]];
    Path path(round.bound);
    for (int depth = round.bound - 1; depth >= 0; node = &levels[depth--].nodes[node->parent]) {
      path[depth] = steps_[node->step].move;
    }
    if (after_path(round.start, path, Rules::multi) != goal_) throw_lost(tables_[0]->file());
    return path;
  }

 private:
  static constexpr int batch_size = 36;
  static constexpr int most_children = batch_size * 7;  // the moves along a line of eight cells
  static constexpr int any_line = 2;                    // 0 is a row, and 1 a column

  // Carries a board to the stored puzzle, and from there to the stage's own.
  struct Viewer {
    int cell_of(int cell) const { return stage.stored_cell(whole.stored_cell(cell)); }

    View view_of(const Board& board) const {
      View view = 0;
      for (int cell = 0; cell < board.shape().cells(); ++cell) {
        const Tile tile = stage.stored_tile(whole.stored_tile(board[cell]));
        if (tile != any_tile) view |= View{tile} << 3 * cell_of(cell);
      }
      return view;
    }

    Reduction whole;
    Reduction stage;
  };

  // A move in one view: the tiles under a mask all go the same way.
  struct Slide {
    View after(View view) const { return (view & ~moving) | std::rotl(view & moving, turn); }

    View moving = 0;
    int turn = 0;
    int blank = 0;  // afterwards
  };

  struct Step {
    std::array<Slide, most_views> slides;
    Move move;
    std::uint8_t blank;  // afterwards
    std::uint8_t line;
  };

  struct Node {
    std::array<View, most_views> views;
    std::array<std::uint8_t, most_views> distances;
    std::uint8_t parent;  // in the level above
    std::uint8_t step;
    std::uint8_t blank;
    std::uint8_t line;  // of the last move: two slides along one line are at best one
  };

  struct Level {
    std::array<Node, most_children> nodes;
    std::array<std::uint8_t, most_children> kept;
  };

  int view_count() const { return static_cast<int>(viewers_.size()); }

  Step step_of(int blank, Move move) const {
    const int step = cell_step(goal_.shape(), move.direction);
    Step made{{},
              move,
              static_cast<std::uint8_t>(blank + step * move.length),
              row_step(move.direction) != 0};
    for (int view = 0; view < view_count(); ++view) {
      const Viewer& viewer = viewers_[view];
      Slide& slide = made.slides[view];
      for (int slid = 1; slid <= move.length; ++slid)
        slide.moving |= View{7} << 3 * viewer.cell_of(blank + step * slid);
      slide.turn = 3 * (viewer.cell_of(blank) - viewer.cell_of(blank + step)) & 63;
      slide.blank = viewer.cell_of(made.blank);
    }
    return made;
  }

  // By stepping down to the stage, since an entry is only the distance modulo 3.
  int distance(const Board& board, int view) const {
    const PatternTable& table = *tables_[view];
    const Viewer& viewer = viewers_[view];
    const View solved = viewer.view_of(goal_);
    View seen = viewer.view_of(board);
    int blank = board.blank();
    unsigned code = table.code<2>(rank_(seen, viewer.cell_of(blank)));
    int moves = 0;
    for (; seen != solved || blank != goal_.blank(); ++moves) {
      code = (code + 2) % 3;
      const std::vector<std::uint8_t>& steps = from_[blank][any_line];
      const auto step = std::ranges::find_if(steps, [&](std::uint8_t index) {
        const Slide& slide = steps_[index].slides[view];
        return table.code<2>(rank_(slide.after(seen), slide.blank)) == code;
      });
      if (step == steps.end() || moves == table.file().header().max_depth())
        throw_lost(tables_[view]->file());
      seen = steps_[*step].slides[view].after(seen);
      blank = steps_[*step].blank;
    }
    return moves;
  }

  // Two bits for each view, the farthest first: it is the likeliest to rule a child out.
  unsigned views_by_distance(const Node& node) const {
    unsigned order = 0;
    for (int view = 0; view < most_views; ++view) {
      int farther = 0;
      for (int other = 0; other < most_views; ++other) {
        farther +=
            static_cast<int>(node.distances[other] + (other < view ? 1 : 0) > node.distances[view]);
      }
      order |= view << 2 * farther;
    }
    return order;
  }

  // Makes the children of level.kept[begin, end), and keeps those that could finish within
  // the bound.
  TILEBASE_FOR_EACH_CPU int expand(const Level& level, int begin, int end, int depth, Turn& turn,
                                   Level& next) const noexcept try {
    std::array<std::uint8_t, most_children> orders;  // by child
    std::array<Rank, most_children> ranks;
    const int budget = turn.round().budget(depth);
    int count = 0;
    for (int at = begin; at < end; ++at) {
      const std::uint8_t parent = level.kept[at];
      const Node& node = level.nodes[parent];
      const auto order = static_cast<std::uint8_t>(views_by_distance(node));
      for (const std::uint8_t step : from_[node.blank][node.line]) {
        Node& child = next.nodes[count];
        child.distances = node.distances;
        child.parent = parent;
        child.step = step;
        child.blank = steps_[step].blank;
        child.line = steps_[step].line;
        orders[count] = order;
        next.kept[count] = static_cast<std::uint8_t>(count);
        ++count;
      }
    }
    turn.count(depth >= turn.round().split, end - begin, count);
    for (int shift = 0; shift < 2 * view_count(); shift += 2) {
      for (int at = 0; at < count; ++at) {
        Node& child = next.nodes[next.kept[at]];
        const int view = orders[next.kept[at]] >> shift & 3;
        const Slide& slide = steps_[child.step].slides[view];
        const View seen = child.views[view] = slide.after(level.nodes[child.parent].views[view]);
        tables_[view]->prefetch<2>(ranks[at] = rank_(seen, slide.blank));
      }
      int kept = 0;
      for (int at = 0; at < count; ++at) {
        const std::uint8_t child = next.kept[kept] = next.kept[at];
        const int view = orders[child] >> shift & 3;
        std::uint8_t& distance = next.nodes[child].distances[view];
        distance = beside[distance][tables_[view]->code<2>(ranks[at])];
        kept += static_cast<int>(distance <= budget);
      }
      count = kept;
    }
    return count;
  } catch (...) {  // a probe met a damaged block
    turn.fail();
    return 0;
  }

  // For a distance and a neighbour's entry, the neighbour's distance.
  static constexpr auto beside = [] {
    std::array<std::array<std::uint8_t, 4>, max_table_depth + 1> distances{};
    for (int distance = 0; distance <= max_table_depth; ++distance) {
      for (int other = distance + 2; other <= distance + 4; ++other) {
        distances[distance][other % 3] = static_cast<std::uint8_t>(other - 3);
      }
    }
    return distances;
  }();

  std::shared_ptr<const PatternSet> set_;
  Board goal_;
  ViewRanking rank_;
  std::vector<Viewer> viewers_;
  std::array<const PatternTable*, most_views> tables_{};
  std::vector<Step> steps_;
  // By the blank's cell and the last move's line, the steps that may follow.
  std::array<std::array<std::vector<std::uint8_t>, 3>, max_ranked_cells> from_;
};

}  // namespace

std::unique_ptr<Heuristic> stage_heuristic(std::shared_ptr<const PatternSet> tables,
                                           const Board& goal, const MoveOrder& order) {
  return std::make_unique<StageHeuristic>(std::move(tables), goal, order);
}

}  // namespace tilebase::ida
