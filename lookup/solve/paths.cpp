#include "tilebase/lookup/paths.hpp"

#include <algorithm>
#include <climits>
#include <map>
#include <utility>

#include "lookup/os/memory.hpp"

namespace tilebase {
namespace {

constexpr std::uint64_t max_graph_bytes = 1'000'000'000;

std::vector<Move> moves_of(const Solver& solver, const Board& board) {
  return legal_moves(board, board.blank(), solver.options().rules, solver.options().order);
}

// The boards that paths from one start have come to. Paths far outnumber them, so each keeps its
// moves, and what the solver has said of its distance.
class PathGraph {
 public:
  PathGraph(const Solver& solver, const Board& start, int distance, double seconds)
      : solver_(solver),
        deadline_(seconds, solver.options().stop),
        distance_(distance),
        start_(node_of(as_seen_by(solver.goal(), start))) {}

  std::uint64_t count_optimal() { return count_optimal(start_, distance_); }

  // Calls visit(path) for each of at most so many moves, in the solver's order. False if a greater
  // length would add none.
  template <class Visit>
  bool follow(int most, const Visit& visit) {
    return follow(start_, most, visit);
  }

 private:
  struct Node {
    Board board;
    bool is_solved;
    bool is_on_path = false;
    int at_least = 1;  // its distance, unless it is solved
    int at_most = INT_MAX;
    std::uint64_t optimal_paths = 0;  // 0 until they are counted
    std::vector<std::pair<Move, Node*>> moves{};
  };

  Node& node_of(Board board) {
    if (!memory_.allows(nodes_.size() * (2 * board.tiles().size_bytes() + 256))) {
      throw OutOfReach({"the boards on those paths do not fit in memory",
                        "ask for shorter paths",
                        {},
                        Code::no_room});
    }
    std::vector<Tile> tiles(board.tiles().begin(), board.tiles().end());
    const bool solved = is_solved(board, solver_.goal());
    return nodes_.try_emplace(std::move(tiles), Node{std::move(board), solved}).first->second;
  }

  // Paths can be without number, and each search too short to look for a stop.
  const std::vector<std::pair<Move, Node*>>& expand(Node& node) {
    constexpr int between_looks = 1024;  // reading the clock costs more than a known board
    const bool is_new = node.moves.empty();
    if (deadline_.is_stopped() ||
        ((is_new || ++expanded_ % between_looks == 0) && deadline_.has_passed())) {
      throw OutOfReach({"it was stopped before it had found every path", "",
                        give(Setting::time_limit, "", "for a longer search"), Code::out_of_time});
    }
    if (!is_new) return node.moves;
    for (const Move move : moves_of(solver_, node.board)) {
      node.moves.emplace_back(move, &node_of(node.board.after(move)));
    }
    return node.moves;
  }

  bool is_within(Node& node, int moves) {
    if (node.is_solved || moves >= node.at_most) return true;
    if (moves < node.at_least) return false;
    if (solver_.has_table()) {
      node.at_least = node.at_most = solver_.distance(node.board).value();
    } else if (solver_.is_within(node.board, moves)) {
      node.at_most = moves;
    } else {
      node.at_least = moves + 1;
    }
    return moves >= node.at_most;
  }

  std::uint64_t count_optimal(Node& node, int distance) {
    if (distance == 0) return 1;
    if (node.optimal_paths != 0) return node.optimal_paths;
    for (const auto& [move, next] : expand(node)) {
      if (!is_within(*next, distance - 1)) continue;
      const std::uint64_t ways = count_optimal(*next, distance - 1);
      if (!__builtin_add_overflow(node.optimal_paths, ways, &node.optimal_paths)) continue;
      throw InputError({"there are too many optimal paths to count",
                        "the limit is 2^64 - 1",
                        {},
                        Code::past_limit});
    }
    return node.optimal_paths;
  }

  template <class Visit>
  bool follow(Node& node, int left, const Visit& visit) {
    if (node.is_solved) {
      visit(path_);
      return false;
    }
    bool was_cut = false;
    node.is_on_path = true;
    for (const auto& [move, next] : expand(node)) {
      if (next->is_on_path) continue;
      path_.push_back(move);
      if (!is_within(*next, left - 1) || follow(*next, left - 1, visit)) was_cut = true;
      path_.pop_back();
    }
    node.is_on_path = false;
    return was_cut;
  }

  const Solver& solver_;
  Deadline deadline_;
  int distance_;
  GrowthLimit memory_{max_graph_bytes};
  std::map<std::vector<Tile>, Node> nodes_;
  Node& start_;
  Path path_;
  std::uint64_t expanded_ = 0;
};

void require_valid_within(int within) {
  if (within >= 0 && within <= max_within) return;
  throw InputError({"a path may be 0 to " + std::to_string(max_within) +
                        " moves longer than the shortest, not " + std::to_string(within),
                    "",
                    {},
                    within < 0 ? Code::other : Code::past_limit});
}

}  // namespace

std::vector<Hint> hints(const Solver& solver, const Board& start) {
  std::vector<Hint> found;
  const std::optional<int> distance = solver.distance(start);
  if (!distance) return found;
  for (const Move move : moves_of(solver, start)) {
    // A search is quickest at the smallest bound, and the largest needs none.
    int after = *distance - 1;
    while (after <= *distance && !solver.is_within(start.after(move), after)) ++after;
    found.push_back({move, after});
  }
  std::stable_sort(found.begin(), found.end(),
                   [](const Hint& a, const Hint& b) { return a.distance < b.distance; });
  return found;
}

std::vector<Move> best_moves(const Solver& solver, const Board& start) {
  return solver.best_moves(start);
}

std::uint64_t count_paths(const Solver& solver, const Board& start, int within) {
  require_valid_within(within);
  const std::optional<int> distance = solver.distance(start);
  if (!distance) return 0;
  if (within == 0) return PathGraph(solver, start, *distance, 0).count_optimal();
  std::uint64_t paths = 0;
  PathGraph(solver, start, *distance, solver.options().time_limit.value_or(default_time_limit))
      .follow(*distance + within, [&](const Path&) { ++paths; });
  return paths;
}

void for_each_path(const Solver& solver, const Board& start, int within,
                   const std::function<void(const Path&)>& visit) {
  require_valid_within(within);
  const std::optional<int> distance = solver.distance(start);
  if (!distance) return;
  PathGraph graph(solver, start, *distance, 0);
  for (int length = *distance; length <= *distance + within; ++length) {
    const bool may_be_more = graph.follow(length, [&](const Path& path) {
      if (std::ssize(path) == length) visit(path);
    });
    if (!may_be_more) return;
  }
}

std::uint64_t count_optimal_paths(const Solver& solver, const Board& start) {
  return count_paths(solver, start, 0);
}

void for_each_optimal_path(const Solver& solver, const Board& start,
                           const std::function<void(const Path&)>& visit) {
  for_each_path(solver, start, 0, visit);
}

}  // namespace tilebase
