// The sum of pattern databases. A batch of nodes asks for all its entries, and then reads them.
#include <algorithm>
#include <array>
#include <cassert>
#include <functional>
#include <numeric>
#include <utility>
#include <vector>

#include "lookup/solve/ida/heuristics.hpp"

namespace tilebase::ida {
namespace {

constexpr int ways = 4;

constexpr int residue_at = 62;  // the top bits of a PatternTiles hold its distance modulo 4

// A view is one set of databases, seen directly or in a mirror.
template <int Patterns, int MostViews>
class PatternHeuristic final : public Heuristic {
 public:
  PatternHeuristic(PatternSets sets, const Board& goal, const MoveOrder& order)
      : Heuristic(goal, Rules::single),
        sets_(std::move(sets)),
        goal_(goal),
        puzzle_(puzzle_for(goal, Rules::single)),
        mirrors_(views_of(goal, Rules::single)) {
    std::ranges::copy_if(order, directions_.begin(), std::not_fn(is_diagonal));
    for (int step = 0; step < ways * goal.shape().cells(); ++step) {
      const Direction direction = directions_[step % ways];
      if (goal.allows_from(step / ways, {direction}, Rules::single)) {
        blank_after_[step] =
            static_cast<std::uint8_t>(step / ways + cell_step(goal.shape(), direction));
      } else {
        if_off_board_[step] = MoveFilter::rejected;
      }
    }
    for (const auto& set : sets_) {
      for (const Reduction& mirror : mirrors_) views_.push_back(view_of(*set, mirror));
    }
  }

  int views() const override { return sets_.size() > 1 ? static_cast<int>(views_.size()) : 0; }

  int estimate(const Board& board) const override {
    return std::ranges::max(root_of(board, chosen({})).estimate);
  }

  std::optional<Path> walk(Turn& turn) const override {
    const Round& round = turn.round();
    const std::vector<View> views = chosen(round.views);
    // Left uninitialised: a short round would spend more on clearing it than on the walk.
    const std::unique_ptr<Level[]> levels(new Level[round.bound + 1]);  // NOLINT(*-c-arrays)
    levels[0][0] = root_of(round.start, views);
    const auto step = [&](const Level& level, int begin, int end, int depth, Level& next) {
      return expand(level, begin, end, depth, views, turn, next);
    };
    if (!walk_in_batches<batch_size>(levels.get(), 0, 1, turn, step)) return std::nullopt;
    const Node* node = levels[round.bound].data();
    Path path(round.bound);
    for (int depth = round.bound - 1; depth >= 0; node = &levels[depth--][node->child.parent]) {
      path[depth] = {directions_[node->child.step % ways]};
    }
    if (after_path(round.start, path, Rules::single) == goal_) return path;
    throw_damaged(views[0].tables[0]->file().name(), "its set does not lead to the goal");
  }

 private:
  // A large batch waits less for memory, and a small one wastes less where it finds the path. Only
  // a long search has more than two views.
  static constexpr int batch_size = MostViews > 2 ? 128 : 48;
  static constexpr int most_children = 3 * batch_size;  // the root, which is alone, has four

  // A step is the blank's cell and a way to leave it, as one number.
  static constexpr int steps = ways * max_pattern_cells;

  struct View {
    std::array<const PatternTable*, Patterns> tables;
    std::array<const PatternRanking*, Patterns> rankings;
    std::array<std::uint8_t, max_pattern_cells> pattern_of;  // by tile
    std::array<PatternMove, steps> moves;
    const Reduction* mirror;

    // Sets to choose among have patterns of one size, and so the loops can keep their ranking.
    const PatternRanking& ranking(unsigned pattern) const {
      return *rankings[MostViews > 2 ? 0 : pattern];
    }
  };

  // How a node comes from its parent.
  struct Child {
    MoveFilter::State state;
    std::uint16_t parent;  // in the level above
    std::uint8_t step;
    std::uint8_t tile;
  };

  struct Node {
    std::array<std::array<std::uint64_t, Patterns>, MostViews> tiles;
    std::array<std::int16_t, MostViews> estimate;
    Child child;
    std::array<std::uint8_t, max_pattern_cells> board;  // the blank's cell is left stale
    std::uint8_t blank;
  };
  using Level = std::array<Node, most_children + 1>;

