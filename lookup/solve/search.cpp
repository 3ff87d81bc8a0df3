#include "tilebase/lookup/search.hpp"

#include <algorithm>
#include <limits>
#include <queue>
#include <tuple>
#include <unordered_set>
#include <utility>

#include "lookup/puzzle/heuristic.hpp"

namespace tilebase {
namespace {

// What all the methods share. The blind ones are the informed ones with an estimate of 0.
class Search {
 public:
  using Steps = Estimator::Steps;

  Search(const Board& goal, const SearchOptions& options)
      : goal_(goal),
        options_(options),
        informed_(is_informed(options.method)),
        estimator_(goal, options.rules, informed_ ? options.heuristic : Heuristic::misplaced) {
    for (int cell = 0; cell < goal.shape().cells(); ++cell) {
      moves_.push_back(legal_moves(goal.shape(), cell, options.rules, checked(options.order)));
    }
  }

 protected:
  int estimate(Steps steps) const { return informed_ ? estimator_.moves(steps) : 0; }
  static bool is_goal(Steps steps) { return steps.across + steps.down == 0; }

  // Returns the new state's number.
  std::uint64_t generate(std::uint64_t parent, int depth, Steps steps, Move move,
                         const Board& board) {
    ++result_.generated;
    if (options_.trace) {
      options_.trace({result_.generated, parent, depth, estimate(steps), move, board});
    }
    return result_.generated;
  }

  // To be asked before each state is generated. `room` is how many the memory holds.
  bool is_at_limit(std::uint64_t room = UINT64_MAX) {
    constexpr std::uint64_t between_looks = 1024;  // reading the clock costs more than a state
    if (result_.generated >= options_.node_limit) {
      result_.stopped_by = SearchLimit::nodes;
    } else if (result_.generated >= room) {
      result_.stopped_by = SearchLimit::memory;
    } else if (result_.generated % between_looks == 1 && options_.deadline.has_passed()) {
      result_.stopped_by = SearchLimit::deadline;
    }
    return result_.stopped_by.has_value();
  }

  const Board& goal_;
  const SearchOptions& options_;
  bool informed_;
  Estimator estimator_;
  std::vector<std::vector<Move>> moves_;  // by the blank's cell
  SearchResult result_;
};

// iddfs and idastar. The stack is explicit, since a path on a large board can be very long.
class Deepening : Search {
 public:
  using Search::Search;

  SearchResult run(const Board& start) && {
    const Steps steps = estimator_.measure(start);
    int bound = round(start, steps, estimate(steps));
    while (!result_.path && !is_at_limit()) bound = round(start, steps, bound);
    return std::move(result_);
  }

 private:
  struct Frame {
    std::uint64_t number;
    Steps steps;
    Move arrival;
    std::size_t tried = 0;
  };

  // Returns the next bound.
  int round(Board board, Steps start_steps, int bound) {
    int next_bound = informed_ ? std::numeric_limits<int>::max() : bound + 1;
    stack_.assign(1, {generate(0, 0, start_steps, {}, board), start_steps, {}});
    while (!stack_.empty()) {
      Frame& top = stack_.back();
      const int depth = static_cast<int>(stack_.size()) - 1;
      const std::vector<Move>& moves = moves_[board.blank()];
      if (top.tried == 0) {
        const int cost = depth + estimate(top.steps);
        if (cost > bound) next_bound = std::min(next_bound, cost);
        if (cost <= bound && is_goal(top.steps)) return finish();
        if (cost > bound || depth == bound) {
          top.tried = moves.size();
        } else {
          ++result_.expanded;
        }
      }
      if (top.tried == moves.size()) {
        if (depth > 0) board.apply_unchecked(top.arrival.reversed());
        stack_.pop_back();
        continue;
      }
      const Move move = moves[top.tried++];
      if (depth > 0 && is_wasted(top.arrival, move, options_.rules)) continue;
      if (is_at_limit()) break;
      Steps steps = top.steps;
      estimator_.apply(move, board, steps);
      const std::uint64_t number = generate(top.number, depth + 1, steps, move, board);
      stack_.push_back({number, steps, move});
    }
    return next_bound;
  }

  int finish() {
    result_.path.emplace();
    for (const Frame& frame : stack_) {
      result_.chain.push_back(frame.number);
      if (&frame != stack_.data()) result_.path->push_back(frame.arrival);
    }
    return 0;
  }

