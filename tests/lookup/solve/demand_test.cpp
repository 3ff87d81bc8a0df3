// Tables that make themselves, in the library.
#include "lookup/table/demand.hpp"

#include <cmath>
#include <thread>

#include "lookup/table/missing.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"
#include "tilebase/lookup/api.hpp"

namespace tilebase::test {
namespace {

// The one board that is farthest under multi rules. A search takes hours, and the table a moment.
const Board farthest = parse_board("54321/09876");
const Board goal_2x5 = goal_board(NamedGoal::standard, {2, 5});
int greatest_distance() {
  return static_cast<int>(published_counts("2x5-multi-corner").size()) - 1;
}

// An empty folder whose provider counts its calls.
struct Provided {
  explicit Provided(const TableProvider& provider = generating_provider()) {
    unsetenv("TILEBASE_GENERATE");
    options.provider = [this, provider](const TableRequest& request) {
      ++calls;
      provider(request);
    };
  }

  Scratch folder;
  std::atomic<int> calls = 0;
  CatalogOptions options{.folder = folder.path()};
};

}  // namespace

TEST_CASE("each kind of question has its table made in the middle of its search", "[solve]") {
  const int distance = greatest_distance();
  const std::vector<std::function<int(const Solver&)>> questions{
      [](const Solver& solver) { return solver.solve(farthest)->lower_bound; },
      [](const Solver& solver) { return solver.distance(farthest).value(); },
      [](const Solver& solver) { return solver.distance_by(farthest, Deadline()).value(); },
      [](const Solver& solver) { return hints(solver, farthest).front().distance + 1; },
      [=](const Solver& solver) { return solver.is_within(farthest, distance - 1) ? 0 : distance; },
      [](const Solver& solver) {
        return solver.improve(farthest, solver.rotate(farthest)->path).length();
      }};
  Provided provided;
  const Solver solver(goal_2x5, Catalog(provided.options), {.rules = Rules::multi, .threads = 1});
  CHECK(solver.missing_tables().choices.empty());
  CHECK(questions[GENERATE(range(0, 6))](solver) == distance);
  CHECK((provided.calls == 1 && solver.has_table()));
  CHECK(provided.folder.names() == std::vector<std::string>{"2x5-multi-blank-r2c5-compact.tlb"});
}

TEST_CASE("threads and solvers that already exist share one making", "[solve]") {
  Provided provided;
  const Tablebase tablebase(provided.options);
  const SolverOptions options{.rules = Rules::multi, .threads = 4};
  // The same puzzle, turned half way round.
  const Solver other = tablebase.solver(parse_board("09876/54321"), options);
  std::vector<int> distances(8);
  tablebase.distances(
      goal_2x5, options, [](std::size_t) { return farthest; }, distances);
  CHECK(distances == std::vector(8, greatest_distance()));
  CHECK(other.distance(parse_board("67890/12345")) == greatest_distance());
  CHECK((provided.calls == 1 && other.has_table()));
}

TEST_CASE("searches that each earn nothing do so together", "[solve]") {
  Provided provided;
  const Solver solver(goal_2x5, Catalog(provided.options), {.threads = 1});
  const Board easy = parse_board("01234/67895");
  CHECK((solver.distance(easy) == 5 && provided.calls == 0));
  for (const Deadline end(60); !solver.has_table() && !end.has_passed();) solver.distance(easy);
  CHECK((provided.calls == 1 && solver.distance(easy) == 5));
}

TEST_CASE("a provider that fails is not asked again, and the search goes on", "[solve]") {
  Provided provided([](const TableRequest&) { throw SystemError("the disk is full"); });
  const Solver solver(goal_2x5, Catalog(provided.options), {.time_limit = 0});
  CHECK_FALSE(solver.make_tables());
  CHECK_FALSE(solver.make_tables());
  CHECK(solver.distance(parse_board("05321/94876")) == 55);
  CHECK((provided.calls == 1 && solver.missing_tables().choices.at(0).value == "2x5"));
}

TEST_CASE("no table is made past the caps or the time limit", "[solve]") {
  Provided provided;
  const Catalog catalog(provided.options);
  for (const Shape shape : {Shape{2, 7}, Shape{6, 6}, Shape{100, 100}}) {
    CHECK_FALSE(
        Solver(goal_board(NamedGoal::standard, shape), catalog, {Rules::diagonal}).make_tables());
  }
  const Solver hurried(goal_2x5, catalog, {.rules = Rules::multi, .time_limit = 0.05});
  CHECK_FALSE(hurried.solve(farthest)->is_optimal());
  CHECK(provided.calls == 0);

  const auto is_ever_due = [](TableCost cost, double limit) {
    return std::isfinite(Demand(cost, {}).seconds_until_due(1, Deadline(limit)));
  };
  CHECK((is_ever_due({9, 400e6}, 0) && is_ever_due({9, 400e6}, 60)));
  CHECK_FALSE((is_ever_due({11, 1}, 0) || is_ever_due({1, 600e6}, 0) || is_ever_due({9, 1}, 17)));
}

TEST_CASE("the estimate of a table's memory is near the planner's", "[solve]") {
  for (const auto& [shape, rules] : std::vector<std::pair<Shape, Rules>>{{{3, 4}, Rules::single},
                                                                         {{3, 4}, Rules::multi},
                                                                         {{2, 6}, Rules::diagonal},
                                                                         {{2, 7}, Rules::multi},
                                                                         {{4, 4}, Rules::single}}) {
    const Board goal = goal_board(NamedGoal::standard, shape);
    const double planned = plan({goal, rules, {}, Encoding::compact}).front().needed.memory;
    CAPTURE(to_string(shape), planned);
    CHECK(std::abs(std::log2(cost_of_tables(goal, rules).bytes / planned)) < 0.5);
  }
}

}  // namespace tilebase::test
