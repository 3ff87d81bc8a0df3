// The searches' figures, against searches over strings that are written as a first course would.
#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "lookup/puzzle/heuristic.hpp"
#include "tests/support/goal_helpers.hpp"
#include "tests/support/helpers.hpp"
#include "tests/support/property.hpp"
#include "tilebase/lookup/search.hpp"
#include "tilebase/lookup/solver.hpp"

namespace tilebase::test {
namespace {

// For single rules, and a goal that is one board.
struct Textbook {
  int manhattan(const std::string& board) const {
    int sum = 0;
    for (int cell = 0; cell < std::ssize(board); ++cell) {
      const int home = static_cast<int>(goal.find(board[cell]));
      if (board[cell] != '0')
        sum += std::abs(cell / cols - home / cols) + std::abs(cell % cols - home % cols);
    }
    return sum;
  }

  // The least f beyond the bound, or -1 once the goal is found.
  double deepen(const std::string& board, const std::string& parent, int g, double bound) {
    ++generated;
    peak = std::max<std::uint64_t>(peak, g + 1);
    const double f = g + weight * manhattan(board);
    if (f > bound) return f;
    if (board == goal) return -1;
    ++expanded;
    double least = INFINITY;
    for (const std::string& child : puzzle.neighbours(board)) {
      if (child != parent && least >= 0)
        least = std::min(least, deepen(child, board, g + 1, bound));
    }
    return least;
  }

  void ida_star(const std::string& start) {
    for (double bound = weight * manhattan(start); bound >= 0;) {
      const std::uint64_t before = expanded;
      const double next = deepen(start, "", 0, bound);
      rounds.emplace_back(bound, expanded - before);
      bound = next;
    }
  }

  void a_star(const std::string& start) {
    std::map<std::string, std::tuple<double, int, std::uint64_t>> open;  // f, -g and age
    std::map<std::string, int> best;
    const auto add = [&](const std::string& board, int g) {
      if (best.contains(board) && best[board] <= g) return;
      best[board] = g;
      open[board] = {g + weight * manhattan(board), -g, ++generated};
      peak = std::max<std::uint64_t>(peak, open.size());
    };
    for (add(start, 0);; ++expanded) {
      const std::string board =
          std::ranges::min_element(open, {}, [](const auto& each) { return each.second; })->first;
      if (board == goal) return;
      open.erase(board);
      for (const std::string& child : puzzle.neighbours(board)) add(child, best[board] + 1);
    }
  }

