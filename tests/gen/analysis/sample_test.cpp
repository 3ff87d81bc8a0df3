#include <cmath>
#include <map>
#include <set>

#include "tests/gen/analysis/cases.hpp"

namespace tilebase::test {
namespace {

std::vector<std::string> texts_of(const std::vector<RatedBoard>& boards) {
  std::vector<std::string> texts;
  texts.reserve(boards.size());
  for (const RatedBoard& rated : boards) texts.push_back(to_string(rated.board));
  return texts;
}

// How many standard deviations the chi-square of equal chances lies from its mean.
double surprise(const std::map<std::string, int>& drawn) {
  double total = 0;
  for (const auto& entry : drawn) total += entry.second;
  const auto kinds = static_cast<double>(drawn.size());
  double sum = 0;
  for (const auto& entry : drawn) sum += std::pow(entry.second - total / kinds, 2) * kinds / total;
  return std::abs(sum - (kinds - 1)) / std::sqrt(2 * (kinds - 1));
}

}  // namespace

TEST_CASE("a sample is distinct boards at the depths asked for", "[analysis]") {
  for_small_puzzles([](const Census& census, const plain::Puzzle& reference, Job& job) {
    const Distribution& depths = census.distribution();
    const SampleOptions options{
        .min_depth = 1, .count = 5, .seed = 3, .per_depth = true, .allow_fewer = true};
    const std::vector<RatedBoard> boards = sample(census, options, job);
    std::map<int, std::set<std::string>> by_depth;
    for (const RatedBoard& rated : boards) {
      REQUIRE(reference.distance(plain_state(rated.board)) == rated.distance);
      REQUIRE(by_depth[rated.distance].insert(to_string(rated.board)).second);
    }
    CHECK(by_depth[0].empty());
    for (int depth = 1; depth <= depths.max_depth(); ++depth) {
      CHECK(by_depth[depth].size() == std::min<std::uint64_t>(5, depths.count(depth)));
    }
  });
}

TEST_CASE("one_path keeps exactly the boards that have one optimal path", "[analysis]") {
  for_small_puzzles([](const Census& census, const plain::Puzzle& reference, Job& job) {
    std::set<std::string> expected;
    for (Rank rank = 0; rank < census.numbering().states(); ++rank) {
      const Board board = census.numbering().board(rank);
      if (reference.distance(plain_state(board)) > 7) continue;
      if (plain_path_count(reference, plain_state(board)) == 1) expected.insert(to_string(board));
    }
    const std::vector<std::string> drawn = texts_of(sample(
        census, {.max_depth = 7, .count = 100'000, .one_path = true, .allow_fewer = true}, job));
    CHECK((std::set(drawn.begin(), drawn.end()) == expected));
  });
}

TEST_CASE("every board in a range is equally likely, and so is every pair", "[analysis]") {
  Job job({1});
  const Census census(standard_goal({2, 3}), Rules::single, shipped(), job);
  std::map<std::string, int> boards;
  std::map<std::string, int> pairs;
  for (std::uint64_t seed = 0; seed < 6000; ++seed) {
    const std::vector<std::string> drawn =
        texts_of(sample(census, {.min_depth = 2, .max_depth = 5, .count = 2, .seed = seed}, job));
    ++boards[drawn[0]];
    ++pairs[drawn[0] + drawn[1]];
  }
  const std::vector<std::uint64_t> counts = published_counts("2x3-single-corner");
  const std::uint64_t eligible = counts[2] + counts[3] + counts[4] + counts[5];
  REQUIRE(boards.size() == eligible);
  REQUIRE(pairs.size() == eligible * (eligible - 1));
  CHECK(surprise(boards) < 3.5);
  CHECK(surprise(pairs) < 3.5);
}

TEST_CASE("a seed gives the same boards with any threads, table or count", "[analysis]") {
  const Board goal = standard_goal({3, 3});
  const Scratch folder;
  Job one({1});
  Job four({4});
  generate_table(puzzle_for(goal, Rules::single), Encoding::compact, folder / "compact", one);
  const Census full(goal, Rules::single, shipped(), one);
  const Census compact(goal, Rules::single, Catalog({.file = folder / "compact"}), four);
  SampleOptions options{.min_depth = 20, .max_depth = 20, .count = 3, .seed = 1};
  const std::vector<std::string> expected{"261354078", "056123784", "048512736"};
  CHECK(texts_of(sample(full, options, one)) == expected);
  options.count = 500;
  std::vector<std::string> more = texts_of(sample(compact, options, four));
  CHECK(more == texts_of(sample(full, options, one)));
  more.resize(3);
  CHECK(more == expected);
}

TEST_CASE("too few boards is an error that says how many there are", "[analysis]") {
  Job job({1});
  const Census census(standard_goal({3, 3}), Rules::single, shipped(), job);
  const auto refusal = [&](const SampleOptions& options) {
    return error_of<InputError>([&] { sample(census, options, job); });
  };
  CHECK(has(refusal({.min_depth = 30, .count = 224}), "only 223 boards at depth 30..31"));
  CHECK(refusal({.min_depth = 30, .count = 223}).empty());
  CHECK(
      has(refusal({.min_depth = 30, .count = 3, .per_depth = true}), "only 2 boards at depth 31"));
  CHECK(has(refusal({.min_depth = 31, .one_path = true}), "0 boards with one optimal path"));
  CHECK(has(refusal({.min_depth = 32}), "the greatest depth is 31"));
  CHECK(has(refusal({.min_depth = 5, .max_depth = 4}), "put the lesser first"));
}

}  // namespace tilebase::test
