// The sum of pattern databases. A batch of nodes asks for all its entries, and then reads them.
#include <algorithm>
#include <array>
#include <cassert>
#include <utility>
#include <vector>

#include "lookup/solve/ida/heuristics.hpp"

namespace tilebase::ida {
namespace {

constexpr int batch_size = 48;
constexpr int most_children = 3 * batch_size;  // the root, which is alone, has four
constexpr int most_tries = 4 * batch_size;
constexpr int off_board = UINT8_MAX;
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
    for (const auto& set : sets_) {
      for (const Reduction& mirror : mirrors_) {
        View& view = views_.emplace_back();
        view.mirror = &mirror;
        for (int pattern = 0; pattern < Patterns; ++pattern)
          view.tables[pattern] = (*set)[pattern].get();
        for (int cell = 0; cell < goal.shape().cells(); ++cell)
          view.stored_cells[cell] = static_cast<std::uint8_t>(mirror.stored_cell(cell));
      }
    }
    for (int cell = 0; cell < goal.shape().cells(); ++cell) {
      for (int way = 0; const Direction direction : order) {
        if (is_diagonal(direction)) continue;
        const bool is_open = goal.allows_from(cell, {direction}, Rules::single);
        steps_[cell][way++] = {direction,
                               is_open ? cell + cell_step(goal.shape(), direction) : off_board};
      }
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
    for (int depth = round.bound - 1; depth >= 0; node = &levels[depth--][node->place.parent]) {
      path[depth] = {node->place.direction};
    }
    if (after_path(round.start, path, Rules::single) == goal_) return path;
    throw_damaged(views[0].tables[0]->file().name(), "its set does not lead to the goal");
  }

 private:
  struct View {
    std::array<const PatternTable*, Patterns> tables;
    std::array<std::uint8_t, max_pattern_cells> stored_cells;
    const Reduction* mirror;
  };

  // Of a node in the tree.
  struct Place {
    MoveFilter::State state;
    std::uint8_t blank;
    std::uint8_t parent;  // in the level above
    Direction direction;
  };

  struct Node {
    std::array<std::array<std::uint64_t, Patterns>, MostViews> tiles;
    std::array<std::int16_t, MostViews> estimate;
    Place place;
  };
  using Level = std::array<Node, most_children + 1>;

  // What a move does to one view.
  struct Probe {
    std::uint64_t tiles;
    int pattern;
    int estimate;
  };

  // A probe on its way.
  struct Query {
    Probe probe;
    const PatternTable* table;
    Rank rank;
    std::uint32_t placement;
    int blank;
    int child;
  };

  // Each direction in the order, and the blank's new cell.
  using Steps = std::array<std::pair<Direction, std::uint8_t>, 4>;

  std::vector<View> chosen(const Views& numbers) const {
    assert(numbers.size() <= MostViews);
    if (numbers.empty()) return {views_.begin(), views_.begin() + std::ssize(mirrors_)};
    std::vector<View> views;
    for (const int number : numbers) views.push_back(views_[number]);
    return views;
  }

