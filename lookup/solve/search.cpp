#include "tilebase/lookup/search.hpp"

#include <algorithm>
#include <cmath>
#include <queue>
#include <tuple>
#include <unordered_set>
#include <utility>

#include "lookup/os/memory.hpp"
#include "lookup/os/wait.hpp"
#include "lookup/solve/search_heuristic.hpp"

namespace tilebase {
namespace {

// What all the methods share. The blind ones are the informed ones with an estimate of 0.
class Search {
 public:
  using Steps = Estimator::Steps;

  Search(const Board& goal, const SearchHeuristic& heuristic, const SearchOptions& options)
      : goal_(goal), heuristic_(heuristic), options_(options) {
    for (int cell = 0; cell < goal.shape().cells(); ++cell) {
      moves_.push_back(legal_moves(goal, cell, options.rules, checked(options.order)));
    }
  }

 protected:
  // Weighted costs are rounded so that those which should tie do.
  double cost_of(int depth, double left) const {
    if (options_.method == Method::greedy) return left;
    if (options_.weight == 1) return depth + left;
    return std::round((depth + options_.weight * left) * 1e6) / 1e6;
  }

  // No state of a lesser cost is left to try.
  void reach(double cost) { reached_ = std::max(reached_, cost); }

  void trace(std::uint64_t number, std::uint64_t parent, int depth, double left, Move move,
             const Board& board, std::uint64_t expansion) const {
    const auto whole = static_cast<int>(std::clamp(std::ceil(left), -1e9, 1e9));
    options_.trace(
        {number, parent, depth, whole, move, board, left, cost_of(depth, left), expansion});
  }

  // To be asked before each state is generated, with the bytes that the search would then hold.
  bool is_at_limit(std::uint64_t bytes) {
    // Reading the clock costs more than a state, unless the caller's heuristic is in that.
    const bool looks = result_.generated % 1024 == 1 || options_.own_heuristic;
    if (result_.generated >= options_.node_limit) {
      result_.stopped_by = SearchLimit::nodes;
    } else if (!memory_.allows(bytes)) {
      result_.stopped_by = SearchLimit::memory;
    } else if (looks && options_.deadline.has_passed()) {
      result_.stopped_by = SearchLimit::deadline;
    }
    return result_.stopped_by.has_value();
  }

  // The goal test does not matter to the promise. Each move costs 1 and each estimate short of the
  // goal is above 0, so the children of a state that is expanded are no deeper than its cost.
  SearchResult concluded() {
    const Method method = options_.method;
    if (method != Method::dfs && method != Method::greedy && heuristic_.is_admissible()) {
      result_.guarantee = options_.weight;
      constexpr double rounding = 1e-5;
      result_.lower_bound = static_cast<int>(std::ceil(reached_ / options_.weight - rounding));
    }
    result_.optimal = result_.path && (result_.guarantee == 1.0 || result_.path->empty());
    if (result_.optimal) result_.lower_bound = static_cast<int>(result_.path->size());
    return std::move(result_);
  }

  const Board& goal_;
  const SearchHeuristic& heuristic_;
  const SearchOptions& options_;
  std::vector<std::vector<Move>> moves_;  // by the blank's cell
  SearchResult result_;

 private:
  GrowthLimit memory_{max_search_bytes};
  double reached_ = 0;
};

// iddfs and idastar. The stack is explicit, since a path on a large board can be very long.
class IterativeDeepening : Search {
 public:
  using Search::Search;

  SearchResult run(const Board& start) && {
    const Steps steps = heuristic_.measure(start);
    do {
      const std::uint64_t expanded = result_.expanded;
      const std::uint64_t generated = result_.generated;
      round(start, steps);
      reach(bound_);
      result_.iterations.push_back(
          {bound_, result_.expanded - expanded, result_.generated - generated});
      bound_ = next_bound_;
      if (!result_.path && !result_.stopped_by) reach(bound_);
    } while (!result_.path && !is_at_limit());
    return concluded();
  }

 private:
  struct Frame {
    std::uint64_t number;
    Steps steps;
    Move arrival;
    const Move* next;  // of the moves still to try
    const Move* end;
  };

  // Weights make many rounds, and their paths can be without end.
  bool is_at_limit() {
    return result_.stopped_by || Search::is_at_limit(3 * stack_.size() * sizeof(Frame));
  }