  const plain::GoalSearch& puzzle;
  int cols;
  std::string goal;
  double weight;
  std::uint64_t expanded = 0;
  std::uint64_t generated = 0;
  std::uint64_t peak = 0;
  std::vector<std::pair<double, std::uint64_t>> rounds{};
};

std::string any_state_of(const plain::GoalSearch& puzzle, int most, std::mt19937_64& random) {
  std::set<std::string> near;
  for (const auto& [board, distance] : puzzle.distances) {
    if (distance <= most) near.insert(board);
  }
  return *std::next(near.begin(), static_cast<int>(random() % near.size()));
}

}  // namespace

TEST_CASE("A* and IDA* count what a textbook's do, with and without a weight", "[search]") {
  const plain::GoalSearch puzzle(2, 4, "single", "12345670");
  for_seeds(24, [&](std::mt19937_64& random) {
    const std::string start = any_state_of(puzzle, 22, random);
    const double weight = std::array{1.0, 1.0, 1.5, 3.0}[random() % 4];
    for (const Method method : {Method::astar, Method::idastar}) {
      Textbook book{puzzle, 4, "12345670", weight};
      method == Method::astar ? book.a_star(start) : book.ida_star(start);
      const SearchResult result =
          search(alike_board(start, {2, 4}), parse_board("1234/5670"),
                 {.method = method, .heuristic = Heuristic::manhattan, .weight = weight});
      REQUIRE(std::array{result.expanded, result.generated, result.peak_frontier} ==
              std::array{book.expanded, book.generated, book.peak});
      REQUIRE((result.estimate == book.manhattan(start) && result.heuristic == "manhattan"));
      std::vector<std::pair<double, std::uint64_t>> rounds;
      for (const Iteration& round : result.iterations)
        rounds.emplace_back(round.bound, round.expanded);
      REQUIRE(rounds == book.rounds);
      double nodes = 0;
      for (std::size_t depth = 0; depth <= result.path.value().size(); ++depth)
        nodes += std::pow(result.branching_factor.value_or(1), depth);
      REQUIRE(std::abs(nodes / static_cast<double>(book.generated) - 1) < 1e-4);
    }
  });
}

TEST_CASE("a search keeps its guarantee, and its bound holds at any limit", "[search]") {
  int longer = 0;
  for_seeds(400, [&](std::mt19937_64& random) {
    const auto [shape, rules, text] = random_walled_puzzle(7, random);
    const plain::GoalSearch puzzle = searched_plainly(text, shape, rules);
    const std::string start = any_state_of(puzzle, rules == Rules::single ? 20 : 9, random);
    const int distance = puzzle.distance(start);
    constexpr std::array admissible{Heuristic::misplaced, Heuristic::manhattan,
                                    Heuristic::linear_conflict, Heuristic::euclidean};
    constexpr std::array methods{Method::astar, Method::astar, Method::idastar, Method::idastar,
                                 Method::iddfs, Method::bfs,   Method::ucs};
    SearchOptions options{methods[random() % 7], admissible[random() % 4], rules};
    if (takes_weight(options.method)) options.weight = std::array{1.0, 1.1, 1.5, 4.0}[random() % 4];
    if (has_frontier(options.method)) options.goal_test = static_cast<GoalTest>(random() % 2);
    CAPTURE(text, start, name_of(rules), name_of(options.method, options.heuristic),
            options.weight);
    const Board board = alike_board(start, shape);
    const Board goal = alike_board(text, shape);
    const SearchResult result = search(board, goal, options);
    const auto length = static_cast<int>(result.path.value().size());
    REQUIRE(is_solved(after_path(board, result.path.value(), rules), goal));
    REQUIRE((result.guarantee == options.weight && length <= options.weight * distance + 1e-9));
    REQUIRE((result.optimal == (options.weight == 1 || length == 0)));
    REQUIRE(result.lower_bound <= distance);
    longer += length > distance ? 1 : 0;
    options.node_limit = 1 + random() % result.generated;
    const SearchResult stopped = search(board, goal, options);
    REQUIRE((stopped.lower_bound >= stopped.estimate && stopped.lower_bound <= distance));
  });
  CHECK(longer > 0);
}

TEST_CASE("a search that is stopped gives its rounds and the bound that it reached", "[search]") {
  SearchOptions options{.heuristic = Heuristic::manhattan};
  const Board start = parse_board("867254301");
  const SearchResult whole = search(start, parse_board("123456780"), options);
  options.node_limit = whole.generated - whole.iterations.back().generated - 1;
  const SearchResult stopped = search(start, parse_board("123456780"), options);
  CHECK((stopped.stopped_by == SearchLimit::nodes && !stopped.branching_factor));
  // Manhattan starts at 21, and each round adds 2 until 31.
  CHECK((whole.iterations.size() == 6 && stopped.iterations.size() == 5));
  CHECK((stopped.iterations.back().bound == 29 && stopped.lower_bound == 29));
}

TEST_CASE("heuristics go round walls, and stay admissible and consistent", "[search]") {
  for_seeds(250, [](std::mt19937_64& random) {
    const auto [shape, rules, text] = random_walled_puzzle(random() % 25 == 0 ? 8 : 6, random);
    const plain::GoalSearch puzzle = searched_plainly(text, shape, rules);
    const auto heuristic = static_cast<Heuristic>(random() % static_cast<int>(Heuristic::patterns));
    CAPTURE(text, shape.cols, name_of(rules), name_of(heuristic));
    const Estimator estimator(alike_board(text, shape), rules, heuristic);
    int faults = 0;
    for (const auto& [state, distance] : puzzle.distances) {
      const Board board = alike_board(state, shape);
      const double value = estimator.value(board);
      faults += (value == 0) != (distance == 0) ? 1 : 0;
      if (!is_admissible(heuristic)) continue;
      faults += value > distance + 1e-5 ? 1 : 0;
      for (const Move move : legal_moves(board, board.blank(), rules)) {
        Board next = board;
        Estimator::Steps steps = estimator.measure(board);
        estimator.apply(move, next, steps);
        const double after = estimator.value(next);
        faults += estimator.value(next.tiles(), steps) != after || value > after + 1 + 1e-5 ? 1 : 0;
      }
    }
    REQUIRE(faults == 0);
  });
  const auto value = [](const char* start, Heuristic heuristic, Rules rules = Rules::single) {
    return heuristic_for(parse_board("1 2 3 4/5 = 6 7/8 9 10 0"), rules,
                         heuristic)(parse_board(start));
  };
  // 5 and 6 each go up, twice across and down. The wall between them is no conflict as well.
  const char* const exchanged = "1 2 3 4/6 = 5 7/8 9 10 0";
  CHECK(value(exchanged, Heuristic::manhattan) == 8);
  CHECK(value(exchanged, Heuristic::linear_conflict) == 8);
  CHECK(value(exchanged, Heuristic::manhattan, Rules::multi) == 2 + 2);
  CHECK(value(exchanged, Heuristic::manhattan, Rules::diagonal) == 4);
  CHECK(std::abs(value(exchanged, Heuristic::euclidean) - 2 * std::sqrt(8)) < 1e-5);
  CHECK(value("1 2 3 4/5 = 7 6/8 9 10 0", Heuristic::linear_conflict) == 4);
}

TEST_CASE("pattern databases and a caller's function guide the searches", "[search]") {
  const Scratch scratch;
  const Board goal = GENERATE(parse_board("123456780"), parse_board("1024/3567"));
  const Catalog catalog({.folder = scratch.path(), .provider = generating_provider()});
  const Solver solver(goal, catalog, {.patterns = goal.shape().rows == 3 ? "4-4" : "3-4"});
  const HeuristicFunction patterns = heuristic_for(solver, Heuristic::patterns);
  const plain::Puzzle reference = searched_plainly(goal, Rules::single);
  for_seeds(6, [&](std::mt19937_64& random) {
    const Board start = scrambled(goal, Rules::single, 200, random);
    for (const Method method : {Method::astar, Method::idastar, Method::greedy}) {
      const SearchResult found =
          search(start, goal,
                 {.method = method, .heuristic = Heuristic::patterns, .patterns_from = &solver});
      std::uint64_t calls = 0;
      const auto counted_call = [&](const Board& board) { return ++calls, patterns(board); };
      const SearchResult own =
          search(start, goal, {.method = method, .own_heuristic = counted_call});
      REQUIRE(
          (own.path == found.path && own.generated == found.generated && calls == own.generated));
      REQUIRE((found.heuristic.starts_with("patterns ") && own.heuristic == "own"));
      REQUIRE((!own.guarantee && !own.optimal && found.optimal == (method != Method::greedy)));
      if (found.optimal)
        REQUIRE(std::ssize(found.path.value()) == reference.distance(plain_state(start)));
    }
  });
}

TEST_CASE("an estimate of 0 or less still leads to the goal", "[search]") {
  for (const Method method : {Method::astar, Method::idastar, Method::greedy}) {
    const SearchOptions options{.method = method,
                                .own_heuristic = [](const Board&) { return -0.5; }};
    CHECK(search(parse_board("413726058"), parse_board("123456780"), options).path.value().size() ==
          6);
  }
}

TEST_CASE("a search takes textbooks' spellings, and refuses what it cannot use", "[search]") {
  CHECK(choice_of<Method>("method", "A*", method_names) == Method::astar);
  CHECK(choice_of<Method>("method", "ida*", method_names) == Method::idastar);
  CHECK(choice_of<Heuristic>("heuristic", "Hamming", heuristic_names) == Heuristic::misplaced);
  const Board goal = parse_board("123456780");
  CHECK(heuristics_of(goal, Rules::single).back() == Heuristic::patterns);
  CHECK(heuristics_of(goal, Rules::diagonal).back() == Heuristic::nilsson);
  const auto error = [&](const SearchOptions& options) {
    return error_of<InputError>([&] { search(parse_board("123456708"), goal, options); });
  };
  CHECK(has(error({.method = Method::greedy, .weight = 2}), "leave out the weight"));
  for (const double weight : {0.5, 1e7, std::nan("")})
    CHECK(has(error({.weight = weight}), "from 1 to 1,000,000"));
  const auto no_number = [](const Board&) { return std::nan(""); };
  CHECK(has(error({.own_heuristic = no_number}), "value for 123456708 is"));
  CHECK(has(error({.method = Method::bfs, .own_heuristic = no_number}), "leave out the heuristic"));
  const Solver other(parse_board("012345678"), shipped());
  CHECK(has(error({.heuristic = Heuristic::patterns, .patterns_from = &other}), "another goal"));
}

}  // namespace tilebase::test
