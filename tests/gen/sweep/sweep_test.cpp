#include "gen/sweep/sweep.hpp"

#include "lookup/notation/board_reader.hpp"
#include "lookup/notation/puzzle_words.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace tilebase::test {
namespace {

void check_published(const std::string& shape, Rules rules) {
  CAPTURE(shape, name_of(rules));
  Job job;
  CHECK(count_depths(corner_puzzle(parse_shape(shape), rules), job) ==
        published_counts(shape + "-" + std::string(name_of(rules)) + "-corner"));
}

void check_against_plain_search(const Puzzle& puzzle) {
  CAPTURE(describe(puzzle));
  Job job;
  plain::Puzzle reference(puzzle.shape.rows, puzzle.shape.cols, std::string(name_of(puzzle.rules)));
  CHECK(count_depths(puzzle, job) == reference.search(plain_state(puzzle.goal())));
}

}  // namespace

TEST_CASE("the counts are the published ones", "[sweep]") {
  for (const Rules rules : {Rules::single, Rules::multi}) {
    for (const char* shape : {"2x2", "2x3", "2x4", "3x3", "2x5", "3x4"}) {
      check_published(shape, rules);
    }
    Job job;
    const std::string stem = "3x3-" + std::string(name_of(rules));
    CHECK(count_depths({{3, 3}, rules, 7}, job) == published_counts(stem + "-edge"));
    CHECK(count_depths({{3, 3}, rules, 4}, job) == published_counts(stem + "-centre"));
  }
  check_published("2x6", Rules::single);
}

TEST_CASE("the counts are a plain search's, for every goal and rule", "[sweep]") {
  for (const Shape shape : {Shape{2, 2}, {2, 3}, {2, 4}, {3, 3}, {2, 5}}) {
    for (const Rules rules : all_rules) {
      for (const Puzzle& puzzle : puzzles_of(shape, rules)) check_against_plain_search(puzzle);
    }
  }
}

TEST_CASE("every vector target and thread count gives the same bytes", "[sweep]") {
  const Shape shape = GENERATE(Shape{2, 3}, Shape{3, 3}, Shape{2, 5});
  const Encoding encoding = GENERATE(Encoding::full, Encoding::compact);
  for (const Rules rules : all_rules) {
    const Puzzle puzzle = corner_puzzle(shape, rules);
    const Bytes expected = table_bytes(puzzle, encoding);
    const std::size_t frontiers = table_of(expected)->header().counts.size();
    for (const Kernels* kernels : supported_kernels()) {
      CAPTURE(describe(puzzle), kernels->name);
      CHECK((table_bytes(puzzle, encoding, {.threads = 1, .kernels = kernels}) == expected));
    }
    for (const int threads : {2, 3, 7}) {
      CAPTURE(describe(puzzle), threads);
      Job job({threads});
      CHECK((table_bytes(puzzle, encoding, job) == expected));
      CHECK(job.ranges_run() >= 3 * (frontiers - 1));
    }
  }
}

TEST_CASE("a sweep reports each frontier, and stops when asked", "[sweep]") {
  std::atomic<bool> stop = false;
  std::vector<std::uint64_t> reached;
  const auto watch = [&](const Progress& progress) {
    reached.push_back(progress.done);
    stop = progress.depth == 4;
  };
  Job job({2, watch, &stop});
  CHECK_THROWS_AS(count_depths(corner_puzzle({3, 3}), job), Interrupted);
  CHECK(reached == std::vector<std::uint64_t>{3, 7, 15, 31});
}

}  // namespace tilebase::test
