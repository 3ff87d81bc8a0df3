#include "tilebase/lookup/search.hpp"

#include <algorithm>
#include <map>

#include "lookup/puzzle/heuristic.hpp"
#include "tests/support/helpers.hpp"
#include "tests/support/property.hpp"
#include "tilebase/lookup/solver.hpp"

namespace tilebase::test {
namespace {

constexpr std::array all_methods{Method::bfs, Method::iddfs, Method::astar, Method::idastar};
constexpr std::array all_heuristics{Heuristic::misplaced, Heuristic::manhattan,
                                    Heuristic::linear_conflict};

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
        for (const Move move : legal_moves({3, 3}, board.blank(), rules)) {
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
  for (const Method method : all_methods) {
    std::atomic<bool> stop = false;
    const SearchOptions options{
        .method = method,
        .heuristic = Heuristic::misplaced,
        .trace = [&](const TracedState& state) { stop = state.number >= 3000; },
        .deadline = Deadline(0, &stop)};
    const Board goal = parse_board("123456780");
    CHECK(!search(parse_board("123456078"), goal, options).stopped_by);
    const SearchResult stopped = search(parse_board("867254301"), goal, options);
    CHECK((!stopped.path && stopped.stopped_by == SearchLimit::deadline));
    CHECK((stopped.generated >= 3000 && stopped.generated < 5000));
  }
}

}  // namespace tilebase::test
