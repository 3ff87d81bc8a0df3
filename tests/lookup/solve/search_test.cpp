#include "tilebase/lookup/search.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <map>
#include <numbers>
#include <set>

#include "lookup/puzzle/heuristic.hpp"
#include "tests/support/helpers.hpp"
#include "tests/support/property.hpp"
#include "tilebase/lookup/solver.hpp"

namespace tilebase::test {
namespace {

constexpr std::array all_methods{Method::bfs, Method::iddfs, Method::astar, Method::idastar};
constexpr std::array all_heuristics{Heuristic::misplaced, Heuristic::manhattan,
                                    Heuristic::linear_conflict};

// As a first course writes it: a queue or a stack, and the goal tested on expansion.
std::uint64_t expanded_plainly(const Board& start, const Board& goal, Rules rules, bool stack) {
  const plain::Puzzle puzzle(goal.shape().rows, goal.shape().cols, std::string(name_of(rules)));
  std::deque<plain::State> frontier{plain_state(start)};
  std::set<plain::State> seen{frontier.front()};
  std::uint64_t expanded = 0;
  for (; frontier.front() != plain_state(goal); ++expanded) {
    std::vector<plain::Step> steps = puzzle.steps(frontier.front());
    frontier.pop_front();
    if (stack) std::reverse(steps.begin(), steps.end());
    for (const plain::Step& step : steps) {
      if (seen.insert(step.result).second)
        frontier.insert(stack ? frontier.begin() : frontier.end(), step.result);
    }
  }
  return expanded;
}

}  // namespace

TEST_CASE("the estimates are consistent on every state, with the known means", "[search]") {
  const Board goal = parse_board("123456780");
  for (const Rules rules : all_rules) {
    const plain::Puzzle reference = searched_plainly(goal, rules);
    for (const Heuristic heuristic : all_heuristics) {
      CAPTURE(name_of(rules), name_of(heuristic));
      const Estimator estimate(goal, rules, heuristic);
      int faults = 0;
      long sum = 0;
      plain::State state = plain::in_order(9, 0);
      do {
        if (reference.distance(state) < 0) continue;
        const Board board = board_of(state, {3, 3});
        const int own = estimate(board);
        sum += own;
        faults += own > reference.distance(state) ? 1 : 0;
        for (const Move move : legal_moves(board, board.blank(), rules)) {
          Board next = board;
          Estimator::Steps steps = estimate.measure(board);
          estimate.apply(move, next, steps);
          faults += estimate.moves(steps) != estimate(next) || own > estimate(next) + 1 ? 1 : 0;
        }
      } while (std::next_permutation(state.begin(), state.end()));
      CHECK(faults == 0);
      constexpr std::array<long, 3> thousandths{7111, 14000, 15119};
      if (rules == Rules::single) {
        CHECK((sum * 1000 + 90720) / 181440 == thousandths[static_cast<int>(heuristic)]);
      }
    }
  }
}

TEST_CASE("each search equals the table", "[search]") {
  for_seeds(90, [](std::mt19937_64& random) {
    const Shape shape =
        std::array<Shape, 5>{{{2, 2}, {3, 2}, {2, 4}, {3, 3}, {3, 3}}}[random() % 5];
    const Rules rules = all_rules[random() % 3];
    const Board goal = random_board(shape, random);
    const Board start =
        scrambled(goal, rules, between(0, rules == Rules::diagonal ? 12 : 40, random), random);
    const Path best = Solver(goal, shipped(), {rules}).path(start).value();
    for (const Method method : all_methods) {
      for (const Heuristic heuristic : all_heuristics) {
        CAPTURE(name_of(method), name_of(heuristic));
        const Path path = search(start, goal, {method, heuristic, rules}).path.value();
        REQUIRE(path.size() == best.size());
        REQUIRE(replayed(start, path, rules) == goal);
        if (method != Method::astar) REQUIRE(path == best);
      }
    }
  });
}

TEST_CASE("every method solves the hardest 8-puzzle within the default limit", "[.slow]") {
  for (const Method method : all_methods) {
    const SearchResult result =
        search(parse_board("647850321"), parse_board("123456780"), {method, Heuristic::misplaced});
    CHECK(result.path.value().size() == 31);
  }
}

TEST_CASE("a trace numbers each state, and its chain runs from the start to the goal", "[search]") {
  const Board start = parse_board("a2");
  const Board goal = parse_board("b");
  for (const Method method : all_methods) {
    std::map<std::uint64_t, std::pair<std::uint64_t, Board>> traced;
    SearchOptions options{method};
    options.trace = [&](const TracedState& state) {
      REQUIRE(state.number == traced.size() + 1);
      REQUIRE(state.board ==
              (state.parent == 0 ? start : traced.at(state.parent).second.after(state.move)));
      traced.emplace(state.number, std::pair{state.parent, state.board});
    };
    const SearchResult result = search(start, goal, options);
    CHECK(result.generated == traced.size());
    REQUIRE(result.chain.size() == 6);
    CHECK(traced.at(result.chain.back()).second == goal);
    std::uint64_t parent = 0;
    for (const std::uint64_t number : result.chain) {
      CHECK(traced.at(number).first == std::exchange(parent, number));
    }
  }
}

TEST_CASE("the counts are those of the textbook's trees", "[search]") {
  const auto counts = [](const std::string& start, const std::string& goal, Method method) {
    const SearchResult result =
        search(parse_board(start), parse_board(goal), {method, Heuristic::misplaced});
    return std::array{result.expanded, result.generated};
  };
  CHECK(counts("a2", "b", Method::astar) == std::array<std::uint64_t, 2>{6, 14});
  // The 2x2 states are a ring, and this start is two steps round it.
  CHECK(counts("01/32", "12/30", Method::bfs) == std::array<std::uint64_t, 2>{2, 4});
  CHECK(counts("01/32", "12/30", Method::iddfs) == std::array<std::uint64_t, 2>{3, 7});
}

TEST_CASE("bfs, ucs and dfs expand what a plain queue and stack do", "[search]") {
  SearchOptions assignment{
      .method = Method::bfs, .order = parse_order("UDLR"), .goal_test = GoalTest::expand};
  CHECK(search(parse_board("125340678"), parse_board("012345678"), assignment).expanded == 10);
  assignment.method = Method::dfs;
  CHECK(search(parse_board("125340678"), parse_board("012345678"), assignment).expanded == 181'437);
  for_seeds(30, [](std::mt19937_64& random) {
    const Rules rules = all_rules[random() % 3];
    const Board goal = random_board({2, 3}, random);
    const Board start = scrambled(goal, rules, 50, random);
    for (const Method method : {Method::bfs, Method::ucs, Method::dfs}) {
      const SearchResult result =
          search(start, goal, {.method = method, .rules = rules, .goal_test = GoalTest::expand});
      REQUIRE(result.expanded == expanded_plainly(start, goal, rules, method == Method::dfs));
    }
  });
}

TEST_CASE("every search finds a path, and the shortest whenever it says so", "[search]") {
  for_seeds(300, [](std::mt19937_64& random) {
    const Rules rules = all_rules[random() % 3];
    const Board goal = random_board(random() % 2 == 0 ? Shape{2, 3} : Shape{3, 2}, random);
    const Board start = scrambled(goal, rules, between(1, 16, random), random);
    SearchOptions options{static_cast<Method>(random() % method_names.size()),
                          static_cast<Heuristic>(random() % static_cast<int>(Heuristic::patterns)),
                          rules};
    if (has_frontier(options.method)) options.goal_test = static_cast<GoalTest>(random() % 2);
    if (has_priorities(options.method)) options.tie_break = static_cast<TieBreak>(random() % 4);
    const std::string name = name_of(options.method, options.heuristic);
    CAPTURE(name);
    const SearchResult result = search(start, goal, options);
    REQUIRE(replayed(start, result.path.value(), rules) == goal);
    const bool may_err = name == "dfs" || has(name, "greedy") || has(name, "nilsson") ||
                         has(name, "-blank") || has(name, "-pairs");
    REQUIRE(result.optimal == (!may_err || start == goal));
    if (!result.optimal) return;
    REQUIRE(std::ssize(result.path.value()) ==
            searched_plainly(goal, rules).distance(plain_state(start)));
  });
}

TEST_CASE("each expansion takes the least priority, and breaks ties as asked", "[search]") {
  const Method method = GENERATE(Method::astar, Method::ucs, Method::greedy);
  const TieBreak tie =
      GENERATE(TieBreak::fifo, TieBreak::lifo, TieBreak::deepest, TieBreak::shallowest);
  struct Traced {
    std::string board;
    std::tuple<double, int, std::uint64_t> place;
  };
  std::multimap<std::uint64_t, Traced> children;  // by their parent's number
  std::map<std::uint64_t, std::uint64_t> expanded;
  SearchOptions options{.method = method, .heuristic = Heuristic::euclidean, .tie_break = tie};
  options.trace = [&](const TracedState& state) {
    const int depth = state.depth;
    const int second = tie == TieBreak::lifo         ? -static_cast<int>(state.number)
                       : tie == TieBreak::deepest    ? -depth
                       : tie == TieBreak::shallowest ? depth
                                                     : 0;
    REQUIRE(state.cost == state.exact_estimate + (method == Method::greedy ? 0 : depth));
    children.emplace(state.parent,
                     Traced{to_string(state.board), {state.cost, second, state.number}});
    if (state.expansion != 0) expanded[state.expansion] = state.number;
  };
  const SearchResult result = search(parse_board("450/123"), parse_board("123/450"), options);
  REQUIRE((result.expanded >= 21 && expanded.size() == result.expanded));
  std::map<std::string, std::tuple<double, int, std::uint64_t>> open;
  std::uint64_t last = 0;
  for (const auto& [expansion, number] : expanded) {
    for (auto [child, end] = children.equal_range(last); child != end; ++child)
      open[child->second.board] = child->second.place;
    const auto least = std::min_element(open.begin(), open.end(),
                                        [](auto& a, auto& b) { return a.second < b.second; });
    REQUIRE(std::get<2>(least->second) == (last = number));
    open.erase(least);
  }
  options.method = Method::dfs;
  CHECK(error_of([&] { search(parse_board("b"), parse_board("b"), options); }) ==
        "dfs has no priorities; leave out the tie-break");
}

TEST_CASE("euclidean and nilsson have the values worked out by hand", "[search]") {
  const auto value = [](const char* start, const char* goal, Heuristic heuristic,
                        Rules rules = Rules::single) {
    return heuristic_for(parse_board(goal), rules, heuristic)(parse_board(start));
  };
  // Manhattan is 12, and all eight tiles are out of sequence.
  CHECK(value("216408753", "b", Heuristic::nilsson) == 12 + 3 * 16);
  // 2 is in the centre, and 1 and 8 have the wrong tile after them.
  CHECK(value("013824765", "b", Heuristic::nilsson) == 2 + 3 * 5);
  CHECK(value("1 2 3/4 5 6/7 8 9/10 11 0", "1 2 3/4 5 6/7 8 9/10 11 0", Heuristic::nilsson) == 0);
  // 1 is two cells down the diagonal, and 2 and 6 are one.
  const double lines = 4 * std::numbers::sqrt2;
  CHECK(std::abs(value("063452781", "123456780", Heuristic::euclidean) - lines) < 1e-5);
  CHECK(std::abs(value("063452781", "123456780", Heuristic::euclidean, Rules::multi) - lines / 2) <
        1e-5);
  CHECK(value("063452781", "123456780", Heuristic::euclidean, Rules::diagonal) == 4);
}

TEST_CASE("a search checks solvability first, and stops at its limit", "[search]") {
  for (const Method method : all_methods) {
    SearchOptions options{method};
    options.node_limit = 100;
    const SearchResult unsolvable = search(parse_board("a1"), parse_board("123456780"), options);
    CHECK((!unsolvable.solvable && unsolvable.generated == 0));
    const SearchResult stopped =
        search(parse_board("867254301"), parse_board("123456780"), options);
    CHECK((stopped.solvable && !stopped.path && stopped.generated == 100));
    CHECK(stopped.stopped_by == SearchLimit::nodes);
  }
}

TEST_CASE("a search stops soon after its deadline, and says so", "[search]") {
  const Board goal = parse_board("123456780");
  for (const Method method : all_methods) {
    std::atomic<bool> stop = false;
    SearchOptions options{.method = method, .deadline = Deadline(0, &stop)};
    CHECK(!search(parse_board("123456078"), goal, options).stopped_by);
    std::uint64_t stops_at = 1;
    stop = !is_informed(method);
    if (is_informed(method)) {
      stops_at = 3000;
      options.own_heuristic = [&, calls = 0](const Board&) mutable {
        return stop = ++calls >= 3000;
      };
    }
    const SearchResult stopped = search(parse_board("867254301"), goal, options);
    CHECK((!stopped.path && stopped.stopped_by == SearchLimit::deadline));
    CHECK(stopped.generated == stops_at);
  }
}

}  // namespace tilebase::test
