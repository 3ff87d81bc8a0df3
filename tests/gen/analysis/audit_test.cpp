#include "tilebase/gen/audit.hpp"

#include <cmath>

#include "lookup/puzzle/heuristic.hpp"
#include "tests/gen/analysis/cases.hpp"

namespace tilebase::test {

TEST_CASE("the built-in heuristics have their known figures on 3x3", "[analysis]") {
  struct Known {
    Heuristic heuristic;
    std::uint64_t overestimated;
    std::uint64_t inconsistent;
    long mean_in_thousandths;
  };
  Job job;
  const Census census(standard_goal({3, 3}), Rules::single, shipped(), job);
  for (const Known known :
       {Known{Heuristic::misplaced, 0, 0, 7'111}, Known{Heuristic::manhattan, 0, 0, 14'000},
        Known{Heuristic::manhattan_blank, 4'650, 136'080, 16'000},
        Known{Heuristic::linear_conflict, 0, 0, 15'119},
        Known{Heuristic::linear_conflict_pairs, 7, 1'800, 15'167}}) {
    CAPTURE(name_of(known.heuristic));
    const Audit result = audit(census, known.heuristic, job);
    CHECK(result.overall.overestimated == known.overestimated);
    CHECK(result.overall.inconsistent == known.inconsistent);
    CHECK(std::lround(1000 * result.overall.mean_value) == known.mean_in_thousandths);
  }
  const Overestimate first =
      audit(census, Heuristic::linear_conflict_pairs, job).overestimates.at(0);
  CHECK((to_string(first.board) == "780654123" && first.value == 28 && first.distance == 26));
}

TEST_CASE("heuristics are audited as they are defined, and the searches' pass", "[analysis]") {
  for_small_puzzles([](const Census& census, const plain::Puzzle&, Job& job) {
    const Numbering& numbering = census.numbering();
    for (std::size_t at = 0; at < heuristic_names.size(); ++at) {
      const auto kind = static_cast<Heuristic>(at);
      if (kind == Heuristic::patterns) continue;
      const Estimator estimator(numbering.goal(), numbering.rules(), kind);
      const Audit result = audit(census, kind, job);
      const Audit one_by_one = audit(
          census, [&](const Board& board) { return estimator.value(board); }, job);
      CHECK(result.by_depth == one_by_one.by_depth);
      if (is_admissible(kind)) CHECK((result.admissible() && result.consistent()));
    }
  });
}

TEST_CASE("an audit of a noisy heuristic counts what a plain loop counts", "[analysis]") {
  for_small_puzzles([](const Census& census, const plain::Puzzle& reference, Job& job) {
    const auto noisy = [&](const plain::State& state) {
      return reference.distance(state) + ((state[0] + 3 * state[1]) % 5 - 3) * 0.25;
    };
    AuditFigures expected;
    int shallowest = INT32_MAX;
    for (Rank rank = 0; rank < census.numbering().states(); ++rank) {
      const plain::State state = plain_state(census.numbering().board(rank));
      const int distance = reference.distance(state);
      expected.exact += noisy(state) == distance ? 1 : 0;
      expected.overestimated += noisy(state) > distance ? 1 : 0;
      for (const plain::Step& step : reference.steps(state)) {
        ++expected.edges;
        if (noisy(state) <= noisy(step.result) + 1) continue;
        ++expected.inconsistent;
        shallowest = std::min(shallowest, distance);
      }
    }
    const Audit result = audit(
        census, [&](const Board& board) { return noisy(plain_state(board)); }, job);
    CHECK(result.overall.exact == expected.exact);
    CHECK(result.overall.overestimated == expected.overestimated);
    CHECK(result.overall.edges == expected.edges);
    CHECK(result.overall.inconsistent == expected.inconsistent);
    const Inconsistency& first = result.inconsistencies.at(0);
    CHECK(first.distance == shallowest);
    CHECK(first.next_value == noisy(plain_state(first.board.after(first.move))));
    CHECK(first.value > first.next_value + 1);
  });
}

TEST_CASE("rounding is no fault, and values must be all there and finite", "[analysis]") {
  Job job({1});
  const Census census(standard_goal({2, 3}), Rules::single, shipped(), job);
  std::vector<double> values;
  for (const int distance : census.distances(job)) {
    values.push_back(distance - 0.6);
  }
  CHECK(audit(census, values, job).consistent());
  values[7] = NAN;
  CHECK(has(error_of<InputError>([&] { audit(census, values, job); }),
            to_string(census.numbering().board(7))));
  values.pop_back();
  CHECK(has(error_of<InputError>([&] { audit(census, values, job); }), "360 states and 359"));
}

TEST_CASE("an analysis stops when asked", "[analysis]") {
  std::atomic<bool> stop = false;
  Job job({.threads = GENERATE(1, 2), .stop = &stop});
  const Census census(standard_goal({3, 3}), Rules::single, shipped(), job);
  std::uint64_t calls = 0;
  const auto stopping = [&](const Board&) {
    stop = ++calls >= 100;
    return 0.0;
  };
  CHECK_THROWS_AS(audit(census, stopping, job), Interrupted);
  CHECK(calls < census.numbering().states());
  CHECK_THROWS_AS(audit(census, Heuristic::manhattan, job), Interrupted);
  CHECK_THROWS_AS(sample(census, {}, job), Interrupted);
  CHECK_THROWS_AS(distribution_of(standard_goal({2, 5}), Rules::single, shipped(), {.stop = &stop}),
                  Interrupted);
}

}  // namespace tilebase::test
