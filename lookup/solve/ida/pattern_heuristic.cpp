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
constexpr int residue_at = 62;  // the top bits of a PatternTiles hold its distance modulo 4

// Each view gives an estimate, and the greater counts.
template <int Patterns>
class PatternHeuristic final : public Heuristic {
 public:
  PatternHeuristic(std::shared_ptr<const PatternSet> tables, const Board& goal,
                   const MoveOrder& order)
      : Heuristic(goal, Rules::single),
        set_(std::move(tables)),
        goal_(goal),
        puzzle_(puzzle_for(goal, Rules::single)),
        views_(views_of(goal, Rules::single)) {
    for (int pattern = 0; pattern < Patterns; ++pattern) tables_[pattern] = (*set_)[pattern].get();
    for (int cell = 0; cell < goal.shape().cells(); ++cell) {
      Steps& steps = steps_[cell];
      for (const Move move : legal_moves(goal, cell, Rules::single, order)) {
        const int to = cell + cell_step(goal.shape(), move.direction);
        steps.each[steps.count++] = {move.direction, static_cast<std::uint8_t>(to)};
      }
    }
  }

  int estimate(const Board& board) const override {
    const Node root = root_of(board);
    return std::max(root.estimate[0], root.estimate[1]);
  }

  std::optional<Path> walk(Turn& turn) const override {
    const Round& round = turn.round();
    // Left uninitialised: a short round would spend more on clearing it than on the walk.
    const std::unique_ptr<Level[]> levels(new Level[round.bound + 1]);  // NOLINT(*-c-arrays)
    levels[0][0] = root_of(round.start);
    const auto step = [&](const Level& level, int begin, int end, int budget, Level& next) {
      return expand(level.data(), begin, end, budget, turn, next);
    };
    if (!walk_in_batches<batch_size>(levels.get(), 0, 1, turn, step)) return std::nullopt;
    const Node* node = levels[round.bound].data();
    Path path(round.bound);
    for (int depth = round.bound - 1; depth >= 0; node = &levels[depth--][node->parent]) {
      path[depth] = {node->direction};
    }
    return checked_path(round.start, std::move(path));
  }

 private:
  struct Node {
    std::array<std::array<std::uint64_t, Patterns>, 2> tiles;  // by view
    MoveFilter::State state;
    std::array<std::int16_t, 2> estimate;
    std::uint8_t blank;
    std::uint8_t parent;  // in the level above
    Direction direction;
  };
  using Level = std::array<Node, most_children + 1>;

  // What a move does to one view.
  struct Probe {
    std::uint64_t tiles;
    Rank rank;
    int pattern;
  };

  struct Child {
    Probe probe;
    MoveFilter::State state;
    std::uint8_t blank;
    std::uint8_t parent;
    Direction direction;
  };

  struct Steps {
    std::array<std::pair<Direction, std::uint8_t>, 4> each{};  // and the blank's new cell
    int count = 0;
  };

  Node root_of(const Board& board) const {
    Node root{};
    root.blank = static_cast<std::uint8_t>(board.blank());
    for (std::size_t view = 0; view < views_.size(); ++view) {
      const Board stored = views_[view].to_stored(board);
      for (int pattern = 0; pattern < Patterns; ++pattern) {
        const PatternState state = pattern_state(stored, puzzle_, tables_[pattern]->pattern());
        const std::uint64_t distance = tables_[pattern]->distance(state);
        root.tiles[view][pattern] = state.tiles.bits | distance << residue_at;
        root.estimate[view] = static_cast<std::int16_t>(root.estimate[view] + distance);
      }
    }
    return root;
  }

  Path checked_path(const Board& start, Path path) const {
    if (after_path(start, path, Rules::single) == goal_) return path;
    throw_damaged(tables_[0]->file().name(), "its set does not lead to the goal");
  }

  static int pattern_at(const Node& node, int view, int cell) {
    int pattern = 0;
    for (int other = 1; other < Patterns; ++other) {
      pattern += other * static_cast<int>(node.tiles[view][other] >> cell & 1);
    }
    return pattern;
  }