  Node root_of(const Board& board, std::span<const View> views) const {
    Node root{};
    root.place.blank = static_cast<std::uint8_t>(board.blank());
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

  // Only the pattern whose tile slides is changed: for the others the blank stays in its zone.
  [[gnu::always_inline]] static void slide(const View& view, const Node& parent, std::size_t slot,
                                           int next_blank, Query& query) {
    const std::array<std::uint64_t, Patterns>& patterns = parent.tiles[slot];
    const int from = view.stored_cells[next_blank];
    int pattern = 0;
    for (int other = 1; other < Patterns; ++other)
      pattern += other * static_cast<int>(patterns[other] >> from & 1);
    const PatternTiles tiles =
        PatternTiles{patterns[pattern]}.moved(from, view.stored_cells[parent.place.blank]);
    const PatternRanking& ranking = view.tables[pattern]->ranking();
    query.placement = ranking.placement_of(tiles.taken());
    ranking.prefetch(query.placement);
    query.table = view.tables[pattern];
    query.blank = from;
    query.probe.tiles = tiles.bits;
    query.probe.pattern = pattern;
    query.probe.estimate = parent.estimate[slot];
  }

  // Fills `next` with the children of level[begin, end) that could finish within the bound.
  //
  // Each loop does one thing to all of them, so that its loads overlap. Whether a child is kept
  // cannot be predicted, so it is listed, and counted only if it is; and that has a loop of its
  // own, since a load may wait until the places of all earlier stores are known.
  TILEBASE_FOR_EACH_CPU int expand(const Level& level, int begin, int end, int depth,
                                   std::span<const View> views, Turn& turn,
                                   Level& next) const noexcept try {
    const MoveFilter& filter = turn.round().filter;
    const int budget = turn.round().bound - depth;
    std::array<Place, most_tries> children;
    std::array<int, most_tries> kept;
    int tries = 0;
    for (int parent = begin; parent < end; ++parent) {
      const Place place = level[parent].place;
      for (const auto& [direction, blank] : steps_[place.blank]) {
        Place& child = children[tries++];
        child.state =
            filter.after(place.state, direction) | (blank == off_board ? MoveFilter::rejected : 0);
        child.blank = blank;
        child.parent = static_cast<std::uint8_t>(parent);
        child.direction = direction;
      }
    }
    int count = 0;
    for (int child = 0; child < tries; ++child) {
      kept[count] = child;
      count += static_cast<int>(children[child].state != MoveFilter::rejected);
    }
    turn.count(depth >= turn.round().split, end - begin, count);

    std::array<std::array<Probe, most_tries>, MostViews> probes;
    std::array<Query, most_children + 1> queries;
    for (std::size_t view = 0; view < views.size(); ++view) {
      for (int at = 0; at < count; ++at) {
        const Place& child = children[kept[at]];
        slide(views[view], level[child.parent], view, child.blank, queries[at]);
        queries[at].child = kept[at];
      }
      const std::span<Query> asked(queries.data(), count);
      for (Query& query : asked) {
        query.rank =
            query.table->ranking().rank({{query.probe.tiles}, query.blank}, query.placement);
        query.table->prefetch(query.rank);
      }
      for (Query& query : asked) {
        // One less and one more differ in bit 1, which is the entry.
        const auto one_more = static_cast<unsigned>((query.probe.tiles >> residue_at) + 1);
        const int change =
            1 - 2 * static_cast<int>((one_more >> 1 ^ query.table->code(query.rank)) & 1);
        Probe& probe = probes[view][query.child];
        probe.tiles = query.probe.tiles + (static_cast<std::uint64_t>(change) << residue_at);
        probe.pattern = query.probe.pattern;
        probe.estimate = query.probe.estimate += change;
      }
      count = 0;
      for (const Query& query : asked) {
        kept[count] = query.child;
        count += static_cast<int>(query.probe.estimate <= budget);
      }
    }

    for (int at = 0; at < count; ++at) {
      const Place& child = children[kept[at]];
      Node& node = next[at];
      node.tiles = level[child.parent].tiles;
      node.place = child;
      for (std::size_t view = 0; view < views.size(); ++view) {
        const Probe& probe = probes[view][kept[at]];
        node.tiles[view][probe.pattern] = probe.tiles;
        node.estimate[view] = static_cast<std::int16_t>(probe.estimate);
      }
    }
    return count;
  } catch (...) {  // a probe met a damaged block
    turn.fail();
    return 0;
  }

  PatternSets sets_;
  Board goal_;
  Puzzle puzzle_;
  std::vector<Reduction> mirrors_;
  std::vector<View> views_;  // by set and mirror
  std::array<Steps, max_pattern_cells> steps_;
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
  assert(std::ranges::all_of(sets, [](const auto& set) { return set->size() == 4; }));
  return std::make_unique<PatternHeuristic<4, most_views_at_once>>(std::move(sets), goal, order);
}

}  // namespace tilebase::ida