  // Generates the state, and decides whether it will be expanded. True if it is the goal.
  bool push(std::uint64_t parent, Move move, const Board& board, Steps steps) {
    const int depth = static_cast<int>(stack_.size());
    const double left = heuristic_.value(board, steps);
    const double cost = cost_of(depth, rounded_up(left));  // as a path's length is whole
    if (++result_.generated == 1) {
      result_.estimate = left;
      bound_ = cost;
    }
    if (depth == 0) next_bound_ = is_blind_ ? bound_ + 1 : INFINITY;
    if (cost > bound_) next_bound_ = std::min(next_bound_, cost);
    const bool is_goal = cost <= bound_ && heuristic_.is_solved(board.tiles(), steps);
    const bool expands = !is_goal && (is_blind_ ? cost < bound_ : cost <= bound_);
    const std::vector<Move>& moves = moves_[board.blank()];
    stack_.push_back({result_.generated, steps, move, moves.data(),
                      moves.data() + (expands ? moves.size() : 0)});
    result_.expanded += expands ? 1 : 0;
    result_.peak_frontier = std::max<std::uint64_t>(result_.peak_frontier, depth + 1);
    if (options_.trace) {
      trace(result_.generated, parent, depth, left, move, board, expands ? result_.expanded : 0);
    }
    return is_goal;
  }

  void round(Board board, Steps start_steps) {
    stack_.clear();
    if (push(0, {}, board, start_steps)) return finish();
    while (!stack_.empty()) {
      Frame& top = stack_.back();
      const bool is_start = &top == stack_.data();
      if (top.next == top.end) {
        if (!is_start) board.apply_unchecked(top.arrival.reversed());
        stack_.pop_back();
        continue;
      }
      const Move move = *top.next++;
      if (!is_start && is_wasted(top.arrival, move, options_.rules)) continue;
      if (is_at_limit()) return;
      Steps steps = top.steps;
      heuristic_.apply(move, board, steps);
      if (push(top.number, move, board, steps)) return finish();
    }
  }

  void finish() {
    result_.path.emplace();
    for (const Frame& frame : stack_) {
      result_.chain.push_back(frame.number);
      if (&frame != stack_.data()) result_.path->push_back(frame.arrival);
    }
  }

  // Without SSE4, std::ceil is a call.
  static double rounded_up(double number) {
    if (std::abs(number) > 1e15) return number;
    const auto whole = static_cast<double>(static_cast<std::int64_t>(number));
    return number > whole ? whole + 1 : whole;
  }

  bool is_blind_ = !is_informed(options_.method);
  double bound_ = 0;
  double next_bound_ = 0;
  std::vector<Frame> stack_;
};

// Every search with a frontier. They differ in which state it gives up next.
class BestFirst : Search {
 public:
  using Search::Search;

  SearchResult run(const Board& start) && {
    offer(start, {0, 0, heuristic_.measure(start), {}});
    if (const std::uint32_t goal = find_goal()) finish(goal);
    for (std::uint32_t index = 0; index < traced_.size(); ++index) {
      const Node& node = nodes_[index];
      trace(index + 1, node.parent, node.depth, traced_[index].left, node.arrival, board_of(index),
            traced_[index].expansion);
    }
    return concluded();
  }

 private:
  struct Node {
    std::uint32_t parent;  // its number, which is its index + 1
    int depth;
    Steps steps;
    Move arrival;
    bool is_waiting = true;
  };

  struct Traced {
    double left;
    std::uint64_t expansion = 0;
  };

  // Its number, or 0 at a limit. The goal can be reached, so the frontier never empties.
  std::uint32_t find_goal() {
    // A vector that doubles holds three times its content for a moment.
    const std::uint64_t node_bytes = 3 * (cells_ * sizeof(Tile) + sizeof(Node) + sizeof(Open) +
                                          (options_.trace ? sizeof(Traced) : 0)) +
                                     48;
    for (;;) {
      const auto [cost, tie, index] = open_.top();
      open_.pop();
      if (!std::exchange(nodes_[index].is_waiting, false)) continue;  // a shorter path came later
      --waiting_;
      reach(cost);
      const Node node = nodes_[index];
      if (heuristic_.is_solved(tiles_of(index), node.steps)) return index + 1;
      ++result_.expanded;
      if (options_.trace) traced_[index].expansion = result_.expanded;
      Board board = board_of(index);
      for (const Move move : moves_[board.blank()]) {
        if (is_at_limit((result_.generated + 1) * node_bytes)) return 0;
        Steps steps = node.steps;
        heuristic_.apply(move, board, steps);
        offer(board, {index + 1, node.depth + 1, steps, move});
        if (goal_test_ == GoalTest::generate && heuristic_.is_solved(board.tiles(), steps))
          return static_cast<std::uint32_t>(nodes_.size());
        board.apply_unchecked(move.reversed());
      }
    }
  }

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
    const double priority = options_.method == Method::dfs ? -depth : cost_of(depth, left);
    const std::array<int, tie_break_names.size()> ties{0, -static_cast<int>(index), -depth, depth};
    return {priority, ties[static_cast<int>(tie_break_)], index};
  }