  // Only the pattern whose tile slides is changed: for the others the blank stays in its zone.
  [[gnu::always_inline]] Probe ask(const Node& node, int view, int blank, int next_blank) const {
    const int from = views_[view].stored_cell(next_blank);
    const int pattern = pattern_at(node, view, from);
    const PatternTiles tiles =
        PatternTiles{node.tiles[view][pattern]}.moved(from, views_[view].stored_cell(blank));
    const Rank rank = tables_[pattern]->ranking().rank({tiles, from});
    tables_[pattern]->prefetch(rank);
    return {tiles.bits, rank, pattern};
  }

  // One less and one more differ in bit 1, which is the entry.
  [[gnu::always_inline]] int change_of(const Probe& probe) const {
    const auto one_more = static_cast<unsigned>((probe.tiles >> residue_at) + 1);
    return 1 - 2 * static_cast<int>((one_more >> 1 ^ tables_[probe.pattern]->code(probe.rank)) & 1);
  }

  static void record(Node& node, int view, const Probe& probe, int change) {
    node.tiles[view][probe.pattern] =
        probe.tiles + (static_cast<std::uint64_t>(change) << residue_at);
    node.estimate[view] = static_cast<std::int16_t>(node.estimate[view] + change);
  }

  // Fills `next` with the children of level[begin, end) that could finish in `budget` more moves.
  // Whether one is kept cannot be predicted, so each is written, and counted only if it is.
  // The count does not wait for that write.
  TILEBASE_FOR_EACH_CPU int expand(const Node* level, int begin, int end, int budget, Turn& turn,
                                   Level& next) const noexcept try {
    const MoveFilter& filter = turn.round().filter;
    std::array<Child, most_children + 1> children;
    int count = 0;
    for (int parent = begin; parent < end; ++parent) {
      const Steps& steps = steps_[level[parent].blank];
      for (int step = 0; step < steps.count; ++step) {
        Child& child = children[count];
        std::tie(child.direction, child.blank) = steps.each[step];
        child.parent = static_cast<std::uint8_t>(parent);
        child.state = filter.after(level[parent].state, child.direction);
        count += static_cast<int>(child.state != MoveFilter::rejected);
      }
    }
    turn.count(turn.round().bound - budget >= turn.round().split, end - begin, count);
    for (Child& child : std::span(children.data(), count)) {
      child.probe = ask(level[child.parent], 0, level[child.parent].blank, child.blank);
    }
    int kept = 0;
    for (const Child& child : std::span(children.data(), count)) {
      const int change = change_of(child.probe);
      const bool is_kept = level[child.parent].estimate[0] + change <= budget;
      Node& node = next[kept] = level[child.parent];
      record(node, 0, child.probe, change);
      node.state = child.state;
      node.blank = child.blank;
      node.parent = child.parent;
      node.direction = child.direction;
      kept += static_cast<int>(is_kept);
    }
    if (views_.size() == 1) return kept;
    count = std::exchange(kept, 0);
    for (int at = 0; at < count; ++at) {
      children[at].probe = ask(next[at], 1, level[next[at].parent].blank, next[at].blank);
    }
    for (int at = 0; at < count; ++at) {
      const int change = change_of(children[at].probe);
      const bool is_kept = next[at].estimate[1] + change <= budget;
      Node& node = next[kept] = next[at];
      record(node, 1, children[at].probe, change);
      kept += static_cast<int>(is_kept);
    }
    return kept;
  } catch (...) {  // a probe met a damaged block
    turn.fail();
    return 0;
  }

  std::shared_ptr<const PatternSet> set_;
  std::array<const PatternTable*, Patterns> tables_{};
  Board goal_;
  Puzzle puzzle_;
  std::vector<Reduction> views_;
  std::array<Steps, max_pattern_cells> steps_;
};

template <int Patterns = 2>
std::unique_ptr<Heuristic> heuristic_of_size(std::shared_ptr<const PatternSet> tables,
                                             const Board& goal, const MoveOrder& order) {
  if constexpr (Patterns < max_patterns) {
    if (tables->size() > Patterns)
      return heuristic_of_size<Patterns + 1>(std::move(tables), goal, order);
  }
  return std::make_unique<PatternHeuristic<Patterns>>(std::move(tables), goal, order);
}

}  // namespace

std::unique_ptr<Heuristic> pattern_heuristic(std::shared_ptr<const PatternSet> tables,
                                             const Board& goal, const MoveOrder& order) {
  assert(tables->size() >= 2 && tables->size() <= max_patterns);
  return heuristic_of_size(std::move(tables), goal, order);
}

}  // namespace tilebase::ida