  // What a child's move does to one view.
  struct Probe {
    Child child;
    std::uint64_t tiles;
    Rank rank;
    std::uint32_t placement;
    std::uint32_t pattern;
    int estimate;
    int earlier;  // the child's probe of the view before
  };
  using Probes = std::array<Probe, most_children + 1>;

  View view_of(const PatternSet& set, const Reduction& mirror) const {
    View view{};
    view.mirror = &mirror;
    for (int pattern = 0; pattern < Patterns; ++pattern) {
      view.tables[pattern] = set[pattern].get();
      view.rankings[pattern] = &set[pattern]->ranking();
      for (int cell = 0; cell < goal_.shape().cells(); ++cell) {
        if (has_cell(set[pattern]->pattern(), mirror.stored_cell(cell)))
          view.pattern_of[goal_[cell]] = static_cast<std::uint8_t>(pattern);
      }
    }
    for (int step = 0; step < ways * goal_.shape().cells(); ++step) {
      view.moves[step] = {mirror.stored_cell(blank_after_[step]), mirror.stored_cell(step / ways)};
    }
    return view;
  }

  std::vector<View> chosen(const Views& numbers) const {
    assert(numbers.size() <= MostViews);
    if (numbers.empty()) return {views_.begin(), views_.begin() + std::ssize(mirrors_)};
    std::vector<View> views;
    for (const int number : numbers) views.push_back(views_[number]);
    return views;
  }

  Node root_of(const Board& board, std::span<const View> views) const {
    Node root{};
    root.blank = static_cast<std::uint8_t>(board.blank());
    for (int cell = 0; cell < board.shape().cells(); ++cell)
      root.board[cell] = static_cast<std::uint8_t>(board[cell]);
    for (std::size_t view = 0; view < views.size(); ++view) {
      const Board stored = views[view].mirror->to_stored(board);
      for (int pattern = 0; pattern < Patterns; ++pattern) {
        const PatternTable& table = *views[view].tables[pattern];
        const PatternState state = pattern_state(stored, puzzle_, table.pattern());
        const std::uint64_t distance = table.distance(state);
        root.tiles[view][pattern] = state.tiles.bits | distance << residue_at;
        root.estimate[view] = static_cast<std::int16_t>(root.estimate[view] + distance);
      }
    }
    return root;
  }

  // Fills `next` with the children of level[begin, end) that could finish within the bound.
  //
  // Each loop does one thing to all of them, so that its loads overlap. Whether a child is kept
  // cannot be predicted, so it is listed, and counted only if it is.
  TILEBASE_FOR_EACH_CPU int expand(const Level& level, int begin, int end, int depth,
                                   std::span<const View> views, Turn& turn,
                                   Level& next) const noexcept try {
    const MoveFilter& filter = turn.round().filter;
    const int budget = turn.round().budget(depth);
    std::array<Probes, MostViews + 1> probes;  // the children, and then those that each view saw
    std::array<int, most_children + 1> kept;   // of the latest of these
    int count = list_children(level, begin, end, filter, probes[0]);
    std::iota(kept.begin(), kept.begin() + count, 0);
    turn.count(depth >= turn.round().split, end - begin, count);

    for (std::size_t slot = 0; slot < views.size(); ++slot) {
      const std::span<Probe> asked(probes[slot + 1].data(), count);
      for (int at = 0; at < count; ++at) {
        Probe& probe = asked[at];
        probe.earlier = kept[at];
        probe.child = probes[slot][probe.earlier].child;
        // Only the pattern whose tile slides is changed: for the others the blank stays in its
        // zone.
        probe.pattern = views[slot].pattern_of[probe.child.tile];
        probe.tiles = level[probe.child.parent].tiles[slot][probe.pattern];
        probe.estimate = level[probe.child.parent].estimate[slot];
      }
      make_moves(views[slot], asked);
      count = 0;
      for (int at = 0; at < std::ssize(asked); ++at) {
        kept[count] = at;
        count += static_cast<int>(asked[at].estimate <= budget);
      }
    }

    for (int at = 0; at < count; ++at) {
      const Child child = probes[views.size()][kept[at]].child;
      const Node& parent = level[child.parent];
      Node& node = next[at] = parent;
      node.child = child;
      node.blank = blank_after_[child.step];
      node.board[parent.blank] = child.tile;
      filter.prefetch(child.state);
      for (std::size_t slot = views.size(), place = kept[at]; slot-- > 0;) {
        const Probe& probe = probes[slot + 1][place];
        node.tiles[slot][probe.pattern] = probe.tiles;
        node.estimate[slot] = static_cast<std::int16_t>(probe.estimate);
        place = probe.earlier;
      }
    }
    return count;
  } catch (...) {  // a probe met a damaged block
    turn.fail();
    return 0;
  }