  std::span<const Tile> tiles_of(std::uint32_t index) const {
    return {&tiles_[index * cells_], cells_};
  }

  Board board_of(std::uint32_t index) const {
    std::vector<Tile> tiles(tiles_of(index).begin(), tiles_of(index).end());
    return goal_.is_ordinary() ? Board(goal_.shape(), std::move(tiles))
                               : Board::with_alike(goal_.shape(), std::move(tiles));
  }

  void offer(const Board& board, const Node& node) {
    const auto index = static_cast<std::uint32_t>(nodes_.size());
    tiles_.resize(index * cells_);
    tiles_.insert(tiles_.end(), board.tiles().begin(), board.tiles().end());
    if (const auto known = best_.find(index); known != best_.end()) {
      if (options_.method != Method::astar || nodes_[*known].depth <= node.depth) return;
      if (std::exchange(nodes_[*known].is_waiting, false)) --waiting_;
      best_.erase(known);
    }
    best_.insert(index);
    nodes_.push_back(node);
    const double left = heuristic_.value(board, node.steps);
    open_.push(place_in_line(index, node.depth, left));
    if (++result_.generated == 1) result_.estimate = left;
    result_.peak_frontier = std::max(result_.peak_frontier, ++waiting_);
    if (options_.trace) traced_.push_back({left});
  }

  void finish(std::uint64_t number) {
    Path path;
    for (; number != 0; number = nodes_[number - 1].parent) {
      result_.chain.push_back(number);
      if (number != 1) path.push_back(nodes_[number - 1].arrival);
    }
    std::reverse(result_.chain.begin(), result_.chain.end());
    result_.path.emplace(path.rbegin(), path.rend());
  }

  GoalTest goal_test_ = options_.goal_test.value_or(
      options_.method == Method::bfs ? GoalTest::generate : GoalTest::expand);
  TieBreak tie_break_ = options_.tie_break.value_or(
      options_.method == Method::astar ? TieBreak::deepest : TieBreak::fifo);
  std::size_t cells_ = goal_.tiles().size();
  std::vector<Tile> tiles_;
  std::vector<Node> nodes_;
  std::vector<Traced> traced_;  // by node, if there is a trace
  std::uint64_t waiting_ = 0;
  std::unordered_set<std::uint32_t, ByTiles, ByTiles> best_{0, ByTiles{this}, ByTiles{this}};
  std::priority_queue<Open, std::vector<Open>, std::greater<>> open_;
};

// By bisection, since the sum rises with b.
double branching_factor(double generated, double length) {
  double low = 1;
  double high = generated;
  for (int halving = 0; halving < 64; ++halving) {
    const double b = (low + high) / 2;
    (b > 1 && (std::pow(b, length + 1) - 1) / (b - 1) > generated ? high : low) = b;
  }
  return std::round(low * 1e6) / 1e6;
}

void require_usable(const SearchOptions& options) {
  const Method method = options.method;
  const auto refuse = [&](const char* lack, const char* option) {
    throw InputError(
        {std::string(name_of(method)) + " has no " + lack, std::string("leave out the ") + option});
  };
  if (options.goal_test && !has_frontier(method)) refuse("frontier", "goal test");
  if (options.tie_break && !has_priorities(method)) refuse("priorities", "tie-break");
  if (options.own_heuristic && !is_informed(method)) refuse("use for an estimate", "heuristic");
  if (options.weight != 1 && !takes_weight(method)) refuse("sum g + h to weight", "weight");
  if (options.weight >= 1 && options.weight <= max_weight) return;
  throw InputError("a weight is a number from 1 to 1,000,000, such as 1.5");
}

}  // namespace

std::string name_of(Method method, Heuristic heuristic) {
  const std::string name(name_of(method));
  return is_informed(method) ? name + " (" + std::string(name_of(heuristic)) + ")" : name;
}

SearchResult search(const Board& start, const Board& goal, const SearchOptions& options) {
  require_usable(options);
  if (!can_reach(start, goal, options.rules)) return {{}, false};
  const SearchHeuristic heuristic(goal, options);
  const double began = seconds_now();
  const Board state = as_seen_by(goal, start);
  SearchResult result = has_frontier(options.method)
                            ? BestFirst(goal, heuristic, options).run(state)
                            : IterativeDeepening(goal, heuristic, options).run(state);
  result.seconds = seconds_now() - began;
  result.heuristic = heuristic.name();
  if (heuristic.is_admissible()) {
    result.lower_bound = std::max(result.lower_bound, static_cast<int>(std::ceil(result.estimate)));
  }
  if (result.path && !result.path->empty()) {
    result.branching_factor = branching_factor(static_cast<double>(result.generated),
                                               static_cast<double>(result.path->size()));
  }
  return result;
}

}  // namespace tilebase
