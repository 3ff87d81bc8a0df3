#include "gen/sweep/sweep.hpp"

#include "gen/sweep/memory_store.hpp"
#include "gen/write/block_maker.hpp"
#include "lookup/notation/goal_reader.hpp"
#include "lookup/notation/puzzle_words.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/goal_helpers.hpp"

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
    const Space space = whole_space(puzzle);
    for (const Kernels* kernels : supported_kernels()) {
      CAPTURE(describe(puzzle), kernels->name);
      Job job({1});
      Bytes bytes;
      const SweepResult swept = sweep(space, depth_code_for(puzzle, encoding), job, *kernels);
      write_swept({puzzle, encoding}, space, swept, memory_sink(bytes), job, *kernels);
      CHECK((bytes == expected));
    }
    for (const int threads : {2, 3, 7}) {
      CAPTURE(describe(puzzle), threads);
      Job job({threads});
      CHECK((table_bytes(puzzle, encoding, job) == expected));
    }
  }
}

TEST_CASE("the two expanders reach the same states at every depth", "[sweep]") {
  // Their planes have one word, six and 42.
  const auto [text, shape] =
      GENERATE(std::pair{"123??????", Shape{3, 3}}, std::pair{"112233??0", Shape{3, 3}},
               std::pair{"1122334??0", Shape{2, 5}});
  const Kernels& kernels = fastest_kernels();
  Job job({2});
  for (const Rules rules : all_rules) {
    CAPTURE(text, name_of(rules));
    const Space space = whole_space(puzzle_for(alike_board(text, shape), rules));
    const auto small = small_plane_expander(space, kernels, job);
    const auto large = large_plane_expander(space, kernels, job);
    REQUIRE(small != nullptr);
    MemoryStore one(space, {}, nullptr, kernels, job);
    MemoryStore other(space, {}, nullptr, kernels, job);
    const auto reached = [&](MemoryStore& store) {
      const ChunkArray bits = store.arrays().back();
      return Bytes(bits.bytes, bits.bytes + space.planes() * bits.chunk_bytes);
    };
    std::uint64_t states = space.seeds().size();
    while (const std::uint64_t found = one.advance_with(*small)) {
      REQUIRE(other.advance_with(*large) == found);
      REQUIRE((reached(one) == reached(other)));
      states += found;
    }
    CHECK(states == space.states());
  }
}

TEST_CASE("the move that docs/sweep.md works through", "[sweep]") {
  const Puzzle puzzle = corner_puzzle({2, 3});
  const Space space = whole_space(puzzle);
  const Ranking ranking(puzzle);
  const auto rank_of = [&](const char* board) { return ranking.rank(pack(parse_board(board))); };
  CHECK(rank_of("12/34/50") == 5 * 60 + 0);
  CHECK(rank_of("12/30/54") == 3 * 60 + 0);
  CHECK(rank_of("10/32/54") == 1 * 60 + 3);

  // In plane 1 the blank goes left or down.
  const Edge down = space.edges(1).back();
  REQUIRE(space.neighbour(1, down) == 3);
  CHECK(space.reorderings()[down.reordering] == Reordering{{2, 1}});
  const Shuffle shuffle = shuffles_of(space, fastest_kernels())[down.reordering];
  const auto trade = [](Word word, Word in_a_group, int shift) {
    const Word mask = in_a_group * 0x001001001001001;
    return (word & mask) << shift | (word >> shift & mask);
  };
  const std::array<int, 12> goes_to{3, 6, 9, 0, 7, 10, 1, 4, 11, 2, 5, 8};
  ChunkBuffer out;
  ChunkBuffer spare;
  for (int bit = 0; bit < 60; ++bit) {
    const Word word = Word{1} << bit;
    const auto source = [&](std::size_t) { return &word; };
    const Word moved = *shuffle.pull({5, 0}, space.is_odd(3), source, out, spare);
    CHECK(moved == Word{1} << (bit / 12 * 12 + goes_to[bit % 12]));
    CHECK(moved == (trade(word, 0x111, 3) | trade(word, 0x022, 5) | trade(word, 0x004, 7)));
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