  [[gnu::always_inline]] int list_children(const Level& level, int begin, int end,
                                           const MoveFilter& filter, Probes& children) const {
    int count = 0;
    for (int parent = begin; parent < end; ++parent) {
      const Node& node = level[parent];
      for (int way = 0; way < ways; ++way) {
        const int step = node.blank * ways + way;
        const MoveFilter::State state =
            filter.after(node.child.state, directions_[way]) | if_off_board_[step];
        children[count].child = {state, static_cast<std::uint16_t>(parent),
                                 static_cast<std::uint8_t>(step), node.board[blank_after_[step]]};
        count += static_cast<int>(state != MoveFilter::rejected);
      }
    }
    return count;
  }

  // Takes each probe's tiles and estimate from the parent's to the child's.
  [[gnu::always_inline]] static void make_moves(const View& view, std::span<Probe> probes) {
    for (Probe& probe : probes) {
      probe.tiles = PatternTiles{probe.tiles}.moved(view.moves[probe.child.step]).bits;
    }
    for (Probe& probe : probes) {
      const PatternRanking& ranking = view.ranking(probe.pattern);
      probe.placement = ranking.placement_of(PatternTiles{probe.tiles}.taken());
      ranking.prefetch(probe.placement);
    }
    for (Probe& probe : probes) {
      const PatternState state{{probe.tiles}, view.moves[probe.child.step].from};
      probe.rank = view.ranking(probe.pattern).rank(state, probe.placement);
    }
    for (const Probe& probe : probes) view.tables[probe.pattern]->prefetch(probe.rank);
    for (Probe& probe : probes) {
      // One less and one more differ in bit 1, which is the entry.
      const auto one_more = static_cast<unsigned>((probe.tiles >> residue_at) + 1);
      const unsigned entry = view.tables[probe.pattern]->code(probe.rank);
      const int change = 1 - 2 * static_cast<int>((one_more >> 1 ^ entry) & 1);
      probe.tiles += static_cast<std::uint64_t>(change) << residue_at;
      probe.estimate += change;
    }
  }

  PatternSets sets_;
  Board goal_;
  Puzzle puzzle_;
  std::vector<Reduction> mirrors_;
  std::vector<View> views_;  // by set and mirror
  std::array<Direction, ways> directions_{};
  std::array<std::uint8_t, steps> blank_after_{};
  std::array<MoveFilter::State, steps> if_off_board_{};
};

template <int Patterns = 2>
std::unique_ptr<Heuristic> heuristic_of_size(PatternSets sets, const Board& goal,
                                             const MoveOrder& order) {
  if constexpr (Patterns < max_patterns) {
    if (sets.front()->size() > Patterns)
      return heuristic_of_size<Patterns + 1>(std::move(sets), goal, order);
  }
  return std::make_unique<PatternHeuristic<Patterns, 2>>(std::move(sets), goal, order);
}

}  // namespace

std::unique_ptr<Heuristic> pattern_heuristic(PatternSets sets, const Board& goal,
                                             const MoveOrder& order) {
  assert(sets.front()->size() >= 2 && sets.front()->size() <= max_patterns);
  if (sets.size() == 1) return heuristic_of_size(std::move(sets), goal, order);
  assert(std::ranges::all_of(sets, [&](const auto& set) {
    return set->size() == 4 && std::ranges::all_of(*set, [&](const auto& table) {
             return table->ranking().tiles() == sets.front()->front()->ranking().tiles();
           });
  }));
  return std::make_unique<PatternHeuristic<4, most_views_at_once>>(std::move(sets), goal, order);
}

}  // namespace tilebase::ida
