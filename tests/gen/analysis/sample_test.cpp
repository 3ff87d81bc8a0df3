#include <cmath>
#include <map>
#include <set>

#include "gen/analysis/sample.hpp"
#include "tests/gen/analysis/cases.hpp"
#include "tests/support/goal_helpers.hpp"
#include "tilebase/gen/audit.hpp"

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

TEST_CASE("a list of depths shares the count, and has each depth's own boards", "[analysis]") {
  Job job({2});
  const Tablebase tablebase({.folder = ""});
  for (const Shape shape : {Shape{3, 3}, Shape{5, 5}}) {
    const auto draw = [&](SampleOptions options) {
      options.seed = 4;
      return texts_of(sample(standard_goal(shape), Rules::single, tablebase, options, job));
    };
    std::vector<std::string> expected;
    for (const auto& [depth, count] : {std::pair{4, 3U}, std::pair{9, 3U}, std::pair{12, 2U}}) {
      std::ranges::copy(draw({.min_depth = depth, .max_depth = depth, .count = count}),
                        std::back_inserter(expected));
    }
    CHECK(draw({.count = 8, .depths = {12, 4, 9, 4}}) == expected);
    CHECK(draw({.count = 1, .depths = {4, 9}}) == std::vector{expected.front()});
    CHECK(draw({.count = 3, .per_depth = true, .depths = {4, 9, 12}}).size() == 9);
    CHECK(has(error_of([&] {
                draw({.count = 6, .depths = {1, 9}});
              }),
              "2 boards at depth 1, not 3"));
    CHECK(has(error_of([&] { draw({.max_depth = 6, .depths = {1, 9}}); }), "both a list"));
  }
  const Census census(standard_goal({2, 4}), Rules::single, shipped(), job);
  const auto drawn = sample_by_drawing(standard_goal({2, 4}), Rules::single, tablebase,
                                       {.count = 4, .depths = {24, 30}}, job);
  CHECK(std::ranges::equal(drawn, std::array{24, 24, 30, 30}, {}, &RatedBoard::distance));
  CHECK(has(error_of([&] { sample(census, {.depths = {3, 37}}, job); }), "greatest depth is 36"));
}

TEST_CASE("the boards along paths are distinct, and have their true distances", "[analysis]") {
  const Board goal = standard_goal({2, 3});
  const plain::Puzzle reference = searched_plainly(goal, Rules::single);
  const auto draw = [&](std::uint64_t count, int threads) {
    Job job({threads});
    return sample(goal, Rules::single, Tablebase({.folder = ""}),
                  {.count = count, .seed = 2, .along_paths = true}, job);
  };
  const std::vector<RatedBoard> boards = draw(360, 2);
  std::vector<std::string> texts = texts_of(boards);
  CHECK(std::set(texts.begin(), texts.end()).size() == 360);
  for (const RatedBoard& rated : boards)
    REQUIRE(rated.distance == reference.distance(plain_state(rated.board)));
  CHECK(boards.at(boards.front().distance).board == goal);
  texts.resize(50);
  CHECK(texts_of(draw(50, 1)) == texts);
  CHECK(has(error_of([&] { draw(361, 1); }), "only 360 boards"));
}

TEST_CASE("a random board between walls is any that can be solved, equally", "[analysis]") {
  std::mt19937_64 random(3);
  std::vector<WalledPuzzle> puzzles{{{3, 3}, Rules::single, "1212=1102"},
                                    {{2, 5}, Rules::single, "?1?=?2===?"},
                                    {{2, 4}, Rules::single, "?1?2===?"}};
  while (puzzles.size() < 40) puzzles.push_back(random_walled_puzzle(5, random));
  for (const auto& [shape, rules, text] : puzzles) {
    const plain::GoalSearch reference = searched_plainly(text, shape, rules);
    std::map<std::string, int> drawn;
    for (const auto& state : reference.distances)
      drawn[to_string(alike_board(state.first, shape))] = 0;
    INFO(text << " in " << shape.rows << " rows");
    for (std::uint64_t seed = 0; seed < 20 * drawn.size(); ++seed)
      ++drawn.at(to_string(tilebase::random_board(alike_board(text, shape), rules, seed)));
    CHECK((drawn.size() == 1 || surprise(drawn) < 5));
  }
}

TEST_CASE("between walls, samples and audits agree with a plain search", "[analysis]") {
  std::mt19937_64 random(8);
  Job job({1});
  const Tablebase tablebase({.folder = ""});
  for (int trial = 0; trial < 40; ++trial) {
    const auto [shape, rules, text] = random_walled_puzzle(6, random);
    INFO(text << " in " << shape.rows << " rows, " << name_of(rules));
    const plain::GoalSearch reference = searched_plainly(text, shape, rules);
    const Board goal = alike_board(text, shape);
    const int depth = static_cast<int>(random() % reference.counts.size());
    std::set<std::string> expected;
    for (const auto& [state, distance] : reference.distances) {
      if (distance == depth) expected.insert(to_string(alike_board(state, shape)));
    }
    const SampleOptions all{.min_depth = depth, .max_depth = depth, .count = expected.size()};
    for (const auto& boards : {sample(goal, rules, tablebase, all, job),
                               sample_by_drawing(goal, rules, tablebase, all, job)}) {
      const std::vector<std::string> drawn = texts_of(boards);
      CHECK(std::set(drawn.begin(), drawn.end()) == expected);
    }
    const Audit found = audit(goal, rules, tablebase.catalog(), Heuristic::linear_conflict, job);
    CHECK((found.admissible() && found.consistent()));
    CHECK(found.overall.states == reference.distances.size());
  }
}

