#include "tilebase/lookup/search.hpp"

#include <algorithm>
#include <limits>
#include <queue>
#include <tuple>
#include <unordered_set>
#include <utility>

#include "lookup/os/memory.hpp"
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
      moves_.push_back(legal_moves(goal, cell, options.rules, checked(options.order)));
    }
  }

 protected:
  double estimate(const Board& board, Steps steps) const {
    return informed_ ? estimator_.value(board.tiles(), steps) : 0;
  }

  // Makes the move.
  Steps steps_after(Move move, Board& board, Steps steps) const {
    if (estimator_.counts(blank_tile)) return estimator_.measure(board = board.after(move));
    estimator_.apply(move, board, steps);
    return steps;
  }

  // Returns the new state's number.
  std::uint64_t generate(std::uint64_t parent, int depth, double left, Move move,
                         const Board& board) {
    ++result_.generated;
    if (options_.trace) {
      options_.trace(
          {result_.generated, parent, depth, static_cast<int>(std::ceil(left)), move, board, left});
    }
    return result_.generated;
  }

  void count_expansion(std::uint64_t number) {
    ++result_.expanded;
    if (options_.trace_expansion) options_.trace_expansion(number);
  }

  // To be asked before each state is generated. `node_bytes` is what each takes to keep.
  bool is_at_limit(std::uint64_t node_bytes = 0) {
    constexpr std::uint64_t between_looks = 1024;  // reading the clock costs more than a state
    if (result_.generated >= options_.node_limit) {
      result_.stopped_by = SearchLimit::nodes;
    } else if (node_bytes > 0 && !memory_.allows((result_.generated + 1) * node_bytes)) {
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
  GrowthLimit memory_{max_search_bytes};
  SearchResult result_;
};

// iddfs and idastar. The stack is explicit, since a path on a large board can be very long.
class IterativeDeepening : Search {
 public:
  using Search::Search;

  SearchResult run(const Board& start) && {
    const Steps steps = estimator_.measure(start);
    int bound = round(start, steps, 0);
    while (!result_.path && !is_at_limit()) bound = round(start, steps, bound);
    return std::move(result_);
  }

 private:
  struct Frame {
    std::uint64_t number;
    Steps steps;
    Move arrival;
    int cost;  // its depth and its estimate, rounded up as a path's length is whole
    std::size_t tried = 0;
  };

  void push(std::uint64_t parent, Move move, const Board& board, Steps steps) {
    const int depth = static_cast<int>(stack_.size());
    const double left = estimate(board, steps);
    const int whole = static_cast<int>(left);
    stack_.push_back({generate(parent, depth, left, move, board), steps, move,
                      depth + whole + (left > whole ? 1 : 0)});
  }

  // Returns the next bound.
  int round(Board board, Steps start_steps, int bound) {
    stack_.clear();
    push(0, {}, board, start_steps);
    bound = std::max(bound, stack_.front().cost);
    int next_bound = informed_ ? std::numeric_limits<int>::max() : bound + 1;
    while (!stack_.empty()) {
      Frame& top = stack_.back();
      const int depth = static_cast<int>(stack_.size()) - 1;
      const std::vector<Move>& moves = moves_[board.blank()];
      if (top.tried == 0) {
        const int cost = top.cost;
        if (cost > bound) next_bound = std::min(next_bound, cost);
        if (cost <= bound && estimator_.is_solved(board.tiles(), top.steps)) return finish();
        if (cost > bound || depth == bound) {
          top.tried = moves.size();
        } else {
          count_expansion(top.number);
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
      push(top.number, move, board, steps_after(move, board, top.steps));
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

// Every search with a frontier. They differ in which state it gives up next.
class BestFirst : Search {
 public:
  using Search::Search;

  SearchResult run(const Board& start) && {
    // A vector that doubles holds three times its content for a moment.
    const std::uint64_t node_bytes = 3 * (cells_ * sizeof(Tile) + sizeof(Node) + sizeof(Open)) + 48;
    offer(start, {0, 0, estimator_.measure(start), {}});
    for (;;) {  // the goal can be reached, so the frontier never empties
      const std::uint32_t index = std::get<2>(open_.top());
      open_.pop();
      if (*best_.find(index) != index) continue;  // a shorter path came later
      const Node node = nodes_[index];
      if (estimator_.is_solved(tiles_of(index), node.steps)) return finish(index + 1);
      count_expansion(index + 1);
      std::vector<Tile> tiles(tiles_of(index).begin(), tiles_of(index).end());
      Board board = goal_.is_ordinary() ? Board(goal_.shape(), std::move(tiles))
                                        : Board::with_alike(goal_.shape(), std::move(tiles));
      for (const Move move : moves_[board.blank()]) {
        if (is_at_limit(node_bytes)) return std::move(result_);
        const Steps steps = steps_after(move, board, node.steps);
        offer(board, {index + 1, node.depth + 1, steps, move});
        const bool is_solved = estimator_.is_solved(board.tiles(), steps);
        board.apply_unchecked(move.reversed());
        if (goal_test_ == GoalTest::generate && is_solved) return finish(nodes_.size());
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

  using Open = std::tuple<double, int, std::uint32_t>;  // priority, tie-break, index: least first

  // The deepest states are always the children of one parent, so dfs takes them in the move order,
  // as it would from a stack.
  Open place_in_line(std::uint32_t index, int depth, double left) const {
    const double priority = options_.method == Method::dfs      ? -depth
                            : options_.method == Method::greedy ? left
                                                                : depth + left;
    const std::array<int, tie_break_names.size()> ties{0, -static_cast<int>(index), -depth, depth};
    return {priority, ties[static_cast<int>(tie_break_)], index};
  }

  std::span<const Tile> tiles_of(std::uint32_t index) const {
    return {&tiles_[index * cells_], cells_};
  }

  void offer(const Board& board, const Node& node) {
    const auto index = static_cast<std::uint32_t>(nodes_.size());
    tiles_.resize(index * cells_);
    tiles_.insert(tiles_.end(), board.tiles().begin(), board.tiles().end());
    if (const auto known = best_.find(index); known != best_.end()) {
      if (options_.method != Method::astar || nodes_[*known].depth <= node.depth) return;
      best_.erase(known);
    }
    best_.insert(index);
    nodes_.push_back(node);
    const double left = estimate(board, node.steps);
    open_.push(place_in_line(index, node.depth, left));
    generate(node.parent, node.depth, left, node.arrival, board);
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

  GoalTest goal_test_ = options_.goal_test.value_or(
      options_.method == Method::bfs ? GoalTest::generate : GoalTest::expand);
  TieBreak tie_break_ = options_.tie_break.value_or(
      options_.method == Method::astar ? TieBreak::deepest : TieBreak::fifo);
  std::size_t cells_ = goal_.tiles().size();
  std::vector<Tile> tiles_;
  std::vector<Node> nodes_;
  std::unordered_set<std::uint32_t, ByTiles, ByTiles> best_{0, ByTiles{this}, ByTiles{this}};
  std::priority_queue<Open, std::vector<Open>, std::greater<>> open_;
};

}  // namespace

std::string name_of(Method method, Heuristic heuristic) {
  const std::string name(name_of(method));
  return is_informed(method) ? name + " (" + std::string(name_of(heuristic)) + ")" : name;
}

SearchResult search(const Board& start, const Board& goal, const SearchOptions& options) {
  const Method method = options.method;
  if (options.goal_test && !has_frontier(method)) {
    throw InputError(
        {std::string(name_of(method)) + " has no frontier", "leave out the goal test"});
  }
  if (options.tie_break && !has_priorities(method)) {
    throw InputError(
        {std::string(name_of(method)) + " has no priorities", "leave out the tie-break"});
  }
  if (!can_reach(start, goal, options.rules)) return {false};
  const Board state = as_seen_by(goal, start);
  SearchResult result = has_frontier(method) ? BestFirst(goal, options).run(state)
                                             : IterativeDeepening(goal, options).run(state);
  // The goal test does not matter. Each move costs 1 and each estimate short of the goal is above
  // 0, so no state that is expanded is as deep as the goal.
  const bool promises = method != Method::dfs && method != Method::greedy &&
                        (!is_informed(method) || is_admissible(options.heuristic));
  result.optimal = result.path && (promises || result.path->empty());
  return result;
}

}  // namespace tilebase
