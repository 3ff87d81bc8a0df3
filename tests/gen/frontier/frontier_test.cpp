#include "tilebase/gen/frontier.hpp"

#include <fcntl.h>

#include <atomic>
#include <deque>
#include <numeric>
#include <set>

#include "gen/frontier/forecast.hpp"
#include "gen/frontier/sieve.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/goal_helpers.hpp"
#include "tests/support/property.hpp"

namespace tilebase::test {
namespace {

using DepthCounts = std::vector<std::uint64_t>;

constexpr std::uint64_t no_room_for_layers = 1;

Board standard_of(Shape shape) { return goal_board(NamedGoal::standard, shape); }

DepthCounts up_to(DepthCounts counts, int depth) {
  counts.resize(std::min<std::size_t>(counts.size(), depth + 1));
  return counts;
}

// This process's files in the folder, which have no names there.
std::vector<fs::path> open_files_in(const Scratch& folder) {
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : fs::directory_iterator("/proc/self/fd")) {
    std::error_code closed;
    if (fs::read_symlink(entry, closed).parent_path() == fs::canonical(folder.path()))
      files.push_back(entry);
  }
  return files;
}

// A search that keeps every board, whole, for shapes that the references cannot hold.
DepthCounts counted_board_by_board(const Board& goal, Rules rules, int max_depth) {
  std::set<std::vector<Tile>> seen;
  std::vector<Board> layer;
  const auto visit = [&](const Board& board) {
    if (seen.emplace(board.tiles().begin(), board.tiles().end()).second) layer.push_back(board);
  };
  for (const Board& board : solved_boards(goal)) visit(board);
  DepthCounts counts{layer.size()};
  while (std::ssize(counts) <= max_depth) {
    for (const Board& board : std::exchange(layer, {})) {
      for (const Move move : legal_moves(goal, board.blank(), rules)) visit(board.after(move));
    }
    counts.push_back(layer.size());
  }
  return counts;
}

void check_against_plain_search(const std::string& written, Shape shape, Rules rules) {
  CAPTURE(written, shape.rows, shape.cols, name_of(rules));
  const DepthCounts expected = searched_plainly(written, shape, rules).counts;
  const Board goal = alike_board(written, shape);
  const int greatest = static_cast<int>(expected.size()) - 1;
  const Scratch folder;
  for (const int depth : {std::max(0, greatest - 1), greatest, 1000}) {
    FrontierOptions options{.max_depth = depth, .scratch = folder.path(), .job = {1}};
    if (depth == greatest) options.memory = no_room_for_layers;
    const Distribution found = count_to_depth(goal, rules, options);
    REQUIRE(found.counts == up_to(expected, depth));
    REQUIRE(found.is_cut == (depth < greatest));
  }
}

}  // namespace

TEST_CASE("a frontier search goes round walls", "[frontier][walls]") {
  for_seeds(60, [](std::mt19937_64& random) {
    const WalledPuzzle puzzle = random_walled_puzzle(6, random);
    check_against_plain_search(puzzle.goal, puzzle.shape, puzzle.rules);
  });
  // A reflection would exchange the walls with the tiles that are alike.

  check_against_plain_search("=21=01=31", {3, 3}, Rules::single);
  const Board stage_two =
      WrittenGoal("= = = = =/= = 8 9 10/11 12 ? ? ?/16 17 ? ? ?/21 22 ? ? ?").on({5, 5});
  CHECK(count_to_depth(stage_two, Rules::single, {.max_depth = 18}).counts ==
        up_to(published_counts("5x5-single-stage-two"), 18));
  const DepthCounts all = published_counts("5x5-single-stage-two");
  CHECK(count_states(stage_two, Rules::single) == std::accumulate(all.begin(), all.end(), 0.0));
}

TEST_CASE("a frontier search agrees with a plain one on goals of every kind", "[frontier]") {
  std::mt19937_64 random(21);
  for (const Rules rules : all_rules) {
    for (const std::string& goal : plain::all_goals(4))
      check_against_plain_search(goal, {2, 2}, rules);
    for (const Shape shape : {Shape{2, 3}, {3, 2}, {2, 4}, {3, 3}}) {
      for (int numbers = 1; numbers <= 3; ++numbers)
        check_against_plain_search(random_goal(shape, numbers, random), shape, rules);
    }
    // These have from 2 to 8 symmetries, some of which rename the tiles.
    for (const std::string goal : {"1?1?0?1?1", "????1????", "1?2???3?4", "121202121", "112102122",
                                   "1?1???2?2", "11?2?3?44"})
      check_against_plain_search(goal, {3, 3}, rules);
    check_against_plain_search("123405", {2, 3}, rules);
    // Its paths take several words.
    check_against_plain_search("1" + std::string(39, '?'), {2, 20}, rules);
  }
}