TEST_CASE("a filled board between walls can reach the standard goal", "[analysis]") {
  Job job({1});
  const Board goal = WrittenGoal("1 ? ?/? = ?/? ? ?").on({3, 3});
  for (const RatedBoard& rated :
       sample(goal, Rules::single, Tablebase({.folder = ""}), {.count = 20, .fill = true}, job)) {
    CHECK(can_reach(rated.board, parse_board("1 2 3/4 = 5/6 7 0"), Rules::single));
  }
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
  CHECK(texts_of(sample(full, {10, 11, 2, 3, true, true}, one)) ==
        std::vector<std::string>{"053276148", "123768054", "501263478", "435281706"});
}

TEST_CASE("a seed gives the released 2x7 boards, even beside a full table", "[analysis]") {
  const Scratch folder;
  // Only its header is there, so a sample that picked from it would fail.
  Header header{corner_puzzle({2, 7}), Encoding::full, factorial(14) / 2,
                published_counts("2x7-single-corner")};
  header.file_size = header.data_offset() + header.states / 2;
  const fs::path path = folder / table_file_name(header.puzzle, Encoding::full);
  const Bytes start = encode_header(header);
  write_file(path, std::string(start.begin(), start.end()));
  fs::resize_file(path, header.file_size);
  Job job({1});
  for (const fs::path& place : {fs::path(), folder.path()}) {
    const Tablebase tablebase({.folder = place});
    REQUIRE((tablebase.catalog().find(header.puzzle) == nullptr) == place.empty());
    CHECK(texts_of(sample(standard_goal({2, 7}), Rules::single, tablebase,
                          {.seed = 1, .with_distances = false}, job)) ==
          std::vector<std::string>{"1 13 6 0 12 2 3/5 9 4 11 8 7 10"});
  }
}