  std::vector<Frame> stack_;
};

// bfs and astar. Ties go to the smaller estimate, and then to the state generated first.
class BestFirst : Search {
 public:
  using Search::Search;

  SearchResult run(const Board& start) && {
    // A vector that doubles holds three times its content for a moment.
    const std::uint64_t node_bytes = 3 * (cells_ * sizeof(Tile) + sizeof(Node) + sizeof(Open)) + 48;
    const std::uint64_t room = max_search_bytes / node_bytes;
    offer(start, {0, 0, estimator_.measure(start), {}});
    for (;;) {  // the goal can be reached, so the frontier never empties
      const std::uint32_t index = std::get<2>(open_.top());
      open_.pop();
      if (*best_.find(index) != index) continue;  // a shorter path came later
      const Node node = nodes_[index];
      if (is_goal(node.steps)) return finish(index + 1);
      ++result_.expanded;
      const std::span<const Tile> tiles = tiles_of(index);
      Board board(goal_.shape(), {tiles.begin(), tiles.end()});
      for (const Move move : moves_[board.blank()]) {
        if (is_at_limit(room)) return std::move(result_);
        Steps steps = node.steps;
        estimator_.apply(move, board, steps);
        offer(board, {index + 1, node.depth + 1, steps, move});
        board.apply_unchecked(move.reversed());
        // With no estimate, the first path to the goal is a shortest one.
        if (!informed_ && is_goal(steps)) return finish(nodes_.size());
      }
    }
  }

 private:
  struct Node {
    std::uint32_t parent;  // its number, which is its index + 1
    int depth;
    Steps steps;
    Move arrival;
  };

  struct ByTiles {
    const BestFirst* search;
    std::string_view bytes(std::uint32_t index) const {
      const std::span<const Tile> tiles = search->tiles_of(index);
      return {reinterpret_cast<const char*>(tiles.data()), tiles.size_bytes()};
    }
    std::size_t operator()(std::uint32_t index) const {
      return std::hash<std::string_view>()(bytes(index));
    }
    bool operator()(std::uint32_t a, std::uint32_t b) const { return bytes(a) == bytes(b); }
  };

  using Open = std::tuple<int, int, std::uint32_t>;  // cost, estimate, index

  std::span<const Tile> tiles_of(std::uint32_t index) const {
    return {&tiles_[index * cells_], cells_};
  }

  void offer(const Board& board, const Node& node) {
    const auto index = static_cast<std::uint32_t>(nodes_.size());
    tiles_.resize(index * cells_);
    tiles_.insert(tiles_.end(), board.tiles().begin(), board.tiles().end());
    if (const auto known = best_.find(index); known != best_.end()) {
      if (nodes_[*known].depth <= node.depth) return;
      best_.erase(known);
    }
    best_.insert(index);
    nodes_.push_back(node);
    open_.emplace(node.depth + estimate(node.steps), estimate(node.steps), index);
    generate(node.parent, node.depth, node.steps, node.arrival, board);
  }

  SearchResult finish(std::uint64_t number) {
    Path path;
    for (; number != 0; number = nodes_[number - 1].parent) {
      result_.chain.push_back(number);
      if (number != 1) path.push_back(nodes_[number - 1].arrival);
    }
    std::reverse(result_.chain.begin(), result_.chain.end());
    result_.path.emplace(path.rbegin(), path.rend());
    return std::move(result_);
  }

  std::size_t cells_ = goal_.tiles().size();
  std::vector<Tile> tiles_;
  std::vector<Node> nodes_;
  std::unordered_set<std::uint32_t, ByTiles, ByTiles> best_{0, ByTiles{this}, ByTiles{this}};
  std::priority_queue<Open, std::vector<Open>, std::greater<>> open_;
};

}  // namespace

SearchResult search(const Board& start, const Board& goal, const SearchOptions& options) {
  if (!is_admissible(options.heuristic)) {
    throw InputError({std::string(name_of(options.heuristic)) + " can overestimate",
                      "search with an admissible heuristic"});
  }
  if (!can_reach(start, goal, options.rules)) return {false};
  if (options.method == Method::bfs || options.method == Method::astar) {
    return BestFirst(goal, options).run(start);
  }
  return Deepening(goal, options).run(start);
}

}  // namespace tilebase