TEST_CASE("a frontier search gives the published counts of whole puzzles", "[frontier]") {
  const Scratch folder;
  for (const auto& [place, blank] : {std::pair{"corner", 8}, {"edge", 7}, {"centre", 4}}) {
    for (const Rules rules : {Rules::single, Rules::multi}) {
      const DepthCounts expected =
          published_counts("3x3-" + std::string(name_of(rules)) + "-" + place);
      const Board goal = Board::in_order({3, 3}, blank);
      CHECK(count_to_depth(goal, rules, {.max_depth = INT32_MAX}).counts == expected);
      CHECK(
          count_to_depth(goal, rules, {99, no_room_for_layers, folder.path(), false, {3}}).counts ==
          expected);
    }
  }
  const Board goal = standard_of({3, 3});
  const Distribution diagonal = count_to_depth(goal, Rules::diagonal, {.max_depth = 99});
  CHECK(diagonal.counts == plain::Puzzle(3, 3, "diagonal").search(plain_state(goal)));
  CHECK((!diagonal.is_cut && diagonal.states() == 362'880));
}

TEST_CASE("a frontier search gives the published first depths of large puzzles", "[frontier]") {
  const Scratch folder;
  const auto check = [&](const std::string& name, const Board& goal, Rules rules, int depth) {
    CAPTURE(name);
    const DepthCounts expected = up_to(published_counts(name), depth);
    CHECK(count_to_depth(goal, rules, {.max_depth = depth}).counts == expected);
    CHECK(count_to_depth(goal, rules, {depth, 24'000'000, folder.path()}).counts == expected);
  };
  check("5x5-single-corner-shallow", standard_of({5, 5}), Rules::single, 17);
  check("6x6-single-corner-shallow", standard_of({6, 6}), Rules::single, 15);
  check("4x4-single-corner", standard_of({4, 4}), Rules::single, 17);
  check("3x4-multi-corner", standard_of({4, 3}), Rules::multi, 11);
  check("4x4-single-fringe", goal_board(NamedGoal::fringe, {4, 4}), Rules::single, 18);
  check("4x4-multi-row", goal_board(NamedGoal::row, {4, 4}), Rules::multi, 10);
  check("5x6-single-column", goal_board(NamedGoal::column, {5, 6}), Rules::single, 20);
  CHECK(folder.names().empty());
}

TEST_CASE("a frontier search takes the largest shapes", "[frontier]") {
  const auto check = [](const Board& goal, Rules rules, int depth) {
    CHECK(count_to_depth(goal, rules, {.max_depth = depth}).counts ==
          counted_board_by_board(goal, rules, depth));
  };
  check(standard_of({100, 100}), Rules::single, 7);
  check(Board::in_order({99, 99}, 99 * 99 / 2), Rules::diagonal, 3);
  check(standard_of({100, 2}), Rules::multi, 3);
  check(goal_board(NamedGoal::fringe, {20, 20}), Rules::single, 6);
  // The blank turns at each move, and no two such paths meet so soon.
  CHECK(count_to_depth(standard_of({100, 100}), Rules::multi, {.max_depth = 2}).counts ==
        DepthCounts{1, 198, 198 * 99});
  CHECK(count_to_depth(goal_board(NamedGoal::row, {100, 100}), Rules::single, {.max_depth = 1})
            .counts == DepthCounts{9900, 100});
}

TEST_CASE("parts that are sifted in several passes give the same counts", "[frontier]") {
  using namespace frontier;
  const Scratch folder;
  const Job job({1});
  const Scheme scheme(standard_of({2, 4}), Rules::single, true);
  Storage storage{folder.path(), 2, huge_page, 1};
  Sieve sieve(scheme, {.parts = 2, .block_bytes = 256, .table_bytes = 2000}, job);
  std::deque<Layer> layers;
  sieve.add_solved_boards(layers.emplace_back(storage, 0, scheme.bytes(0)));
  std::vector<const Layer*> older;
  for (const std::uint64_t expected : published_counts("2x4-single-corner")) {
    const Layer& candidates = layers.back();
    const int next = candidates.depth() + 1;
    const Layers step{older, candidates, &layers.emplace_back(storage, next, scheme.bytes(next))};
    REQUIRE(sieve.sift(step, 0) + sieve.sift(step, 1) == expected);
    sieve.flush(layers.back());
    older.push_back(&candidates);
  }
}

TEST_CASE("two states with one hash are both counted", "[frontier]") {
  using namespace frontier;
  const Scratch folder;
  const Job job({1});
  Scheme scheme(standard_of({3, 3}), Rules::single, true);
  for (Mirror& mirror : scheme.mirrors) std::ranges::fill(mirror.tile_key, 0);
  Storage storage{folder.path(), 1, huge_page, 0};
  Sieve sieve(scheme, {.parts = 1, .block_bytes = 4096, .table_bytes = 1 << 20}, job);
  std::deque<Layer> layers;
  sieve.add_solved_boards(layers.emplace_back(storage, 0, scheme.bytes(0)));
  std::vector<const Layer*> older;
  for (const std::uint64_t expected : up_to(published_counts("3x3-single-corner"), 11)) {
    const Layer& candidates = layers.back();
    const int next = candidates.depth() + 1;
    REQUIRE(sieve.sift({older, candidates, &layers.emplace_back(storage, next, scheme.bytes(next))},
                       0) == expected);
    sieve.flush(layers.back());
    older.push_back(&candidates);
  }
}

TEST_CASE("counts that are cut give no figure of the whole puzzle", "[frontier]") {
  const Distribution cut = count_to_depth(standard_of({3, 3}), Rules::single, {.max_depth = 2});
  CHECK((cut.is_cut && cut.states() == 7 && cut.growth(2) == 2));
  CHECK_THROWS_AS(cut.mean(), InputError);
  CHECK_THROWS_AS(cut.deviation(), InputError);
  CHECK_THROWS_AS(cut.median(), InputError);
  CHECK_THROWS_AS(cut.mode(), InputError);
  CHECK_THROWS_AS(cut.share(1), InputError);
  CHECK_THROWS_AS(cut.cumulative_share(1), InputError);
  CHECK(has(to_svg(cut), "counted only up to 2"));
  CHECK_THROWS_AS(count_to_depth(standard_of({3, 3}), Rules::single, {.max_depth = -1}),
                  InputError);
}

TEST_CASE("a frontier search reports, stops, and trusts no damaged file", "[frontier]") {
  const Scratch folder;
  const Board goal = standard_of({5, 5});
  FrontierOptions options{14, no_room_for_layers, folder.path(), true, {1}};
  std::atomic<bool> stop = false;
  options.job.stop = &stop;

  SECTION("its progress only rises, and it tells of the disk once") {
    Progress last;
    int notes = 0;
    options.job.on_note = [&](const std::string& text) {
      notes += has(text, folder.path().string()) ? 1 : 0;
    };
    options.job.on_progress = [&](const Progress& progress) {
      REQUIRE((progress.done >= last.done && progress.fraction >= last.fraction &&
               progress.done <= progress.total));
      last = progress;
    };
    const Distribution found = count_to_depth(goal, Rules::single, options);
    CHECK((last.fraction == 1 && last.done == found.states() && last.depth == 14 && notes == 1));
  }
  SECTION("it stops") {
    options.job.on_progress = [&](const Progress& progress) {
      if (progress.depth < 10) return;
      CHECK((!open_files_in(folder).empty() && folder.names().empty()));
      stop = true;
    };
    CHECK_THROWS_AS(count_to_depth(goal, Rules::single, options), Interrupted);
  }
  SECTION("a file is damaged") {
    const bool is_cut_short = GENERATE(false, true);
    options.job.on_progress = [&](const Progress& progress) {
      if (progress.depth != 10) return;
      for (const fs::path& path : open_files_in(folder)) {
        const Descriptor file(open(path.c_str(), O_WRONLY));
        REQUIRE((is_cut_short ? ftruncate(file.get(), 30) : pwrite(file.get(), "damage", 6, 24)) >=
                0);
      }
    };
    CHECK(has(error_of<SystemError>([&] { count_to_depth(goal, Rules::single, options); }),
              "is damaged"));
  }
  CHECK((open_files_in(folder).empty() && folder.names().empty()));
}

TEST_CASE("a frontier search that cannot fit is refused from its first depths", "[frontier]") {
  const Scratch folder;
  int deepest = 0;
  FrontierOptions options{.max_depth = 100, .scratch = folder.path()};
  options.job.on_progress = [&](const Progress& progress) { deepest = progress.depth; };
  CHECK(has(error_of<SystemError>([&] {
              count_to_depth(standard_of({5, 5}), Rules::single, options);
            }),
            "; stop at about depth "));
  CHECK(deepest < 16);
}

TEST_CASE("the forecast follows a growth that does not slow", "[frontier]") {
  const std::vector<double> known{1, 1e2, 1e4, 1e6, 1e8};  // as under multi-tile moves on 100x100
  CHECK(frontier::forecast(known, 5, 1e300).at(5) > 0.85e10);
}

TEST_CASE("the forecast that refuses a search errs low", "[frontier]") {
  const std::vector<std::pair<std::string, double>> puzzles{
      {"5x5-single-corner-shallow", count_states(standard_of({5, 5}), Rules::single)},
      {"6x6-single-corner-shallow", count_states(standard_of({6, 6}), Rules::single)},
      {"4x4-single-corner", 0},
      {"2x7-single-corner", 0},
      {"2x7-multi-corner", 0},
      {"3x4-multi-corner", 0},
      {"4x4-single-fringe", 0},
      {"5x6-single-column", 0}};
  for (const auto& [name, all] : puzzles) {
    const DepthCounts counts = published_counts(name);
    const double states = all > 0 ? all : static_cast<double>(Distribution{counts}.states());
    const int last = static_cast<int>(counts.size()) - 1;
    for (int known = 1; known <= last; ++known) {
      const std::vector<double> expected =
          frontier::forecast({counts.begin(), counts.begin() + known}, last, states);
      CAPTURE(name, known);
      const auto peak = static_cast<double>(
          std::ranges::max(up_to(counts, static_cast<int>(expected.size()) - 1)));
      CHECK(std::ranges::max(expected) <= 1.1 * peak);
    }
  }
}

}  // namespace tilebase::test