TEST_CASE("a seed draws the same boards with a table of any kind, or none", "[analysis]") {
  const auto [text, shape] =
      GENERATE(std::pair{"1234567890", Shape{2, 5}}, std::pair{"12??????", Shape{2, 4}},
               std::pair{"?1?0??2??", Shape{3, 3}}, std::pair{"112203", Shape{2, 3}});
  const Board goal = alike_board(text, shape);
  Job job({2});
  for (const Rules rules : all_rules) {
    CAPTURE(text, name_of(rules));
    std::vector<SampleOptions> requests{
        {.min_depth = 3, .max_depth = 7, .count = 20, .seed = 1, .allow_fewer = true},
        {.max_depth = 6,
         .count = 3,
         .seed = 2,
         .per_depth = true,
         .one_path = true,
         .allow_fewer = true},
        {.count = 5, .seed = 3}};
    if (!goal.is_ordinary()) {  // these go past the greatest depth, which only a table tells
      requests.push_back({.max_depth = 90, .count = 2, .per_depth = true, .allow_fewer = true});
      requests.push_back({.min_depth = 6, .count = 3});
    }
    const auto drawn = [&](const fs::path& folder) {
      const Tablebase tablebase({.folder = folder});
      std::vector<std::vector<std::string>> all;
      all.reserve(requests.size());
      for (const SampleOptions& options : requests)
        all.push_back(texts_of(sample_by_drawing(goal, rules, tablebase, options, job)));
      return all;
    };
    const auto expected = drawn("");
    std::vector<GenerateOptions> kinds{{rules, Encoding::full}, {rules, Encoding::compact}};
    if (goal.is_ordinary() && rules == Rules::single) kinds.push_back({.patterns = "3-3-3"});
    for (GenerateOptions& kind : kinds) {
      const Scratch folder;
      kind.folder = folder.path();
      generate(goal, kind);
      CHECK(drawn(folder.path()) == expected);
    }
  }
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

TEST_CASE("drawing finds exactly the boards that a census has", "[analysis]") {
  const Tablebase tablebase({.folder = ""});
  for_small_puzzles([&](const Census& census, const plain::Puzzle&, Job& job) {
    const Numbering& numbering = census.numbering();
    const auto both_ways = [&](const SampleOptions& options) {
      std::array<std::set<std::pair<std::string, int>>, 2> sets;
      for (const auto& [board, distance] : sample(census, options, job))
        sets[0].emplace(to_string(board), distance);
      for (const auto& [board, distance] :
           sample_by_drawing(numbering.goal(), numbering.rules(), tablebase, options, job)) {
        REQUIRE(sets[1].emplace(to_string(board), distance).second);
      }
      CHECK(sets[0] == sets[1]);
    };
    const int shallow = numbering.shape().cells() / 2;
    both_ways({.max_depth = shallow, .count = 1000, .per_depth = true, .allow_fewer = true});
    both_ways({.min_depth = 1,
               .max_depth = shallow,
               .count = 1000,
               .one_path = true,
               .allow_fewer = true});
    if (numbering.states() > 1000) return;
    const int deepest = census.distribution().max_depth();
    both_ways({.min_depth = deepest, .count = census.distribution().count(deepest)});
    both_ways({.count = numbering.states()});
  });
}

// Some boards have several paths, and the blank has more choices in some cells: either would make
// the ends of random walks unequal. The span of 17 to 21 is drawn from all boards.
TEST_CASE("drawing favours no board, by walks or from all", "[analysis]") {
  const auto [rules, least, most] = GENERATE(table<Rules, int, int>({{Rules::single, 11, 12},
                                                                     {Rules::single, 17, 21},
                                                                     {Rules::multi, 9, 10},
                                                                     {Rules::diagonal, 3, 4}}));
  const Board goal = standard_goal({2, 3});
  const Tablebase tablebase({.folder = ""});
  Job job({1});
  const Distribution depths = distribution_of(goal, rules, tablebase.catalog());
  std::uint64_t eligible = 0;
  for (int depth = least; depth <= most; ++depth) eligible += depths.count(depth);
  std::map<std::string, int> boards;
  for (std::uint64_t seed = 0; seed < 30 * eligible; ++seed) {
    ++boards[to_string(
        sample_by_drawing(goal, rules, tablebase, {least, most, 1, seed}, job).at(0).board)];
  }
  CAPTURE(name_of(rules), least);
  REQUIRE(boards.size() == eligible);
  CHECK(surprise(boards) < 3.5);
}

TEST_CASE("the shallow depths of 4x4 have their published counts", "[analysis]") {
  const std::vector<std::uint64_t> published = published_counts("4x4-single-corner");
  Job job;
  Distribution found{std::vector<std::uint64_t>(12)};
  const SampleOptions all{.max_depth = 11, .count = 10'000, .per_depth = true, .allow_fewer = true};
  const Tablebase tablebase({.folder = ""});
  for (const RatedBoard& rated :
       sample(standard_goal({4, 4}), Rules::single, tablebase, all, job)) {
    ++found.counts.at(rated.distance);
  }
  CHECK(found.counts == std::vector(published.begin(), published.begin() + 12));
  CHECK(has(error_of<InputError>([&] {
              sample(standard_goal({4, 4}), Rules::single, tablebase, {5, 5, 55}, job);
            }),
            "only 54 boards at depth 5"));
}

TEST_CASE("a seed draws the same large boards with any threads or count", "[analysis]") {
  const Tablebase tablebase({.folder = ""});
  Job one({1});
  Job three({3});
  const auto [side, depth] =
      GENERATE(table<int, int>({{4, 22}, {9, 16}, {100, 6}, {4, 0}, {100, 0}}));
  const Board goal = standard_goal({side, side});
  SampleOptions options{.min_depth = depth, .count = 4, .seed = 2};
  if (depth > 0) options.max_depth = depth;
  const std::vector<RatedBoard> few = sample(goal, Rules::single, tablebase, options, one);
  for (const auto& [board, distance] : few) {
    CHECK(can_reach(board, goal, Rules::single));
    CHECK(distance == (depth > 0 ? depth : unknown_distance));
    if (depth > 0)
      CHECK(search(board, goal, {}).path.value().size() == static_cast<std::size_t>(depth));
  }
  options.count = 20;
  std::vector<std::string> more = texts_of(sample(goal, Rules::single, tablebase, options, three));
  more.resize(4);
  CHECK((more == texts_of(few)));
}

TEST_CASE("the intervals of an estimate hold the truth 95 times in 100", "[analysis]") {
  const Distribution truth{published_counts("3x3-single-corner")};
  const Tablebase tablebase({.folder = ""});
  Job job({1});
  int means = 0;
  int shares = 0;
  const auto holds = [](Interval interval, double value) {
    return interval.low <= value && value <= interval.high ? 1 : 0;
  };
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    const Estimate estimate =
        estimate_distribution(standard_goal({3, 3}), Rules::single, tablebase, {100, seed}, job);
    REQUIRE((estimate.drawn.states() == 100 && estimate.states == 181'440));
    means += holds(estimate.mean_interval(), truth.mean());
    shares += holds(estimate.share_interval(24), truth.share(24));
  }
  CHECK((means > 925 && means < 975));
  CHECK((shares > 925 && shares < 975));
  // From a table of t: 2.776 for 4 degrees of freedom.
  const double high = Estimate{{{0, 0, 1, 1, 1, 1, 1}}}.mean_interval().high;
  CHECK(std::abs(high - (4 + 2.776 * std::sqrt(0.5))) < 0.005);
}

}  // namespace tilebase::test
